// Both sides' winners, worked out under one side's rule and counted in that side's words.

import { winnerOf } from "../player/run.js";
import { scoreOf, written } from "../player/scores.js";
import { pairOf } from "../shared/chips.js";
import { make, pressable, section, shrinkToFit, span } from "../shared/dom.js";
import { _, decimal, figure, ordinal, times } from "../shared/wording.js";

/** @import { Panel, Race, Run, Standing, View } from "../shared/types.js" */

/** @typedef {(value: number, ids: number[]) => HTMLElement} Counter Makes a count that leads to the words. */

const TABLE_SIZES = [1, 0.9, 0.8];

/**
 * @param {Run[]} runs
 * @param {number} at
 * @param {Race} race
 * @param {string} caption
 * @param {(step: number, ids: number[]) => void} onCount
 * @returns {Panel}
 */
export function workedWinners(runs, at, race, caption, onCount) {
  const run = runs[at];
  const headings = [_("Winners"), ...headingsOf(run), _("Rank")];
  const head = make(
    "tr",
    {},
    ...headings.map((text) => (text ? make("th", { scope: "col" }, text) : make("td"))),
  );
  const body = make("tbody");
  const box = make("div", {}, make("table", {}, make("thead", {}, head), body));

  /**
   * @param {number} whose
   * @param {View} view
   */
  function winnerRow(whose, view) {
    const { step } = view;
    const pair = make("th", { scope: "row" }, pairOf(runs[whose], winnerOf(runs[whose], step), view));
    const ranked = race.standings[step - 1]?.[at];
    const standing = whose === at ? ownStanding(run, step, ranked) : ranked;
    const marked = (view.counted ?? winnerOf(run, step)).join();

    /** @type {Counter} */
    function counter(value, ids) {
      const button = pressable(figure(value), () => onCount(step, ids));
      button.title = _("Show this count in the words");
      button.ariaPressed = String(ids.join() === marked);
      return button;
    }

    const cells =
      standing && standing.score !== null
        ? [...cellsOf(run, step, standing, counter), rankOf(standing)].map((cell) => make("td", {}, cell))
        : [make("td", { colspan: headings.length - 1, class: "tv-quiet" }, whyUnranked(standing, race))];
    return make("tr", { class: whose === at ? "tv-merged" : "" }, pair, ...cells);
  }

  return {
    element: section("working", _("Both winners"), span("tv-quiet", caption), box),
    draw(view) {
      const going = [0, 1].filter((whose) => view.step <= runs[whose].made.length);
      const isAgreed = going.length === 2 && view.step < (race.firstDisagreement ?? Number.POSITIVE_INFINITY);
      if (going.length === 2 && !isAgreed) {
        body.replaceChildren(...going.map((whose) => winnerRow(whose, view)));
      } else if (going.includes(at)) {
        const said = isAgreed ? _("Both sides merge this pair.") : _("The other side has stopped.");
        const note = make("tr", {}, make("td", { colspan: headings.length, class: "tv-quiet" }, said));
        body.replaceChildren(winnerRow(at, view), note);
      } else body.replaceChildren();
      head.hidden = !going.includes(at);
      shrinkToFit(box, TABLE_SIZES);
    },
  };
}

/**
 * @param {Run} run
 * @param {number} step
 * @param {Standing | undefined} rival It knows how many candidates there were.
 * @returns {Standing}
 */
function ownStanding(run, step, rival) {
  const row = run.starts[step - 1];
  return {
    ids: winnerOf(run, step),
    count: run.count[row],
    leftCount: run.leftCount[row],
    rightCount: run.rightCount[row],
    score: scoreOf(run, row),
    rank: run.forced.includes(step) ? null : 1,
    tied: run.tied[step - 1],
    candidates: rival?.candidates ?? 0,
  };
}

/**
 * An empty heading stands over a sign.
 * @param {Run} run
 */
function headingsOf(run) {
  const count = _("Pair count");
  return {
    frequency: [count, "", _("Score")],
    likelihood: [count, "", _("Left count"), "", _("Right count"), "", _("Score")],
    gain: [count, _("Log-likelihood after"), "", _("Before"), "", _("Score")],
    own: [count, _("Score")],
  }[run.score];
}

/**
 * @param {Run} run
 * @param {number} step
 * @param {Standing} standing
 * @param {Counter} counter
 */
function cellsOf(run, step, { ids, count, leftCount, rightCount, score }, counter) {
  const [pair, result] = [counter(count, ids), make("b", {}, written(run, score ?? 0))];
  if (run.score === "likelihood")
    return [pair, "/ (", counter(leftCount, [ids[0]]), "×", counter(rightCount, [ids[1]]), ") =", result];
  if (run.score !== "gain") return run.score === "own" ? [pair, result] : [pair, "=", result];
  const before = run.logLikelihoods[step - 1];
  return [pair, decimal(before + (score ?? 0)), "−", `(${decimal(before)})`, "=", result];
}

/** @param {Standing} standing */
function rankOf({ rank, tied, candidates }) {
  if (!rank) return _("chosen");
  const place = candidates ? _("{rank} of {all:,}", { rank: ordinal(rank), all: candidates }) : ordinal(rank);
  return tied > 1 ? _("{place}, tied", { place }) : place;
}

/**
 * @param {Standing | undefined} standing
 * @param {Race} race
 */
function whyUnranked(standing, race) {
  if (!standing)
    return _("Its rank here is calculated only up to merge {last:,}.", { last: race.standings.length });
  return standing.count
    ? _("Seen only {times} here, which is too rare to merge.", { times: times(standing.count) })
    : _("Not a pair here: this side’s words are split differently.");
}
