// The best pairs: ten, or as many as fit.

import { pairOf } from "../shared/chips.js";
import { drawing, make, section, signButton, span, trim } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { formula, scoreOf, working, written } from "./scores.js";

/** @import { Host, Panel, Run, View } from "../shared/types.js" */

/**
 * @param {Run} run
 * @param {{most?: number, onWhatIf?: Host["onWhatIf"]}} options
 * @returns {Panel}
 */
export function candidates(run, { most = 10, onWhatIf }) {
  const remark = span("tv-quiet");
  const list = make("ol", { style: `--rows:${most}` });
  const reveal = make("button", { type: "button", class: "tv-link" });
  const element = section("candidates", _("Candidates"), remark, list);
  remark.after(reveal);
  let withIds = false;

  /** @param {View} view */
  function draw(view) {
    const merge = Math.max(view.step, 1); // step 0 looks ahead
    reveal.hidden = Boolean(view.asking) || run.ties !== "ids" || !tiedAt(run, merge);
    reveal.textContent = withIds ? _("Hide ids") : _("Show ids");
    reveal.onclick = () => {
      withIds = !withIds;
      draw(view);
    };
    if (view.asking) {
      remark.textContent = formula(run);
      list.replaceChildren();
      list.dataset.empty = _("They are hidden until you choose a pair.");
      return;
    }
    const first = run.starts[merge - 1];
    const rows = Array.from(
      { length: Math.min((run.starts[merge] ?? first) - first, most) },
      (_row, at) => first + at,
    );
    const largest = Math.max(...rows.map((row) => Math.abs(scoreOf(run, row))));
    const items = rows.map((row) => candidate(run, merge, row, largest, view, withIds));
    if (onWhatIf && view.step > 0)
      for (let at = 1; at < items.length; at++) items[at].append(whatIf(() => onWhatIf(merge, at)));
    const byIds = withIds && !reveal.hidden;
    remark.textContent = byIds ? _("the left ids are compared first") : formula(run);
    list.dataset.empty = _("No pair can be merged.");
    list.replaceChildren(...items);
    trim(list);
  }

  return { element, draw };
}

/**
 * How many pairs tied for a merge: 0 if it was no tie.
 * @param {Run} run
 * @param {number} merge
 */
function tiedAt(run, merge) {
  return run.tied[merge - 1] > 1 && !run.forced.includes(merge) ? run.tied[merge - 1] : 0;
}

/**
 * @param {Run} run
 * @param {number} merge
 * @param {number} row
 * @param {number} largest
 * @param {View} view
 * @param {boolean} withIds
 */
function candidate(run, merge, row, largest, view, withIds) {
  const rank = row - run.starts[merge - 1];
  const forced = run.forced.includes(merge);
  const tied = rank < tiedAt(run, merge);
  const merged = rank === 0 && view.step > 0;
  let tag = merged ? _("merged") : tied ? _("tied") : "";
  if (tied && withIds) tag = _("ids {left}, {right}", { left: run.left[row], right: run.right[row] });
  if (forced && rank < 2) tag = rank ? _("best") : _("chosen");

  const bar = span("tv-bar");
  bar.style.width = `${(100 * Math.max(scoreOf(run, row), 0)) / (largest || 1)}%`;
  return make(
    "li",
    { class: merged ? "tv-merged" : tied ? "tv-tied" : "" },
    pairOf(run, [run.left[row], run.right[row]], view),
    span("tv-track", bar),
    span("tv-arithmetic", working(run, row)),
    span("tv-score", written(run, scoreOf(run, row), largest)),
    span("tv-tag", tag),
  );
}

/** @param {() => void} choose */
function whatIf(choose) {
  const label = _("What if this pair were merged instead?");
  const fork = drawing("0 0 24 24", { d: "M6 21V3M6 16c0-5 5-6 12-8m-5-3 5 3-3 5" });
  return signButton(fork, label, choose, "tv-what-if");
}
