// The app's addresses, as far as the browser can honour them. See scenes/address.py.

/** @import { Live, Scene, Values } from "./live_types.js" */

export const KIND_ROWS = ["wordpiece", "sentencepiece", "byte", "char", "likelihood"];
const SCORES = ["frequency", "likelihood"];
const PASSED_OVER = [
  "lang",
  "card",
  "example",
  "look",
  "until",
  "word",
  "token",
  "learned",
  "undone",
  "draws",
  "samples",
];

/** @type {(...choices: string[]) => (text: string) => unknown} */
const oneOf =
  (...choices) =>
  (text) =>
    choices.find((choice) => choice === text);
const anyText = (/** @type {string} */ text) => text;
const aNumber = (/** @type {string} */ text) => (/^\d{1,9}$/.test(text) ? Number(text) : undefined);
const aSwitch = (/** @type {string} */ text) => [true, false].find((on) => text === `${on}`);

/** @param {(item: any) => boolean} fits */
function listOf(fits) {
  return (/** @type {string} */ text) => {
    try {
      const items = JSON.parse(text);
      return items.every(fits) ? [...new Set(items)] : undefined;
    } catch {
      return undefined;
    }
  };
}

/**
 * Each gives the value that a text stands for, or nothing.
 * @param {Live} live
 * @returns {Record<string, (text: string) => unknown>}
 */
function readersOf({ titles, pages }) {
  const views = Object.entries(pages).map(([name, page]) => [
    `${name}_view`,
    oneOf(...Object.keys(page.views)),
  ]);
  return {
    ...Object.fromEntries(views),
    ...{ source: oneOf("sample", "paste", "counts"), sample: oneOf(...Object.keys(titles.samples)) },
    ...{ counts: anyText, corpus: anyText, sentence: anyText, explained: anyText, query: anyText },
    ...{ kind: oneOf(...Object.keys(titles.kinds)), ties: oneOf(...Object.keys(titles.ties)) },
    ...{ score: oneOf(...SCORES), left_score: oneOf(...SCORES), right_score: oneOf(...SCORES) },
    ...{
      stop_at: oneOf("merges", "vocab_size"),
      merges: aNumber,
      vocab_size: aNumber,
      min_frequency: aNumber,
    },
    ...{
      step: aNumber,
      picked: aNumber,
      compared_size: aNumber,
      predict: aSwitch,
      spelled: aSwitch,
      ids_only: aSwitch,
    },
    "wordpiece.strip_accents": aSwitch,
    what_if: listOf((fork) => fork.length === 2 && fork.every(Number.isInteger)),
    rows: listOf((row) => KIND_ROWS.includes(row)),
    also: listOf((name) => typeof name === "string"),
  };
}

/**
 * @param {string} address Such as `/compare?merges=200`.
 * @param {Live} live
 * @returns {Scene}
 */
export function sceneAt(address, live) {
  const [path, ...query] = address.split("?");
  const readers = readersOf(live);
  /** @type {Scene} */
  const scene = { page: path.replaceAll("/", "") || "merges", values: {}, ignored: [] };
  for (const [name, text] of new URLSearchParams(query.join("?"))) {
    const value = Object.hasOwn(readers, name) ? readers[name](text) : undefined;
    if (value !== undefined) scene.values[name] = value;
    else if (!PASSED_OVER.includes(name)) scene.ignored.push(`${name}=${text}`);
  }
  return scene;
}

/** @param {Scene} scene What was ignored stays in it, so that it still opens the same screen in the app. */
export function addressOf({ page, values, ignored }) {
  const written = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
  const query = new URLSearchParams([...written, ...ignored.map((each) => each.split(/=(.*)/s, 2))]);
  return `#/${page === "merges" ? "" : page}${query.size ? "?" : ""}${query}`;
}

const CORPUS_NAMES = ["source", "sample", "counts", "corpus"];
const RULE_NAMES = ["kind", "score", "ties", "min_frequency", "wordpiece.strip_accents"];

/**
 * The scene after a control has moved. What was chosen for the old value lapses, as in scenes/changes.py.
 * @param {Scene} scene
 * @param {Values} moved
 * @returns {Scene}
 */
export function changed({ page, values }, moved) {
  const hasMoved = (/** @type {string[]} */ names) => names.some((name) => name in moved);
  const usualScore = (/** @type {string} */ kind) => (kind === "wordpiece" ? "likelihood" : "frequency");
  const next = { ...values };
  if (hasMoved([...CORPUS_NAMES, ...RULE_NAMES])) next.what_if = next.step = undefined;
  if (hasMoved([...CORPUS_NAMES, ...RULE_NAMES, "merges", "sentence", "explained"])) next.picked = undefined;
  if (hasMoved([...CORPUS_NAMES, "merges"])) next.compared_size = undefined;
  if (moved.kind && (values.score ?? "frequency") === usualScore(values.kind))
    next.score = usualScore(moved.kind);
  return { page, values: { ...next, ...moved }, ignored: [] };
}
