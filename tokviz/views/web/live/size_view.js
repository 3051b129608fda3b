// The Vocabulary page's view "How large?": see screens/pages/vocabulary_size.py.

import { make, notice } from "../shared/dom.js";
import { _, ngettext } from "../shared/wording.js";
import { heldOutRows, splitTexts } from "../sizes/held_out.js";
import { SMALL_CHARACTERS } from "./own_text.js";
import { NoTextYet } from "./supplies.js";

/** @import { Row } from "../sizes/held_out.js" */
/** @import { Corpus, Sizes } from "./live_types.js" */
/** @import { Filled } from "./pages.js" */
/** @import { Supplies } from "./supplies.js" */
/** @import { Request, Trained } from "./trainings.js" */

/** @typedef {{rows: Row[], own: number}} Curve With the step that was asked for. */

/** @type {WeakMap<Corpus, {parts: string[][], training: Corpus}>} So that the trainings are kept. */
const splitCorpora = new WeakMap();
/** @type {WeakMap<Trained, Map<number, Row[]>>} By the step that was asked for. */
const measuredCurves = new WeakMap();

/**
 * @param {Supplies} supplies
 * @returns {Promise<Filled>}
 */
export async function sizeView(supplies) {
  const [{ sizes }, corpus] = [supplies.live, supplies.corpus()];
  const isCounted = supplies.given("source") === "counts";
  const { parts, training } = splitOf(corpus, isCounted);
  const mine = { ...supplies.request(), forks: [] };
  /** @type {Record<string, Curve>} */
  const curves = {};
  for (const name of Object.keys(sizes.titles)) {
    const isKind = name in supplies.live.titles.kinds;
    curves[name] = await measure(
      isKind ? supplies.usualRequest(name, sizes.merges) : mine,
      training,
      parts,
      supplies,
    );
  }

  const charts = sizes.figures.map(([column, title, figure]) => [
    title,
    filledFigure(figure, column, curves),
  ]);
  const losses = Object.entries(sizes.losses).flatMap(([note, sentence]) => {
    const names = Object.keys(curves).filter((name) => curves[name].rows.some((row) => row.note === note));
    return names.length ? [`${names.map((name) => sizes.titles[name]).join(", ")}: ${sentence}`] : [];
  });
  const texts = ngettext("{n:,} text", "{n:,} texts", parts[0].length);
  const method = _(
    "Without duplicates, {corpus} has {training} for training and {rest:,} held out, chosen at random with seed 0. Up to {measured:,} characters of each part are measured. Each kind is trained for {merges:,} merges, or until no pair is left. Words are counted between whitespace.",
    {
      ...{ corpus: corpus.name, rest: parts[1].length, measured: sizes.measured, merges: sizes.merges },
      training: texts,
    },
  );
  const tooSmall = _(
    "This corpus is too small to show how large a vocabulary should be. Give at least {n:,} characters.",
    { n: SMALL_CHARACTERS },
  );
  const lengths = [...corpus.texts].map(([text, count]) => [...text].length * (isCounted ? 1 : count));
  const isSmall = lengths.reduce((a, b) => a + b) < SMALL_CHARACTERS;
  return {
    details: [corpus.name, _("the four kinds, and yours")],
    blocks: [
      ...(isSmall ? [notice(tooSmall, "")] : []),
      sizes.aboutHeldOut,
      { charts: charts.slice(0, 2) },
      { charts: charts.slice(2), part: "more-charts" },
      sizes.aboutBits,
      ...[...losses, method].map((text) => make("p", { class: "tv-remark" }, text)),
    ],
  };
}

/**
 * @param {Corpus} corpus
 * @param {boolean} isCounted Other texts lose their duplicates.
 */
function splitOf(corpus, isCounted) {
  const kept = splitCorpora.get(corpus);
  if (kept) return kept;
  const parts = splitTexts([...corpus.texts.keys()]);
  if (corpus.texts.size && !parts[0].length)
    throw new NoTextYet(
      _("A held-out test needs at least two different texts. Put each sentence on its own line."),
    );
  const texts = new Map(parts[0].map((text) => [text, isCounted ? Number(corpus.texts.get(text)) : 1]));
  const split = { parts, training: { ...corpus, texts } };
  splitCorpora.set(corpus, split);
  return split;
}

/**
 * One training passes through every smaller size.
 * @param {Request} asked
 * @param {Corpus} training
 * @param {string[][]} parts
 * @param {Supplies} supplies
 * @returns {Promise<Curve>}
 */
async function measure(asked, training, parts, { live, train, pause }) {
  const { merges } = live.sizes;
  const vocabSize = (asked.vocabSize ?? 0) > merges ? asked.vocabSize : null;
  const lengthened = { ...asked, merges: Math.max(asked.merges, merges), vocabSize };
  const [done] = (await train(lengthened, training, merges)).runs;
  const fitting = done.run.sizes.findLastIndex((size) => size <= (asked.vocabSize ?? Infinity));
  const own = Math.max(asked.vocabSize === null ? Math.min(fitting, asked.merges) : fitting, 0);
  const kept = measuredCurves.get(done) ?? new Map();
  if (!kept.has(own)) {
    const rows = [];
    for (const some of heldOutRows(done.encoder, parts, own)) {
      rows.push(...some);
      await pause(_("Measuring {kind}", { kind: done.title }), some[0].merges, done.run.made.length);
    }
    measuredCurves.set(done, kept.set(own, rows));
  }
  return { rows: kept.get(own), own };
}

/**
 * Python has drawn the figure without its points.
 * @param {Sizes["figures"][number][2]} figure
 * @param {string} column
 * @param {Record<string, Curve>} curves
 */
function filledFigure(figure, column, curves) {
  const data = figure.data.map((trace) => {
    const [name, split] = trace.meta;
    const rows = curves[name].rows.filter((row) => row.split === split && column in row);
    const valuesOf = (/** @type {string} */ field) => rows.map((row) => row[field]);
    // Its two markers are those of a usual point, and of the size that was asked for.
    const markers = (/** @type {string} */ field) =>
      rows.map((row) => trace.marker[field][Number(row.merges === curves[name].own)]);
    return {
      ...{ ...trace, x: valuesOf("vocab_size"), y: valuesOf(column), customdata: valuesOf("unknown_rate") },
      marker: { ...trace.marker, size: markers("size"), symbol: markers("symbol") },
    };
  });
  return { ...figure, data: data.filter((trace) => trace.x.length) };
}
