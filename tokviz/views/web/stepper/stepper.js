// What every stepping view shares: the step, the bar of controls, the keys, and when to draw.

import { isComposing, make } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { button, controls } from "./controls.js";

/** @import { Host, Panel, View } from "../shared/types.js" */

/**
 * @param {number} last
 * @param {Host} host
 */
export function stepper(last, host) {
  /** @type {View} */
  const view = { step: 0, spelled: false };
  /** @type {Panel[]} */
  let panels = [];
  let frame = 0;
  let timer = 0;

  const root = make("div", {
    class: "tv tv-player",
    tabindex: 0,
    role: "group",
    "aria-label": _("Merges. The arrow keys step, and Space plays."),
    "data-tokviz-player": "",
    "data-last": last,
  });
  const screen = host.screen ?? root;
  const focus = () => root.focus({ preventScroll: true });
  const bar = controls(last, { seek, move, toggle, done: focus }, host);
  const resizes = new ResizeObserver(redraw);

  // The step changes at once and the picture at the next frame, so a held key loses nothing.
  function redraw() {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      for (const panel of panels) panel.draw(view);
    });
  }

  /** @param {number} step */
  function show(step, asking = false) {
    view.step = Math.max(0, Math.min(Math.trunc(step), last));
    view.asking = view.predicting && view.step < last && (asking || view.step === 0);
    root.dataset.step = String(view.step);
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

  /** @param {boolean} on */
  function predict(on) {
    pause();
    view.predicting = on;
    show(view.step, true);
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
    if (!actions[event.key] || belongsToTarget(event)) return;
    event.preventDefault();
    actions[event.key]();
  }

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
    predict,
    press,
    redraw,
    done: focus,
    spellingSwitch: () => spellingSwitch(view, redraw),
    /**
     * @param {ParentNode} parent
     * @param {Panel[]} drawn
     */
    start(parent, drawn) {
      panels = drawn;
      if (document.fullscreenEnabled)
        bar.element.append(button("present", _("Present in full screen (F)"), present));
      root.append(bar.element, ...panels.map((panel) => panel.element));
      resizes.observe(root);
      document.fonts.ready.then(redraw);
      screen.addEventListener("fullscreenchange", fitScreen);
      parent.append(root);
      fitScreen();
      bar.showPlaying(false);
      show(host.step);
    },
    destroy() {
      pause();
      cancelAnimationFrame(frame);
      resizes.disconnect();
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
  if (target.closest("[role=dialog], [role=menu]")) return true;
  if (event.key.startsWith("Page")) return false;
  if (event.key === " " && target.matches("button, summary")) return true;
  return target.matches("input:not([type=range]), textarea, select, [role=radio], [role=option]");
}

/**
 * @param {View} view
 * @param {() => void} redraw
 */
function spellingSwitch(view, redraw) {
  const box = make("input", { type: "checkbox" });
  box.onchange = () => {
    view.spelled = box.checked;
    redraw();
  };
  return make("label", { class: "tv-switch tv-quiet" }, box, _("Library’s spelling"));
}
