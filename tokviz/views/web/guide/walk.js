// One key walks a whole class: through a card's merges, its links and its answer, and on to the next card.
// The other key undoes exactly one of those presses.

import { cardsOf } from "./contents.js";
import { everywhere } from "./parts.js";

/** @import { GuideHost, Shown, Stop } from "./guide_types.js" */

const LONGEST_WAIT = 10_000; // for a page, after which the keys go on without it

/**
 * @param {GuideHost} host
 * @param {() => boolean} isAnswered Whether the student has found the answer. Then no press is needed for it.
 */
export function walker(host, isAnswered) {
  /** @type {Shown} */
  let shown;
  /** @type {number[]} Presses that came while a card was on its way. None is lost, and none skips a merge. */
  let presses = [];
  /** @type {string | null} The scene that is being left. */
  let leaving = null;
  let since = Date.now();
  let passed = 0; // how many of the card's stops
  let link = 0; // whose page is on show, or 0 for the card's own
  /** @type {"card" | "merges" | null} Going back arrives at the end of these. */
  let toEndOf = null;

  const stops = () => shown.card?.stops ?? [];
  const isSkipped = (/** @type {Stop | undefined} */ stop) => stop === "answer" && isAnswered();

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
    if (!shown.card || !step || passed || link) return false;
    return by > 0
      ? Number(step) < Math.min(shown.card.until ?? Infinity, Number(last))
      : Number(step) > shown.card.from;
  }

  /** @param {number} by */
  function step(by) {
    player()?.dispatchEvent(new KeyboardEvent("keydown", { key: by > 0 ? "ArrowRight" : "ArrowLeft" }));
  }

  /** @param {number} by */
  function neighbour(by) {
    const cards = cardsOf(shown.cardsCourse);
    return cards[cards.findIndex((card) => card.id === shown.card?.id) + by]?.id;
  }

  /** @param {string | undefined} id */
  function open(id, itsLink = 0) {
    if (!id) return;
    [leaving, since, link] = [shown.jump, Date.now(), itsLink];
    host.open(id, itsLink);
  }

  /** @param {number} count The page is then that of the last link among them. */
  function pass(count) {
    const linkAfter = (/** @type {number} */ n) => stops().slice(0, n).findLast(Number.isInteger) ?? 0;
    const [before, wanted] = [linkAfter(passed), Number(linkAfter(count))];
    passed = count;
    if (wanted === before) return;
    if (!wanted) toEndOf = "merges";
    open(shown.card?.id, wanted);
  }

  function nextStop() {
    return passed + (isSkipped(stops()[passed]) ? 1 : 0);
  }

  function forward() {
    if (canStep(1)) step(1);
    else if (nextStop() < stops().length) pass(nextStop() + 1);
    else open(neighbour(1));
  }

  function back() {
    const last = passed - (isSkipped(stops()[passed - 1]) ? 1 : 0);
    if (last) return pass(last - 1 - (isSkipped(stops()[last - 2]) ? 1 : 0));
    passed = 0;
    if (canStep(-1)) return step(-1);
    if (neighbour(-1)) toEndOf = "card";
    open(neighbour(-1));
  }

  function arriveAtEnd() {
    const isWhole = toEndOf === "card";
    toEndOf = null;
    if (!isWhole || !stops().some(Number.isInteger)) {
      const kept = passed;
      passed = 0;
      // The player takes no key while a dialog is open.
      while (canStep(1) && !document.querySelector("dialog[open]")) step(1);
      passed = kept;
    }
    if (isWhole) pass(stops().length);
  }

  function resume() {
    while ((toEndOf || presses.length) && !isWaiting()) {
      if (toEndOf) arriveAtEnd();
      else if ((presses.shift() ?? 0) > 0) forward();
      else back();
    }
  }

  return {
    neighbour,
    resume,
    /** What the next press will do. Nothing means that it leaves the card. */
    next: () => (canStep(1) ? "step" : stops()[nextStop()]),
    hasPassed: (/** @type {Stop} */ stop) => stops().slice(0, passed).includes(stop),
    link: () => link,
    /** @param {string | undefined} id */
    turnTo(id) {
      [presses, toEndOf, passed] = [[], null, 0];
      open(id);
    },
    /** @param {number} number */
    follow(number) {
      [presses, toEndOf] = [[], null];
      if (stops().includes(number)) passed = stops().indexOf(number) + 1;
      open(shown.card?.id, number);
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
      const isNew = next.jump !== shown?.jump;
      // A reload, the browser's Back and "Try this" open scenes too.
      const isUnasked = isNew && leaving !== shown?.jump;
      if (isNew) since = Date.now();
      if (!next.card) [presses, toEndOf] = [[], null];
      if (isUnasked || next.card?.id !== shown?.card?.id) {
        link = next.link ?? 0;
        passed = (next.card?.stops.indexOf(link) ?? -1) + 1;
      }
      shown = next;
    },
  };
}
