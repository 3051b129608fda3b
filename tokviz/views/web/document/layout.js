// The sides of a document. Only the passages that have changed, and that are near the screen, are drawn.

import { make } from "../shared/dom.js";
import { drawnPassage, passagesOf } from "./passages.js";

/** @import { Piece } from "../shared/types.js" */
/** @import { Tokens } from "./sides.js" */

const UNSEEN_TOKENS = 1200; // of each side, which are drawn whether they are near the screen or not
const TOKENS_AN_EM = 16; // of height, roughly, for a side that is alone

/** @param {HTMLElement} box */
export function sidesLayout(box) {
  /** @type {WeakMap<Element, {key: string, pieces: Piece[], fill: () => void}>} */
  const contents = new WeakMap();
  const waiting = new IntersectionObserver(
    (changes) => {
      for (const change of changes) if (change.isIntersecting) contents.get(change.target)?.fill();
    },
    { rootMargin: "50%" },
  );

  /**
   * @param {HTMLElement[]} headers
   * @param {Tokens[]} tokens
   * @param {string[]} characters
   * @param {boolean} asIds
   */
  return (headers, tokens, characters, asIds) => {
    const passages = passagesOf(characters);
    const heights = new Map(
      [...box.querySelectorAll(".tv-passage")].map((each) => [each, each.clientHeight]),
    );
    box.style.cssText = `--sides:${tokens.length};--passages:${passages.length + 1}`;
    const sides = childrenOf(box, tokens.length, () =>
      make("section", { class: "tv-side", tabindex: 0 }, make("header")),
    );
    for (const [at, { pieces, entries }] of tokens.entries()) {
      const [header, ...boxes] = childrenOf(sides[at], passages.length + 1, () =>
        make("div", { class: "tv-passage" }),
      );
      header.replaceWith(headers[at]);
      sides[at].ariaLabel = headers[at].children[0].textContent;
      let [first, last] = [0, 0];
      for (const [place, passage] of passages.entries()) {
        while (pieces[first]?.end <= passage.start) first++;
        while (pieces[last]?.start < passage.end) last++;
        const [element, inside] = [boxes[place], pieces.slice(first, last)];
        const text = characters.slice(passage.start, passage.end).join("");
        const [key, old] = [`${asIds} ${passage.start} ${text}`, contents.get(element)];
        if (old?.key === key && areSame(old.pieces, inside)) continue;

        function fill() {
          waiting.unobserve(element);
          element.style.height = "";
          element.replaceChildren(
            entries && pieces.length ? drawnPassage(passage, characters, inside, entries, asIds) : "",
          );
        }

        contents.set(element, { key, pieces: inside, fill });
        element.dataset.at = String(place);
        if (last <= UNSEEN_TOKENS || !place) {
          fill();
          continue;
        }
        // Until it is drawn it keeps its room, so that the page does not jump.
        const height = heights.get(element);
        element.style.height = height ? `${height}px` : `${(inside.length * tokens.length) / TOKENS_AN_EM}em`;
        element.replaceChildren();
        waiting.unobserve(element);
        waiting.observe(element);
      }
    }
  };
}

/** @type {(a: Piece[], b: Piece[]) => boolean} */
const areSame = (a, b) =>
  a.length === b.length &&
  a.every(({ id, token, end }, at) => id === b[at].id && token === b[at].token && end === b[at].end);

/**
 * Give an element so many children, and keep those that it has.
 * @param {Element} parent
 * @param {number} count
 * @param {() => HTMLElement} another
 */
function childrenOf(parent, count, another) {
  while (parent.childElementCount > count) parent.lastElementChild?.remove();
  for (let more = count - parent.childElementCount; more > 0; more--) parent.append(another());
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}
