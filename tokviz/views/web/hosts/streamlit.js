// The player, or the race, as a Streamlit component.

import { isComposing } from "../shared/dom.js";
import { mount } from "./mount.js";

/** @import { Catalogue, Host, Opening, PackedRun, Race, Sentence } from "../shared/types.js" */

/**
 * @typedef {object} Data
 * @property {(PackedRun & {id: string, family: string})[]} runs
 * @property {Sentence[]} sentences
 * @property {Race | null} race
 * @property {boolean} canTrain
 * @property {Catalogue} catalogue
 * @property {Opening & {id: string, word: number}} jump The scene's values. A new id means that a whole scene was opened.
 */

/**
 * @typedef {object} Component
 * @property {ParentNode} parentElement
 * @property {[Data]} data
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** @typedef {{id: string, host: Host, player: ReturnType<typeof mount>, remove: () => void}} Mounted */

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
  const { parentElement } = component;
  const [data] = component.data;
  if (mounted.get(parentElement)?.id !== idOf(component)) {
    mounted.get(parentElement)?.remove();
    mounted.set(parentElement, start(component));
  }
  const current = mounted.get(parentElement);
  current?.player.then((player) => {
    const isJump = isNewJump(data);
    current.host.word = data.jump.word;
    player.setSentences(data.sentences, isJump);
    if (isJump) {
      sessionStorage.setItem("tokviz-jump", data.jump.id);
      player.open(data.jump);
    }
    player.root.dataset.jump = data.jump.id;
  });
  return () => {
    mounted.get(parentElement)?.remove();
    mounted.delete(parentElement);
  };
}

/** @param {Data} data */
function isNewJump({ jump }) {
  return Boolean(jump.id) && jump.id !== sessionStorage.getItem("tokviz-jump");
}

/** @param {Component} component */
function idOf({ data: [data] }) {
  return data.runs.map((run) => run.id).join() + data.catalogue.language;
}

/**
 * @param {Component} component
 * @returns {Mounted}
 */
function start(component) {
  const { parentElement, setStateValue, setTriggerValue } = component;
  const [data] = component.data;
  const key = `tokviz-step-${data.runs.map((run) => run.family)}`; // it outlives a change of page or of size
  const listening = new AbortController();
  /**
   * With the time, a value counts as a change when it comes again after a scene had another.
   * @param {string} name Of a field of the scene.
   * @param {unknown} value
   */
  const report = (name, value) =>
    setStateValue(name, { value, at: Date.now(), holds: data.runs.map((run) => run.id) });
  /** @type {Host} */
  const host = {
    step: isNewJump(data) ? data.jump.step : Number(sessionStorage.getItem(key)),
    predict: data.jump.predict,
    spelled: data.jump.spelled,
    speed: Number(sessionStorage.getItem("tokviz-speed") ?? 1),
    onStep: (step) => sessionStorage.setItem(key, String(step)),
    onSpeed: (speed) => sessionStorage.setItem("tokviz-speed", String(speed)),
    word: data.jump.word,
    onSwitch: report,
    onWord: (word) => report("word", word),
    onSentence: (text) => report("sentence", text),
    screen: document.documentElement, // it outlives the player, so that a what-if stays in full screen
  };
  if (data.canTrain) {
    host.onRealRun = () => setTriggerValue("what_if", []);
    host.onWhatIf = (step, candidate) => {
      host.onStep(step);
      setTriggerValue("what_if", [step, candidate]);
    };
  }
  const player = mount(parentElement, data, host);
  /** @param {Event} event A download opens at the step on show, so Python is told of it just then. */
  function reportStep({ target }) {
    const isDownload = target instanceof Element && target.closest(".st-key-downloads");
    if (isDownload) report("step", Number(sessionStorage.getItem(key)));
  }
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, reportStep, { signal: listening.signal });
  // Streamlit rewrites the address without the step, and browsers limit how often it may change.
  const linking = setInterval(() => putInAddress(sessionStorage.getItem(key)), 300);
  player.then(({ focus, press }) => {
    // A clicker should work wherever on the page the last click fell.
    document.addEventListener("keydown", press, { signal: listening.signal });
    if (!editing) focus();
  });
  return {
    id: idOf(component),
    host,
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
  const unwritten = address.searchParams.has("card") ? null : "0"; // a card has a step of its own
  if ((address.searchParams.get("step") ?? unwritten) === (step ?? "0")) return;
  address.searchParams.set("step", step ?? "0");
  history.replaceState(history.state, "", address);
}
