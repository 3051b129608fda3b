// A whole text under a few tokenizers. Every host draws it with this.

import { refusalOf } from "../encoder/encoder.js";
import { encoderFrom, stepFor } from "../encoder/sources.js";
import { afterTyping, loadingSign, make, span } from "../shared/dom.js";
import { _, ngettext } from "../shared/wording.js";
import { sidesLayout } from "./layout.js";
import { pointing } from "./pointing.js";
import { askedAbout, givenTokens } from "./sides.js";
import { headerOf } from "./summary.js";

/** @import { Encoder } from "../encoder/encoder.js" */
/** @import { Loader } from "../encoder/sources.js" */
/** @import { Piece } from "../shared/types.js" */
/** @import { Asked, Side, Tokens } from "./sides.js" */

/** @typedef {{text: string, sides: Side[], merges: number | null, idsOnly: boolean, longest: number}} Coloured */

/**
 * @typedef {object} DocumentHost
 * @property {boolean} [canEncode] It answers a new text or size by calling `show`.
 * @property {(name: "text" | "merges" | "ids", value: string | number | boolean) => void} [onChange]
 * @property {(asked: Asked) => void} [explain]
 * @property {Loader} [load]
 */

const DOCUMENT_PAUSE = 120;
const AT_ONCE = 2500; // characters. A text this short follows each key

/**
 * @param {ParentNode} parent
 * @param {DocumentHost} host
 */
export function mountDocument(parent, host) {
  const field = make("textarea", { rows: 4, dir: "auto", spellcheck: "false", "aria-label": _("Your text") });
  field.placeholder = _("Paste or type a text");
  const [slider, mergeCount, idSwitch] = [
    make("input", { type: "range" }),
    span(""),
    make("input", { type: "checkbox" }),
  ];
  const size = make("label", {}, slider, mergeCount);
  const [status, sides] = [make("div", { role: "status" }), make("div", { class: "tv-sides" })];
  const switches = make(
    "div",
    { class: "tv-typing" },
    size,
    make("label", {}, idSwitch, _("Show the ids")),
    status,
  );
  const { card, forget } = pointing(sides, (at) => ({ entries: tokens[at].entries, explain: explainer(at) }));
  const attributes = { class: "tv tv-document", "data-tokviz-document": "", "data-part": "document" };
  const root = make("div", attributes, make("div", { class: "tv-typing" }, field), switches, sides, card);
  sides.dataset.picture = _("The document");
  const layOut = sidesLayout(sides);

  /** @type {Coloured} */
  let shown;
  /** @type {(Encoder | null)[]} */
  let encoders = [];
  /** @type {Tokens[]} */
  let tokens = [];
  /** @type {string[]} */
  let characters = [];
  /** @type {number | null} */
  let merges = null;
  let [text, sent, drawnAs, turns] = ["", "", "", 0];

  /** @param {number} at */
  function explainer(at) {
    const { explain } = host;
    return explain
      ? (/** @type {Piece} */ piece) => explain(askedAbout(piece, shown.sides[at], tokens[at], characters))
      : null;
  }

  function draw() {
    // The host's tokens are of the text that it last answered, and all sides show one text.
    const drawnText = encoders.every(Boolean) ? text : shown.text;
    const steps = shown.sides.map(({ step }, at) => {
      const encoder = encoders[at];
      return encoder ? stepFor(encoder, merges ?? Infinity) : step;
    });
    const key = JSON.stringify([drawnText, steps, idSwitch.checked, shown.sides.map((side) => side.name)]);
    mergeCount.textContent = ngettext("{n:,} merge", "{n:,} merges", slider.valueAsNumber);
    if (key === drawnAs) return;
    drawnAs = key;
    characters = [...drawnText];
    tokens = shown.sides.map((side, at) => {
      const encoder = encoders[at];
      if (!encoder) return givenTokens(side, characters);
      const { pieces, vocabulary, problem } = encoder.encode(drawnText, steps[at] ?? 0, shown.longest);
      return { pieces, entries: vocabulary, problem, step: steps[at] };
    });
    forget();
    const headers = shown.sides.map((side, at) => headerOf(side, tokens[at], drawnText, idSwitch.checked));
    layOut(headers, tokens, characters, idSwitch.checked);
  }

  /** A text that is refused stays in its box, and the tokens of the last one go. */
  function take() {
    const refusal = refusalOf(field.value, shown.longest);
    status.replaceChildren(refusal && span("tv-bad", refusal));
    sides.hidden = Boolean(refusal);
    if (refusal) return;
    text = field.value;
    draw();
  }

  afterTyping(field, DOCUMENT_PAUSE, () => {
    take();
    if (text !== sent) host.onChange?.("text", text);
    sent = text;
  });
  field.oninput = () => {
    if (field.value.length <= AT_ONCE) take();
  };
  slider.oninput = () => {
    merges = slider.valueAsNumber;
    requestAnimationFrame(draw);
  };
  slider.onchange = () => host.onChange?.("merges", slider.valueAsNumber);
  idSwitch.onchange = () => {
    host.onChange?.("ids", idSwitch.checked);
    draw();
  };
  root.onkeydown = (event) => event.stopPropagation(); // hosts take plain letters as shortcuts
  parent.append(root);

  return {
    root,
    /**
     * @param {Coloured} next
     * @param {boolean} isOpening Otherwise it is an answer, which must not undo what was done since.
     */
    async show(next, isOpening) {
      if (isOpening) {
        field.value = text = sent = next.text;
        [merges, idSwitch.checked] = [next.merges, next.idsOnly];
        shown ??= { ...next, sides: [] };
      }
      const turn = ++turns;
      const sign = loadingSign(_("Loading the vocabulary"));
      const loading = next.sides.map((side) => (side.encoder ? encoderFrom(side.encoder, host.load) : null));
      status.append(sign);
      const loaded = await Promise.all(loading).finally(() => sign.remove());
      if (turn !== turns) return;
      [shown, encoders, drawnAs] = [next, loaded, sameTokenizers(next, loaded) ? drawnAs : ""];
      const fixed = host.canEncode ? null : next.sides.find((side) => side.whyFixed);
      const last = Math.max(0, ...next.sides.map((side) => side.lastMerge ?? 0));
      field.readOnly = Boolean(fixed);
      if (fixed)
        status.replaceChildren(
          span("tv-quiet", _("You cannot change the text here."), " ", fixed.whyFixed ?? ""),
        );
      size.hidden = !last || Boolean(fixed && next.sides.some((side) => side.lastMerge && !side.encoder));
      Object.assign(slider, { max: last, value: merges ?? last });
      draw();
    },
  };

  /**
   * @param {Coloured} next
   * @param {(Encoder | null)[]} loaded
   */
  function sameTokenizers(next, loaded) {
    const idsOf = (/** @type {Side} */ side) => side?.given?.ids.join();
    return next.sides.every(
      (side, at) => loaded[at] === encoders[at] && idsOf(side) === idsOf(shown.sides[at]),
    );
  }
}
