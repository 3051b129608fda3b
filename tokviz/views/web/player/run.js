// Looking things up in a run.

/** @import { PackedRun, Run, SampledWord } from "../shared/types.js" */

/**
 * @param {PackedRun} run Its `packed` is gzipped JSON in base64. A run that the browser trained is not packed.
 * @returns {Promise<Run>}
 */
export async function unpack({ packed, ...words }) {
  return { ...(packed && (await gunzipped(packed))), ...words };
}

/** @param {string} packed */
export function gunzipped(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const json = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

/**
 * The step that added a token: 0 for the base vocabulary.
 * @param {Run} run
 * @param {number} id
 */
export function birth(run, id) {
  return run.sizes.findIndex((size) => size > id);
}

/**
 * The ids of the pair that a step merges.
 * @param {Pick<Run, "left" | "right" | "starts">} run
 * @param {number} step
 */
export function winnerOf({ left, right, starts }, step) {
  return [left[starts[step - 1]], right[starts[step - 1]]];
}

/**
 * A word's tokens as the step finds them, with the pairs that it merges marked.
 * @param {Run} run
 * @param {SampledWord} word
 * @param {number} step
 */
export function tokensAt(run, word, step) {
  /** @type {{id: number, mark: string, made: number}[]} */
  const tokens = [];
  word.joins.forEach((join, at) => {
    const last = tokens[tokens.length - 1];
    if (join === 0 || join > step) {
      tokens.push({ id: word.symbols[at], mark: "", made: 0 });
    } else if (join === step) {
      last.mark = "tv-pair-left";
      tokens.push({ id: word.symbols[at], mark: "tv-pair-right", made: 0 });
    } else if (join > last.made) {
      last.made = join;
      last.id = run.made[join - 1];
    }
  });
  return tokens;
}

/**
 * The tokens that fit what someone typed, best first: its spelling, its text, or a part of its text.
 * @param {Run} run
 * @param {string} query
 * @returns {number[]}
 */
export function findTokens(run, query) {
  /** @param {string} text */
  const plain = (text) => text.replace(/[␣▁]/g, " ").normalize("NFC");
  const wanted = plain(query);
  const entries = run.faces.map(({ parts, spelling }) => ({
    spelling,
    whole: plain(parts.map(([, text]) => text).join("")),
    bare: plain(parts.map(([style, text]) => (style === "mark" ? "" : text)).join("")).trim(),
  }));
  /** @type {((entry: typeof entries[number]) => boolean)[]} */
  const tests = [
    (entry) => entry.whole === wanted || entry.spelling === query,
    (entry) => entry.bare === wanted.trim(),
    (entry) => entry.bare.toLowerCase() === wanted.trim().toLowerCase(),
    (entry) => entry.whole.toLowerCase().includes(wanted.toLowerCase()),
  ];
  return [...new Set(tests.flatMap((test) => entries.flatMap((entry, id) => (test(entry) ? [id] : []))))];
}
