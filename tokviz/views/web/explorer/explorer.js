// Pointing and choosing in an explanation. Python has written all of its HTML, with every text escaped.

import { make, pressable, signButton } from "../shared/dom.js";
import { _ } from "../shared/wording.js";

/**
 * @param {ParentNode} parent
 * @param {string} html
 * @param {((step: number) => void) | null} onMerge Shows a merge of the run, if the host can.
 * @param {(place: number) => void} [onPick] Hears which of the model's tokens the viewer opened.
 */
export function mountExplorer(parent, html, onMerge, onPick) {
  const root = make("div");
  root.innerHTML = html;
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  const picks = all(".tv-pick");

  /** @param {Element | null | undefined} source Marks the characters that it came from. */
  function mark(source) {
    const [start, end] = (source?.getAttribute("data-span") ?? "0 0").split(" ").map(Number);
    for (const [at, character] of all("[data-at]").entries()) {
      character.classList.toggle("tv-marked", start <= at && at < end);
    }
  }

  /** @param {number | null} place With no token there, the longest is opened. */
  function choose(place) {
    const length = (/** @type {HTMLElement} */ token) => token.textContent?.length ?? 0;
    const pick = picks[place ?? -1] ?? [...picks].sort((a, b) => length(b) - length(a))[0];
    for (const each of picks) each.ariaPressed = String(each === pick);
    for (const section of all("section")) {
      const key = "word" in section.dataset ? "word" : "token";
      section.hidden = section.dataset[key] !== pick?.dataset[key];
    }
    mark(pick);
  }

  root.onpointerover = root.onpointerleave = (event) => {
    mark(/** @type {Element} */ (event.target).closest("[data-span]") ?? all("[aria-pressed=true]")[0]);
  };
  for (const [place, pick] of picks.entries()) {
    pick.onclick = pick.onfocus = () => {
      if (pick.ariaPressed === "true") return;
      choose(place);
      onPick?.(place);
    };
  }
  for (const link of all("[data-step]")) {
    link.hidden = !onMerge;
    link.onclick = () => onMerge?.(Number(link.dataset.step));
  }
  for (const ladder of all(".tv-ladder")) if (ladder.children.length > 1) addSteps(ladder);
  for (const list of all(".tv-samples ul")) addDrawing(list);
  choose(null);
  parent.append(root);
  return { root, choose };
}

/**
 * A button that shows one more of the sampled splits. After the last, it starts again.
 * @param {HTMLElement} list
 */
function addDrawing(list) {
  const draws = /** @type {HTMLElement[]} */ ([...list.children]);
  let shown = 0;
  const button = pressable(_("Draw another"), () => {
    shown = (shown % draws.length) + 1;
    for (const [at, draw] of draws.entries()) draw.hidden = at >= shown;
  });
  list.before(button);
  button.click();
}

/**
 * Buttons that reveal a word's steps one at a time.
 * @param {HTMLElement} ladder
 */
function addSteps(ladder) {
  const rungs = [...ladder.children];
  let shown = rungs.length;

  /** @param {number} count */
  function show(count) {
    shown = count;
    for (const [at, rung] of rungs.entries()) rung.classList.toggle("tv-later", at >= shown);
  }

  const buttons = [
    signButton("↺", _("Start again"), () => show(1)),
    signButton("‹", _("Previous step"), () => show(Math.max(shown - 1, 1))),
    signButton("›", _("Next step"), () => show(Math.min(shown + 1, rungs.length))),
  ];
  ladder.parentElement?.querySelector("h2")?.append(make("span", { class: "tv-moves" }, ...buttons));
}
