// What a vocabulary saves on text that it was not trained on: see analysis/held_out.py.

import { MODELS } from "../encoder/models.js";
import { remembering } from "../encoder/stages.js";
import { NOT_BLANK, utf8Length } from "../shared/faces.js";
import { bitsOf } from "./kneser_ney.js";
import { shuffled } from "./shuffle.js";

/** @import { Encoder, Vocabulary } from "../encoder/encoder.js" */
/** @import { Word } from "../encoder/stages.js" */

/** @typedef {{split: string, merges: number, vocab_size: number} & Record<string, any>} Row As Python's. */

const [HELD_OUT_SHARE, CURVE_POINTS] = [0.1, 12];
const [MEASURED_CHARACTERS, MODEL_CHARACTERS] = [100_000, 300_000];
const WRITTEN_WORD = new RegExp(`${NOT_BLANK.source}+`, "gu");

/**
 * The training part and the held-out part, each shuffled. No text is in both.
 * @param {string[]} all One alone is cut after each line.
 */
export function splitTexts(all) {
  const distinct = new Map();
  for (const text of all.length === 1 ? all[0].split(/(?<=\n)/) : all) {
    const words = [...text.matchAll(WRITTEN_WORD)];
    const [first, last] = [words[0], words[words.length - 1]];
    const stripped = first && text.slice(first.index, last.index + last[0].length);
    if (stripped && !distinct.has(stripped)) distinct.set(stripped, text);
  }
  /** @type {string[]} */
  const texts = shuffled(distinct.values());
  const cut = Math.max(roundedToEven(HELD_OUT_SHARE * texts.length), 1);
  return [texts.slice(cut), texts.slice(0, cut)];
}

/** @param {number} number As Python rounds it. */
function roundedToEven(number) {
  return number % 1 === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
}

/**
 * The two rows of each size in turn, so that the page can answer between them.
 * @param {Encoder} encoder
 * @param {string[][]} parts
 * @param {number} own A step that is among the points.
 * @returns {Generator<Row[]>}
 */
export function* heldOutRows(encoder, [training, rest], own) {
  const last = (encoder.sizes?.length ?? 1) - 1;
  const spread = Array.from({ length: CURVE_POINTS }, (_point, at) => (at / (CURVE_POINTS - 1)) ** 2.5);
  const steps = [...new Set([...spread.map((share) => Math.round(last * share)), own])].sort((a, b) => a - b);
  const measured = {
    training: firstOf(training, MEASURED_CHARACTERS),
    "held-out": firstOf(rest, MEASURED_CHARACTERS),
  };
  const note = lossOf(encoder, measured["held-out"], last);
  const counted = note ? [] : firstOf(training, MODEL_CHARACTERS);
  const wordsOf = remembering(encoder.wordsOf);

  for (const merges of steps) {
    const { vocabulary } = encoder.encode("", merges);
    const idsIn = idsMaker(vocabulary);
    const idsOf = (/** @type {string} */ text) => wordsOf(text).flatMap(idsIn);
    const unknown = vocabulary.id(vocabulary.unknown ?? "");
    yield Object.entries(measured).map(([split, texts]) => {
      const ids = texts.map(idsOf);
      const [tokens, written] = [ids.flat(), texts.join(" ").match(WRITTEN_WORD)?.length];
      const row = {
        ...{ split, merges, vocab_size: vocabulary.size },
        tokens_per_word: tokens.length / (written ?? 1),
        unknown_rate: tokens.filter((id) => id === unknown).length / (tokens.length || 1),
      };
      if (split === "training") return row;
      if (note) return { ...row, note };
      const bits = bitsOf(counted.map(idsOf), ids, vocabulary.size);
      return {
        ...row,
        bits_per_token: bits / tokens.length,
        bits_per_byte: bits / utf8Length(texts.join("")),
      };
    });
  }
}

/**
 * Each distinct word is encoded once.
 * @param {Vocabulary} vocabulary
 * @returns {(word: Word) => number[]}
 */
function idsMaker(vocabulary) {
  const idsOf = remembering((text) =>
    MODELS[vocabulary.model]([...text], vocabulary).flatMap(
      ({ token, isUnknown }) => vocabulary.id(isUnknown ? (vocabulary.unknown ?? "") : token) ?? [],
    ),
  );
  return ({ text, added }) => (added ? [vocabulary.addedId(added)] : idsOf(text));
}

/**
 * Why the tokens are not the whole of the texts, if they are not.
 * @param {Encoder} encoder
 * @param {string[]} texts
 * @param {number} step
 */
function lossOf(encoder, texts, step) {
  const encoded = texts.map((text) => encoder.encode(text, step, Infinity));
  if (encoded.every(({ pieces }, at) => encoder.decode(pieces) === texts[at])) return "";
  const hasUnknowns = encoded.some(({ pieces, vocabulary }) =>
    pieces.some((it) => it.token === vocabulary.unknown),
  );
  return hasUnknowns ? "unknowns" : "changes";
}

/**
 * @param {string[]} part
 * @param {number} room In characters. No one text may be the whole sample.
 */
function firstOf(part, room) {
  const texts = [];
  for (const text of part) {
    const kept = [...text].slice(0, Math.min(room, MEASURED_CHARACTERS / 10));
    texts.push(kept.join(""));
    room -= kept.length;
    if (room <= 0) break;
  }
  return texts;
}
