// The ten best pairs.

import { chipOf } from "../shared/chips.js";
import { drawing, make, section, span } from "../shared/dom.js";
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
  const list = make("ol", {
    class: run.score === "frequency" ? "" : "tv-with-working",
    style: `--rows:${most}`,
  });
  return {
    element: section("candidates", _("Candidates"), remark, list),
    draw(view) {
      if (view.asking) {
        remark.textContent = _("by {score}, hidden until you pick", { score: formula(run) });
        list.replaceChildren();
        return;
      }
      const merge = Math.max(view.step, 1); // step 0 looks ahead
      const first = run.starts[merge - 1];
      const rows = Array.from(
        { length: Math.min((run.starts[merge] ?? first) - first, most) },
        (_row, at) => first + at,
      );
      const largest = Math.max(...rows.map((row) => Math.abs(scoreOf(run, row))));
      const items = rows.map((row) => candidate(run, merge, row, largest, view));
      if (onWhatIf)
        for (let at = 1; at < items.length; at++) items[at].append(whatIf(() => onWhatIf(merge, at)));
      remark.textContent = rows.length ? _("by {score}", { score: formula(run) }) : _("none");
      list.replaceChildren(...items);
    },
  };
}

/**
 * @param {Run} run
 * @param {number} merge
 * @param {number} row
 * @param {number} largest
 * @param {View} view
 */
function candidate(run, merge, row, largest, view) {
  const rank = row - run.starts[merge - 1];
  const forced = run.forced.includes(merge);
  const tied = !forced && run.tied[merge - 1] > 1 && rank < run.tied[merge - 1];
  const merged = rank === 0 && view.step > 0;
  let tag = merged ? _("merged") : tied ? _("tied") : "";
  if (tied && run.ties === "ids")
    tag = _("ids {left}, {right}", { left: run.left[row], right: run.right[row] });
  if (forced && rank < 2) tag = rank ? _("best") : _("chosen");

  const bar = span("tv-bar");
  bar.style.width = `${(100 * Math.max(scoreOf(run, row), 0)) / (largest || 1)}%`;
  return make(
    "li",
    { class: merged ? "tv-merged" : tied ? "tv-tied" : "" },
    span(
      "tv-pair",
      chipOf(run, run.left[row], view),
      span("tv-sign", "+"),
      chipOf(run, run.right[row], view),
    ),
    span("tv-track", bar),
    run.score === "frequency" ? "" : span("tv-working", working(run, row)),
    span("tv-score", written(run, scoreOf(run, row), largest)),
    span("tv-tag", tag),
  );
}

/** @param {() => void} choose */
function whatIf(choose) {
  const label = _("What if this pair were merged instead?");
  const fork = drawing("0 0 24 24", { d: "M6 21V3M6 16c0-5 5-6 12-8m-5-3 5 3-3 5" });
  const button = make(
    "button",
    { type: "button", class: "tv-what-if", title: label, "aria-label": label },
    fork,
  );
  button.onclick = choose;
  return button;
}
