// The pieces nearest to removal, and the sum that gives one of them its cost.

import { make, pressable, section, span } from "../shared/dom.js";
import { _ } from "../shared/wording.js";

/** @import { Panel, View } from "../shared/types.js" */
/** @import { Choice, Round } from "./pruning.js" */

/**
 * @param {Round[]} rounds
 * @param {boolean} isExact
 * @param {(choice: Choice) => void} guess
 * @returns {Panel[]}
 */
export function costPanels(rounds, isExact, guess) {
  const list = make("ol");
  const cheapest = section("removals", _("Nearest to removal"), span("tv-quiet", _("Before pruning")), list);
  const meaning = isExact
    ? _("Beside each split is −ln(probability)")
    : _("An estimate: each use of the piece gets its own next best split");
  const sum = make("div", { class: "tv-sum" });
  const working = section("cost", _("Cost"), span("tv-quiet", meaning), sum);
  const title = /** @type {HTMLElement} */ (working.querySelector("h2"));
  cheapest.dataset.part = working.dataset.part = "candidates";
  let drawn = "";

  /**
   * @param {string} html
   * @param {() => void} action
   */
  function row(html, action) {
    const button = Object.assign(pressable("", action, ""), { innerHTML: html });
    list.append(make("li", {}, button));
    return button;
  }

  /** @param {View} view */
  function draw({ step, asking }) {
    if (drawn === `${step} ${asking}`) return;
    drawn = `${step} ${asking}`;
    const headings = [_("Piece"), _("Probability"), asking ? "" : _("Cost")];
    list.replaceChildren(
      make("li", { class: "tv-headings" }, ...headings.map((it) => make("small", {}, it))),
    );
    title.textContent = _("Cost");
    sum.replaceChildren(make("p", {}, _("A piece's cost is the rise in loss without it.")));
    if (asking) {
      for (const choice of rounds[step].choices ?? []) row(choice.html, () => guess(choice));
      return;
    }
    const { candidates } = rounds[step];
    const buttons = candidates.map(({ html }, at) => row(html, () => choose(at)));

    /** @param {number} chosen */
    function choose(chosen) {
      for (const [at, button] of buttons.entries()) {
        button.ariaPressed = String(at === chosen);
        button.classList.toggle("tv-merged", candidates[at].isRemoved);
      }
      [title.innerHTML, sum.innerHTML] = [candidates[chosen].title, candidates[chosen].working];
    }

    // The first screen opens on a sum that has something in it.
    const last = candidates.length - 1;
    if (buttons.length) choose(step ? candidates.findLastIndex((each) => each.isRemoved) : last);
  }

  return [
    { element: cheapest, draw },
    { element: working, draw() {} }, // the list draws both
  ];
}
