// The corpus's words, with the pair marked.

import { chips, pairOf } from "../shared/chips.js";
import { filler, make, putItems, roomIn, section, shrinkToFit, span } from "../shared/dom.js";
import { _, figure, ngettext } from "../shared/wording.js";
import { makePickable } from "./predict.js";
import { tokensAt, winnerOf } from "./run.js";

/** @import { Panel, Run, View, SampledWord } from "../shared/types.js" */

const MOST_WORDS = 48; // a corpus with more is shown as a sample
const MOST_SAMPLED = 20;
const MOST_EXAMPLES = 4; // of the pair, in a sample. The commonest words follow, and stay from step to step
const FONT_SIZES = [1.9, 1.6, 1.4, 1.2, 1, 0.9];
const WINDOW = 46; // the width of a word, in narrow characters

/**
 * @param {Run} run
 * @param {(left: number, right: number) => void} [pick]
 * @returns {Panel}
 */
export function words(run, pick) {
  const { whole } = run.words;
  const byStep = wordsByStep(run);
  const remark = span("tv-quiet");
  const list = make("ul", { tabindex: 0, "aria-label": _("Words") });
  const element = section("words", _("Words"), remark, list);
  const fill = filler(list);
  let [sizes, fittedFor] = [FONT_SIZES, ""];

  /**
   * @param {SampledWord[]} shown
   * @param {View} view
   */
  function itemsOf(shown, view) {
    const widest = Math.max(...shown.map((word) => figure(word.count).length));
    list.style.setProperty("--count-width", `${widest + 1}ch`);
    return shown.map((word) => ({
      key: JSON.stringify([
        word.count,
        word.step,
        marked(run, word, view),
        view.spelled,
        view.asking,
        !view.step,
      ]),
      build() {
        const item = wordItem(run, word, view);
        if (view.asking && pick) makePickable(item, pick);
        return item;
      },
    }));
  }

  /**
   * The words that hold what is marked, and then others.
   * @param {View} view
   */
  function markedFirst(view) {
    const holding = view.counted ? whole.filter((word) => timesIn(run, word, view)) : byStep[view.step];
    if (isAllShown(run)) return [...new Set([...holding, ...whole])];
    const sample = [...holding.slice(0, MOST_EXAMPLES), ...whole.slice(0, MOST_SAMPLED)];
    return [...new Set(sample)].slice(0, MOST_SAMPLED);
  }

  /**
   * A small corpus keeps its order, so that the eye can follow a word. If it does not fit, it scrolls.
   * @param {View} view
   */
  function drawAll(view) {
    // Trying every size is slow, so that waits until the room has changed or the corpus has lost a tenth.
    const tenths = Math.round((10 * run.totals[view.step]) / run.totals[0]);
    const now = [roomIn(element), view.spelled, view.asking, tenths].join();
    if (now !== fittedFor) {
      fittedFor = now;
      sizes = FONT_SIZES;
      list.classList.remove("tv-crowded");
    }
    if (sizes.length) {
      putItems(list, itemsOf(whole, view));
      sizes = shrinkToFit(list, sizes);
      if (sizes.length) return;
    }
    list.classList.add("tv-crowded");
    putItems(list, itemsOf(view.asking || run.ties === "first" ? whole : markedFirst(view), view));
  }

  return {
    element,
    draw(view) {
      list.classList.toggle("tv-asking", Boolean(view.asking));
      remark.replaceChildren(wordsRemark(run, view));
      if (isAllShown(run)) drawAll(view);
      else fill(itemsOf(markedFirst(view), view));
    },
  };
}

/** @param {Run} run */
function isAllShown({ words: { distinct, whole } }) {
  return distinct <= MOST_WORDS && whole.length === distinct;
}

/**
 * The ids of the token or the pair that is being counted.
 * @param {Run} run
 * @param {View} view
 */
function countedIn(run, { counted, step }) {
  return counted ?? winnerOf(run, step);
}

/**
 * Where in a word's tokens these ids start.
 * @param {{id: number}[]} tokens
 * @param {number[]} ids
 */
function placesOf(tokens, ids) {
  return [...tokens.keys()].filter((at) => ids.every((id, next) => tokens[at + next]?.id === id));
}

/**
 * @param {Run} run
 * @param {SampledWord} word
 * @param {View} view
 */
function timesIn(run, word, view) {
  return placesOf(tokensAt(run, word, view.step), countedIn(run, view)).length;
}

/**
 * @param {Run} run
 * @param {SampledWord} word
 * @param {View} view
 */
function marked(run, word, { step, asking, counted }) {
  // Half a step on, this step's merge is done and the next is not yet marked.
  const tokens = tokensAt(run, word, asking ? step + 0.5 : step);
  if (!counted) return tokens;
  const marks = counted.length === 1 ? ["tv-counted"] : ["tv-pair-left", "tv-pair-right"];
  for (const token of tokens) token.mark = "";
  for (const at of placesOf(tokens, counted))
    for (const [next, mark] of marks.entries()) tokens[at + next].mark = mark;
  return tokens;
}

/**
 * Where every word is shown, the count is added up from them.
 * @param {Run} run
 * @param {View} view
 */
function wordsRemark(run, view) {
  const { distinct, touched, whole } = run.words;
  if (view.asking) return _("choose the place between two tokens");
  const all = ngettext("{n:,} different word", "{n:,} different words", distinct);
  if (!view.step) {
    return isAllShown(run)
      ? _("{all}, each with its count", { all })
      : _("a sample of {all}, each with its count", { all });
  }
  const tokens = pairOf(run, countedIn(run, view), view);
  if (!isAllShown(run)) {
    return view.counted
      ? _("a sample of {all}, with {tokens} marked", { tokens, all })
      : _("a sample; the pair is in {some:,} of {all}", { some: touched[view.step - 1], all });
  }
  const terms = whole.map((word) => word.count * timesIn(run, word, view)).filter(Boolean);
  const total = make("b", {}, figure(terms.reduce((sum, term) => sum + term, 0)));
  const sum = span("", terms.length > 1 ? `${terms.map(figure).join(" + ")} = ` : "", total);
  return _("the count of {tokens} is {sum}", { tokens, sum });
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
  const tokens = marked(run, word, view).map(({ id, mark }) => ({
    id,
    face: run.faces[id],
    classes: mark,
  }));
  const pair = tokens.findIndex((token) => token.classes);
  const widths = tokens.map(({ face }) => face.parts.reduce((sum, [, text]) => sum + widthOf(text), 1));
  const [start, end] = isAllShown(run) ? [0, tokens.length] : windowAround(widths, Math.max(pair, 0));
  return make(
    "li",
    pair < 0
      ? { class: view.step && !view.asking ? "tv-untouched" : "" }
      : { style: `--made:${view.counted ? 275 : (run.faces[run.made[view.step - 1]].hue ?? 0)}` },
    span("tv-times", `${figure(word.count)}×`),
    make(
      "span",
      { class: "tv-symbols", dir: "auto" },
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
