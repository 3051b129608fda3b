// The ten best pairs.

import { chipOf } from "./chips.js";
import { make, section, span } from "./dom.js";
import { arithmetic, scoreOf } from "./headline.js";
import { decimal, figure } from "./wording.js";

/** @import { Panel, Run, View } from "./types.js" */

/**
 * @param {Run} run
 * @returns {Panel}
 */
export function candidates(run) {
  const remark = span("tv-quiet");
  const list = make("ol", { class: run.score === "frequency" ? "" : "tv-with-working" });
  const score = run.score === "frequency" ? "frequency: count(ab)" : "count(ab) / (count(a) × count(b))";
  return {
    element: section("candidates", "Candidates", remark, list),
    draw(view) {
      const merge = Math.max(view.step, 1); // step 0 looks ahead
      const rows = [];
      for (let row = run.starts[merge - 1]; row < run.starts[merge]; row++) {
        rows.push(candidate(run, merge, row, view));
      }
      remark.textContent = rows.length ? `by ${score}` : "none";
      list.replaceChildren(...rows);
    },
  };
}

/**
 * @param {Run} run
 * @param {number} merge
 * @param {number} row
 * @param {View} view
 */
function candidate(run, merge, row, view) {
  const winner = run.starts[merge - 1];
  const tied = run.tied[merge - 1] > 1 && row - winner < run.tied[merge - 1];
  const merged = row === winner && view.step > 0;
  const bar = span("tv-bar");
  bar.style.width = `${(100 * scoreOf(run, row)) / scoreOf(run, winner)}%`;
  const working =
    run.score === "frequency"
      ? [span("tv-score", figure(run.count[row]))]
      : [
          span("tv-working", `${arithmetic(run, row)} =`),
          span("tv-score", decimal(scoreOf(run, row), scoreOf(run, winner))),
        ];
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
    ...working,
    span(
      "tv-tag",
      tied && run.ties === "ids"
        ? `ids ${run.left[row]}, ${run.right[row]}`
        : merged
          ? "merged"
          : tied
            ? "tied"
            : "",
    ),
  );
}
