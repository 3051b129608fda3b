// A described vocabulary, as it stood at a step.

/** @import { Face } from "../shared/types.js" */
/** @import { Search } from "./stages.js" */

/**
 * @typedef {object} Description See describing/description.py.
 * @property {Search[]} searches
 * @property {string} model
 * @property {string | null} unknown
 * @property {string} prefix
 * @property {string} suffix
 * @property {boolean} isByteLevel
 * @property {string[]} tokens
 * @property {Face[]} faces One for each of `tokens`.
 * @property {Record<string, string>} jamo The keyboard letter that is shown for each.
 * @property {number[]} sizes Of the vocabulary, at each step.
 * @property {number[]} [left] Of each merge, by id, like `right`.
 * @property {number[]} [right]
 * @property {string[]} [late] Added tokens, which take the next free ids.
 * @property {number} [longestWord]
 * @property {boolean} [isLimited]
 * @property {{ids: number[], scores: number[]}[]} [rounds] Unigram's. For each id, its place in `tokens`.
 * @property {number} [baseSize]
 */

const UNKNOWN_PENALTY = 10;

/** @param {Description} description */
export function lookups({ tokens, faces, sizes, left = [], right = [], late = [], rounds, ...options }) {
  const places = new Map(tokens.map((token, at) => [token, at]));
  const pairs = left.map((id, at) => /** @type {const} */ ([`${id} ${right[at]}`, at + 1]));
  /** @type {Map<string, number>} */
  const ranks = new Map(pairs.reverse()); // a pair that was merged twice keeps its first step
  const births = tokens.map(() => 0);
  for (let step = 1; step < sizes.length && !rounds; step++) births.fill(step, sizes[step - 1], sizes[step]);
  const longestToken = tokens.reduce((most, token) => Math.max(most, token.length), 1);
  /** @type {Map<number, number>[]} */
  const idsOfRounds = [];

  /** @param {number} step */
  return (step) => {
    const round = rounds?.[step];
    if (round) idsOfRounds[step] ??= new Map(round.ids.map((place, id) => [place, id]));

    /** It also notes the first later step that would have given another answer. */
    function isPast(when = Infinity) {
      if (when > step) lookup.until = Math.min(lookup.until, when);
      return when <= step;
    }

    /** @param {string} token */
    function idOf(token) {
      const place = places.get(token) ?? -1;
      return round ? idsOfRounds[step].get(place) : isPast(births[place]) ? place : undefined;
    }

    const has = (/** @type {string} */ token) => idOf(token) !== undefined;
    const lookup = {
      ...options,
      until: Infinity,
      longestToken,
      longestWord: options.longestWord ?? Infinity,
      unknownScore: (round?.scores ?? []).reduce((a, b) => Math.min(a, b), Infinity) - UNKNOWN_PENALTY,
      has,
      /** @param {string} token */
      id(token) {
        const at = late.includes(token) ? late.filter((each) => !has(each)).indexOf(token) : -1;
        return at < 0 ? idOf(token) : sizes[step] + at;
      },
      face: (/** @type {string} */ token) => faces[places.get(token) ?? -1],
      score: (/** @type {string} */ token) => round?.scores[idOf(token) ?? -1],
      rank(/** @type {string} */ first, /** @type {string} */ second) {
        const rank = ranks.get(`${places.get(first)} ${places.get(second)}`);
        return rank && isPast(rank) ? rank : Infinity;
      },
    };
    return lookup;
  };
}
