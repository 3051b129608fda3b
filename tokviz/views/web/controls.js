// The bar of controls.

import { chipOf } from "./chips.js";
import { drawing, make, span } from "./dom.js";
import { birth, findTokens } from "./run.js";
import { figure } from "./wording.js";

/** @import { Host, Run } from "./types.js" */

const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14L9 12z",
  previous: "M15.5 4.5 8 12l7.5 7.5 1.8-1.8-5.7-5.7 5.7-5.7z",
  play: "M7 4.5v15L20 12z",
  pause: "M6 5h4.5v14H6zM13.5 5H18v14h-4.5z",
  next: "M8.5 4.5 16 12l-7.5 7.5-1.8-1.8 5.7-5.7-5.7-5.7z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10-7z",
};
const MOST_RESULTS = 8;
const SPEEDS = [0.5, 1, 2, 5, 20, 100, 1000];

/**
 * @param {Run} run
 * @param {{seek: (step: number) => void, move: (by: number) => void, toggle: () => void, done: () => void}} player
 * @param {Host} host
 */
export function controls(run, player, host) {
  const last = run.made.length;
  const back = [
    button("first", "First step (Home)", () => player.seek(0)),
    button("previous", "Previous merge (←)", () => player.move(-1)),
  ];
  const forward = [
    button("next", "Next merge (→)", () => player.move(1)),
    button("last", "Last merge (End)", () => player.seek(last)),
  ];
  const play = make("button", { type: "button", class: "tv-play" });
  play.onclick = player.toggle;

  const options = SPEEDS.map((speed) => new Option(`${figure(speed)}/s`, String(speed)));
  const speed = make("select", { "aria-label": "Merges per second", title: "Merges per second" }, ...options);
  speed.value = String(host.speed);
  speed.onchange = () => {
    host.onSpeed(Number(speed.value));
    player.done();
  };

  const scrubber = make("input", { type: "range", min: 0, max: last, "aria-label": "Merges done" });
  scrubber.oninput = () => player.seek(scrubber.valueAsNumber);

  const number = make("input", { inputmode: "numeric", "aria-label": "Go to merge", class: "tv-number" });
  number.style.width = `${figure(last).length + 2}ch`;
  number.onfocus = () => number.select();
  number.onchange = () => {
    const typed = Number.parseInt(number.value.replace(/[,\s]/g, ""), 10);
    player.seek(Number.isNaN(typed) ? scrubber.valueAsNumber : typed);
    player.done();
  };

  const element = make(
    "div",
    { class: "tv-controls" },
    span("tv-transport", ...back, play, ...forward),
    speed,
    scrubber,
    make("label", { class: "tv-position" }, "Merge ", number, ` of ${figure(last)}`),
    finder(run, player),
  );
  play.disabled = scrubber.disabled = last === 0;

  return {
    element,
    speed: () => Number(speed.value),
    /** @param {number} step */
    show(step) {
      scrubber.value = String(step);
      scrubber.style.setProperty("--done", `${last ? (100 * step) / last : 0}%`);
      number.value = figure(step);
      // Not `disabled`: a button that turns disabled drops the focus, and the keys would stop working.
      for (const each of back) each.ariaDisabled = String(step === 0);
      for (const each of forward) each.ariaDisabled = String(step === last);
    },
    /** @param {boolean} playing */
    showPlaying(playing) {
      play.replaceChildren(icon(playing ? "pause" : "play"), playing ? "Pause" : "Play");
    },
  };
}

/**
 * @param {Run} run
 * @param {{seek: (step: number) => void, done: () => void}} player
 */
function finder(run, player) {
  const label = "Find a token";
  const input = make("input", { placeholder: label, "aria-label": label, spellcheck: "false" });
  const results = make("div", { class: "tv-results" });
  /** @type {number[]} */
  let found = [];

  /** @param {number} id */
  function choose(id) {
    player.seek(birth(run, id));
    player.done();
  }

  /** @param {number} id */
  function result(id) {
    const step = birth(run, id);
    const origin = span("tv-quiet", step ? `merge ${figure(step)}` : "there from the start");
    const element = make("button", { type: "button" }, chipOf(run, id, { step, spelled: false }), origin);
    element.onpointerdown = (event) => event.preventDefault(); // the list closes when the field loses focus
    element.onclick = () => choose(id);
    return element;
  }

  input.oninput = () => {
    found = input.value ? findTokens(run, input.value).slice(0, MOST_RESULTS) : [];
    const none = input.value && !found.length ? [span("tv-quiet", "No token holds this text.")] : [];
    results.replaceChildren(...found.map(result), ...none);
  };
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing && found.length) choose(found[0]);
    if (event.key === "Escape") player.done();
  };
  return make("div", { class: "tv-find" }, input, results);
}

/** @param {keyof typeof ICONS} name */
function icon(name) {
  return drawing("0 0 24 24", { d: ICONS[name] });
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} action
 */
function button(name, label, action) {
  const element = make("button", { type: "button", title: label, "aria-label": label }, icon(name));
  element.onclick = action;
  return element;
}
