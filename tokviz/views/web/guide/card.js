// One card: where it is in the course, its text, its question, and the way on.

import { make } from "../shared/dom.js";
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

  const chapter = press("tv-plain tv-chapter", "", showContents);
  const fold = press("tv-plain tv-fold", "", () => setFolded(!element.classList.contains("tv-folded")));
  const close = press("tv-plain", "✕", () => {
    progressOf(shown.cardsCourse).visit(null); // at once, in case the student leaves before the host answers
    host.close();
  });
  const marks = make("div", { class: "tv-dots" });
  const body = make("div", { class: "tv-body", tabindex: 0, "aria-live": "polite" });
  const restore = press("tv-link tv-restore", _("Back to this card’s example"), () =>
    walk.turnTo(shown.card?.id),
  );
  const back = press("", _("Back"), () => walk.turnTo(walk.neighbour(-1)));
  const skip = press("tv-plain", _("Skip"), () => walk.turnTo(walk.neighbour(1)));
  const next = press("tv-primary", "", () => (isAtEnd() ? showContents() : walk.move(1)));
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
  close.ariaLabel = close.title = _("Close the course");

  const hasMore = () => walk.next() !== undefined;
  const isAtEnd = () => !hasMore() && !walk.neighbour(1);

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
        const mark = press("tv-plain", "", () => walk.turnTo(id));
        return Object.assign(mark, { title, ariaLabel: title, ariaCurrent: String(id === card.id) });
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

/**
 * @param {string} classes
 * @param {string} label
 * @param {() => void} action
 */
function press(classes, label, action) {
  const button = make("button", { type: "button", class: classes }, label);
  button.onclick = () => action();
  return button;
}
