// The merge itself, and one sentence on why it won.

import { chipOf } from "../shared/chips.js";
import { make, span } from "../shared/dom.js";
import { _, ngettext } from "../shared/wording.js";
import { nextButtonSign } from "../stepper/controls.js";
import { winnerOf } from "./run.js";
import { merit, whyItWon } from "./scores.js";

/** @import { Panel, Run, View } from "../shared/types.js" */

/** The step in large type, and beside it a lead and a detail. */
export function headlineParts() {
  const merge = make("div", { class: "tv-merge" });
  const lead = make("p", { class: "tv-lead" });
  const detail = make("p", { class: "tv-quiet" });
  const attributes = { class: "tv-headline", role: "status", "data-part": "headline" };
  const element = make("div", attributes, merge, make("div", { class: "tv-why" }, lead, detail));
  return { element, merge, lead, detail };
}

/**
 * @param {Run} run
 * @param {(view: View) => (Node | string)[]} verdict On the viewer's prediction, if there was one.
 * @returns {Panel}
 */
export function headline(run, verdict) {
  const { element, merge, lead, detail } = headlineParts();
  const spoken = span("tv-spoken");
  element.prepend(spoken);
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
        lead.textContent =
          run.score === "frequency"
            ? _("Which pair of neighbouring tokens is seen most often?")
            : _("Which pair has the highest {score}?", { score: run.scoreName });
        const next = nextButtonSign();
        detail.replaceChildren(
          _("Choose it in the words below, or press {next} to see the answer.", { next }),
        );
        return;
      }
      if (step === 0) {
        merge.replaceChildren(span("tv-opening", _("Before any merge")));
        lead.textContent = run.isExtended
          ? _("Each word starts as the pretrained tokenizer splits it.")
          : _("Each word starts as single symbols. These are the first tokens.");
        const next = nextButtonSign();
        detail.replaceChildren(
          ending ||
            _("A merge joins two neighbouring tokens into one. Press {next} to see the first merge.", {
              next,
            }),
        );
        return;
      }
      spoken.textContent = _("Merge {step}.", { step });
      drawMerge(merge, run, view);
      const { reason, rule } = whyItWon(run, step);
      lead.textContent = [merit(run, step), reason].join(" ");
      detail.replaceChildren(
        ...(said.length ? said : [[rule, whatItDid(run, step), ending].join(" ").trim()]),
      );
    },
  };
}

/**
 * The two tokens and their result. Step 0 looks ahead, and has no result yet.
 * @param {HTMLElement} box
 * @param {Run} run
 * @param {View} view
 */
export function drawMerge(box, run, view) {
  const step = Math.max(view.step, 1);
  const ids = [...winnerOf(run, step), run.made[step - 1]];
  const [left, right, made] = ids.map((id) => chipOf(run, id, view));
  box.replaceChildren(left, span("tv-sign", "+"), right, ...(view.step ? [span("tv-sign", "→"), made] : []));
  box.classList.toggle("tv-long", (made.textContent ?? "").length > 7);
}

/**
 * @param {Run} run
 * @param {number} step
 */
function whatItDid(run, step) {
  const saved = run.totals[step - 1] - run.totals[step];
  const values = { tokens: ngettext("{n:,} token", "{n:,} tokens", saved), id: run.made[step - 1] };
  return [
    saved < run.count[run.starts[step - 1]]
      ? _("The pair overlaps itself, so the corpus gets only {tokens} shorter.", values)
      : _("The corpus gets {tokens} shorter.", values),
    run.sizes[step] > run.sizes[step - 1]
      ? _("The new token’s id is {id}.", values)
      : _("This token already exists, with id {id}.", values),
  ].join(" ");
}
