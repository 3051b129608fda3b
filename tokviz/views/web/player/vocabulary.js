// The vocabulary so far, and what it has done to the corpus's length.

import { chipOf } from "../shared/chips.js";
import { drawing, filler, make, section, span } from "../shared/dom.js";
import { _, figure, ngettext } from "../shared/wording.js";

/** @import { Panel, Run } from "../shared/types.js" */

const MOST_TOKENS = 72;
const SOME_SYMBOLS = 24; // of an alphabet that is too large to show
const POINTS = 200;

/**
 * @param {Run} run
 * @returns {Panel}
 */
export function vocabulary(run) {
  const sum = span("tv-quiet");
  const list = make("div", { class: "tv-vocabulary-list" });
  const fill = filler(list);
  const alphabet = alphabetOf(run);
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
      _("Vocabulary"),
      sum,
      list,
      make("div", { class: "tv-shortening" }, length, curve),
    ),
    draw(view) {
      const { step } = view;
      const size = make("b", {}, ngettext("{n:,} token", "{n:,} tokens", run.sizes[step]));
      sum.replaceChildren(size, " = ", sumOf(run, step));
      const newest = step ? run.made[step - 1] : -1;
      const entries = latest(run, step, alphabet).map((id) => ({
        key: [id, id === newest, view.spelled].join(),
        build: () => chipOf(run, id, view, id === newest ? "tv-new" : ""),
      }));
      const more = { key: "…", build: () => span("tv-sign", "…") };
      fill(entries.length < run.sizes[step] ? [...entries, more] : entries);

      const tokens = make("b", {}, ngettext("{n:,} token", "{n:,} tokens", run.totals[step]));
      length.replaceChildren(_("The corpus has {tokens}", { tokens }), span("tv-quiet", savingOf(run, step)));
      done.style.clipPath = `inset(0 ${100 - (100 * step) / (run.made.length || 1)}% 0 0) view-box`;
    },
  };
}

/**
 * The learned tokens, newest first, and then the alphabet.
 * @param {Run} run
 * @param {number} step
 * @param {number[]} alphabet
 */
function latest(run, step, alphabet) {
  const ids = [];
  for (let id = run.sizes[step] - 1; id >= run.sizes[0] && ids.length < MOST_TOKENS; id--) ids.push(id);
  return [...ids, ...alphabet].slice(0, MOST_TOKENS);
}

/**
 * All of it or, if it is too large, a few special tokens and the symbols of the commonest words.
 * @param {Run} run
 */
function alphabetOf({ sizes, specials, words }) {
  const first = (/** @type {number} */ length) => [...Array(length).keys()];
  if (sizes[0] <= MOST_TOKENS) return first(sizes[0]);
  const inWords = [...words.whole, ...words.excerpts].slice(0, MOST_TOKENS).flatMap((word) => word.symbols);
  const ids = new Set([...first(Math.min(specials, 5)), ...inWords.filter((id) => id < sizes[0])]);
  return [...ids].slice(0, SOME_SYMBOLS).sort((a, b) => a - b);
}

/**
 * @param {Run} run
 * @param {number} step
 */
function sumOf(run, step) {
  const repeats = run.sizes[0] + step - run.sizes[step];
  const terms = [
    run.isExtended
      ? _("{n:,} at the start", { n: run.sizes[0] })
      : ngettext("{n:,} symbol", "{n:,} symbols", run.sizes[0] - run.specials),
    ngettext("{n:,} merge", "{n:,} merges", step),
  ];
  if (run.specials) terms.unshift(_("{n:,} special", { n: run.specials }));
  const sum = terms.join(" + ");
  return repeats ? _("{sum} − {repeats:,} made twice", { sum, repeats }) : sum;
}

/**
 * @param {Run} run
 * @param {number} step
 */
function savingOf(run, step) {
  if (!step) return _("before any merge");
  const saved = run.totals[0] - run.totals[step];
  const share = Math.round((100 * saved) / run.totals[0]);
  const amount = share ? `${share}%` : figure(saved);
  return _("{amount} fewer than at the start", { amount });
}

/**
 * The area under the totals, from zero up.
 * @param {number[]} totals
 */
function curveOf(totals) {
  const last = totals.length - 1;
  const count = Math.max(Math.min(last, POINTS), 1);
  const points = Array.from({ length: count + 1 }, (_point, at) => {
    const total = totals[Math.round((at * last) / count)];
    return `${(100 * at) / count} ${100 - (100 * total) / (totals[0] || 1)}`;
  });
  return `M0 100L${points.join("L")}V100Z`;
}
