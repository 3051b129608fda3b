// Which pairs are best? Only a short list of pairs near the top is looked at in each step.

/** @import { Pair, pairsOf } from "./pairs.js" */

/** @typedef {{score: string, ties: string, minFrequency: number}} Rules */

const CANDIDATES = 10;
const SHORT_LIST = 250;

/**
 * @param {ReturnType<typeof pairsOf>} pairs
 * @param {Rules} rules
 * @param {(id: number) => string} rawOf A text that sorts as the token's bytes do.
 */
export function rankingOf({ all, ofToken, tokenCounts, firstPlace }, { score, ties, minFrequency }, rawOf) {
  const isLikelihood = score === "likelihood";
  const below = (/** @type {Pair} */ pair) =>
    isLikelihood ? (pair === bar ? belowBar : tokenCounts[pair.left] * tokenCounts[pair.right]) : 1;
  const isCandidate = (/** @type {Pair} */ pair) => pair.count >= minFrequency;
  const scoreOf = (/** @type {Pair} */ pair) => pair.count / below(pair);
  /** @type {Pair[]} It holds every candidate that reaches the bar. */
  let listed = [];
  /** @type {Pair | undefined} The last of the list, as it stood when the list was made. Without it, all are listed. */
  let bar;
  let belowBar = 1;

  /**
   * Below zero if the first has the higher score. Two fractions that differ can round to one float.
   * @param {Pair} a
   * @param {Pair} b
   */
  function byScore(a, b) {
    const rounded = scoreOf(b) - scoreOf(a);
    if (rounded || (a.count === b.count && below(a) === below(b))) return rounded;
    return Number(BigInt(b.count) * BigInt(below(a)) - BigInt(a.count) * BigInt(below(b)));
  }

  /** @type {(a: number, b: number) => number} */
  const descending = (a, b) => Number(rawOf(a) < rawOf(b)) - Number(rawOf(a) > rawOf(b));
  /** @type {Record<string, (a: Pair, b: Pair) => number>} As in training/merging/ties.py. */
  const tieRules = {
    ids: (a, b) => a.left - b.left || a.right - b.right,
    first: (a, b) => firstPlace(a) - firstPlace(b),
    greatest: (a, b) => descending(a.left, b.left) || descending(a.right, b.right),
  };
  const byTieRule = tieRules[ties];
  /** @type {(a: Pair, b: Pair) => number} */
  const order = (a, b) => byScore(a, b) || byTieRule(a, b);

  const reachesBar = (/** @type {Pair} */ pair) => isCandidate(pair) && (!bar || order(pair, bar) <= 0);

  /** @param {Pair[]} some */
  function offer(some) {
    for (const pair of some) {
      if (pair.isListed || !reachesBar(pair)) continue;
      pair.isListed = true;
      listed.push(pair);
    }
  }

  function lowerBar() {
    const candidates = all.filter(isCandidate);
    const least = new Float64Array(candidates.map(scoreOf)).sort().at(-SHORT_LIST) ?? 0;
    const near = candidates.filter((pair) => scoreOf(pair) >= least).sort(order);
    const last = near.at(SHORT_LIST - 1);
    [bar, belowBar] = last ? [{ ...last, first: firstPlace(last) }, below(last)] : [undefined, 1];
    for (const pair of listed) pair.isListed = false;
    listed = [];
    offer(near);
  }

  /** @returns {Pair[]} The ten best, winner first. */
  function best() {
    /** @type {Pair[]} */
    const top = [];
    let tenth = 0;
    for (const pair of listed) {
      if (!isCandidate(pair) || scoreOf(pair) < tenth) continue;
      let at = top.length;
      while (at && order(pair, top[at - 1]) < 0) at--;
      if (at === CANDIDATES) continue;
      top.splice(at, 0, pair);
      if (top.length > CANDIDATES) top.pop();
      if (top.length === CANDIDATES) tenth = scoreOf(top[CANDIDATES - 1]);
    }
    if (!bar || (tenth && reachesBar(top[CANDIDATES - 1]))) return top;
    lowerBar();
    return best();
  }

  /**
   * Only the new token's pairs gain in count. Likelihood also rises for the pairs of a token that became rarer.
   * @param {Pair} merged
   * @param {number} made
   */
  function update({ left, right }, made) {
    for (const token of isLikelihood ? [made, left, right] : [made]) offer(ofToken[token]);
  }

  lowerBar();
  return { best, update, byScore, scoreOf, isCandidate };
}
