// The corpus's words, with the pair marked.

import { chips } from "../shared/chips.js";
import { filler, make, section, shrinkToFit, span } from "../shared/dom.js";
import { _, figure, ngettext } from "../shared/wording.js";
import { makePickable } from "./predict.js";
import { tokensAt } from "./run.js";

/** @import { Panel, Run, View, SampledWord } from "../shared/types.js" */

const MOST_WORDS = 48;
const FONT_SIZES = [1.9, 1.6, 1.4, 1.2, 1, 0.9];
const WINDOW = 46; // the width of a word, in narrow characters

/**
 * @param {Run} run
 * @param {(left: number, right: number) => void} pick
 * @returns {Panel}
 */
export function words(run, pick) {
  const { distinct, whole } = run.words;
  const byStep = wordsByStep(run);
  const remark = span("tv-quiet");
  const list = make("ul");
  const fill = filler(list);

  /**
   * @param {SampledWord[]} wanted
   * @param {View} view
   * @param {number[]} sizes
   * @returns {SampledWord[]} Those that fit.
   */
  function show(wanted, view, sizes) {
    const shown = wanted.slice(0, MOST_WORDS);
    const widest = Math.max(...shown.map((word) => figure(word.count).length));
    list.style.setProperty("--count-width", `${widest + 1}ch`);
    const items = shown.map((word) => ({
      key: JSON.stringify([word.count, word.step, tokensAt(run, word, view.step), view.spelled, !view.step]),
      build: () => wordItem(run, word, view),
    }));
    return shown.slice(0, fill(items, sizes));
  }

  return {
    element: section("words", _("Words"), remark, list),
    draw(view) {
      list.classList.toggle("tv-asking", Boolean(view.asking));
      if (view.asking) {
        // Half a step on, this step's merge is done and the next is not yet marked. Every word is needed.
        list.replaceChildren(...whole.map((word) => wordItem(run, word, { ...view, step: view.step + 0.5 })));
        shrinkToFit(list, [...FONT_SIZES, 0.8]);
        for (const item of list.querySelectorAll("li")) makePickable(item, pick);
        remark.textContent = _("click between two tokens");
        return;
      }
      const merging = byStep[view.step];
      // A small corpus keeps its order, so that the eye can follow a word, unless that would hide the pair.
      let shown = distinct <= MOST_WORDS ? show(whole, view, FONT_SIZES) : [];
      if (!shown.length || !merging.every((word) => shown.includes(word))) {
        shown = show([...new Set([...merging, ...whole.slice(0, MOST_WORDS)])], view, [1]);
      }
      remark.textContent = wordsRemark(run, view.step, shown.length);
    },
  };
}

/**
 * @param {Run} run
 * @param {number} step
 * @param {number} shown
 */
function wordsRemark({ words: { distinct, touched } }, step, shown) {
  const all = ngettext("{n:,} distinct word", "{n:,} distinct words", distinct);
  if (!step) return shown < distinct ? _("{all}, {shown} shown", { all, shown }) : all;
  const values = { some: touched[step - 1], all, shown };
  return shown < distinct
    ? _("the pair is in {some:,} of {all}, {shown} shown", values)
    : _("the pair is in {some:,} of {all}", values);
}

/**
 * For each step, the words of the sample that it touches.
 * @param {Run} run
 */
function wordsByStep(run) {
  /** @type {SampledWord[][]} */
  const byStep = run.sizes.map(() => []);
  for (const word of run.words.whole) {
    for (const step of new Set(word.joins)) if (step) byStep[step].push(word);
  }
  for (const word of run.words.excerpts) byStep[word.step ?? 0].push(word);
  return byStep;
}

/**
 * @param {Run} run
 * @param {SampledWord} word
 * @param {View} view
 */
function wordItem(run, word, view) {
  const tokens = tokensAt(run, word, view.step).map(({ id, mark }) => ({
    id,
    face: run.faces[id],
    classes: mark,
  }));
  const pair = tokens.findIndex((token) => token.classes);
  const widths = tokens.map(({ face }) => face.parts.reduce((sum, [, text]) => sum + widthOf(text), 1));
  const [start, end] = view.asking ? [0, tokens.length] : windowAround(widths, Math.max(pair, 0));
  return make(
    "li",
    pair < 0
      ? { class: view.step && !view.asking ? "tv-untouched" : "" }
      : { style: `--made:${run.faces[run.made[view.step - 1]].hue ?? 0}` },
    span("tv-count", `${figure(word.count)}×`),
    make(
      "span",
      { class: "tv-letters", dir: "auto" },
      start > 0 || word.cutLeft ? span("tv-sign", "…") : "",
      ...chips(tokens.slice(start, end), view),
      end < tokens.length || word.cutRight ? span("tv-sign", "…") : "",
    ),
  );
}

/**
 * Hangul and ideographs are about twice as wide as Latin letters.
 * @param {string} text
 */
function widthOf(text) {
  return text.length + (text.match(/[\u2e80-\ud7ff]/g) ?? []).length;
}

/**
 * As many tokens as fit, growing both ways from the pair.
 * @param {number[]} widths
 * @param {number} pair
 */
function windowAround(widths, pair) {
  let [start, end] = [pair, Math.min(pair + 2, widths.length)];
  let room = WINDOW - widths[pair] - (widths[pair + 1] ?? 0);
  for (let before = -1; before !== room; ) {
    before = room;
    if (widths[start - 1] <= room) room -= widths[--start];
    if (widths[end] <= room) room -= widths[end++];
  }
  return [start, end];
}
