// Predicting: the viewer picks a pair in the words before the winner is shown.

import { chipOf } from "../shared/chips.js";
import { make } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { winnerOf } from "./run.js";
import { written } from "./scores.js";

/** @import { Run, View } from "../shared/types.js" */

/**
 * Let each pair of neighbours in a word be pointed at, and picked by a click or by Enter.
 * @param {HTMLElement} word
 * @param {(left: number, right: number) => void} pick
 */
export function makePickable(word, pick) {
  const tokens = /** @type {HTMLElement[]} */ ([...word.querySelectorAll(".tv-token")]);
  if (tokens.length < 2) return;

  /** @param {number} left The first token of the pair to frame, or -1 for none. */
  function frame(left) {
    tokens.forEach((token, at) => {
      token.classList.toggle("tv-pair-left", at === left);
      token.classList.toggle("tv-pair-right", left >= 0 && at === left + 1);
    });
  }

  /** @param {number} left */
  const choose = (left) => pick(Number(tokens[left].dataset.id), Number(tokens[left + 1].dataset.id));

  tokens.forEach((token, at) => {
    /** @param {MouseEvent} event Each half of a token belongs to the pair on that side. */
    const pairUnder = (event) => {
      const box = token.getBoundingClientRect();
      const isEarlier = event.clientX < box.left + box.width / 2 - 1 !== token.matches(":dir(rtl)");
      return Math.max(0, Math.min(isEarlier ? at - 1 : at, tokens.length - 2));
    };
    token.onpointermove = (event) => frame(pairUnder(event));
    token.onpointerleave = token.onblur = () => frame(-1);
    token.onclick = (event) => {
      event.stopPropagation(); // or the token would lead back to its own merge
      choose(pairUnder(event));
    };
    if (at === tokens.length - 1) return;
    Object.assign(token, {
      tabIndex: 0,
      role: "button",
      ariaLabel: `${token.textContent} + ${tokens[at + 1].textContent}`,
    });
    token.onfocus = () => token.matches(":focus-visible") && frame(at);
    token.addEventListener("keydown", (event) => event.key === "Enter" && choose(at));
  });
}

/** @param {boolean} isRight */
export function verdictMark(isRight) {
  return isRight
    ? make("b", { class: "tv-good" }, "✓ ", _("Correct."))
    : make("b", { class: "tv-bad" }, "✗ ", _("Not correct."));
}

/**
 * The viewer's picks, and what to say of a pick once the winner is out.
 * @param {Run} run
 */
export function scorecard(run) {
  /** @type {Map<number, number[]>} */
  const picks = new Map();

  /**
   * @param {number} merge
   * @param {number[]} pair
   */
  const factsOf = (merge, pair) => (run.everyPair ?? [])[merge - 1][pair.join(" ")];

  return {
    /**
     * @param {number} merge
     * @param {number[]} pair
     * @returns {boolean} Whether it is right.
     */
    record(merge, pair) {
      picks.set(merge, pair);
      return factsOf(merge, pair).best;
    },
    /**
     * @param {View} view
     * @returns {(Node | string)[]}
     */
    verdict(view) {
      if (view.asking) picks.delete(view.step + 1); // asked again, it may go unanswered
      const pick = view.predicting && !view.asking && picks.get(view.step);
      if (!pick) return [];
      const [yours, winner] = [pick, winnerOf(run, view.step)].map((pair) => factsOf(view.step, pair));
      const values = {
        left: chipOf(run, pick[0], view),
        right: chipOf(run, pick[1], view),
        count: yours.count,
        score: written(run, yours.score),
        bestCount: winner.count,
        bestScore: written(run, winner.score),
      };
      const facts =
        run.score === "frequency"
          ? _("Your {left} + {right} has count {count:,}; the winner has count {bestCount:,}.", values)
          : _(
              "Your {left} + {right} has count {count:,}, score {score}; the winner has count {bestCount:,}, score {bestScore}.",
              values,
            );
      return [verdictMark(yours.best), " ", facts];
    },
  };
}
