// Encoding in the browser, for a page with no Python behind it. This folder is the only tokenizer logic here.
// tests/browser/test_encoder.py holds it to the library's ids.

import { literalFace } from "../shared/chips.js";
import { _ } from "../shared/wording.js";
import { lookups } from "./lookup.js";
import { MODELS, partOf } from "./models.js";
import { splitter } from "./stages.js";

/** @import { Piece } from "../shared/types.js" */
/** @import { Description } from "./lookup.js" */
/** @import { Part } from "./models.js" */
/** @import { Letter, Word } from "./stages.js" */

/** @typedef {ReturnType<ReturnType<typeof lookups>>} Vocabulary */
/** @typedef {ReturnType<typeof encoderOf>} Encoder */

const TYPED_CHARACTERS = 1000;

/** @param {Description} description */
export function encoderOf(description) {
  const [split, vocabularyAt] = [splitter(description.searches), lookups(description)];

  /**
   * `until` is a later step, before which the pieces stay the same.
   * @param {string} text
   * @param {number} step
   */
  function encode(text, step) {
    const [characters, vocabulary] = [[...text], vocabularyAt(step)];
    const refusal = refusalOf(characters);
    const words = (refusal ? [] : split(text)).map((word) => ({
      symbols: word.letters.map((letter) => letter.text),
      isAdded: Boolean(word.added),
      pieces: piecesOf(word, characters, vocabulary),
      letters: word.letters,
    }));
    const deleted = (refusal ? [] : characters).flatMap((character, at) =>
      /\p{White_Space}/u.test(character) || words.some((word) => covers(word.letters, at))
        ? []
        : droppedPiece(character, at),
    );
    const pieces = [...deleted, ...words.flatMap((word) => word.pieces)].sort((a, b) => a.start - b.start);
    const isStuck = pieces.some((piece) => piece.fate === "unknown" && piece.id === null);
    const problem = isStuck ? lacksUnknown(vocabulary.unknown ?? "<unk>") : refusal;
    const { until } = vocabulary;
    return { vocabulary, until, problem, words: problem ? [] : words, pieces: problem ? [] : pieces };
  }

  return { ...description, encode };
}

/**
 * @param {Letter[]} letters
 * @param {number} at
 */
function covers(letters, at) {
  return letters.some(({ start, end }) => start <= at && at < end);
}

/** @param {string[]} characters */
function refusalOf(characters) {
  const [n, half] = [characters.length, characters.findIndex((each) => /\p{Cs}/u.test(each))];
  if (half >= 0)
    return _("Character {n} of the text is half of a surrogate pair. Remove it.", { n: half + 1 });
  if (n <= TYPED_CHARACTERS) return "";
  return _("The text has {n:,} characters, and the limit is {most:,}. Use a part of it.", {
    n,
    most: TYPED_CHARACTERS,
  });
}

/** @param {string} token */
function lacksUnknown(token) {
  return _(
    "This text needs an unknown token, but the tokenizer lacks {token}. Train it with {token} among the special tokens.",
    { token },
  );
}

/**
 * @param {string} character
 * @param {number} at
 * @returns {Piece}
 */
function droppedPiece(character, at) {
  const place = { start: at, end: at + 1, lead: 0, trail: 0, spaced: false };
  const reason = _("deleted by the normalizer");
  return { ...place, id: null, face: literalFace(character), fate: "dropped", reason, unseen: [], over: "" };
}

/**
 * @param {Word} word
 * @param {string[]} characters Of the whole text.
 * @param {Vocabulary} vocabulary
 * @returns {Piece[]}
 */
function piecesOf({ letters, added }, characters, vocabulary) {
  const symbols = letters.map((letter) => letter.text);
  /** @type {Part[]} */
  const parts = added
    ? [{ start: 0, end: letters.length, token: added }]
    : MODELS[vocabulary.model](symbols, vocabulary);
  const sourceOf = (/** @type {{start: number, end: number}} */ it) =>
    characters.slice(it.start, it.end).join("");

  return parts.map((part) => {
    const [first, last] = [letters[part.start], letters[part.end - 1]];
    const [sharingFirst, sharingLast] = [first, last].map((one) =>
      letters.filter((it) => it.start === one.start),
    );
    const lead = sharingFirst.indexOf(first) / sharingFirst.length;
    const trail = 1 - (sharingLast.indexOf(last) + 1) / sharingLast.length;
    const spaced = /\s/.test(characters[first.start]) && !lead;
    const plain = {
      start: first.start,
      end: last.end,
      lead,
      trail,
      spaced,
      reason: "",
      unseen: [],
      over: "",
    };
    if (!part.isUnknown) {
      const face = added ? literalFace(added) : vocabulary.face(part.token);
      return { ...plain, id: vocabulary.id(part.token) ?? null, face, fate: added ? "added" : "token" };
    }
    const { reason, places } = whyUnknown(symbols, part, vocabulary);
    const blamed = places.map((at) => (vocabulary.isByteLevel ? sourceOf(letters[at]) : symbols[at]));
    const unseen = [...new Set(blamed.join(""))];
    const lost = { ...plain, reason, unseen: unseen.map((each) => vocabulary.jamo[each] ?? readable(each)) };
    if (vocabulary.model === "BPE" && vocabulary.unknown === null)
      return { ...lost, id: null, face: literalFace(unseen.join("")), fate: "dropped" };
    const unknown = vocabulary.unknown ?? "";
    const over = readable(sourceOf(plain), 9);
    return { ...lost, id: vocabulary.id(unknown) ?? null, face: literalFace(unknown), fate: "unknown", over };
  });
}

/**
 * @param {string} text
 * @param {number} [longest]
 */
function readable(text, longest) {
  const parts = literalFace(text, longest).parts.map(([, part]) =>
    part.startsWith("U+") ? `⟨${part}⟩` : part,
  );
  return parts.join("");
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
  const places = [...word.keys()]
    .slice(start, end)
    .filter((at) => partOf(word, at, at + 1, vocabulary).isUnknown);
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
