// One card: where it is in the course, its text, its question, and the way on.

import { make, pressable, signButton } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { progressOf } from "./contents.js";
import { fromMarkdown, question } from "./question.js";

/** @import { Card, GuideHost, Shown } from "./guide_types.js" */
/** @import { walker } from "./walk.js" */

/**
 * @param {GuideHost} host
 * @param {ReturnType<typeof walker>} walk
 * @param {() => void} showContents
 */
export function cardView(host, walk, showContents) {
  /** @type {Shown} */
  let shown;
  let drawn = "";
  let asked = question([], [], () => {});
  /** @type {HTMLElement[]} */
  let [text, ending] = [make("div"), make("div")];

  const chapter = pressable("", showContents, "tv-plain tv-chapter");
  const fold = pressable("", () => setFolded(!element.classList.contains("tv-folded")), "tv-plain tv-fold");
  const close = signButton("✕", _("Close the course"), leave, "tv-plain");
  const marks = make("div", { class: "tv-dots" });
  const body = make("div", { class: "tv-body", tabindex: 0, "aria-live": "polite" });
  const restore = pressable(_("Back to this card’s example"), () => walk.turnTo(shown.card?.id));
  restore.classList.add("tv-restore");
  const back = pressable(_("Back"), () => walk.turnTo(walk.neighbour(-1)), "");
  const skip = pressable(_("Skip"), () => walk.turnTo(walk.neighbour(1)), "tv-plain");
  const next = pressable("", () => (isAtEnd() ? showContents() : walk.move(1)), "tv-primary");
  const [header, footer] = [make("header", {}, chapter, fold, close), make("footer", {}, back, skip, next)];
  const element = make(
    "aside",
    { class: "tv-card", "aria-label": _("Course card") },
    header,
    marks,
    body,
    restore,
    footer,
  );

  const hasMore = () => walk.next() !== undefined;
  const isAtEnd = () => !hasMore() && !walk.neighbour(1);

  function leave() {
    progressOf(shown.cardsCourse).visit(null); // at once, in case the student leaves before the host answers
    host.close();
  }

  /** @param {boolean} isFolded */
  function setFolded(isFolded) {
    element.classList.toggle("tv-folded", isFolded);
    fold.textContent = isFolded ? _("Show card") : _("Hide card");
    const state = shown.card ? (isFolded ? "folded" : "open") : "none";
    document.documentElement.dataset.guide = state;
  }

  body.onclick = (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link) return;
    event.preventDefault();
    if (link.dataset.link) walk.follow(Number(link.dataset.link));
    else open(link.href, "_blank", "noopener");
  };

  new ResizeObserver(() => {
    const isSheet = element.offsetWidth >= document.documentElement.clientWidth;
    document.documentElement.style.setProperty("--tv-sheet", `${isSheet ? element.offsetHeight : 0}px`);
  }).observe(element);

  /** @param {Card} card */
  function draw(card) {
    const { chapters } = shown.cardsCourse;
    const at = chapters.findIndex((each) => each.cards.some(({ id }) => id === card.id));
    chapter.textContent = `${at + 1}. ${chapters[at].title}`;
    marks.replaceChildren(
      ...chapters[at].cards.map(({ id, title }) => {
        const mark = signButton("", title, () => walk.turnTo(id), "tv-plain");
        return Object.assign(mark, { ariaCurrent: String(id === card.id) });
      }),
    );
    const progress = () => progressOf(shown.cardsCourse);
    asked = question(
      card.choices,
      new Map(Object.entries(progress().saved.answers)).get(card.id) ?? [],
      (tried, isRight) => progress().answer(card.id, tried, isRight),
    );
    text = make("div", {}, make("h2", {}, card.title), fromMarkdown("div", card.html), asked.element);
    ending = Object.assign(fromMarkdown("div", card.ending), { className: "tv-ending", hidden: true });
    body.replaceChildren(text, ending);
    for (const link of body.querySelectorAll("a"))
      if (link.dataset.link && host.addressOf) link.href = host.addressOf(card.id, Number(link.dataset.link));
    body.scrollTop = 0;
    back.disabled = !walk.neighbour(-1);
  }

  function showWalk() {
    const coming = walk.next();
    const labels = {
      step: shown.hasRounds ? _("Next round") : _("Next merge"),
      answer: _("Show the answer"),
      ending: _("Next"),
    };
    const onward = walk.neighbour(1) ? _("Next") : _("Finish");
    const label = typeof coming === "number" ? _("Show me") : coming ? labels[coming] : onward;
    if (next.textContent !== label) next.textContent = label;
    asked.reveal(walk.hasPassed("answer"));
    text.hidden = walk.hasPassed("ending");
    ending.hidden = !text.hidden;
    for (const link of body.querySelectorAll("a"))
      link.ariaCurrent = String(link.dataset.link === `${walk.link()}`);
    element.classList.toggle("tv-slide", Boolean(shown.card?.isSlide) && !walk.link());
    skip.hidden = !hasMore() || !walk.neighbour(1);
  }

  return {
    element,
    showWalk,
    isAnswered: () => asked.isAnswered(),
    /** @param {Shown} now */
    show(now) {
      shown = now;
      const { card } = now;
      element.hidden = !card;
      element.toggleAttribute("data-tokviz-card", Boolean(card));
      element.dataset.card = card?.id ?? "";
      restore.hidden = !now.isVaried;
      if (drawn !== JSON.stringify(card)) {
        drawn = JSON.stringify(card);
        if (card) draw(card);
        setFolded(false);
      }
      showWalk();
    },
  };
}
