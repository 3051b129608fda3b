// What a student types or opens. It stays in this tab, through a reload, and out of the address.

import { NOT_BLANK, utf8Length } from "../shared/faces.js";
import { storageOr } from "../shared/history.js";
import { _ } from "../shared/wording.js";

/** @import { Corpus, Live, Values } from "./live_types.js" */

export const OWN_TEXTS = ["corpus", "counts", "sentence", "document"];
export const SMALL_CHARACTERS = 5000;
const COUNTED_CHARACTERS = 9e7; // up to here, a product of two counts is exact in a float
const APP_FORMATS =
  /\.(csv|tsv|jsonl?|xlsx?|parquet|pdf|docx?|hwpx?|pptx?|rtf|html?|xml|srt|vtt|ass|smi|zip|gz)$/i;
const CODE_LINE = /^(?:\t| {2,})\S.*[=(){}[\];]|[{};]\s*$|^(?:def|class|import|#include) /gm;

const tabStore = storageOr(() => sessionStorage);

/** @type {Values} */
const ownTexts = Object.fromEntries(OWN_TEXTS.map((name) => [name, keptText(name) ?? undefined]));

/**
 * A student who has pasted only a document, or only a corpus, finds that text in the other box too.
 * @param {string} name
 * @param {Live} live
 * @returns {string | undefined}
 */
export function ownText(name, { limits }) {
  const { corpus, document } = ownTexts;
  if (name === "document")
    return document ?? (corpus && corpus.length <= limits.characters ? corpus : undefined);
  return name === "corpus" ? (corpus ?? document) : ownTexts[name];
}

/** @param {string} name */
export function keptText(name) {
  return tabStore.getItem(`tokviz-${name}`);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function keepText(name, text) {
  if (OWN_TEXTS.includes(name)) ownTexts[name] = text;
  try {
    tabStore.setItem(`tokviz-${name}`, text);
  } catch {
    tabStore.setItem(`tokviz-${name}`, ""); // it is past every limit, and an older text must not come back
  }
}

/**
 * @param {File[]} files
 * @param {Live["limits"]} limits
 */
export async function textOfFiles(files, limits) {
  checkSize(
    files.reduce((sum, file) => sum + file.size, 0),
    limits,
  );
  const texts = [];
  for (const file of files) {
    const { name } = file;
    if (APP_FORMATS.test(name))
      throw new Error(
        _("{name} is not plain text, so it needs the app. Or copy its text, and paste it here.", { name }),
      );
    const bytes = await file.arrayBuffer();
    try {
      texts.push(new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r?\n$/, ""));
    } catch {
      throw new Error(
        _("{name} is not in UTF-8, so it needs the app. Or copy its text, and paste it here.", { name }),
      );
    }
  }
  return texts.join("\n");
}

/**
 * @param {number} bytes
 * @param {Live["limits"]} limits
 */
function checkSize(bytes, { bytes: most }) {
  if (bytes <= most) return;
  throw new Error(
    _(
      "The text has {bytes:,} bytes, and the browser trains on up to {most:,}. Use a part of it, or the app.",
      { bytes, most },
    ),
  );
}

/**
 * Each line is a text, but code is one text, as in reading/formats/plain.py.
 * @param {string} pasted
 * @param {Live} live
 * @returns {Corpus}
 */
export function pastedCorpus(pasted, live) {
  checkSize(utf8Length(pasted), live.limits);
  const text = pasted
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/\p{Cs}/gu, "\ufffd");
  const isCode = looksLikeCode(text.slice(0, 20_000));
  const texts = isCode ? [text.replace(/\n$/, "")] : text.split("\n").filter((line) => NOT_BLANK.test(line));
  const firstWords = isCode
    ? text.slice(0, 80).split("\n", 2).join("\n")
    : texts[0]?.slice(0, 40).trim().split(/\s+/, 6).join(" ");
  const suggested = suggestedFor(texts.join(""), {
    kind: isCode ? "byte" : "sentencepiece",
    sentence: firstWords?.replace(/\p{Cs}/u, ""),
  });
  return { name: _("Your text"), texts: tally(texts.map((each) => [each, 1])), suggested };
}

/**
 * @param {string} typed
 * @returns {Corpus}
 */
export function countedCorpus(typed) {
  /** @type {[string, number][]} */
  const entries = [];
  for (const [at, line] of typed.split("\n").entries()) {
    const [, word, count] = line.trim().match(/^(\S*[^\s:=,×])\s+(\d+)$/) ?? [];
    if (word && Number(count)) entries.push([word, Number(count)]);
    else if (line.trim() && !word)
      throw new Error(
        _(
          "Line {number} has {text}, which is not a word and its count. Write one word and a whole number on each line, as in: low 5",
          { number: at + 1, text: `“${line}”` },
        ),
      );
  }
  if (entries.reduce((sum, [word, count]) => sum + (utf8Length(word) + 1) * count, 0) > COUNTED_CHARACTERS)
    throw new Error(_("These counts are too large for the browser. Make them smaller, or use the app."));
  const texts = tally(entries);
  const words = [...texts.keys()];
  const suggested = suggestedFor(words.join(""), { kind: "plain", sentence: words.slice(0, 4).join(" ") });
  return { name: _("Your word counts"), texts, suggested };
}

/** @param {[string, number][]} entries */
export function tally(entries) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const [text, count] of entries) counts.set(text, (counts.get(text) ?? 0) + count);
  return counts;
}

/** @param {string} text */
function looksLikeCode(text) {
  const lines = text.split("\n").filter((line) => line.trim()).length;
  return [CODE_LINE, /[=({]/g].every((sign) => 5 * (text.match(sign)?.length ?? 0) > lines);
}

/**
 * As in screens/defaults.py.
 * @param {string} text
 * @param {Values} own
 */
function suggestedFor(text, own) {
  const isSmall = text.length < SMALL_CHARACTERS;
  const isKorean = 50 * (text.match(/[가-힣ㄱ-ㅣ\u1100-\u11ff]/g)?.length ?? 0) > text.length;
  return {
    merges: isSmall ? 50 : 1000,
    min_frequency: isSmall ? 1 : 2,
    "wordpiece.strip_accents": !isKorean,
    isKorean,
    ...own,
  };
}
