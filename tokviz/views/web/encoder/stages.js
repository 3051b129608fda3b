// From a text to its words. Python describes the normalizers and pre-tokenizers as searches: see describing/stages.py.

import { BYTE_SYMBOLS, utf8 } from "../shared/faces.js";
import { charsmapOf, graphemesIn } from "./charsmap.js";

/**
 * Whatever `find` matches is replaced. With nothing else given, the matches are the words.
 * @typedef {object} Search
 * @property {string} find
 * @property {string[]} [put] The match goes between these. If there is only one, it takes the match's place.
 * @property {Record<string, string>} [table]
 * @property {string} [form] A Unicode normalization form.
 * @property {boolean} [bytes] The match is written as its bytes.
 * @property {string} [charsmap] SentencePiece's table, which is asked about each grapheme.
 * @property {boolean} [isForStart] It applies only at the start of the whole text.
 */

/**
 * A stretch of text. Its n-th character came from the characters `starts[n]` to `ends[n]` of the original.
 * @typedef {{text: string, starts: number[], ends: number[], added?: string}} Word
 */

/** @typedef {{0: string, index: number}} Match */

/**
 * @param {string} text
 * @returns {Word}
 */
export function wholeText(text) {
  /** @type {Word} */
  const word = { text, starts: [], ends: [] };
  for (const _character of text) word.ends.push(word.starts.push(word.starts.length));
  return word;
}

/** @param {Search[]} searches */
export function stagesOf(searches) {
  const stages = searches.map((search) => {
    const pattern = new RegExp(search.find, "gv");
    const matchesIn = search.charsmap
      ? graphemesIn
      : (/** @type {string} */ text) => matchesOf(pattern, text);
    return { matchesIn, rewrite: rewriter(search), isForStart: search.isForStart };
  });

  /** @param {Word[]} words */
  return (words) => {
    for (const { matchesIn, rewrite, isForStart } of stages) {
      /** @type {Word[]} */
      const next = [];
      for (const word of words) {
        if (word.added || (isForStart && word.starts[0] > 0)) next.push(word);
        else if (rewrite) next.push(rewritten(word, matchesIn(word.text), rewrite));
        else for (const each of matchedWords(word, matchesIn(word.text))) next.push(each);
      }
      words = next;
    }
    return words.filter((word) => word.text);
  };
}

/**
 * For training, which needs only how often each word occurs. Each stage sees each distinct text once.
 * @param {Search[]} searches
 * @param {Map<string, number>} counts
 */
export function countWords(searches, counts) {
  for (const search of searches) {
    const wordsIn = plainly(search);
    /** @type {Map<string, number>} */
    const next = new Map();
    for (const [text, count] of counts) {
      for (const word of wordsIn(text)) if (word) next.set(word, (next.get(word) ?? 0) + count);
    }
    counts = next;
  }
  return counts;
}

/**
 * A search on a bare text. With no places to keep, the browser can replace many characters at once.
 * @param {Search} search
 * @returns {(text: string) => string[]}
 */
function plainly(search) {
  const { find, form, put } = search;
  const [pattern, rewrite] = [new RegExp(form ? `(?:${find}){1,999}` : find, "gv"), rewriter(search)];
  if (form)
    return (text) => [
      text.normalize(form) === text ? text : text.replace(pattern, (run) => run.normalize(form)),
    ];
  const template = put?.map((part) => part.replaceAll("$", "$$$$")).join("$&");
  if (template !== undefined) return (text) => [text.replace(pattern, template)];
  return (text) => (rewrite ? [text.replace(pattern, rewrite)] : (text.match(pattern) ?? []));
}

/**
 * Unlike `matchAll`, it does not copy the pattern for each word.
 * @param {RegExp} pattern
 * @param {string} text
 */
export function matchesOf(pattern, text) {
  /** @type {Match[]} */
  const matches = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/**
 * @param {Search} search
 * @returns {((match: string) => string) | null}
 */
function rewriter({ put, table, form, bytes, charsmap }) {
  if (put) return (match) => put.join(match);
  if (table) return (match) => table[match];
  if (form) return remembering((match) => match.normalize(form));
  if (charsmap) return remembering(charsmapOf(charsmap));
  const inSymbols = (/** @type {string} */ match) => utf8(match).map((byte) => BYTE_SYMBOLS[byte]);
  return bytes ? remembering((match) => inSymbols(match).join("")) : null;
}

/**
 * @template Answer
 * @param {(text: string) => Answer} answerTo
 * @returns {(text: string) => Answer}
 */
export function remembering(answerTo) {
  const answers = new Map();
  return (text) => answers.get(text) ?? answers.set(text, answerTo(text)).get(text);
}

/**
 * Makes a function from a place in the word's string to a place among its characters. Ask it in rising order.
 * @param {Word} word
 * @returns {(index: number) => number}
 */
function placesIn({ text, starts }) {
  if (text.length === starts.length) return (index) => index; // no character takes two units of the string
  let [last, place] = [0, 0];
  return (index) => {
    place += [...text.slice(last, index)].length;
    last = index;
    return place;
  };
}

/**
 * @param {Word} word
 * @param {Match[]} matches
 * @returns {Word[]}
 */
export function matchedWords(word, matches) {
  const placeOf = placesIn(word);
  return matches.map(({ 0: text, index }) => {
    const from = placeOf(index);
    const to = placeOf(index + text.length);
    return { text, starts: word.starts.slice(from, to), ends: word.ends.slice(from, to) };
  });
}

/**
 * @param {Word} word
 * @param {Match[]} matches
 * @param {(match: string) => string} rewrite
 */
function rewritten(word, matches, rewrite) {
  if (!matches.length) return word;
  const placeOf = placesIn(word);
  /** @type {Word} */
  const made = { text: "", starts: [], ends: [] };
  let [doneIndex, donePlace] = [0, 0];

  /** @param {number} index */
  function keepUpTo(index) {
    made.text += word.text.slice(doneIndex, index);
    for (const end = placeOf(index); donePlace < end; donePlace++) {
      made.starts.push(word.starts[donePlace]);
      made.ends.push(word.ends[donePlace]);
    }
  }

  for (const { 0: before, index } of matches) {
    const after = rewrite(before);
    if (after === before) continue;
    keepUpTo(index);
    const start = word.starts[donePlace];
    doneIndex = index + before.length;
    donePlace = placeOf(doneIndex);
    made.text += after;
    for (const _character of after) {
      made.starts.push(start);
      made.ends.push(word.ends[donePlace - 1]);
    }
  }
  keepUpTo(word.text.length);
  return made;
}
