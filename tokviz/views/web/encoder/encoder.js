// Encoding in the browser. tests/browser/test_encoder.py holds it to the library's ids.

import { _ } from "../shared/wording.js";
import { addedFinder } from "./added.js";
import { decoderOf, insertedBy } from "./finishing.js";
import { lookups } from "./lookup.js";
import { deletedPieces, piecesMaker } from "./pieces.js";
import { stagesOf, wholeText } from "./stages.js";

/** @import { Piece } from "../shared/types.js" */
/** @import { Added } from "./added.js" */
/** @import { Description } from "./lookup.js" */

/** @typedef {ReturnType<ReturnType<typeof lookups>>} Vocabulary */
/** @typedef {ReturnType<typeof encoderOf>} Encoder */

const TYPED_CHARACTERS = 1000;

/** @param {Description} description */
export function encoderOf(description) {
  const { tokenizer } = description;
  const [normalize, split] = [description.normalizing, description.splitting].map(stagesOf);
  const vocabularyAt = lookups(description);
  const normalized = (/** @type {string} */ text) => normalize([wholeText(text)])[0]?.text ?? "";
  /** @type {[string, Added][]} Each with the text that is looked for. */
  const added = tokenizer.added_tokens.map((/** @type {Added} */ token) => [
    token.normalized ? normalized(token.content) : token.content,
    token,
  ]);
  const [findRaw, findNormalized] = [false, true].map((isLate) =>
    addedFinder(new Map(added.filter(([text, token]) => text && token.normalized === isLate))),
  );
  const addedTexts = new Map(added.map(([text, token]) => [token.content, text]));
  const decodeTokens = decoderOf(tokenizer.decoder);

  const sectionsOf = (/** @type {string} */ text) =>
    normalize(findRaw(wholeText(text))).flatMap(findNormalized);

  /**
   * `until` is a later step, before which the pieces stay the same. `traced` has the words even if one has no id.
   * @param {string} text
   * @param {number} step
   */
  function encode(text, step, most = TYPED_CHARACTERS) {
    const [characters, vocabulary] = [[...text], vocabularyAt(step)];
    const refusal = refusalOf(text, most);
    const sections = sectionsOf(refusal ? "" : text);
    const piecesOf = piecesMaker(characters, vocabulary);
    const words = split(sections).map((word) => ({ word, pieces: piecesOf(word) }));
    const pieces = refusal ? [] : deletedPieces(characters, sections);
    const hasDeleted = pieces.length > 0;
    for (const each of words) for (const piece of each.pieces) pieces.push(piece);
    if (hasDeleted) pieces.sort((a, b) => a.start - b.start);
    const isStuck = pieces.some((piece) => piece.fate === "unknown" && piece.id === null);
    const problem = isStuck ? lacksUnknown(vocabulary.unknown ?? "<unk>") : refusal;
    const found = problem ? { sections: [], words: [], pieces: [] } : { sections, words, pieces };
    return { vocabulary, until: vocabulary.until, problem, refusal, traced: words, ...found };
  }

  return {
    ...description,
    encode,
    wordsOf: (/** @type {string} */ text) => split(sectionsOf(text)),
    inserted: insertedBy(tokenizer.post_processor),
    /** @param {Piece[]} pieces Null if the browser does not know this decoder. */
    decode(pieces) {
      const kept = pieces.filter((piece) => piece.id !== null);
      return decodeTokens?.(kept.map(({ token = "" }) => addedTexts.get(token) ?? token)) ?? null;
    },
  };
}

/**
 * @param {string} text
 * @param {number} most
 */
export function refusalOf(text, most) {
  const [n, half] = [[...text].length, text.search(/\p{Cs}/u)];
  if (half >= 0) {
    const place = [...text.slice(0, half)].length + 1;
    return _("Character {n} of the text is half of a surrogate pair. Remove it.", { n: place });
  }
  if (n <= most) return "";
  return _("The text has {n:,} characters, and the limit is {most:,}. Use a part of it.", { n, most });
}

/** @param {string} token */
function lacksUnknown(token) {
  return _(
    "This text needs an unknown token, but the tokenizer lacks {token}. Train it with {token} among the special tokens.",
    { token },
  );
}
