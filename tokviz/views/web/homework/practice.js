// Practice sheets that mark themselves against prepared answers: see views/practice.py.

import { make, pressable } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { answerEntry } from "./entry.js";

/**
 * @typedef {object} Sheet
 * @property {string} html
 * @property {string} solution
 * @property {[string, string][]} merges
 * @property {[merges: string[][], said: string][]} feedback On wrong answers that begin with these merges.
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
    const another = pressable(_("Another exercise"), () => show((at + 1) % sheets.length), "");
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
  const verdict = make("p", { role: "status" });
  const solution = make("details", { hidden: "" }, make("summary", {}, _("The solution, step by step")));
  solution.append(Object.assign(make("div"), { innerHTML: sheet.solution }));
  const buttons = make("div", {}, make("button", { class: "tv-primary" }, _("Check my answer")), another);
  const { form, read } = answerEntry(sheet.merges.length, buttons, verdict, solution);
  form.onsubmit = (event) => {
    event.preventDefault();
    const { merges, tokens } = read();
    verdict.textContent = `${onMerges(sheet, merges)} ${onTokens(sheet, tokens)}`;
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
  return feedback.find(([start]) => start.join() === given.slice(0, start.length).join())?.[1] ?? absent;
}

/**
 * @param {Sheet} sheet
 * @param {string[]} given
 */
function onTokens({ tokens }, given) {
  if (given.length === 0) return _("The word's tokens are missing.");
  if (given.join() === tokens.join()) return _("The word's tokens are correct.");
  return _("The word's tokens are not yet correct. Apply each merge in order.");
}
