// The player: one run, one merge at a time. It draws what Python computed, and knows nothing of its host.

import { candidates } from "./candidates.js";
import { finder } from "./finder.js";
import { headline } from "./headline.js";
import { birth } from "./run.js";
import { sentencePanel } from "./sentence.js";
import { stepper } from "./stepper.js";
import { vocabulary } from "./vocabulary.js";
import { words } from "./words.js";

/** @import { Host, Run, Sentence } from "./types.js" */

/**
 * @param {ParentNode} parent
 * @param {Run} run
 * @param {Host} host
 */
export function mountPlayer(parent, run, host) {
  const player = stepper(run.made.length, host);
  const top = headline(run);
  const sentence = sentencePanel(run, player, host);
  player.bar.append(finder(run, player));
  for (const step of run.forced) player.flag(step, `Merge ${step}, which you chose`);
  if (run.faces.some((face) => face.spelling)) top.element.append(player.spellingSwitch());

  // Any learned token leads back to the merge that made it.
  player.root.addEventListener("click", (event) => {
    const token = /** @type {Element} */ (event.target).closest(".tv-learned[data-id]");
    if (token) player.seek(birth(run, Number(token.getAttribute("data-id"))));
  });
  player.start(parent, [
    top,
    words(run),
    candidates(run, { onWhatIf: host.onWhatIf }),
    sentence,
    vocabulary(run),
  ]);

  return {
    ...player,
    /** @param {Sentence[]} sentences */
    setSentences([only]) {
      sentence.set(only);
      player.redraw();
    },
  };
}
