// Unigram, one round at a time. Python has written the HTML of each panel, with every text escaped.

import { headlineParts } from "../player/headline.js";
import { verdictMark } from "../player/predict.js";
import { gunzipped } from "../player/run.js";
import { sentenceInputs } from "../player/sentence_inputs.js";
import { make, section, span } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { stepper } from "../stepper/stepper.js";
import { costPanels } from "./costs.js";
import { lossPanel } from "./loss.js";

/** @import { Host, Panel, RoundHtml, Sentence, View } from "../shared/types.js" */

/** @typedef {{html: string, isRight: boolean, verdict: string}} Choice */

/**
 * @typedef {object} Round See pruning_rounds.py.
 * @property {[large: string, lead: string, detail: string]} headline
 * @property {{html: string, isRemoved: boolean, title: string, working: string}[]} candidates
 * @property {Choice[] | null} choices For the next removal.
 * @property {number} size
 * @property {number} loss
 * @property {string} summary
 * @property {string} words
 */

/**
 * @param {ParentNode} parent
 * @param {{rounds: Round[], isExact: boolean}} run
 * @param {Host} host
 */
export function mountPruning(parent, { rounds, isExact }, host) {
  const canPredict = Boolean(rounds[0].choices);
  const player = stepper(rounds.length - 1, host, canPredict, roundNames());
  player.root.classList.add("tv-pruning");
  /** @type {Map<number, {isRight: boolean, verdict: string}>} By the step that each was a guess at. */
  const guesses = new Map();
  const { element: top, merge: large, lead, detail } = headlineParts();

  /** @param {View} view */
  function drawTop({ step, asking, predicting }) {
    [large.innerHTML, lead.innerHTML, detail.innerHTML] = rounds[step].headline;
    if (asking) {
      guesses.delete(step + 1);
      large.replaceChildren(span("tv-opening", _("Round {step}?", { step: step + 1 })));
      lead.textContent = _("Which of these pieces costs least to remove?");
      detail.textContent = _(
        "Look for one that no word needs, or whose words have another split that is nearly as good.",
      );
    }
    const guess = predicting && !asking && guesses.get(step);
    if (!guess) return;
    detail.innerHTML = guess.verdict;
    detail.prepend(verdictMark(guess.isRight), " ");
  }

  /** @param {Choice} choice */
  function makeGuess(choice) {
    guesses.set(player.view.step + 1, choice);
    player.guessed(choice.isRight);
  }

  const { panels, setSentences } = sentenceAndLattice(player, host);
  player.start(
    parent,
    [{ element: top, draw: drawTop }],
    [...costPanels(rounds, isExact, makeGuess), ...panels, lossPanel(rounds)],
  );
  return { ...player, setSentences };
}

/**
 * The viewer's sentence, and the lattice of the word that they choose in it.
 * @param {ReturnType<typeof stepper>} player
 * @param {Host} host
 */
function sentenceAndLattice(player, host) {
  const { inputs, answer } = sentenceInputs(1, player, host);
  /** @type {RoundHtml[]} */
  let rounds = [];
  /** @type {Sentence | undefined} */
  let latest;
  let word = host.word ?? 0;

  const tokens = make("div", {
    class: "tv-split",
    tabindex: 0,
    role: "group",
    "aria-label": _("Its tokens"),
  });
  const footer = make("div", { class: "tv-footer" });
  const sentence = section("sentence", _("Your sentence"), inputs[0], tokens, footer);
  sentence.dataset.tokvizSentence = "";
  const box = make("div", { class: "tv-opened-word" });
  const hint = span("tv-quiet");
  const lattice = section("word-lattice", _("The splits of one word"), hint, box);
  lattice.dataset.part = "lattice";
  tokens.onclick = (event) => {
    word = Number(/** @type {Element} */ (event.target).closest("button")?.dataset.word ?? word);
    host.onWord?.(word);
    player.redraw();
  };

  /** @param {View} view */
  function drawSentence({ step }) {
    const round = latest?.atRound?.(step) ?? rounds[step];
    if (tokens.dataset.drawn !== round?.tokens) tokens.innerHTML = tokens.dataset.drawn = round?.tokens ?? "";
    for (const each of tokens.querySelectorAll("button"))
      each.ariaPressed = String(each.dataset.word === `${word}`);
    const first = { tokens: round?.count, drawn: latest?.drawn ?? 0 };
    const count = first.drawn ? _("{tokens} in its first {drawn:,} characters", first) : first.tokens;
    const legend = round?.lattices[1] ? _("Choose an underlined word to see its splits.") : "";
    const remark = latest?.problem || round?.problem || legend;
    footer.replaceChildren(make("b", {}, round ? count : ""), span("tv-quiet", remark));
    hint.textContent = step ? _("Probabilities, after estimating again") : _("The numbers are probabilities");
    box.innerHTML = round?.lattices[word] ?? "";
  }

  /** @type {Panel[]} */
  const panels = [
    { element: sentence, draw: drawSentence },
    { element: lattice, draw() {} }, // the sentence draws both
  ];
  return {
    panels,
    /** @param {Sentence[]} sentences */
    async setSentences([next], force = false) {
      if (force) word = host.word ?? 0;
      else if (latest && next.text !== latest.text) word = 0;
      latest = next;
      answer(next.text, force);
      const unpacked = next.packed ? await gunzipped(next.packed) : [];
      if (latest === next) rounds = unpacked;
      player.redraw();
    },
  };
}

/** @returns {import("../stepper/controls.js").StepNames} */
function roundNames() {
  return {
    player: _("Rounds. The arrow keys step, and Space plays."),
    previous: _("Previous round (←)"),
    next: _("Next round (→)"),
    last: _("Last round (End)"),
    speed: _("Rounds per second"),
    done: _("Rounds done"),
    goTo: _("Go to round"),
    position: (number, last) => _("Round {number} of {last:,}", { number, last }),
    picture: (step) => _("Round {step}", { step }),
  };
}
