// Presenting a card: only the part that it is about stays on the screen, as large as it can be.

import { everywhere, parentOf, partsNamed } from "./parts.js";

const ZOOMS = [1.6, 1.45, 1.3, 1.15, 1];
const CHART_ZOOM = { site: 16.1 / 13, streamlit: 16.1 / 11.25 }; // by the size of a chart's own type
// The merge, the text of the stages, what is wrong, and a box to paste into.
const KEPT_TOO =
  ".tv-headline, .tv-racer[data-part] > .tv-header, [data-part=text], .tv-problem, [data-tokviz-corpus]";

/**
 * Makes a function that leaves only the parts of a name, or with no name everything. It says whether it found any.
 * @param {string} css It has to go into each shadow root.
 */
export function spotlight(css) {
  const styles = new CSSStyleSheet();
  styles.replaceSync(css);
  /** @type {Map<HTMLElement, string>} */
  let marked = new Map();
  let fitted = "";

  /** @param {string | null} name */
  return (name) => {
    const marks = marksFor(name ? partsAbout(name) : []);
    for (const element of marked.keys()) if (!marks.has(element)) delete element.dataset.lit;
    for (const [element, mark] of marks) {
      const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
      if (!root.adoptedStyleSheets?.includes(styles)) root.adoptedStyleSheets?.push(styles);
      if (element.dataset.lit !== mark) element.dataset.lit = mark;
    }
    const lit = [...marks.keys()].filter((element) => marks.get(element) === "on");
    const state = () =>
      JSON.stringify([innerWidth, innerHeight, lit.map((it) => [it.textContent, it.scrollHeight])]);
    if (state() !== fitted || lit.some((each) => !marked.has(each))) enlarge(lit);
    [marked, fitted] = [marks, state()];
    return lit.length > 0;
  };
}

/** @param {string} name */
function partsAbout(name) {
  const named = partsNamed(name);
  if (!named.length) return [];
  // A headline says what happened, and the player's first panel shows it.
  const panel = named[0].closest(".tv-top")?.parentElement?.querySelector(".tv-panel");
  return [...named, ...(panel ? [panel] : []), ...everywhere(KEPT_TOO)];
}

/**
 * "on" for what is enlarged, and "off" for whatever stands beside the way to it.
 * @param {Element[]} parts
 */
function marksFor(parts) {
  /** @type {Map<any, string>} */
  const marks = new Map();
  const outermost = parts.filter((part) => !parts.some((other) => other !== part && other.contains(part)));
  /** @type {Set<Element>} */
  const way = new Set();
  for (const part of outermost) {
    /** @type {Element | null} */
    let at = part;
    for (; at && !at.matches("main, .stMain, body"); at = parentOf(at)) way.add(at);
  }
  for (const element of way) {
    for (const other of element.parentNode?.children ?? []) {
      if (!way.has(other) && !other.matches(".st-key-guide")) marks.set(other, "off");
    }
  }
  // A player is enlarged as a whole, since its panels share its height.
  for (const part of outermost) marks.set(part.closest(".tv-player") ?? part, "on");
  return marks;
}

/** @param {HTMLElement[]} lit */
function enlarge(lit) {
  const screen = Math.max(Math.min(innerHeight / 720, innerWidth / 1280), 1);
  // Streamlit would draw a zoomed chart too large for its box, so there only the chart itself is zoomed.
  const isStreamlits = lit.some((each) => each.querySelector(".stPlotlyChart"));
  let zooms = ZOOMS;
  // These two lay themselves out for the room that they get.
  if (lit.some((each) => each.querySelector(".js-plotly-plot")))
    zooms = [isStreamlits ? 1 / screen : CHART_ZOOM.site];
  if (lit.some((each) => each.matches(".tv-player:not(.tv-pruning)"))) zooms = ZOOMS.slice(-2);
  for (const zoom of zooms) {
    for (const { style } of lit) {
      style.setProperty("--tv-zoom", `${zoom * screen}`);
      style.setProperty("--tv-chart-zoom", `${CHART_ZOOM.streamlit * screen}`);
    }
    if (lit.every(isWhole)) break;
  }
}

/** @param {HTMLElement} part */
function isWhole(part) {
  const top = document.querySelector("main, .stMain")?.scrollTop ?? 0;
  return [part, ...part.querySelectorAll(":not(.tv-spoken, .tv-names, .tv-names *, svg *)")].every((each) => {
    const { right, bottom } = each.getBoundingClientRect();
    const isCut = each.scrollWidth > each.clientWidth + 2 || each.scrollHeight > each.clientHeight + 2;
    const isOutside = right > innerWidth || bottom + top > innerHeight;
    // Aligned rows hide spare copies of their names, one for each line that they might need.
    const hidesContent =
      isCut && getComputedStyle(each).overflow !== "visible" && !each.matches(".tv-aligned");
    return !isOutside && !hidesContent;
  });
}
