// From a word to its parts. Each function is the short form of its module in encoding/models/.

/** @typedef {{start: number, end: number, token: string, isUnknown?: boolean}} Part Symbols `start` to `end`. */
/** @typedef {Part & {score: number, total: number}} Arrival A last part, after the best way to its start. */

/**
 * The vocabulary at one step.
 * @typedef {object} Lookup
 * @property {(token: string) => boolean} has
 * @property {(left: string, right: string) => number} rank The step that merged them. Infinity if none has yet.
 * @property {(token: string) => number | undefined} score
 * @property {number} unknownScore
 * @property {number} longestToken
 * @property {number} longestWord
 * @property {string} prefix
 * @property {string} suffix
 * @property {string | null} unknown
 */

/**
 * @param {string[]} word
 * @param {number} start
 * @param {number} end
 * @param {Lookup} lookup
 * @returns {Part}
 */
export function partOf(word, start, end, { prefix, suffix, has }) {
  const token = (start ? prefix : "") + word.slice(start, end).join("") + (end < word.length ? "" : suffix);
  return { start, end, token, isUnknown: !has(token) };
}

/** @type {Record<string, (word: string[], lookup: Lookup) => Part[]>} */
export const MODELS = {
  BPE(word, lookup) {
    const symbols = word.map((_symbol, at) => partOf(word, at, at + 1, lookup));
    const dropped = symbols.filter((symbol) => symbol.isUnknown && lookup.unknown === null);
    const parts = symbols.filter((symbol) => !dropped.includes(symbol));
    const spelled = (/** @type {number} */ at) =>
      parts[at].isUnknown ? `${lookup.unknown}` : parts[at].token;
    const rankAt = (/** @type {number} */ at) =>
      parts[at + 1] ? lookup.rank(spelled(at), spelled(at + 1)) : Infinity;
    const ranks = parts.map((_part, at) => rankAt(at));
    for (let best = Math.min(...ranks); best < Infinity; best = Math.min(...ranks)) {
      const at = ranks.indexOf(best);
      const token =
        spelled(at) +
        spelled(at + 1).slice(spelled(at + 1).startsWith(lookup.prefix) ? lookup.prefix.length : 0);
      parts.splice(at, 2, { start: parts[at].start, end: parts[at + 1].end, token });
      ranks.splice(at, 2, rankAt(at));
      if (at) ranks[at - 1] = rankAt(at - 1);
    }
    return [...parts, ...dropped].sort((a, b) => a.start - b.start);
  },

  WordPiece(word, lookup) {
    const unknown = [{ start: 0, end: word.length, token: word.join(""), isUnknown: true }];
    if (word.length > lookup.longestWord) return unknown;
    const parts = [];
    for (let start = 0; start < word.length; start = parts[parts.length - 1].end) {
      let part = partOf(word, start, Math.min(word.length, start + lookup.longestToken), lookup);
      while (part.isUnknown && part.end > start + 1) part = partOf(word, start, part.end - 1, lookup);
      if (part.isUnknown) return unknown;
      parts.push(part);
    }
    return parts;
  },

  Unigram(word, lookup) {
    const arrivals = arrivalsIn(word, lookup);
    /** @type {Part[]} */
    const parts = [];
    for (let end = word.length; end; end = parts[0].start) {
      const [best] = arrivals[end - 1];
      if (best.isUnknown && parts[0]?.isUnknown) parts[0] = { ...parts[0], start: best.start };
      else parts.unshift(best);
    }
    return parts.map(({ start, end }) => partOf(word, start, end, lookup));
  },

  WordLevel: (word, lookup) => [partOf(word, 0, word.length, lookup)],
};

/**
 * The Viterbi algorithm: for each symbol, every way to end there, best first.
 * @param {string[]} word
 * @param {Lookup} lookup
 */
export function arrivalsIn(word, lookup) {
  /** @type {Arrival[][]} */
  const arrivals = [];
  for (let end = 1; end <= word.length; end++) {
    const ways = [];
    for (let start = Math.max(end - lookup.longestToken, 0); start < end; start++) {
      const part = partOf(word, start, end, lookup);
      if (part.isUnknown && end - start > 1) continue;
      const score = lookup.score(part.token) ?? lookup.unknownScore;
      const isUnknown = part.isUnknown || part.token === lookup.unknown;
      ways.push({ ...part, isUnknown, score, total: (arrivals[start - 1]?.[0].total ?? 0) + score });
    }
    arrivals.push(ways.sort((a, b) => b.total - a.total));
  }
  return arrivals;
}
