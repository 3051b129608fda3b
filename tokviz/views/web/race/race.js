// Two runs, stepped together.

import { candidates } from "../player/candidates.js";
import { headline } from "../player/headline.js";
import { written } from "../player/scores.js";
import { sentencePanel } from "../player/sentence.js";
import { chipOf } from "../shared/chips.js";
import { make, span } from "../shared/dom.js";
import { counted, figure, ordinal, times } from "../shared/wording.js";
import { stepper } from "../stepper/stepper.js";

/** @import { Host, Panel, Race, Run, Sentence, View } from "../shared/types.js" */

/** @type {Record<string, string>} */
const CAPTIONS = {
  frequency: "what the library uses, for WordPiece too",
  likelihood: "the tutorials’ ratio, which favours rare pairs",
  gain: "the true rise in the corpus’s log-likelihood",
};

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
  const jump = make(
    "button",
    { type: "button" },
    parting
      ? `First disagreement: ${figure(parting)}`
      : runs[0].made.length
        ? "They never disagree"
        : "Nothing was merged",
  );
  jump.disabled = !parting;
  jump.onclick = () => player.seek(parting ?? 0);
  player.bar.append(jump);
  if (runs[0].faces.some((face) => face.spelling)) player.bar.append(player.spellingSwitch());

  const sentences = runs.map((run) => sentencePanel(run, player, host));
  player.start(
    parent,
    [0, 1].map((at) => side(runs[at], rival(runs, at, race), sentences[at])),
  );
  return {
    ...player,
    /** @param {Sentence[]} next */
    setSentences(next) {
      for (const at of [0, 1]) sentences[at].set(next[at]);
      player.redraw();
    },
  };
}

/**
 * @param {Run} run
 * @param {Panel} standing
 * @param {Panel} sentence
 * @returns {Panel}
 */
function side(run, standing, sentence) {
  const title = make(
    "div",
    { class: "tv-header" },
    make("h2", {}, run.scoreName),
    span("tv-quiet", CAPTIONS[run.score] ?? ""),
  );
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
  return { element, draw: (view) => element.replaceChildren(...standingOf(runs, at, race, view)) };
}

/**
 * @param {Run[]} runs
 * @param {number} at
 * @param {Race} race
 * @param {View} view
 * @returns {(string | Node)[]}
 */
function standingOf(runs, at, race, view) {
  const [run, other, { step }] = [runs[at], runs[1 - at], view];
  if (step === 0) return ["Both sides start from the same symbols."];
  if (step > run.made.length) return [`This side stopped after ${counted(run.made.length, "merge")}.`];
  if (step > other.made.length) return ["The other side has stopped."];
  if (step < (race.firstDisagreement ?? Number.POSITIVE_INFINITY)) return ["Both sides merge this pair."];

  const row = other.starts[step - 1];
  const pair = [
    "The other side’s ",
    chipOf(other, other.left[row], view),
    " + ",
    chipOf(other, other.right[row], view),
  ];
  const standing = race.standings[step - 1]?.[at];
  if (!standing) return [...pair, ` is ranked here only up to merge ${figure(race.standings.length)}.`];
  const { count, rank, tied, score } = standing;
  if (!count) return [...pair, " is no pair here: the words are cut otherwise."];
  if (!rank) return [...pair, ` is seen only ${times(count)} here, too seldom to merge.`];
  const place = make("b", {}, `${ordinal(rank)} of ${figure(standing.candidates)}`);
  return [...pair, tied > 1 ? " ties for " : " comes ", place, ` here, with ${written(run, score ?? 0)}.`];
}
