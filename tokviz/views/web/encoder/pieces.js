// Tokens laid on the original text, with the characters that got no token: see encoding/pieces.py.

import { faceText, literalFace } from "../shared/faces.js";
import { _ } from "../shared/wording.js";
import { MODELS, partOf } from "./models.js";
import { remembering } from "./stages.js";

/** @import { Face, Piece } from "../shared/types.js" */
/** @import { Vocabulary } from "./encoder.js" */
/** @import { Part } from "./models.js" */
/** @import { Word } from "./stages.js" */

/**
 * @param {string[]} characters Of the whole text.
 * @param {Vocabulary} vocabulary
 * @returns {(word: Word) => Piece[]}
 */
export function piecesMaker(characters, vocabulary) {
  const symbolsIn = remembering((text) => [...text]);
  const partsOf = remembering((text) => {
    const parts = MODELS[vocabulary.model]([...text], vocabulary);
    return { parts, ids: parts.map((part) => vocabulary.id(part.token)) };
  });

  /**
   * @param {Word} word
   * @param {Part} part
   * @param {number | undefined} id
   * @returns {Piece}
   */
  function placed({ starts, ends }, { start, end, token, before = 0, after = 0 }, id) {
    // Bytes, jamo and a prefixed ▁ share one character with their neighbours.
    const earlier = sharers(starts, start, -1);
    const later = sharers(starts, end - 1, 1);
    const lead = (earlier + before) / (earlier + 1 + sharers(starts, start, 1));
    const trail = (later + after) / (later + 1 + sharers(starts, end - 1, -1));
    const spaced = !lead && /\s/.test(characters[starts[start]]);
    return {
      token,
      id: id ?? null,
      start: starts[start],
      end: ends[end - 1],
      lead,
      trail,
      spaced,
      fate: "token",
      face: null,
    };
  }

  /**
   * @param {Word} word
   * @param {Part} part
   * @returns {Piece}
   */
  function lost(word, part) {
    const symbols = symbolsIn(word.text);
    const sourceOf = (/** @type {number} */ at) => characters.slice(word.starts[at], word.ends[at]).join("");
    const { reason, places } = whyUnknown(symbols, part, vocabulary);
    const blamed = [
      ...new Set(places.map((at) => (vocabulary.isByteLevel ? sourceOf(at) : symbols[at])).join("")),
    ];
    const unseen = blamed.map((character) => faceText(literalFace(character)));
    const piece = { ...placed(word, part, undefined), reason, unseen };
    if (vocabulary.model === "BPE" && vocabulary.unknown === null)
      return { ...piece, face: literalFace(blamed.join("")), fate: "dropped" };
    const token = vocabulary.unknown ?? "";
    const over = faceText(literalFace(characters.slice(piece.start, piece.end).join(""), 9));
    return {
      ...piece,
      token,
      id: vocabulary.id(token) ?? null,
      face: literalFace(token),
      fate: "unknown",
      over,
    };
  }

  return (word) => {
    if (!word.added) {
      const { parts, ids } = partsOf(word.text);
      return parts.map((part, at) => (part.isUnknown ? lost(word, part) : placed(word, part, ids[at])));
    }
    const whole = { start: 0, end: word.starts.length, token: word.added, isUnknown: false };
    return [
      {
        ...placed(word, whole, vocabulary.addedId(word.added)),
        face: literalFace(word.added),
        fate: "added",
      },
    ];
  };
}

/**
 * How many symbols on one side of a symbol came from the same character as it.
 * @param {number[]} starts
 * @param {number} at
 * @param {1 | -1} side
 */
function sharers(starts, at, side) {
  let count = 0;
  for (let next = at + side; next >= 0 && next < starts.length && starts[next] === starts[at]; next += side)
    count++;
  return count;
}

/**
 * @param {string[]} characters
 * @param {Word[]} sections What the normalizer left.
 * @returns {Piece[]}
 */
export function deletedPieces(characters, sections) {
  const isKept = new Uint8Array(characters.length);
  for (const { starts, ends } of sections)
    for (let at = 0; at < starts.length; at++)
      for (let place = starts[at]; place < ends[at]; place++) isKept[place] = 1;
  const reason = _("deleted by the normalizer");
  /** @type {Piece[]} */
  const deleted = [];
  for (let at = isKept.indexOf(0); at >= 0; at = isKept.indexOf(0, at + 1)) {
    if (/\p{White_Space}/u.test(characters[at])) continue;
    const face = literalFace(characters[at]);
    deleted.push({ id: null, start: at, end: at + 1, face, fate: "dropped", reason, spaced: false });
  }
  return deleted;
}

/**
 * A face is made only for a token that is drawn.
 * @param {Piece} piece
 * @param {{face: (token: string) => Face}} vocabulary
 */
export function faceOfPiece({ face, token = "" }, vocabulary) {
  return face ?? vocabulary.face(token);
}

/**
 * The reason, and the places of the symbols that are to blame.
 * @param {string[]} word
 * @param {Part} part
 * @param {Vocabulary} vocabulary
 */
function whyUnknown(word, { start, end }, vocabulary) {
  if (vocabulary.model === "WordLevel") return { reason: _("a word that it does not have"), places: [] };
  const [n, most] = [word.length, vocabulary.longestWord];
  if (n > most)
    return { reason: _("a word of {n:,} symbols, and the limit is {most}", { n, most }), places: [] };
  const inside = Array.from({ length: end - start }, (_each, at) => start + at);
  const places = inside.filter((at) => partOf(word, at, at + 1, vocabulary).isUnknown);
  const never = places.filter((at) => !vocabulary.has(word[at]));
  if (never.length || vocabulary.model === "Unigram")
    return {
      reason: vocabulary.isLimited ? _("not in the limited alphabet") : _("never seen"),
      places: never,
    };
  return {
    reason: vocabulary.prefix ? _("never seen inside a word") : _("never seen at the end of a word"),
    places,
  };
}
