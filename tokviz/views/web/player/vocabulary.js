// The vocabulary so far, and what it has done to the corpus's length.

import { chipOf } from "../shared/chips.js";
import { drawing, filler, make, section, span } from "../shared/dom.js";
import { counted, figure } from "../shared/wording.js";

/** @import { Panel, Run } from "../shared/types.js" */

const MOST_TOKENS = 72;
const POINTS = 200;

/**
 * @param {Run} run
 * @returns {Panel}
 */
export function vocabulary(run) {
  const sum = span("tv-quiet");
  const list = make("div", { class: "tv-entries" });
  const fill = filler(list);
  const length = span("tv-length");
  const curve = drawing(
    "0 0 100 100",
    { d: curveOf(run.totals), class: "tv-ahead" },
    { d: curveOf(run.totals) },
  );
  curve.setAttribute("preserveAspectRatio", "none");
  const done = /** @type {SVGPathElement} */ (curve.lastChild);

  return {
    element: section(
      "vocabulary",
      "Vocabulary",
      sum,
      list,
      make("div", { class: "tv-corpus" }, length, curve),
    ),
    draw(view) {
      const { step } = view;
      sum.replaceChildren(make("b", {}, figure(run.sizes[step])), ` = ${sumOf(run, step)}`);
      const newest = step ? run.made[step - 1] : -1;
      const entries = latest(run, step).map((id) => ({
        key: [id, id === newest, view.spelled].join(),
        build: () => chipOf(run, id, view, id === newest ? "tv-new" : ""),
      }));
      fill(entries, [1]);

      const saved = run.totals[0] - run.totals[step];
      const share = Math.round((100 * saved) / run.totals[0]);
      length.replaceChildren(
        "The corpus is ",
        make("b", {}, counted(run.totals[step], "token")),
        span(
          "tv-quiet",
          step ? `${share ? `${share}%` : figure(saved)} fewer than at the start` : "before any merge",
        ),
      );
      done.style.clipPath = `inset(0 ${100 - (100 * step) / (run.made.length || 1)}% 0 0) view-box`;
    },
  };
}

/**
 * The learned tokens, newest first, and then the alphabet.
 * @param {Run} run
 * @param {number} step
 */
function latest(run, step) {
  const ids = [];
  for (let id = run.sizes[step] - 1; id >= run.sizes[0] && ids.length < MOST_TOKENS; id--) ids.push(id);
  for (let id = 0; id < run.sizes[0] && ids.length < MOST_TOKENS; id++) ids.push(id);
  return ids;
}

/**
 * @param {Run} run
 * @param {number} step
 */
function sumOf(run, step) {
  const repeats = run.sizes[0] + step - run.sizes[step];
  const terms = [counted(run.sizes[0] - run.specials, "symbol"), counted(step, "merge")];
  if (run.specials) terms.unshift(`${figure(run.specials)} special`);
  return terms.join(" + ") + (repeats ? ` − ${figure(repeats)} made twice` : "");
}

/**
 * The area under the totals, from zero up.
 * @param {number[]} totals
 */
function curveOf(totals) {
  const last = totals.length - 1;
  const count = Math.max(Math.min(last, POINTS), 1);
  const points = Array.from({ length: count + 1 }, (_, at) => {
    const total = totals[Math.round((at * last) / count)];
    return `${(100 * at) / count} ${100 - (100 * total) / (totals[0] || 1)}`;
  });
  return `M0 100L${points.join("L")}V100Z`;
}
