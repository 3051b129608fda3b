// From a text to its words. Python describes the normalizers and pre-tokenizers as searches: see describing/stages.py.

/**
 * Whatever `find` matches is replaced, or is an added token. With nothing else given, the matches are the words.
 * @typedef {object} Search
 * @property {string} find
 * @property {string[]} [put] The match goes between these. If there is only one, it takes the match's place.
 * @property {Record<string, string>} [table]
 * @property {string} [form] A Unicode normalization form.
 * @property {string} [bytes] The symbol of each byte.
 * @property {[text: string, token: string][]} [added]
 */

/** @typedef {{text: string, start: number, end: number}} Letter A character, and the ones that it came from. */
/** @typedef {{letters: Letter[], added?: string}} Word */

/** @param {Letter[]} letters */
const textOf = (letters) => letters.map((letter) => letter.text).join("");

/**
 * @param {Search[]} searches
 * @returns {(text: string) => Word[]}
 */
export function splitter(searches) {
  const patterns = searches.map((search) => new RegExp(`(${search.find})`, "v"));
  return (text) => {
    /** @type {Word[]} */
    let words = [{ letters: [...text].map((each, at) => ({ text: each, start: at, end: at + 1 })) }];
    for (const [at, search] of searches.entries())
      words = words.flatMap((word) => (word.added ? word : searched(word.letters, patterns[at], search)));
    return words.filter((word) => word.letters.length);
  };
}

/**
 * @param {Letter[]} letters
 * @param {RegExp} pattern
 * @param {Search} search
 * @returns {Word[]}
 */
function searched(letters, pattern, search) {
  let end = 0;
  const texts = textOf(letters).split(pattern); // the odd ones are the matches
  const parts = texts.map((text) => {
    const start = end;
    end += [...text].length;
    return letters.slice(start, end);
  });
  if (search.added) {
    const tokens = new Map(search.added);
    return parts.map((part, at) => ({ letters: part, added: at % 2 ? tokens.get(texts[at]) : undefined }));
  }
  if (search.put || search.table || search.form || search.bytes)
    return [{ letters: parts.flatMap((part, at) => (at % 2 ? replaced(part, search) : part)) }];
  return parts.filter((_part, at) => at % 2).map((part) => ({ letters: part }));
}

/**
 * @param {Letter[]} match
 * @param {Search} search
 */
function replaced(match, { put, table, form, bytes }) {
  const before = textOf(match);
  const after = bytes
    ? [...new TextEncoder().encode(before)].map((byte) => bytes[byte]).join("")
    : (put?.join(before) ?? table?.[before] ?? before.normalize(form));
  const source = { start: match[0].start, end: match[match.length - 1].end };
  return after === before ? match : [...after].map((text) => ({ text, ...source }));
}
