// One tokenizer's tokens of a document. The browser encodes them, or Python has given them.

import { remembering } from "../encoder/stages.js";
import { faceOf, literalFace } from "../shared/faces.js";

/** @import { Described } from "../encoder/sources.js" */
/** @import { Notation } from "../shared/faces.js" */
/** @import { Piece } from "../shared/types.js" */
/** @import { Entries, Origin } from "./details.js" */

/**
 * @typedef {object} Given
 * @property {number[]} ids
 * @property {number[]} moves For each id, from the end before it to its start, and from there to its end.
 * @property {Record<number, {token: string, fate: Piece["fate"], origin?: Origin}>} entries
 * @property {Notation} notation
 */

/**
 * @typedef {object} Side See views/document.py.
 * @property {string} name
 * @property {string} label
 * @property {number | null} step
 * @property {number | null} lastMerge Of a run.
 * @property {Described} [encoder]
 * @property {Given} [given]
 * @property {string} [whyFixed] Why it has no encoder.
 * @property {string} [problem]
 * @property {string[]} [notes]
 */

/** @typedef {{pieces: Piece[], entries: Entries | null, problem: string, step: number | null}} Tokens */

/**
 * @typedef {object} Asked A word that Pipeline is to explain.
 * @property {string} name Of the tokenizer.
 * @property {string} word
 * @property {number} picked The place in it of the token that was chosen.
 * @property {number | null} step Of a run.
 * @property {boolean} isLast That step is the run's last.
 */

const WORD_REACH = 40; // characters on each side of a token, for the word that is explained

/**
 * @param {Side} side
 * @param {string[]} characters
 * @returns {Tokens}
 */
export function givenTokens({ given, problem = "", step }, characters) {
  if (!given) return { pieces: [], entries: null, problem, step };
  const { ids, moves, entries, notation } = given;
  /** @type {Piece[]} */
  const pieces = [];
  let [done, end] = [0, 0];

  /** @param {number} place */
  function dropUpTo(place) {
    for (; done < place; done++) {
      if (/\p{White_Space}/u.test(characters[done])) continue;
      const face = literalFace(characters[done]);
      pieces.push({ id: null, start: done, end: done + 1, fate: "dropped", face, spaced: false });
    }
  }

  for (const [at, id] of ids.entries()) {
    const [start, { token, fate }] = [end + moves[2 * at], entries[id]];
    end = start + moves[2 * at + 1];
    dropUpTo(start);
    pieces.push({
      id,
      token,
      start,
      end,
      fate,
      face: fate === "token" ? null : literalFace(token),
      spaced: false,
    });
    done = Math.max(done, end);
  }
  dropUpTo(characters.length);
  const origins = new Map(Object.values(entries).map(({ token, origin }) => [token, origin]));
  const face = remembering((token) => faceOf(token, notation));
  return {
    pieces,
    entries: { ...notation, face, origin: (token) => origins.get(token) ?? null },
    problem,
    step,
  };
}

/**
 * The word has the space before it, which many tokenizers take as a part of it.
 * @param {Piece} piece
 * @param {Side} side
 * @param {Tokens} tokens
 * @param {string[]} characters
 * @returns {Asked}
 */
export function askedAbout(piece, { name, lastMerge }, { pieces, step }, characters) {
  const isSpace = (/** @type {number} */ at) => /\s/.test(characters[at] ?? " ");
  let [start, end] = [piece.start, piece.start + 1];
  while (
    start > piece.start - WORD_REACH &&
    !isSpace(start) &&
    (characters[start - 1] === " " || !isSpace(start - 1))
  )
    start--;
  while (end < piece.start + WORD_REACH && (end < piece.end || !isSpace(end))) end++;
  const picked = pieces.indexOf(piece) - pieces.findIndex((each) => each.end > start);
  const word = characters.slice(start, end).join("");
  return { name, word, picked, step: lastMerge === null ? null : step, isLast: step === lastMerge };
}
