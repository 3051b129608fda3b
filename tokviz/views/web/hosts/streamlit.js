// The player, or the race, as a Streamlit component.

import { isComposing } from "../shared/dom.js";
import { mount } from "./mount.js";

/** @import { Host, Race, Sentence } from "../shared/types.js" */

/**
 * @typedef {object} Data
 * @property {{id: string, family: string, packed: string}[]} runs
 * @property {Sentence[]} sentences
 * @property {Race | null} race
 * @property {boolean} canTrain
 * @property {boolean} linkable
 * @property {{step: number, nonce: string} | null} seek
 */

/**
 * @typedef {object} Component
 * @property {ParentNode} parentElement
 * @property {Data} data
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** @typedef {{id: string, player: ReturnType<typeof mount>, remove: () => void}} Mounted */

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
  const isEnter = event instanceof KeyboardEvent && event.key === "Enter" && !isComposing(event);
  const isMenu = /** @type {Element} */ (event.target).matches("[role=combobox]");
  editing = inField && !isEnter && (!isMenu || event.type !== "focusin");
}

/**
 * Streamlit calls this again whenever the data changes, and does not clean up first.
 * @param {Component} component
 */
export default function render(component) {
  const { parentElement, data } = component;
  if (mounted.get(parentElement)?.id !== idOf(component)) {
    mounted.get(parentElement)?.remove();
    mounted.set(parentElement, start(component));
  }
  mounted.get(parentElement)?.player.then((player) => {
    player.setSentences(data.sentences);
    // Python can ask for a step. The request stays in the data, so its nonce says whether it is new.
    if (data.seek && data.seek.nonce !== sessionStorage.getItem("tokviz-seek")) {
      sessionStorage.setItem("tokviz-seek", data.seek.nonce);
      player.seek(data.seek.step);
    }
  });
  return () => {
    mounted.get(parentElement)?.remove();
    mounted.delete(parentElement);
  };
}

/** @param {Component} component */
function idOf({ data }) {
  return data.runs.map((run) => run.id).join();
}

/**
 * @param {Component} component
 * @returns {Mounted}
 */
function start(component) {
  const { parentElement, data, setStateValue, setTriggerValue } = component;
  const key = `tokviz-step-${data.runs.map((run) => run.family)}`; // it outlives a change of page or of size
  const listening = new AbortController();
  /** @type {Host} */
  const host = {
    step: Number(sessionStorage.getItem(key)),
    speed: Number(sessionStorage.getItem("tokviz-speed") ?? 1),
    onStep: (step) => sessionStorage.setItem(key, String(step)),
    onSpeed: (speed) => sessionStorage.setItem("tokviz-speed", String(speed)),
    predicting: sessionStorage.getItem("tokviz-predicting") === "true",
    onPredict: (on) => sessionStorage.setItem("tokviz-predicting", String(on)),
    onSentence: (text) => setStateValue("sentence", text),
  };
  if (data.canTrain) {
    host.onWhatIf = (step, candidate) => {
      host.onStep(step);
      setTriggerValue("what_if", { step, candidate });
    };
  }
  const player = mount(parentElement, data, host);
  // Streamlit rewrites the address without the step, and browsers limit how often it may change.
  const linking = data.linkable ? setInterval(() => putInAddress(sessionStorage.getItem(key)), 300) : 0;
  player.then(({ done: focus, press }) => {
    // A clicker should work wherever on the page the last click fell.
    document.addEventListener("keydown", press, { signal: listening.signal });
    if (!editing) focus();
  });
  return {
    id: idOf(component),
    player,
    remove() {
      listening.abort();
      clearInterval(linking);
      player.then(({ destroy }) => destroy());
    },
  };
}

/** @param {string | null} step */
function putInAddress(step) {
  const address = new URL(location.href);
  if ((address.searchParams.get("step") ?? "0") === (step ?? "0")) return;
  address.searchParams.set("step", step ?? "0");
  history.replaceState(history.state, "", address);
}
