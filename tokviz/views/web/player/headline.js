// The merge itself, and one sentence on why it won.

import { chipOf } from "../shared/chips.js";
import { make, span } from "../shared/dom.js";
import { counted, times } from "../shared/wording.js";
import { merit } from "./scores.js";

/** @import { Panel, Run, View } from "../shared/types.js" */

/**
 * @param {Run} run
 * @param {(view: View) => (Node | string)[]} verdict On the viewer's prediction, if there was one.
 * @returns {Panel}
 */
export function headline(run, verdict = () => []) {
  const merge = make("div", { class: "tv-merge" });
  const spoken = span("tv-spoken");
  const lead = make("p", { class: "tv-lead" });
  const detail = make("p", { class: "tv-quiet" });
  const element = make(
    "div",
    { class: "tv-headline", role: "status" },
    spoken,
    merge,
    make("div", {}, lead, detail),
  );
  return {
    element,
    draw(view) {
      const { step } = view;
      const ending = step === run.made.length ? run.stopReason : "";
      spoken.textContent = "";
      const said = verdict(view);
      merge.classList.remove("tv-long");
      if (view.asking) {
        merge.replaceChildren(span("tv-opening", `Merge ${step + 1}?`));
        lead.textContent = `Which pair is best by ${run.scoreName}?`;
        detail.textContent = "Pick it in the words, or press → to see.";
        return;
      }
      if (step === 0) {
        merge.replaceChildren(span("tv-opening", "Before any merge"));
        lead.textContent = "Every word is spelled in single symbols: the first tokens.";
        detail.textContent = ending || "Press → to merge the best pair, or Space to play.";
        return;
      }
      const row = run.starts[step - 1];
      const [left, right, made] = [run.left[row], run.right[row], run.made[step - 1]].map((id) =>
        chipOf(run, id, view),
      );
      spoken.textContent = `Merge ${step}.`;
      merge.replaceChildren(left, span("tv-sign", "+"), right, span("tv-sign", "→"), made);
      merge.classList.toggle("tv-long", (made.textContent ?? "").length > 7);
      lead.textContent = whyItWon(run, step);
      detail.replaceChildren(
        ...(said.length ? said : [`${whatItDid(run, step)} ${ending || asideOn(run, step)}`]),
      );
    },
  };
}

/**
 * @param {Run} run
 * @param {number} step
 */
function whyItWon(run, step) {
  const [row, tied, opening] = [run.starts[step - 1], run.tied[step - 1], merit(run, step)];
  if (run.forced.includes(step)) return `${opening}. You chose this pair in place of the best.`;
  const byCount = run.score === "frequency";
  // A rarer pair is no candidate, though by another score than its count it might be better.
  const often = run.minFrequency > 1 ? ` seen ${times(run.minFrequency)} or more` : "";
  if (run.starts[step] - row === 1) return `${opening}. It is the only pair${often || " left"}.`;
  if (tied === 1) return `${opening}, more than any other pair${byCount ? "" : often}.`;
  const rule = {
    ids: "it has the lowest ids",
    first: "it comes first in the corpus",
    greatest: "it sorts last",
  }[run.ties];
  return `${opening}. Of the ${tied === 10 ? "ten or more" : tied} pairs that tie, ${rule}.`;
}

/**
 * @param {Run} run
 * @param {number} step
 */
function whatItDid(run, step) {
  const row = run.starts[step - 1];
  const saved = run.totals[step - 1] - run.totals[step];
  const id = run.made[step - 1];
  const saving =
    saved < run.count[row]
      ? `The pair overlaps itself, so merging saves only ${counted(saved, "token")}`
      : `Merging saves ${counted(saved, "token")}`;
  const isNew = run.sizes[step] > run.sizes[step - 1];
  return isNew ? `${saving} and adds id ${id}.` : `${saving}. The result already has id ${id}.`;
}

/**
 * @param {Run} run
 * @param {number} step
 */
function asideOn(run, step) {
  if (run.forced.includes(step)) return "";
  if (run.ties === "ids" && run.tied[step - 1] > 1) return "The left id counts first.";
  return run.score === "likelihood" ? "Tokens seldom seen apart score high." : "";
}
