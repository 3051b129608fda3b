// The player as a Streamlit component.

import { mount } from "./player.js";
import { unpack } from "./run.js";

/** @import { Sentence } from "./types.js" */

/**
 * @typedef {object} Component
 * @property {ParentNode} parentElement
 * @property {{run: {id: string, family: string, packed: string}, sentence: Sentence}} data
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** @typedef {{id: string, player: Promise<ReturnType<typeof mount>>, remove: () => void}} Mounted */

/** @type {WeakMap<ParentNode, Mounted>} */
const mounted = new WeakMap();

// A new run takes the focus, so that the keys step at once, unless the viewer is busy in a text field.
let editing = false;
for (const type of ["focusin", "input", "keydown", "pointerup"]) {
  document.addEventListener(type, watchEditing, { capture: true });
}

/** @param {Event} event */
function watchEditing(event) {
  const inField = /** @type {Element} */ (event.target).matches(
    "input:not([type=file], [type=checkbox], [type=radio]), textarea",
  );
  const isEnter = event instanceof KeyboardEvent && event.key === "Enter";
  const isMenu = /** @type {Element} */ (event.target).matches("[role=combobox]");
  editing = inField && !isEnter && (!isMenu || event.type !== "focusin");
}

/**
 * Streamlit calls this again whenever the data changes, and does not clean up first.
 * @param {Component} component
 */
export default function render(component) {
  const { parentElement, data } = component;
  if (mounted.get(parentElement)?.id !== data.run.id) {
    mounted.get(parentElement)?.remove();
    mounted.set(parentElement, start(component));
  }
  mounted.get(parentElement)?.player.then((player) => player.setSentence(data.sentence));
  return () => {
    mounted.get(parentElement)?.remove();
    mounted.delete(parentElement);
  };
}

/**
 * @param {Component} component
 * @returns {Mounted}
 */
function start({ parentElement, data, setStateValue }) {
  const key = `tokviz-step-${data.run.family}`; // the step outlives a change of page or of size
  const listening = new AbortController();
  const player = unpack(data.run.packed).then((run) =>
    mount(parentElement, run, {
      step: Number(sessionStorage.getItem(key)),
      speed: Number(sessionStorage.getItem("tokviz-speed") ?? 1),
      onSpeed: (speed) => sessionStorage.setItem("tokviz-speed", String(speed)),
      onStep: (step) => sessionStorage.setItem(key, String(step)),
      onSentence: (text) => setStateValue("sentence", text),
    }),
  );
  player.then(({ focus, press }) => {
    // A clicker should work wherever on the page the last click fell.
    document.addEventListener("keydown", press, { signal: listening.signal });
    if (!editing) focus();
  });
  return {
    id: data.run.id,
    player,
    remove() {
      listening.abort();
      player.then(({ destroy }) => destroy());
    },
  };
}
