// The player: one run, one merge at a time. It draws what Python computed, and knows nothing of its host.

import { make, pressable } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { stepper } from "../stepper/stepper.js";
import { candidates } from "./candidates.js";
import { finder } from "./finder.js";
import { headline } from "./headline.js";
import { scorecard } from "./predict.js";
import { birth } from "./run.js";
import { sentencePanels } from "./sentence.js";
import { vocabulary } from "./vocabulary.js";
import { words } from "./words.js";

/** @import { Host, Run } from "../shared/types.js" */

/**
 * @param {ParentNode} parent
 * @param {Run} run
 * @param {Host} host
 */
export function mountPlayer(parent, run, host) {
  const canPredict = Boolean(run.everyPair?.length);
  const player = stepper(run.made.length, host, canPredict);
  const card = scorecard(run);
  const { panels, setSentences } = sentencePanels([run], player, host);
  player.bar.append(finder(run, player));
  if (run.whatIf) player.bar.append(whatIfLine(run, host));
  for (const step of run.forced) player.flag(step, _("Merge {step}, which you chose", { step }));
  if (run.faces.some((face) => face.spelling)) player.bar.append(player.spellingSwitch);

  player.predictButton.title = _("Hide each winner until you have chosen a pair");

  /** @type {(left: number, right: number) => void} */
  const pick = (left, right) => player.guessed(card.record(player.view.step + 1, [left, right]));

  // Any learned token leads back to the merge that made it.
  player.root.addEventListener("click", (event) => {
    const token = /** @type {Element} */ (event.target).closest(".tv-learned[data-id]");
    if (token) player.seek(birth(run, Number(token.getAttribute("data-id"))));
  });
  player.start(
    parent,
    [headline(run, card.verdict)],
    [words(run, pick), candidates(run, { onWhatIf: host.onWhatIf }), ...panels, vocabulary(run)],
  );
  return { ...player, setSentences };
}

/**
 * @param {Run} run
 * @param {Host} host
 */
function whatIfLine(run, { onRealRun }) {
  const back = onRealRun ? pressable(_("Back to the real run"), onRealRun) : "";
  return make("span", { class: "tv-chosen", title: run.whatIf }, make("b", {}, run.whatIf), back);
}
