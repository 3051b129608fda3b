// The player as a Jupyter widget.

import { onceSettled } from "../shared/history.js";
import { mount } from "./mount.js";

/** @import { Catalogue, PackedRun } from "../shared/types.js" */

/**
 * @typedef {object} Model
 * @property {<T>(name: string) => T} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 */

/** @param {{model: Model, el: HTMLElement}} widget */
async function render({ model, el }) {
  /** @type {{runs: PackedRun[], choices: string[], catalogue: Catalogue}} */
  const shown = model.get("_shown");
  let typed = "";
  let step = Number(model.get("step"));

  /**
   * @param {string} name
   * @param {unknown} value
   */
  function report(name, value) {
    model.set(name, value);
    model.save_changes();
  }

  const reportStep = onceSettled((settled) => report("step", settled));
  el.dataset.lmSuppressShortcuts = "true"; // or typing a b would insert a cell
  const player = await mount(el, shown, {
    step,
    choices: shown.choices,
    onSentence(text) {
      typed = text;
      report("sentence", text);
    },
    onStep(next) {
      step = next;
      reportStep(step);
    },
  });
  player.setSentences(model.get("_timelines"));
  model.on("change:_timelines", () => {
    const isSetInPython = model.get("sentence") !== typed;
    player.setSentences(model.get("_timelines"), isSetInPython);
  });
  model.on("change:step", () => model.get("step") === step || player.seek(model.get("step")));
  return player.destroy;
}

export default { render };
