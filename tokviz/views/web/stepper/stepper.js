// What every stepping view shares: the step, the bar of controls, the keys, and when to draw.

import { isComposing, make, pressable } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { button, controls, mergeNames } from "./controls.js";

/** @import { Host, Opening, Panel, View } from "../shared/types.js" */

const FEW_STEPS = 8; // with fewer, the controls for going far are one click away

/**
 * @param {number} last
 * @param {Host} host
 * @param {boolean} canPredict
 */
export function stepper(last, host, canPredict = false, names = mergeNames()) {
  /** @type {View} */
  const view = { step: 0, spelled: false };
  /** @type {Panel[]} */
  let panels = [];
  /** @type {Map<number, boolean>} Only the first guess at each step counts. */
  const firstGuesses = new Map();
  let frame = 0;
  let timer = 0;

  const root = make("div", {
    class: last < FEW_STEPS ? "tv tv-player tv-short" : "tv tv-player",
    tabindex: 0,
    role: "group",
    "aria-label": names.player,
    "data-tokviz-player": "",
    "data-last": last,
  });
  const screen = host.screen ?? root;
  const focus = () => root.focus({ preventScroll: true });
  const bar = controls(last, { seek, move, toggle, focus }, host, names);
  const spelling = make("input", { type: "checkbox" });
  const predictButton = pressable("", switchPredicting, "tv-predict");
  const resizes = new ResizeObserver(redraw);

  // The step changes at once and the picture at the next frame, so a held key loses nothing.
  function redraw() {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      drawTally();
      for (const panel of panels) panel.draw(view);
    });
  }

  /** @param {number} step */
  function show(step, asking = false) {
    view.step = Math.max(0, Math.min(Math.trunc(step), last));
    view.asking = view.predicting && view.step < last && (asking || view.step === 0);
    root.dataset.step = String(view.step);
    root.dataset.picture = names.picture(view.step);
    bar.show(view.step);
    host.onStep(view.step);
    redraw();
  }

  /** @param {number} step */
  function seek(step) {
    pause();
    show(step);
  }

  /** @param {number} by */
  function move(by) {
    // While predicting, one press asks and the next reveals.
    if (!view.predicting || Math.abs(by) > 1) seek(view.step + by);
    else if (by > 0) show(view.asking ? view.step + 1 : view.step, !view.asking);
    else show(view.asking ? view.step : view.step - 1, !view.asking);
  }

  /** @param {Opening} opening */
  function open({ step, predict = false, spelled = false }) {
    pause();
    view.predicting = predict && canPredict;
    view.spelled = spelling.checked = spelled;
    show(step, true);
  }

  function present() {
    if (screen.matches(":fullscreen")) document.exitFullscreen();
    else screen.requestFullscreen().then(focus);
  }

  function fitScreen() {
    root.classList.toggle("tv-presenting", screen.matches(":fullscreen"));
  }

  function pause() {
    if (timer) bar.showPlaying(false);
    clearTimeout(timer);
    timer = 0;
    root.ariaBusy = "false";
  }

  function tick() {
    const stride = Math.ceil(bar.speed() / 20);
    show(view.step + stride);
    timer = setTimeout(tick, (1000 * stride) / bar.speed());
    if (view.step === last) pause();
  }

  function toggle() {
    if (view.predicting) return move(1);
    if (timer) return pause();
    root.ariaBusy = "true"; // a screen reader should not read out every step of a playing run
    if (view.step === last) show(0);
    bar.showPlaying(true);
    tick();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, () => void>} */
    const actions = { Home: () => seek(0), End: () => seek(last), " ": toggle, f: present };
    for (const key of ["ArrowRight", "ArrowDown", "PageDown"]) actions[key] = () => move(stride);
    for (const key of ["ArrowLeft", "ArrowUp", "PageUp"]) actions[key] = () => move(-stride);
    // A Korean keyboard gives ㄹ for the F key. Only where that key gives a Latin letter does the letter count.
    const key = event.code === "KeyF" && !/^[a-z]$/i.test(event.key) ? "f" : event.key;
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action || belongsToTarget(event)) return;
    event.preventDefault();
    action();
  }

  function switchPredicting() {
    open({ ...view, predict: !view.predicting });
    host.onSwitch?.("predict", Boolean(view.predicting));
  }

  function drawTally() {
    const score = { right: [...firstGuesses.values()].filter(Boolean).length, tries: firstGuesses.size };
    const tally = score.tries ? _("{right} of {tries} correct", score) : _("Predict");
    predictButton.ariaPressed = String(Boolean(view.predicting));
    if (predictButton.textContent !== tally) predictButton.textContent = tally;
  }

  /** @param {boolean} isRight Of the viewer's guess at the next step, which is then revealed. */
  function guessed(isRight) {
    if (!firstGuesses.has(view.step)) firstGuesses.set(view.step, isRight);
    seek(view.step + 1);
    focus();
  }

  spelling.onchange = () => {
    view.spelled = spelling.checked;
    host.onSwitch?.("spelled", view.spelled);
    redraw();
  };
  root.onkeydown = (event) => {
    event.stopPropagation(); // hosts take plain letters as shortcuts
    press(event);
  };
  // After a click with the mouse, Space should play, and not press the same button again.
  root.onclick = (event) => {
    const path = /** @type {Element[]} */ (event.composedPath());
    if (event.detail && path.some((node) => node.matches?.("button, .tv-switch"))) focus();
  };

  return {
    root,
    bar: bar.element,
    flag: bar.flag,
    view,
    seek,
    open,
    press,
    redraw,
    focus,
    guessed,
    predictButton,
    spellingSwitch: make("label", { class: "tv-switch tv-quiet" }, spelling, _("Raw spelling")),
    /**
     * @param {ParentNode} parent
     * @param {Panel[]} heads With the bar, they stay in view on a narrow screen.
     * @param {Panel[]} rest
     */
    start(parent, heads, rest) {
      panels = [...heads, ...rest];
      if (canPredict) bar.element.append(predictButton);
      if (document.fullscreenEnabled && !host.screen)
        bar.element.append(button("present", _("Present in full screen (F)"), present));
      const top = make("div", { class: "tv-top" }, bar.element, ...heads.map((panel) => panel.element));
      root.append(top, ...rest.map((panel) => panel.element));
      resizes.observe(root);
      resizes.observe(bar.element); // it also changes with the size of the type
      document.fonts.addEventListener("loadingdone", redraw);
      screen.addEventListener("fullscreenchange", fitScreen);
      parent.append(root);
      fitScreen();
      bar.showPlaying(false);
      open(host);
    },
    destroy() {
      pause();
      cancelAnimationFrame(frame);
      resizes.disconnect();
      document.fonts.removeEventListener("loadingdone", redraw);
      screen.removeEventListener("fullscreenchange", fitScreen);
      root.remove();
    },
  };
}

/**
 * Whether the focused control needs this key for itself. A clicker's Page keys always step.
 * @param {KeyboardEvent} event
 */
function belongsToTarget(event) {
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event)) return true;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return true;
  if (target.closest("dialog, [role=dialog], [role=menu]")) return true;
  if (event.key.startsWith("Page")) return false;
  if (event.key === " " && target.matches("button, summary")) return true;
  return target.matches("input:not([type=range]), textarea, select, [role=radio], [role=option]");
}
