// Pointing and choosing in an explanation. Python has written all of its HTML, with every text escaped.

import { make, pressable, signButton } from "../shared/dom.js";
import { _ } from "../shared/wording.js";

/**
 * @typedef {object} Opened As in screens/pages/pipeline.py.
 * @property {number | null} picked With no token there, the longest is opened.
 * @property {number} undone
 * @property {boolean} samples
 * @property {number} draws
 */

/** @type {Opened} */
const UNTOUCHED = { picked: null, undone: 0, samples: false, draws: 1 };

/**
 * @param {ParentNode} parent
 * @param {string} html
 * @param {((step: number) => void) | null} onMerge Shows a merge of the run, if the host can.
 * @param {(opened: Opened) => void} [onOpen] Hears what the viewer has opened.
 */
export function mountExplorer(parent, html, onMerge, onOpen) {
  const root = make("div");
  root.innerHTML = html;
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  const picks = all(".tv-pick");
  const [ladders, folds, lists] = [all(".tv-ladder"), all(".tv-samples"), all(".tv-samples ul")];
  let opened = UNTOUCHED;

  /** @param {Element | null | undefined} source Marks the characters that it came from. */
  function mark(source) {
    const [start, end] = (source?.getAttribute("data-span") ?? "0 0").split(" ").map(Number);
    for (const [at, character] of all("[data-at]").entries()) {
      character.classList.toggle("tv-marked", start <= at && at < end);
    }
  }

  /** @param {Partial<Opened>} asked */
  function show(asked) {
    opened = { ...UNTOUCHED, ...asked };
    const length = (/** @type {HTMLElement} */ token) => token.textContent?.length ?? 0;
    const pick = picks[opened.picked ?? -1] ?? [...picks].sort((a, b) => length(b) - length(a))[0];
    for (const each of picks) each.ariaPressed = String(each === pick);
    for (const section of all("section")) {
      const key = "word" in section.dataset ? "word" : "token";
      section.hidden = section.dataset[key] !== pick?.dataset[key];
    }
    for (const ladder of ladders) {
      const shown = Math.max(ladder.children.length - opened.undone, 1);
      for (const [at, rung] of [...ladder.children].entries()) rung.classList.toggle("tv-later", at >= shown);
    }
    for (const fold of folds) fold.toggleAttribute("open", opened.samples);
    for (const list of lists) {
      for (const [at, draw] of [...list.children].entries())
        draw.toggleAttribute("hidden", at >= opened.draws);
    }
    mark(pick);
  }

  /** @param {Partial<Opened>} moved */
  function move(moved) {
    show({ ...opened, ...moved });
    onOpen?.(opened);
  }

  /** @param {number} steps Buttons that reveal so many, one at a time. */
  function stepButtons(steps) {
    const undo = (/** @type {number} */ more) => {
      const undone = Math.min(opened.undone, steps) + more;
      move({ undone: Math.max(Math.min(undone, steps), 0) });
    };
    return make(
      "span",
      { class: "tv-moves" },
      signButton("↺", _("Start again"), () => undo(steps)),
      signButton("‹", _("Previous step"), () => undo(1)),
      signButton("›", _("Next step"), () => undo(-1)),
    );
  }

  root.onpointerover = root.onpointerleave = (event) => {
    mark(/** @type {Element} */ (event.target).closest("[data-span]") ?? all("[aria-pressed=true]")[0]);
  };
  for (const [place, pick] of picks.entries()) {
    pick.onclick = pick.onfocus = () => {
      if (pick.ariaPressed !== "true") move({ picked: place, undone: 0, draws: 1 });
    };
  }
  for (const link of all("[data-step]")) {
    link.hidden = !onMerge;
    link.onclick = () => onMerge?.(Number(link.dataset.step));
  }
  for (const { parentElement, children } of ladders) {
    if (children.length > 1) parentElement?.querySelector("h2")?.append(stepButtons(children.length - 1));
  }
  for (const fold of folds) {
    fold.ontoggle = () => fold.hasAttribute("open") !== opened.samples && move({ samples: !opened.samples });
  }
  for (const list of lists) {
    // After the last, it starts again.
    list.before(
      pressable(_("Draw another"), () => move({ draws: (opened.draws % list.children.length) + 1 })),
    );
  }
  parent.append(root);
  return { root, show };
}
