// Where a name in an address becomes a corpus or a tokenizer: see screens/sources.py.

import { encoderOf } from "../encoder/encoder.js";
import { descriptionOf } from "../encoder/own_file.js";
import { encoderFrom } from "../encoder/sources.js";
import { _ } from "../shared/wording.js";
import { KIND_ROWS } from "./address.js";
import { countedCorpus, keepText, keptText, ownText, pastedCorpus, tally } from "./own_text.js";
import { trained } from "./trainings.js";

/** @import { Encoder } from "../encoder/encoder.js" */
/** @import { Loader } from "../encoder/sources.js" */
/** @import { Corpus, Live, Scene, Values, Workshop } from "./live_types.js" */
/** @import { Request } from "./trainings.js" */

/** @typedef {ReturnType<typeof suppliesOf>} Supplies */

export const [OURS, OPENED] = ["~ours", "~upload-"];
export const TRAINED_HERE = ["~english-byte", "~korean-byte", "~english-wordpiece"];
const FEWEST_MERGES = 2000; // Compare trains at least this far, so that its slider has room
const PLAIN_REQUEST = { scores: ["frequency"], ties: "ids", forks: [], vocabSize: null, alphabet: "" };
const LARGEST_FILE = 1e8;
const KEPT_FILE = 1e6; // characters. A longer file would take the room of the student's texts

/** @type {Values} */
const USUAL = {
  ...{
    source: "sample",
    counts: "low 5\nlower 2\nnewest 6\nwidest 3",
    corpus: "",
    explained: OURS,
    also: [],
  },
  ...{ score: "frequency", left_score: "frequency", right_score: "likelihood", ties: "ids", what_if: [] },
  ...{ stop_at: "merges", vocab_size: 2000, rows: KIND_ROWS, step: 0, query: "" },
};

/** @type {Record<string, string>} The label of each tokenizer.json that the student has opened. */
export const openedFiles = JSON.parse(keptText("files") ?? "{}");
/** @type {Map<string, Encoder>} */
const openedEncoders = new Map();
/** @type {Map<string, {text: string, corpus: Corpus}>} The latest of each source, so that its trainings are kept. */
const readCorpora = new Map();

/**
 * @param {File} file
 * @param {Workshop} workshop
 * @returns {Promise<string>} Its name in an address.
 */
export async function openTokenizer(file, { known }) {
  const text = file.size > LARGEST_FILE ? "" : await file.text();
  const name = OPENED + Date.now().toString(36);
  try {
    openedEncoders.set(name, encoderOf(descriptionOf(JSON.parse(text), known)));
  } catch (error) {
    const unreadable = _("It is not a whole tokenizer.json. Other formats need the app.");
    throw new Error(
      `${file.name}: ${error instanceof Error && error.name === "Error" ? error.message : unreadable}`,
    );
  }
  openedFiles[name] = _("Upload {number}: {file}", {
    number: Object.keys(openedFiles).length + 1,
    file: file.name,
  });
  keepText("files", JSON.stringify(openedFiles));
  if (text.length <= KEPT_FILE) keepText(name, text);
  return name;
}

/**
 * @param {Scene} scene
 * @param {{live: Live, workshop: Workshop, load: Loader, signal: AbortSignal}} place
 * @param {(label: string, done?: number, all?: number) => void} onWork
 */
export function suppliesOf({ values }, place, onWork) {
  const { live, workshop, load } = place;
  const given = (/** @type {string} */ name) => values[name] ?? ownText(name, live) ?? USUAL[name];

  /** @param {string} name The scene's value or, where it has none, the one that suits the corpus. */
  function get(name) {
    return given(name) ?? (name === "sample" ? live.firstSample : corpus().suggested[name]);
  }

  /** @param {string} name */
  function sample(name) {
    const { texts, suggested } = workshop.samples[name];
    const read = () => ({
      name: live.titles.samples[name],
      texts: tally(texts.map((text) => [text, 1])),
      suggested,
    });
    return remembered(name, "", read);
  }

  /** @returns {Corpus} */
  function corpus() {
    if (given("source") === "sample") return sample(get("sample"));
    if (given("source") === "counts") return remembered("counts", given("counts"), countedCorpus);
    return remembered("paste", given("corpus"), (text) => pastedCorpus(text, live));
  }

  /** @returns {Request} */
  function request() {
    const bySize = get("stop_at") === "vocab_size";
    return {
      ...{ kind: get("kind"), scores: [get("score")], ties: get("ties"), forks: get("what_if") },
      minFrequency: Math.max(get("min_frequency"), 1),
      merges: bySize ? live.limits.merges : get("merges"),
      vocabSize: bySize ? get("vocab_size") : null,
      stripsAccents: get("wordpiece.strip_accents"),
      alphabet: corpus().suggested[`${get("kind")}.initial_alphabet`] ?? "",
    };
  }

  /**
   * For a kind that is trained beside the others. Only Korean has the switch of accents then: see screens/setup.py.
   * @param {string} name
   * @param {number} merges
   * @returns {Request}
   */
  function usualRequest(name, merges) {
    const kind = name === "likelihood" ? { kind: "wordpiece", scores: [name] } : { kind: name };
    const stripsAccents = !get("isKorean") || get("wordpiece.strip_accents");
    return { ...request(), ...PLAIN_REQUEST, ...kind, merges, stripsAccents };
  }

  /** @param {Request} asked */
  async function train(asked, on = corpus(), most = live.limits.merges) {
    const tooMany = new Error(
      _("The browser makes up to {most:,} merges. Ask for fewer, or use the app.", { most }),
    );
    if (!on.texts.size) throw new NoTextYet(_("Paste or open a text to train on, or choose a sample."));
    if (asked.merges > most) throw tooMany;
    const label = _("Training {kind}", { kind: live.titles.kinds[asked.kind] });
    const done = await trained(on, asked, {
      ...place,
      onProgress: (step) => onWork(label, step, asked.merges),
    });
    if (asked.vocabSize !== null && done.runs.some(({ run }) => run.stop === "MERGES")) throw tooMany;
    return done;
  }

  /**
   * @param {string} name
   * @returns {Promise<{name: string, label: string, encoder: Encoder, lastMerge: number | null}>}
   */
  async function tokenizer(name) {
    const known = Object.hasOwn(live.aliases, name) ? live.aliases[name] : name;
    const label = labelOf(known, live);
    let training = name === OURS ? train(request()) : null;
    if (KIND_ROWS.includes(name)) {
      training = train(usualRequest(name, Math.max(get("merges"), FEWEST_MERGES)));
    } else if (TRAINED_HERE.includes(name)) {
      const [text, kind] = name.slice(1).split("-");
      training = train(
        { ...PLAIN_REQUEST, kind, merges: FEWEST_MERGES, minFrequency: 2, stripsAccents: true },
        sample(text),
      );
    }
    if (!training) return { name, label, encoder: await pretrained(known), lastMerge: null };
    const [{ run, encoder }] = (await training).runs;
    return { name, label, encoder, lastMerge: run.made.length };
  }

  /** @param {string} name */
  async function pretrained(name) {
    const [label, kept] = [labelOf(name, live), name.startsWith(OPENED) && keptText(name)];
    if (kept && !openedEncoders.has(name))
      openedEncoders.set(name, encoderOf(descriptionOf(JSON.parse(kept), workshop.known)));
    const opened = openedEncoders.get(name);
    if (opened) return opened;
    if (name.startsWith(OPENED)) throw new Error(_("The tokenizer's file is no longer open. Open it again."));
    if (!Object.hasOwn(live.vocabularies, name))
      throw new Error(
        Object.hasOwn(live.leftOut, name) ? live.leftOut[name] : _("{name} needs the app.", { name: label }),
      );
    onWork(_("Loading {name}", { name: label }));
    return encoderFrom({ later: live.vocabularies[name] }, load).catch(() => {
      throw new Error(
        _("{name} could not be loaded. Check the connection, and that the whole folder was copied.", {
          name: label,
        }),
      );
    });
  }

  /** @type {(label: string, done: number, all: number) => Promise<void>} In long work, it lets the page answer. */
  async function pause(label, done, all) {
    onWork(label, done, all);
    await new Promise((resume) => setTimeout(resume));
    place.signal.throwIfAborted();
  }

  return { live, values, given, get, corpus, request, usualRequest, train, pause, tokenizer };
}

/** Nothing is wrong: the page waits for a text. */
export class NoTextYet extends Error {}

/**
 * @param {string} name
 * @param {Live} live
 */
export function labelOf(name, { labels }) {
  if (name.startsWith(OPENED)) return openedFiles[name] ?? "tokenizer.json";
  return Object.hasOwn(labels, name) ? labels[name] : name;
}

/**
 * @param {string} source
 * @param {string} text
 * @param {(text: string) => Corpus} read
 */
function remembered(source, text, read) {
  const latest = readCorpora.get(source);
  const corpus = latest?.text === text ? latest.corpus : read(text);
  readCorpora.set(source, { text, corpus });
  return corpus;
}
