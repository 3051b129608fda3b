// A score in figures and in words. Python has ranked the pairs, and found their ties, exactly.

import { decimal, figure, times } from "../shared/wording.js";

/** @import { Run } from "../shared/types.js" */

/** @type {Record<string, string>} */
const FORMULAS = {
  frequency: "frequency: count(ab)",
  likelihood: "count(ab) / (count(a) × count(b))",
  gain: "gain in Σ c·ln(c/N)",
};

/** @param {Run} run */
export function formula(run) {
  return FORMULAS[run.score] ?? run.scoreName;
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
  if (run.score !== "likelihood") return `seen ${times(run.count[row])}`;
  return `${figure(run.count[row])} / (${figure(run.leftCount[row])} × ${figure(run.rightCount[row])}) =`;
}

/**
 * How good the pair of a merge was, as the start of a sentence.
 * @param {Run} run
 * @param {number} step
 */
export function merit(run, step) {
  const row = run.starts[step - 1];
  const score = written(run, scoreOf(run, row));
  if (run.score === "frequency") return `Seen ${times(run.count[row])}`;
  if (run.score === "likelihood") return `Scores ${working(run, row)} ${score}`;
  if (run.score === "own") return `Scores ${score}`;
  const [before, after] = run.logLikelihoods.slice(step - 1, step + 1).map((value) => decimal(value));
  return `Gains ${score} in log-likelihood (${before} to ${after})`;
}
