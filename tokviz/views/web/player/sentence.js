// The viewer's own sentence, as the tokenizer of this step encodes it.

import { chips } from "../shared/chips.js";
import { isComposing, make, section, shrinkToFit, span } from "../shared/dom.js";
import { counted, figure } from "../shared/wording.js";

/** @import { Host, Life, Panel, Run, Sentence, View } from "../shared/types.js" */

const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const TYPING_PAUSE = 120;
const SENTENCE_SIZES = [1.3, 1.1, 0.95, 0.82];

/**
 * @param {Run} run
 * @param {{seek: (step: number) => void, done: () => void}} player
 * @param {Host} host
 * @returns {Panel & {set: (sentence: Sentence) => void}}
 */
export function sentencePanel(run, player, host) {
  /** @type {Sentence} */
  let sentence = { text: "", drawn: null, lives: [] };
  const input = host.choices ? sentenceMenu(player, host) : sentenceField(player, host);
  const count = make("b");
  const onward = make("button", { type: "button", class: "tv-link" });
  const tokens = make("div", { class: "tv-encoded", tabindex: 0, role: "group", "aria-label": "Its tokens" });
  const losses = span("tv-quiet tv-losses");
  const footer = make("div", { class: "tv-footer" }, count, losses, onward);

  return {
    element: section("sentence", "Your sentence", input, tokens, footer),
    set(next) {
      sentence = next;
      // An answer to earlier typing must not undo what is being typed.
      if (!input.matches("textarea:focus")) input.value = next.text;
    },
    draw(view) {
      const pieces = sentence.lives.filter((life) => life.born <= view.step && view.step < life.gone);
      const total = counted(pieces.filter((piece) => piece.fate !== "dropped").length, "token");
      count.textContent = sentence.drawn
        ? `${total} in its first ${figure(sentence.drawn)} characters`
        : total;
      tokens.dir = RIGHT_TO_LEFT.test(sentence.text) ? "rtl" : "ltr";
      tokens.replaceChildren(...inWords(pieces).map((word) => wordOf(run, word, view)));
      losses.textContent = losses.title = sentence.problem ?? lossesOf(pieces);
      shrinkToFit(tokens, SENTENCE_SIZES);

      const next = Math.min(...sentence.lives.map((life) => life.born).filter((born) => born > view.step));
      onward.textContent = Number.isFinite(next) ? `next changes at merge ${figure(next)}` : "";
      onward.hidden = !Number.isFinite(next) || Boolean(view.predicting);
      onward.onclick = () => {
        player.seek(next);
        player.done();
      };
    },
  };
}

/**
 * @param {{done: () => void}} player
 * @param {Host} host
 */
function sentenceField(player, host) {
  let timer = 0;

  const input = make("textarea", {
    rows: 1,
    dir: "auto",
    "aria-label": "Your sentence",
    placeholder: "Type a sentence",
    spellcheck: "false",
  });
  input.oninput = () => {
    const text = input.value;
    clearTimeout(timer);
    timer = setTimeout(() => host.onSentence(text), TYPING_PAUSE);
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    player.done();
  };
  return input;
}

/**
 * @param {{done: () => void}} player
 * @param {Host} host
 */
function sentenceMenu(player, host) {
  const options = (host.choices ?? []).map((text) => new Option(text, text));
  const menu = make("select", { "aria-label": "Your sentence" }, ...options);
  menu.onchange = () => {
    host.onSentence(menu.value);
    player.done();
  };
  return menu;
}

/** @param {Life[]} pieces */
function inWords(pieces) {
  /** @type {Life[][]} */
  const grouped = [];
  let end = -1;
  for (const piece of pieces) {
    if (piece.spaced || piece.start > end) grouped.push([]);
    grouped[grouped.length - 1].push(piece);
    end = Math.max(end, piece.end);
  }
  return grouped;
}

/**
 * @param {Run} run
 * @param {Life[]} pieces
 * @param {View} view
 */
function wordOf(run, pieces, view) {
  const tokens = pieces.map(({ id, face, fate, born, over }) => ({
    id,
    over,
    face: face ?? run.faces[id ?? 0],
    classes: `tv-is-${fate} ${born && born === view.step ? "tv-new" : ""}`,
  }));
  return make("span", { class: "tv-word", dir: "auto" }, ...chips(tokens, view));
}

/** @param {Life[]} pieces */
function lossesOf(pieces) {
  /** @type {Map<string, Set<string>>} */
  const blamed = new Map();
  for (const { fate, reason, unseen } of pieces.filter((piece) => piece.reason)) {
    const label = `${fate === "unknown" ? "Unknown" : "Dropped"}, ${reason}`;
    blamed.set(label, new Set([...(blamed.get(label) ?? []), ...unseen]));
  }
  return [...blamed]
    .map(([label, unseen]) => (unseen.size ? `${label}: ${[...unseen].join(" ")}` : label))
    .join(" · ");
}
