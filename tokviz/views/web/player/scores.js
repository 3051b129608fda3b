// A score in figures and in words. Python has ranked the pairs, and found their ties, exactly.

import { _, decimal, figure, times } from "../shared/wording.js";

/** @import { Run } from "../shared/types.js" */

/** @param {Run} run */
export function formula(run) {
  return {
    frequency: _("frequency: count(ab)"),
    likelihood: _("count(ab) / (count(a) × count(b))"),
    gain: _("gain in Σ c·ln(c/N)"),
    own: run.scoreName,
  }[run.score];
}

/**
 * @param {Run} run
 * @param {number} row
 */
export function scoreOf(run, row) {
  if (run.score === "frequency") return run.count[row];
  if (run.score === "likelihood") return run.count[row] / (run.leftCount[row] * run.rightCount[row]);
  return run.scores[row];
}

/**
 * @param {Run} run
 * @param {number} score
 * @param {number} largest Of the scores shown with it.
 */
export function written(run, score, largest = score) {
  return run.score === "frequency" ? figure(score) : decimal(score, largest);
}

/**
 * What stands before the score in a list of candidates.
 * @param {Run} run
 * @param {number} row
 */
export function working(run, row) {
  if (run.score !== "likelihood") return _("seen {times}", { times: times(run.count[row]) });
  return `${figure(run.count[row])} / (${figure(run.leftCount[row])} × ${figure(run.rightCount[row])}) =`;
}

/**
 * How good the pair of a merge was: a sentence for when it beat no other, all others, or all that are common enough.
 * @param {Run} run
 * @param {number} step
 */
export function merit(run, step) {
  const row = run.starts[step - 1];
  if (run.score === "frequency") {
    const seen = { times: times(run.count[row]) };
    const best = _("Seen {times}, more than any other pair.", seen);
    return { plain: _("Seen {times}.", seen), best, bestOfCommon: best };
  }
  const score = written(run, scoreOf(run, row));
  const least = times(run.minFrequency);
  if (run.score === "gain") {
    const [before, after] = run.logLikelihoods.slice(step - 1, step + 1).map((value) => decimal(value));
    const gain = { score, before, after, least };
    return {
      plain: _("Gains {score} in log-likelihood ({before} to {after}).", gain),
      best: _("Gains {score} in log-likelihood ({before} to {after}), more than any other pair.", gain),
      bestOfCommon: _(
        "Gains {score} in log-likelihood ({before} to {after}), more than any other pair seen {least} or more.",
        gain,
      ),
    };
  }
  const values = { score: run.score === "likelihood" ? `${working(run, row)} ${score}` : score, least };
  return {
    plain: _("Scores {score}.", values),
    best: _("Scores {score}, more than any other pair.", values),
    bestOfCommon: _("Scores {score}, more than any other pair seen {least} or more.", values),
  };
}
