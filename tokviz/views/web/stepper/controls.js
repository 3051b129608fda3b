// The bar of controls.

import { drawing, isComposing, make, menuOf, pressable, signButton, span } from "../shared/dom.js";
import { _, figure, fromFigure } from "../shared/wording.js";

/** @import { Host } from "../shared/types.js" */

const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14L9 12z",
  previous: "M15.5 4.5 8 12l7.5 7.5 1.8-1.8-5.7-5.7 5.7-5.7z",
  play: "M7 4.5v15L20 12z",
  pause: "M6 5h4.5v14H6zM13.5 5H18v14h-4.5z",
  next: "M8.5 4.5 16 12l-7.5 7.5-1.8-1.8 5.7-5.7-5.7-5.7z",
  present: "M4 4h6v2H6v4H4zm10 0h6v6h-2V6h-4zM4 14h2v4h4v2H4zm14 0h2v6h-6v-2h4z",
  more: "M3 10h4v4H3zm7 0h4v4h-4zm7 0h4v4h-4z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10-7z",
};

/** @typedef {ReturnType<typeof mergeNames>} StepNames What the controls call a step. */

export function mergeNames() {
  return {
    player: _("Merges. The arrow keys step, and Space plays."),
    previous: _("Previous merge (←)"),
    next: _("Next merge (→)"),
    last: _("Last merge (End)"),
    speed: _("Merges per second"),
    done: _("Merges done"),
    goTo: _("Go to merge"),
    /** @type {(number: HTMLElement, last: number) => Node | string} */
    position: (number, last) => _("Merge {number} of {last:,}", { number, last }),
    /** @param {number} step */
    picture: (step) => (step ? _("Merge {step}", { step }) : _("Before any merge")),
  };
}

const SPEEDS = [0.5, 1, 2, 5, 20, 100, 1000];

/**
 * @param {number} last
 * @param {{seek: (step: number) => void, move: (by: number) => void, toggle: () => void, focus: () => void}} player
 * @param {Host} host
 * @param {StepNames} names
 */
export function controls(last, player, host, names) {
  const back = [
    button("first", _("First step (Home)"), () => player.seek(0)),
    button("previous", names.previous, () => player.move(-1)),
  ];
  const forward = [
    button("next", names.next, () => player.move(1)),
    button("last", names.last, () => player.seek(last)),
  ];
  const play = pressable("", player.toggle, "tv-play");

  const options = SPEEDS.map((n) => [String(n), _("Speed {n:,}", { n })]);
  const speed = menuOf(options, String(host.speed ?? 1), (chosen) => {
    host.onSpeed?.(Number(chosen));
    player.focus();
  });
  speed.title = speed.ariaLabel = names.speed;

  const scrubber = make("input", { type: "range", min: 0, max: last, "aria-label": names.done });
  scrubber.oninput = () => player.seek(scrubber.valueAsNumber);

  const track = span("tv-scrubber", scrubber);

  const number = make("input", { inputmode: "numeric", "aria-label": names.goTo, class: "tv-number" });
  number.style.width = `${figure(last).length + 1.5}ch`;
  number.onfocus = () => number.select();
  number.onchange = () => {
    const typed = fromFigure(number.value);
    player.seek(Number.isNaN(typed) ? scrubber.valueAsNumber : typed);
  };
  number.onkeydown = (event) => {
    if (event.key === "Enter" && !isComposing(event)) player.focus(); // leaving the box reports any change
  };

  // A narrow screen shows only the main controls, until this is pressed.
  const more = button("more", _("More controls"), () => {
    more.ariaExpanded = String(element.classList.toggle("tv-open"));
  });
  more.ariaExpanded = "false";

  const element = make(
    "div",
    { class: "tv-controls", "data-part": "controls" },
    span("tv-transport", ...back, play, ...forward),
    speed,
    track,
    make("label", { class: "tv-position" }, names.position(number, last)),
    more,
  );
  play.disabled = scrubber.disabled = last === 0;

  return {
    element,
    /**
     * Put a flag on the scrubber, which leads to its step.
     * @param {number} step
     * @param {string} label
     */
    flag(step, label) {
      const flag = signButton("", label, () => player.seek(step), "tv-flag");
      flag.style.setProperty("--at", String(step / last));
      track.append(flag);
    },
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
      play.ariaLabel = playing ? _("Pause") : _("Play");
      play.replaceChildren(icon(playing ? "pause" : "play"), span("", play.ariaLabel));
    },
  };
}

/** A picture of the button that steps forward, for a sentence that names it. */
export function nextButtonSign() {
  return make("span", { class: "tv-keycap", role: "img", "aria-label": _("the right arrow") }, icon("next"));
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
export function button(name, label, action) {
  return signButton(icon(name), label, action, `tv-${name}-button`);
}
