// How a token looks. A test holds this equal to views/tokens/faces.py.

/** @import { Face } from "./types.js" */

/** @typedef {{prefix: string, suffix: string, isByteLevel: boolean, hasFallback: boolean}} Notation */

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these four as whitespace
export const NOT_BLANK = /[^\p{White_Space}\x1c-\x1f]/u;

const HUES = [25, 60, 95, 135, 170, 205, 240, 275, 310, 345];
const SIGNS = new Map(Object.entries({ " ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍", "▁": "▁" }));
const INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
const VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ";
const FINALS = "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";

// As in Python, a byte that is no whole character is held in a text as U+DC80 to U+DCFF.
const LOOSE_BYTE = 0xdc00;
const FACE_PARTS =
  /([\udcc0-\udcff][\udc80-\udcbf]*|[\udc80-\udcbf]+)|([\s\p{Z}\p{C}\p{DI}▁])|([\u1100-\u11ff])|[^\s\p{Z}\p{C}\p{DI}▁\u1100-\u11ff]+/gu;

const isPrintable = (/** @type {number} */ byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const EVERY_BYTE = [...Array(256).keys()];
const UNPRINTABLE = EVERY_BYTE.filter((byte) => !isPrintable(byte));

/** How byte-level BPE writes each byte. */
export const BYTE_SYMBOLS = EVERY_BYTE.map((byte) =>
  String.fromCharCode(isPrintable(byte) ? byte : 256 + UNPRINTABLE.indexOf(byte)),
);
const BYTE_OF_SYMBOL = new Map(BYTE_SYMBOLS.map((symbol, byte) => [symbol, byte]));
const toUtf8 = new TextEncoder();
const fromUtf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {string} text */
export function utf8(text) {
  return [...toUtf8.encode(text)];
}

/** @param {string} text */
export function utf8Length(text) {
  return toUtf8.encode(text).length;
}

/** @param {number[]} bytes */
export function textOfBytes(bytes) {
  return fromUtf8.decode(Uint8Array.from(bytes));
}

/** @param {number} byte */
export function hex(byte) {
  return byte.toString(16).toUpperCase().padStart(2, "0");
}

/**
 * The bytes that a token stands for, if it is not written as text.
 * @param {string} token
 * @param {Pick<Notation, "isByteLevel" | "hasFallback">} notation
 */
export function bytesOf(token, { isByteLevel, hasFallback }) {
  if (hasFallback && /^<0x[0-9A-F]{2}>$/.test(token)) return [Number(token.slice(1, -1))];
  if (!isByteLevel) return null;
  const bytes = [...token].map((symbol) => BYTE_OF_SYMBOL.get(symbol) ?? -1);
  return bytes.includes(-1) ? utf8(token) : bytes;
}

/**
 * A token in its three parts: `##`, its text, and `</w>`.
 * @param {string} token
 * @param {Notation} notation
 */
export function unmarked(token, { prefix, suffix }) {
  const before = token.startsWith(prefix) && token !== prefix ? prefix : "";
  const core = token.slice(before.length);
  const after = core.endsWith(suffix) && core !== suffix ? suffix : "";
  return [before, core.slice(0, core.length - after.length), after];
}

/**
 * @param {string} token
 * @param {Notation} notation
 * @returns {Face}
 */
export function faceOf(token, notation, longest = 21) {
  const [before, bare, after] = unmarked(token, notation);
  const raw = bytesOf(bare, notation);
  const text = raw ? withLooseBytes(raw) : bare;
  /** @type {(mark: string) => Face["parts"]} */
  const marked = (mark) => (mark ? [["mark", mark]] : []);
  // A word has one colour whatever marks it, so "the" looks alike in every kind.
  const word = (raw ?? utf8(bare)).slice(utf8(text.match(/^[ ▁]*/)?.[0] ?? "").length);
  return {
    parts: [...marked(before), ...readableParts(shortened(text, longest)), ...marked(after)],
    hue: (raw ?? [...bare]).length > 1 ? HUES[crc32(word) % HUES.length] : null,
    spelling: text === bare ? null : shortened(token, longest),
  };
}

/**
 * For what is no learned token: a special token, or characters of the user's text.
 * @param {string} text
 * @returns {Face}
 */
export function literalFace(text, longest = 21) {
  return { parts: readableParts(shortened(text, longest)), hue: null, spelling: null };
}

/**
 * The parts as plain text.
 * @param {Face} face
 */
export function faceText({ parts }) {
  return parts
    .map(([style, text]) => (style === "byte" || text.startsWith("U+") ? `⟨${text}⟩` : text))
    .join("");
}

/**
 * @param {string} text
 * @param {number} longest
 */
export function shortened(text, longest) {
  const [all, half] = [[...text], (longest - 1) >> 1];
  return all.length > longest ? [...all.slice(0, half), "…", ...all.slice(-half)].join("") : text;
}

/**
 * The text in parts that can all be seen.
 * @param {string} text
 * @returns {Face["parts"]}
 */
export function readableParts(text) {
  const composed = text.replace(/[\u1100-\u11ff]{2,}/g, (jamo) => jamo.normalize("NFC"));
  return [...composed.matchAll(FACE_PARTS)].map(([part, bytes, space, jamo]) => {
    const code = part.codePointAt(0) ?? 0;
    if (bytes) return ["byte", [...bytes].map((each) => hex(each.charCodeAt(0) - LOOSE_BYTE)).join(" ")];
    if (space) return ["space", SIGNS.get(part) ?? `U+${hex(code).padStart(4, "0")}`];
    if (!jamo) return ["text", part.replace(/^\p{M}/u, "◌$&")];
    // Fonts draw a lone jamo badly, so use its keyboard letter. A final consonant is set lower.
    const letter = INITIALS[code - 0x1100] ?? VOWELS[code - 0x1161] ?? FINALS[code - 0x11a8] ?? part;
    return [code < 0x11a8 ? "text" : "final", letter];
  });
}

/** @param {number[]} bytes */
function withLooseBytes(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; ) {
    const size = [0xc0, 0xe0, 0xf0].filter((least) => bytes[at] >= least).length + 1;
    const sequence = bytes.slice(at, at + size);
    const character = textOfBytes(sequence);
    const isWhole = utf8(character).join() === sequence.join();
    text += isWhole ? character : String.fromCharCode(LOOSE_BYTE + bytes[at]);
    at += isWhole ? size : 1;
  }
  return text;
}

/** @param {number[]} bytes */
function crc32(bytes) {
  let sum = -1;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}
