// One key walks a whole class: through a card's merges, to its answer, and on to the next card.

import { cardsOf } from "./contents.js";
import { everywhere } from "./parts.js";

/** @import { GuideHost, Shown } from "./guide_types.js" */

const LONGEST_WAIT = 10_000; // for a page, after which the keys go on without it

/**
 * @param {GuideHost} host
 * @param {() => {isAsking: () => boolean, reveal: () => void}} question
 */
export function walker(host, question) {
  /** @type {Shown} */
  let shown;
  /** @type {number[]} Presses that came while a card was on its way. None is lost, and none skips a merge. */
  let presses = [];
  /** @type {string | null} The scene that is being left. */
  let leaving = null;
  let since = Date.now();

  function player() {
    const [element] = shown.hasPlayer ? everywhere("[data-tokviz-player]") : [];
    return element?.dataset.jump === shown.jump ? element : null;
  }

  function isWaiting() {
    const isComing = leaving === shown.jump || (shown.hasPlayer && !shown.isVaried && !player());
    return isComing && Date.now() - since < LONGEST_WAIT;
  }

  /** @param {number} by */
  function canStep(by) {
    const { step, last } = player()?.dataset ?? {};
    if (!shown.card || !step) return false;
    return by > 0
      ? Number(step) < Math.min(shown.card.until ?? Infinity, Number(last))
      : Number(step) > shown.card.from;
  }

  /** @param {number} by */
  function neighbour(by) {
    const cards = cardsOf(shown.cardsCourse);
    return cards[cards.findIndex((card) => card.id === shown.card?.id) + by]?.id;
  }

  /** @param {string | undefined} id */
  function turnTo(id) {
    if (!id) return;
    [leaving, since] = [shown.jump, Date.now()];
    host.open(id);
  }

  function resume() {
    while (presses.length && !isWaiting()) {
      const by = presses.shift() ?? 0;
      const key = by > 0 ? "ArrowRight" : "ArrowLeft";
      if (canStep(by)) player()?.dispatchEvent(new KeyboardEvent("keydown", { key }));
      else if (by > 0 && question().isAsking()) question().reveal();
      else turnTo(neighbour(by));
    }
  }

  return {
    canStep,
    neighbour,
    resume,
    /** @param {string | undefined} id */
    turnTo(id) {
      presses = [];
      turnTo(id);
    },
    /**
     * @param {number} by
     * @param {boolean} isHeld A held key would pile up presses.
     */
    move(by, isHeld = false) {
      if (!(isHeld && isWaiting())) presses.push(by);
      resume();
    },
    /** @param {Shown} next */
    show(next) {
      if (next.jump !== shown?.jump) since = Date.now();
      if (!next.card) presses = [];
      shown = next;
    },
  };
}
