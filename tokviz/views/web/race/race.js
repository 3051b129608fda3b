// Two runs, stepped together.

import { candidates } from "../player/candidates.js";
import { headline } from "../player/headline.js";
import { written } from "../player/scores.js";
import { sentencePanels } from "../player/sentence.js";
import { chipOf } from "../shared/chips.js";
import { make, span } from "../shared/dom.js";
import { _, ngettext, ordinal, times } from "../shared/wording.js";
import { stepper } from "../stepper/stepper.js";

/** @import { Host, Panel, Race, Run, View } from "../shared/types.js" */

/**
 * @param {ParentNode} parent
 * @param {Run[]} runs
 * @param {Race} race
 * @param {Host} host
 */
export function mountRace(parent, runs, race, host) {
  const player = stepper(Math.max(...runs.map((run) => run.made.length)), host);
  player.root.classList.add("tv-race");

  const parting = race.firstDisagreement;
  const agreement = runs[0].made.length ? _("They never disagree") : _("Nothing was merged");
  const jump = make("button", { type: "button" });
  jump.textContent = parting ? _("First disagreement: {parting:,}", { parting }) : agreement;
  jump.disabled = !parting;
  jump.onclick = () => player.seek(parting ?? 0);
  player.bar.append(jump);
  if (runs[0].faces.some((face) => face.spelling)) player.bar.append(player.spellingSwitch());

  const { panels, setSentences } = sentencePanels(runs, player, host);
  player.start(
    parent,
    [0, 1].map((at) => side(runs[at], rival(runs, at, race), panels[at])),
  );
  return { ...player, setSentences };
}

/**
 * @param {Run} run
 * @param {Panel} standing
 * @param {Panel} sentence
 * @returns {Panel}
 */
function side(run, standing, sentence) {
  const captions = {
    frequency: _("what the library uses, for WordPiece too"),
    likelihood: _("the tutorials’ ratio, which favours rare pairs"),
    gain: _("the true rise in the corpus’s log-likelihood"),
    own: "",
  };
  const caption = run.whatIf ? span("", run.whatIf) : span("tv-quiet", captions[run.score]);
  const title = make("div", { class: "tv-header" }, make("h2", {}, run.scoreName), caption);
  const [top, list] = [headline(run), candidates(run, { most: 5 })];
  return {
    element: make(
      "div",
      { class: "tv-side" },
      title,
      top.element,
      standing.element,
      list.element,
      sentence.element,
    ),
    draw(view) {
      standing.draw(view);
      // A run that has stopped stays at its last step while the other goes on.
      const own = { ...view, step: Math.min(view.step, run.made.length) };
      for (const panel of [top, list, sentence]) panel.draw(own);
    },
  };
}

/**
 * What one side makes of the other's winner.
 * @param {Run[]} runs
 * @param {number} at
 * @param {Race} race
 * @returns {Panel}
 */
function rival(runs, at, race) {
  const element = make("p", { class: "tv-rival" });
  return { element, draw: (view) => element.replaceChildren(standingOf(runs, at, race, view)) };
}

/**
 * @param {Run[]} runs
 * @param {number} at
 * @param {Race} race
 * @param {View} view
 */
function standingOf(runs, at, race, view) {
  const [run, other, { step }] = [runs[at], runs[1 - at], view];
  if (step === 0) return _("Both sides start from the same symbols.");
  if (step > run.made.length) {
    return ngettext(
      "This side stopped after {n:,} merge.",
      "This side stopped after {n:,} merges.",
      run.made.length,
    );
  }
  if (step > other.made.length) return _("The other side has stopped.");
  if (step < (race.firstDisagreement ?? Number.POSITIVE_INFINITY)) return _("Both sides merge this pair.");

  const row = other.starts[step - 1];
  const pair = span("", chipOf(other, other.left[row], view), " + ", chipOf(other, other.right[row], view));
  const standing = race.standings[step - 1]?.[at];
  if (!standing) {
    const last = race.standings.length;
    return _("The other side’s {pair} is ranked here only up to merge {last:,}.", { pair, last });
  }
  const { count, rank, tied, score } = standing;
  if (!count) return _("The other side’s {pair} is no pair here: the words are cut otherwise.", { pair });
  if (!rank) {
    const seen = { pair, times: times(count) };
    return _("The other side’s {pair} is seen only {times} here, too seldom to merge.", seen);
  }
  const place = make("b", {}, _("{rank} of {all:,}", { rank: ordinal(rank), all: standing.candidates }));
  const values = { pair, place, score: written(run, score ?? 0) };
  return tied > 1
    ? _("The other side’s {pair} ties for {place} here, with {score}.", values)
    : _("The other side’s {pair} comes {place} here, with {score}.", values);
}
