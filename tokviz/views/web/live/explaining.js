// Where Pipeline explains a word as a tokenizer of a document splits it: see `on_pipeline` in compare_document.py.

import { addressOf, KIND_ROWS } from "./address.js";
import { keepText } from "./own_text.js";
import { OURS, TRAINED_HERE } from "./supplies.js";

/** @import { Asked } from "../document/sides.js" */
/** @import { Values } from "./live_types.js" */

/**
 * @param {Values} values Of the screen that is left.
 * @param {Asked} asked
 */
export function pipelineAddress(values, { name, word, picked, step, isLast }) {
  keepText("sentence", word);
  const [sample, kind] = name.slice(1).split("-");
  const plain = { score: undefined, ties: undefined, what_if: undefined };
  let own = {};
  if (KIND_ROWS.includes(name))
    own = { ...plain, ...(name === "likelihood" ? { kind: "wordpiece", score: name } : { kind: name }) };
  if (TRAINED_HERE.includes(name))
    own = { ...plain, source: undefined, min_frequency: undefined, sample, kind };
  const chosen =
    step === null || (isLast && !KIND_ROWS.includes(name))
      ? { explained: name }
      : { explained: OURS, stop_at: undefined, merges: step, ...own };
  return addressOf({
    page: "pipeline",
    values: { ...values, sentence: undefined, picked, ...chosen },
    ignored: [],
  });
}
