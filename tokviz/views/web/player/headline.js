// The merge itself, and one sentence on why it won.

import { chipOf } from "../shared/chips.js";
import { make, span } from "../shared/dom.js";
import { _, ngettext, times } from "../shared/wording.js";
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
        merge.replaceChildren(span("tv-opening", _("Merge {step}?", { step: step + 1 })));
        lead.textContent = _("Which pair is best by {score}?", { score: run.scoreName });
        detail.textContent = _("Pick it in the words, or press → to see.");
        return;
      }
      if (step === 0) {
        merge.replaceChildren(span("tv-opening", _("Before any merge")));
        lead.textContent = _("Every word is spelled in single symbols: the first tokens.");
        detail.textContent = ending || _("Press → to merge the best pair, or Space to play.");
        return;
      }
      const row = run.starts[step - 1];
      const [left, right, made] = [run.left[row], run.right[row], run.made[step - 1]].map((id) =>
        chipOf(run, id, view),
      );
      spoken.textContent = _("Merge {step}.", { step });
      merge.replaceChildren(left, span("tv-sign", "+"), right, span("tv-sign", "→"), made);
      merge.classList.toggle("tv-long", (made.textContent ?? "").length > 7);
      lead.textContent = whyItWon(run, step).join(" ");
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
  const { plain, best, bestOfCommon } = merit(run, step);
  if (run.forced.includes(step)) return [plain, _("You chose this pair in place of the best.")];
  // A rarer pair is no candidate, though by another score than its count it might be better.
  const least = run.minFrequency > 1 ? times(run.minFrequency) : "";
  if (run.starts[step] - run.starts[step - 1] === 1) {
    return [
      plain,
      least ? _("It is the only pair seen {least} or more.", { least }) : _("It is the only pair left."),
    ];
  }
  const tied = run.tied[step - 1];
  if (tied === 1) return [least ? bestOfCommon : best];
  const pairs = tied === 10 ? _("ten or more pairs") : ngettext("{n:,} pair", "{n:,} pairs", tied);
  const rules = {
    ids: _("Of the {pairs} that tie, it has the lowest ids.", { pairs }),
    first: _("Of the {pairs} that tie, it comes first in the corpus.", { pairs }),
    greatest: _("Of the {pairs} that tie, it sorts last.", { pairs }),
  };
  return [plain, rules[run.ties]];
}

/**
 * @param {Run} run
 * @param {number} step
 */
function whatItDid(run, step) {
  const saved = run.totals[step - 1] - run.totals[step];
  const overlaps = saved < run.count[run.starts[step - 1]];
  const values = { tokens: ngettext("{n:,} token", "{n:,} tokens", saved), id: run.made[step - 1] };
  if (run.sizes[step] > run.sizes[step - 1]) {
    return overlaps
      ? _("The pair overlaps itself, so merging saves only {tokens} and adds id {id}.", values)
      : _("Merging saves {tokens} and adds id {id}.", values);
  }
  return overlaps
    ? _("The pair overlaps itself, so merging saves only {tokens}. The result already has id {id}.", values)
    : _("Merging saves {tokens}. The result already has id {id}.", values);
}

/**
 * @param {Run} run
 * @param {number} step
 */
function asideOn(run, step) {
  if (run.forced.includes(step)) return "";
  if (run.ties === "ids" && run.tied[step - 1] > 1) return _("The left id counts first.");
  return run.score === "likelihood" ? _("Tokens seldom seen apart score high.") : "";
}
