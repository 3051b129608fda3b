// A view with no Python behind it. It has the sentences that came with it, and may be able to encode others.

import { encoderFrom } from "../encoder/sources.js";
import { typedSentence } from "../typed/moments.js";
import { mount } from "./mount.js";

/** @import { Described } from "../encoder/sources.js" */
/** @import { Catalogue, Host, PackedRun, Sentence } from "../shared/types.js" */

/** @typedef {{runs: PackedRun[], sentences: Sentence[][], encoders: Described[] | null, catalogue: Catalogue}} Steppable */

/**
 * @param {ParentNode} parent
 * @param {Steppable} shown
 * @param {Omit<Host, "onSentence"> & {onTyped?: (text: string) => void}} host
 */
export async function mountAlone(parent, shown, host) {
  const choices = shown.sentences.map(([first]) => first.text);
  const encoders = await Promise.all((shown.encoders ?? []).map((each) => encoderFrom(each)));
  /** @param {string} text */
  function onSentence(text) {
    const prepared = shown.sentences[choices.indexOf(text)];
    player.setSentences(
      prepared?.[0].lives ? prepared : encoders.map((encoder) => typedSentence(encoder, text)),
    );
  }
  const player = await mount(parent, shown, {
    ...host,
    choices,
    hasOnlyChoices: !shown.encoders,
    onSentence(text) {
      onSentence(text);
      host.onTyped?.(text);
    },
  });
  onSentence(choices[0]);
  return player;
}
