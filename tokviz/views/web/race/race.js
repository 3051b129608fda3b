// Two runs, stepped together. Each part of one side has its twin on the other.

import { candidates } from "../player/candidates.js";
import { drawMerge } from "../player/headline.js";
import { whyItWon } from "../player/scores.js";
import { sentencePanels } from "../player/sentence.js";
import { words } from "../player/words.js";
import { make, pressable, span } from "../shared/dom.js";
import { _, ngettext } from "../shared/wording.js";
import { stepper } from "../stepper/stepper.js";
import { workedWinners } from "./working.js";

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
  const label = parting ? _("First disagreement: {parting:,}", { parting }) : agreement;
  const jump = pressable(label, () => player.seek(parting ?? 0), "");
  jump.disabled = !parting;
  player.bar.append(jump);
  if (runs[0].faces.some((face) => face.spelling)) player.bar.append(player.spellingSwitch);

  const { panels, setSentences } = sentencePanels(runs, player, host);
  const [a, b] = [0, 1].map((at) => side(runs, at, race, panels[at], player));
  const [headA, headB, ...rest] = a.flatMap((part, at) => [part, b[at]]);
  player.start(parent, [headA, headB], rest);
  return { ...player, setSentences };
}

/**
 * @param {Run[]} runs
 * @param {number} at
 * @param {Race} race
 * @param {Panel} sentence
 * @param {{redraw: () => void, focus: () => void}} player
 * @returns {Panel[]}
 */
function side(runs, at, race, sentence, player) {
  const run = runs[at];
  /** @type {{step: number, ids: number[]} | undefined} The count that the viewer chose to see in the words. */
  let chosen;
  const table = workedWinners(runs, at, race, captionOf(run), (step, ids) => {
    chosen = { step, ids };
    player.redraw();
    player.focus();
  });

  /** @param {View} view A run that has stopped stays at its last step while the other goes on. */
  const own = (view) => ({ ...view, step: Math.min(view.step, run.made.length) });
  /** @param {View} view Step 0 looks ahead. */
  function ahead(view) {
    const step = Math.max(view.step, 1);
    return { ...view, step, counted: chosen?.step === step ? chosen.ids : undefined };
  }

  /** @type {[Panel, (view: View) => View][]} */
  const parts = [
    [sideHead(run), (view) => view],
    [table, ahead],
    [words(run), (view) => own(ahead(view))],
    [candidates(run, { most: 5 }), own],
    [sentence, own],
  ];
  return parts.map(([{ element, draw }, seen]) => {
    element.dataset.side = "ab"[at];
    element.querySelector("h2")?.setAttribute("data-score", run.scoreName);
    return { element, draw: (view) => draw(seen(view)) };
  });
}

/** @param {Run} run */
function captionOf(run) {
  const captions = {
    frequency: _("prefers the pair that is seen most often"),
    likelihood: _("prefers tokens that are rarely seen apart"),
    gain: _("prefers the pair that makes the corpus most probable"),
    own: "",
  };
  return run.whatIf || captions[run.score];
}

/**
 * The rule, and its merge.
 * @param {Run} run
 * @returns {Panel}
 */
function sideHead(run) {
  const title = make(
    "div",
    { class: "tv-header" },
    make("h2", {}, run.scoreName),
    span("tv-quiet", captionOf(run)),
  );
  const merge = make("div", { class: "tv-merge" });
  const lead = make("p", { class: "tv-lead" });
  const status = make("div", { class: "tv-headline", role: "status" }, merge, lead);
  return {
    element: make("div", { class: "tv-racer", "data-part": "headline" }, title, status),
    draw(view) {
      const last = run.made.length;
      if (Math.max(view.step, 1) > last) {
        merge.replaceChildren();
        lead.textContent = ngettext(
          "This side stopped after {n:,} merge.",
          "This side stopped after {n:,} merges.",
          last,
        );
        return;
      }
      drawMerge(merge, run, view);
      const { reason, rule } = whyItWon(run, Math.max(view.step, 1));
      const said = view.step ? [reason, rule] : [_("This pair will be merged first."), reason];
      lead.textContent = said.join(" ").trim();
    },
  };
}
