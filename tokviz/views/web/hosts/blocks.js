// The blocks of a screen: see views/static.py. Python has escaped every text in their HTML.

import { mountDocument } from "../document/document.js";
import { mountExplorer } from "../explorer/explorer.js";
import { practice } from "../homework/practice.js";
import { sentenceInputs } from "../player/sentence_inputs.js";
import { make } from "../shared/dom.js";
import { mountTyped } from "../typed/typed.js";
import { mountAlone } from "./standalone.js";

/** @import { Asked } from "../document/sides.js" */
/** @import { Loader } from "../encoder/sources.js" */
/** @import { Catalogue } from "../shared/types.js" */

/**
 * @typedef {object} Stage What a screen's blocks have around them.
 * @property {Catalogue} catalogue
 * @property {{player: string, explorer: string, document: string}} styles
 * @property {number} step
 * @property {(step: number) => void} onStep
 * @property {string} jump
 * @property {AbortSignal} signal It ends when the screen is left.
 * @property {HTMLElement} [screen] As a player's host has it.
 * @property {(player: Awaited<ReturnType<typeof mountAlone>>) => void} [onPlayer]
 * @property {Loader} [load]
 * @property {(values: Record<string, unknown>) => void} [onChange] Hears what the viewer sets, by its name in a scene.
 * @property {(asked: Asked) => void} [explain]
 */

/**
 * @param {Element} parent
 * @param {any} block
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function mountBlock(parent, block, stage) {
  const box = parent.appendChild(make("div"));
  if (typeof block === "string") box.innerHTML = block;
  else if (block instanceof Node) box.append(block);
  else if (block.document) await documentBlock(box, block.document, stage);
  else if (block.player) await playerBlock(box, block, stage);
  else if (block.charts) await chartsBlock(box, block, stage);
  else if (block.practice) box.append(practice(block.practice, stage));
  else if (block.menu) await menuBlock(box, new Map(block.menu), stage);
  else if (block.typed) {
    if (block.prepared) await mountBlock(box, block.prepared, stage);
    await mountTyped(box, block.typed, stage);
  } else {
    box.append(make("style", {}, stage.styles.explorer));
    mountExplorer(box, block.explorer, null).show(block.opened);
  }
}

/**
 * @param {HTMLElement} box
 * @param {any} block
 * @param {Stage} stage
 */
async function playerBlock(
  box,
  { player: shown, predict, spelled, word, ...forking },
  { step, onStep, signal, ...stage },
) {
  box.className = "tv-filling";
  box.append(make("style", {}, stage.styles.player));
  const host = {
    ...{ step, onStep, predict, spelled, word, screen: stage.screen },
    onWhatIf: forking.onWhatIf,
    onRealRun: forking.onRealRun,
    onTyped: (/** @type {string} */ sentence) => stage.onChange?.({ sentence }),
    onSwitch: (/** @type {string} */ name, /** @type {boolean} */ on) => stage.onChange?.({ [name]: on }),
  };
  const player = await mountAlone(box, { ...shown, catalogue: stage.catalogue }, host);
  if (signal.aborted) return player.destroy();
  player.root.dataset.jump = stage.jump;
  document.addEventListener("keydown", player.press, { signal });
  signal.addEventListener("abort", player.destroy);
  stage.onPlayer?.(player);
}

/**
 * @param {HTMLElement} box
 * @param {any} shown
 * @param {Stage} stage
 */
function documentBlock(box, shown, { styles, load, explain, onChange }) {
  const names = { text: "document", merges: "compared_size", ids: "ids_only" };
  box.append(make("style", {}, styles.document));
  const view = mountDocument(box, {
    load,
    explain,
    onChange: (name, value) => onChange?.({ [names[name]]: value }),
  });
  return view.show(shown, true);
}

/**
 * @param {HTMLElement} box
 * @param {Map<string, unknown>} views By sentence.
 * @param {Stage} stage
 */
async function menuBlock(box, views, stage) {
  const [choices, view] = [[...views.keys()], make("div")];
  /** @param {string} text */
  function onSentence(text) {
    view.replaceChildren();
    return mountBlock(view, views.get(text), stage);
  }
  const { inputs } = sentenceInputs(1, { focus() {} }, { choices, hasOnlyChoices: true, onSentence });
  box.append(make("div", { class: "tv-typing" }, ...inputs), view);
  await onSentence(choices[0]);
}

/**
 * @param {HTMLElement} box
 * @param {{charts: [title: string, figure: any][], part?: string}} block
 * @param {Stage} stage
 */
async function chartsBlock(box, { charts, part = "charts" }, { signal }) {
  const { Plotly } = /** @type {any} */ (window);
  const { color, fontFamily: family } = getComputedStyle(box);
  const axis = { gridcolor: "#8883", zerolinecolor: "#8886", automargin: true, title: { standoff: 8 } };
  const paper = { paper_bgcolor: "#0000", plot_bgcolor: "#0000", font: { color, family, size: 13 } };
  const template = { layout: { ...paper, xaxis: { ...axis, showgrid: false }, yaxis: axis } };
  const plots = charts.map(([title]) => {
    const frame = box.appendChild(make("figure", { "data-picture": title }, make("b", {}, title)));
    return frame.appendChild(make("div"));
  });
  box.className = "tv-charts";
  box.dataset.part = part;
  const resizes = new ResizeObserver((all) => all.map((each) => Plotly.Plots.resize(each.target)));
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    for (const plot of plots) Plotly.purge(plot);
  });
  for (const [at, [, figure]] of charts.entries()) {
    const { data, layout } = structuredClone(figure); // plotly writes into them
    if (signal.aborted) return;
    await Plotly.newPlot(plots[at], data, { ...layout, template }, { displayModeBar: false });
    if (!signal.aborted) resizes.observe(plots[at]);
  }
}
