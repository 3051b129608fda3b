// A course's contents, and how far this browser has come.

import { make, pressable, span } from "../shared/dom.js";
import { storageOr } from "../shared/history.js";
import { _ } from "../shared/wording.js";

/** @import { Card, Course } from "./guide_types.js" */

const progressStore = storageOr(() => localStorage);

/** @param {Course} course */
export function progressOf(course) {
  const key = `tokviz-course-${course.name}`;
  /** @type {{done: string[], answers: Record<string, number[]>, last: string | null, isOpen: boolean}} */
  const saved = {
    done: [],
    answers: {},
    last: null,
    isOpen: false,
    ...JSON.parse(progressStore.getItem(key) ?? "{}"),
  };
  const save = () => progressStore.setItem(key, JSON.stringify(saved));

  /** @param {string} id */
  function finish(id) {
    saved.done = [...new Set([...saved.done, id])];
    save();
  }

  return {
    saved,
    /**
     * @param {string} id
     * @param {number[]} tried
     * @param {boolean} isRight
     */
    answer(id, tried, isRight) {
      saved.answers = { ...saved.answers, [id]: tried };
      if (isRight) finish(id);
      else save();
    },
    /** @param {Card | null} card A question is done only when it has been answered correctly. */
    visit(card) {
      saved.isOpen = Boolean(card);
      saved.last = card?.id ?? saved.last;
      if (card && !card.choices.length) finish(card.id);
      else save();
    },
  };
}

/** @param {Course} course */
export function cardsOf(course) {
  return course.chapters.flatMap((chapter) => chapter.cards);
}

/**
 * @param {Course} course
 * @param {string | undefined} current
 * @param {(id: string) => void} open
 */
export function contents(course, current, open) {
  const { done, last } = progressOf(course).saved;
  const all = cardsOf(course);
  const next = all.find((card) => card.id === (current ?? last));

  /** @param {{id: string}[]} cards */
  function share(cards) {
    const value = cards.filter((card) => done.includes(card.id)).length;
    const label = _("{done} of {all} done", { done: value, all: cards.length });
    return span(
      "tv-share-done tv-quiet",
      make("progress", { max: cards.length, value, "aria-hidden": "true" }),
      label,
    );
  }

  const chapters = course.chapters.map(({ title, cards }, at) => {
    const items = cards.map(({ id, title }) => {
      const mark = done.includes(id) ? make("b", { role: "img", "aria-label": _("Done") }, "✓") : make("b");
      const link = pressable(title, () => open(id), "tv-plain");
      link.prepend(mark);
      link.ariaCurrent = String(id === current);
      return make("li", {}, link);
    });
    const summary = make("summary", {}, make("b", {}, `${at + 1}. ${title}`), share(cards));
    const details = make("details", { name: "chapter" }, summary, make("ol", {}, ...items));
    details.open = cards.includes(next ?? all[0]);
    return details;
  });
  const label = next ? _("Continue: {title}", { title: next.title }) : _("Start the course");
  const start = pressable(label, () => open((next ?? all[0]).id), "tv-primary");
  start.autofocus = true;
  return make("div", { class: "tv-contents" }, make("p", {}, start, share(all)), ...chapters);
}
