// Practice sheets that mark themselves against prepared answers: see views/site/practice.py.

import { make } from "../shared/dom.js";
import { _ } from "../shared/wording.js";

/**
 * @typedef {object} Sheet
 * @property {string} html
 * @property {string} solution
 * @property {[string, string][]} merges
 * @property {[left: string, right: string, said: string][][]} feedback On each wrong pair of each step.
 * @property {string[]} tokens
 */

/**
 * The address keeps the number of the sheet, as it keeps a player's step.
 * @param {Sheet[]} sheets
 * @param {{step: number, onStep: (step: number) => void}} stage
 */
export function practice(sheets, { step, onStep }) {
  const root = make("div", { class: "tv-practice" });
  /** @param {number} at */
  function show(at) {
    const another = make("button", { type: "button" }, _("Another exercise"));
    another.onclick = () => show((at + 1) % sheets.length);
    root.replaceChildren(
      Object.assign(make("div"), { innerHTML: sheets[at].html }),
      answerForm(sheets[at], another),
    );
    onStep(at);
  }
  show(step % sheets.length);
  return root;
}

/**
 * @param {Sheet} sheet
 * @param {HTMLElement} another
 */
function answerForm(sheet, another) {
  /** @param {string} label */
  const field = (label) =>
    make("input", { "aria-label": label, autocapitalize: "off", autocomplete: "off", spellcheck: "false" });
  const pairs = sheet.merges.map((_merge, at) => [
    field(_("Merge {step}, left token", { step: at + 1 })),
    field(_("Merge {step}, right token", { step: at + 1 })),
  ]);
  const tokens = Object.assign(field(_("The word's tokens")), { placeholder: _("With spaces between them") });
  const verdict = make("p", { role: "status" });
  const solution = make("details", { hidden: "" }, make("summary", {}, _("The solution, step by step")));
  solution.append(Object.assign(make("div"), { innerHTML: sheet.solution }));
  const form = make(
    "form",
    {},
    make("b", {}, _("Your merges")),
    make("ol", {}, ...pairs.map(([left, right]) => make("li", {}, left, " + ", right))),
    make("b", {}, _("The word's tokens")),
    tokens,
    make("div", {}, make("button", { class: "tv-primary" }, _("Check my answer")), another),
    verdict,
    solution,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const read = (/** @type {HTMLInputElement} */ input) =>
      input.value.normalize("NFKC").trim().toLowerCase();
    const given = pairs.map((pair) => pair.map(read));
    verdict.textContent = `${onMerges(sheet, given)} ${onTokens(sheet, read(tokens).match(/\p{L}+/gu))}`;
    verdict.className = "tv-notice tv-source";
    solution.hidden = false;
    verdict.scrollIntoView({ block: "nearest" });
  };
  return form;
}

/**
 * Later merges depend on earlier ones, so only the first wrong one is explained.
 * @param {Sheet} sheet
 * @param {string[][]} given
 */
function onMerges({ merges, feedback }, given) {
  const at = merges.findIndex((pair, step) => pair.join(" ") !== given[step].join(" "));
  if (at < 0) return _("Every merge is correct.");
  const [[left, right], step] = [given[at], at + 1];
  if (!left || !right) return _("Merge {step} needs two tokens.", { step });
  const absent = _("Merge {step}: at this step, no word has {left} next to {right}.", { step, left, right });
  return feedback[at].find((pair) => pair[0] === left && pair[1] === right)?.[2] ?? absent;
}

/**
 * @param {Sheet} sheet
 * @param {string[] | null} given
 */
function onTokens({ tokens }, given) {
  if (!given) return _("The word's tokens are missing.");
  if (given.join() === tokens.join()) return _("The word's tokens are correct.");
  return _("The word's tokens are not yet correct. Apply each merge in order.");
}
