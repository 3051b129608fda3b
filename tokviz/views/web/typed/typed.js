// A view of a sentence, under a field in which the sentence can be changed.

import { encoderFrom, stepFor } from "../encoder/sources.js";
import { mountExplorer } from "../explorer/explorer.js";
import { sentenceInputs } from "../player/sentence_inputs.js";
import { loadingSign, make, span } from "../shared/dom.js";
import { _, ngettext } from "../shared/wording.js";
import { typedComparison } from "./aligned.js";
import { typedStages } from "./typed_stages.js";

/** @import { Described } from "../encoder/sources.js" */
/** @import { Opened } from "../explorer/explorer.js" */
/** @import { Stage } from "../hosts/blocks.js" */

/**
 * @typedef {object} Typed See views/static.py.
 * @property {string} text
 * @property {string[]} names
 * @property {number[]} steps
 * @property {Described[]} encoders
 * @property {{usual: number, most: number} | null} merges For a slider.
 * @property {boolean} inStages
 * @property {boolean} [spelled]
 * @property {boolean} [idsOnly]
 * @property {number} [picked] The token of the first text that is opened.
 */

/**
 * @param {HTMLElement} box Python's view of the first text, if it holds one, is shown until something is changed.
 * @param {Typed} shown
 * @param {Stage} stage
 */
export async function mountTyped(box, shown, { load, onChange, styles }) {
  const { text: first, names, steps, merges } = shown;
  const prepared = box.firstElementChild;
  const slider = make("input", { type: "range", max: merges?.most ?? 0, value: merges?.usual ?? 0 });
  const [count, typed] = [span("tv-quiet"), make("div", { class: "tv-typed" })];
  const encoders = () => Promise.all(shown.encoders.map((each) => encoderFrom(each, load)));
  const onOpen = (/** @type {Opened} */ { picked }) => onChange?.({ picked });
  let [text, turns] = [first, 0];

  async function draw() {
    const [turn, isUsual] = [++turns, !merges || slider.valueAsNumber === merges.usual];
    const isAsPrepared = Boolean(prepared) && text === first && isUsual;
    const sign = typed.insertBefore(loadingSign(_("Loading the vocabulary")), typed.firstChild);
    count.textContent = ngettext("{n:,} merge", "{n:,} merges", slider.valueAsNumber);
    const ready = await (isAsPrepared ? [] : encoders().catch(() => null));
    sign.remove();
    if (turn !== turns) return;
    prepared?.toggleAttribute("hidden", !isAsPrepared);
    typed.replaceChildren(
      ready ? "" : _("The vocabulary could not be loaded. Check the connection, and type again."),
    );
    if (!ready?.length) return;
    const tokenizers = ready.map((encoder, at) => ({
      name: names[at],
      encoder,
      step: isUsual ? steps[at] : stepFor(encoder, slider.valueAsNumber),
    }));
    if (shown.inStages)
      mountExplorer(typed, typedStages(text, tokenizers[0], shown.spelled).outerHTML, null, onOpen).show(
        turn === 1 ? { picked: shown.picked } : {},
      );
    else typed.append(...typedComparison(text, tokenizers, shown));
  }

  /** @param {string} next */
  function onSentence(next) {
    text = next;
    answer(text, false);
    onChange?.({ sentence: text });
    draw();
  }
  const { inputs, answer } = sentenceInputs(1, { focus() {} }, { onSentence });
  inputs[0].onfocus = () => encoders().catch(() => {}); // typing tries again
  slider.oninput = draw;
  slider.onchange = () => onChange?.({ compared_size: slider.valueAsNumber });
  const size = merges ? make("label", {}, slider, count) : "";
  const controls = make("div", { class: "tv-typing" }, inputs[0], size);
  const style = make("style", {}, styles.explorer);
  box.prepend(make("div", { class: "tv tv-comparison", "data-tokviz-sentence": "" }, style, controls, typed));
  answer(first, true);
  await draw();
}
