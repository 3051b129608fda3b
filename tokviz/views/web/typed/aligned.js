// A comparison that can be typed in. A test holds its grid equal to that of views/reports/comparison.py.

import { lossesOf, RIGHT_TO_LEFT } from "../player/sentence.js";
import { sentenceInputs } from "../player/sentence_inputs.js";
import { literalFace } from "../shared/chips.js";
import { make, span } from "../shared/dom.js";
import { _, figure, ngettext } from "../shared/wording.js";
import { plainChip } from "./lattices.js";

/** @import { Encoder } from "../encoder/encoder.js" */
/** @import { Piece } from "../shared/types.js" */

/** @typedef {{name: string, pieces: Piece[], problem: string, count: number}} Row */
/** @typedef {{piece: Piece, row: number, start: number, end: number}} Cell */

const SLIVER = 1e-4; // the room for a piece that has no character to itself

/**
 * @param {Element} prepared Python's view of `text`. It is shown for as long as nothing has been changed.
 * @param {{text: string, names: string[], steps: number[], remark?: string}} shown `remark` is for a changed one.
 * @param {Encoder[]} encoders
 */
export function mountComparison(prepared, { text: first, names, steps, remark }, encoders) {
  let text = first;
  const merging = encoders.flatMap((encoder, at) => (encoder.left ? [[steps[at], encoder.left.length]] : []));
  const [usual, most] = [0, 1].map((at) => Math.max(0, ...merging.map((each) => each[at])));
  const slider = make("input", { type: "range", max: most, value: usual });
  const merges = span("tv-quiet");
  const typed = make("div", { class: "tv-typed" });

  /** @type {(encoder: Encoder, at: number) => Row} */
  function rowOf({ encode, sizes, baseSize }, at) {
    const wanted = slider.valueAsNumber;
    const fitting = baseSize ? sizes.findIndex((size) => size <= baseSize + wanted) : wanted;
    const step = fitting < 0 ? sizes.length - 1 : Math.min(fitting, sizes.length - 1);
    const { pieces, problem } = encode(text, wanted === usual ? steps[at] : step);
    return { name: names[at], pieces, problem, count: pieces.filter((piece) => piece.id !== null).length };
  }

  function draw() {
    const isAsPrepared = text === first && slider.valueAsNumber === usual;
    merges.textContent = ngettext("{n:,} merge", "{n:,} merges", slider.valueAsNumber);
    prepared.toggleAttribute("hidden", !isAsPrepared);
    const rows = isAsPrepared ? [] : encoders.map(rowOf);
    const losses = rows.flatMap(({ name, pieces, problem }) => {
      const said = problem || lossesOf(pieces);
      return said ? make("p", { class: "tv-quiet" }, make("b", {}, name), " ", said) : [];
    });
    typed.replaceChildren(
      ...(isAsPrepared ? [] : [alignedGrid(text, rows), ...losses, span("tv-quiet", remark ?? "")]),
    );
  }

  /** @param {string} next */
  function onSentence(next) {
    text = next;
    answer(text, false);
    draw();
  }
  const { inputs, answer } = sentenceInputs(1, { focus() {} }, { onSentence });
  slider.oninput = draw;
  const size = most && !remark ? make("label", {}, slider, merges) : "";
  const controls = make("div", { class: "tv-typing" }, inputs[0], size);
  prepared.before(make("div", { class: "tv tv-comparison", "data-tokviz-sentence": "" }, controls, typed));
  onSentence(first);
}

/**
 * @param {string} text
 * @param {Row[]} rows
 */
export function alignedGrid(text, rows) {
  const characters = rows.some((row) => row.pieces.length) ? [...text] : [];
  const cells = rows.flatMap((row, at) => placedCells(row.pieces, at, characters.length));
  // No token reaches out of a block. A line breaks between words, and inside one only if that is too wide.
  /** @type {HTMLElement[]} */
  const words = [];
  let [start, blocks] = [0, 0];
  for (let end = 1; end <= characters.length; end++) {
    if (cells.some((cell) => Math.floor(cell.start) < end && end < Math.ceil(cell.end))) continue;
    if (!start || /\s/.test(characters[start])) words.push(make("div", { class: "tv-blocks" }));
    const inside = cells.filter((cell) => start <= cell.start && cell.start < end);
    words[words.length - 1].append(blockOf(characters, start, end, inside));
    [start, blocks] = [end, blocks + 1];
  }

  const margins = Array.from({ length: Math.max(blocks, 1) }, (_each, at) => {
    const lines = rows.map(({ name, count }) => {
      const counts = [
        make("i", {}, figure(count)),
        make("em", {}, ngettext("{n:,} token", "{n:,} tokens", count)),
      ];
      return make("span", {}, make("b", {}, name), ...(at ? [] : counts));
    });
    return make(
      "div",
      {},
      make("span", {}, _("Text"), ...(at ? [] : [" ", make("i", {}, _("tokens"))])),
      ...lines,
    );
  });
  const length = Math.max(characters.length, ...rows.map((row) => 2 * row.count));
  const style = `--rows:${rows.length};--length:${length}`;
  return make(
    "div",
    { class: "tv-aligned", style, "data-part": "tokens", "data-picture": _("The comparison") },
    make("div", { class: "tv-names", "aria-hidden": "true" }, ...margins),
    make("div", { class: "tv-blocks", dir: RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr" }, ...words),
  );
}

/**
 * @param {Piece[]} pieces
 * @param {number} row
 * @param {number} length
 * @returns {Cell[]}
 */
function placedCells(pieces, row, length) {
  const rounded = (/** @type {number} */ place) => Math.round(place * 1e6) / 1e6;
  let last = -SLIVER;
  const starts = pieces.map(({ start, lead = 0 }) => {
    last = rounded(Math.max(start + lead, last + SLIVER));
    return last;
  });
  return pieces.map((piece, at) => {
    const end = rounded(Math.max(piece.end - (piece.trail ?? 0), starts[at] + SLIVER));
    return { piece, row, start: starts[at], end: Math.min(end, starts[at + 1] ?? length) };
  });
}

/**
 * @param {string[]} characters
 * @param {number} start
 * @param {number} end
 * @param {Cell[]} cells
 */
function blockOf(characters, start, end, cells) {
  const places = [...characters.keys()].slice(start, end);
  const edges = [...new Set([...places, end, ...cells.flatMap((cell) => [cell.start, cell.end])])];
  edges.sort((a, b) => a - b);
  /** @type {(row: number, from: number, to: number) => string} */
  const area = (row, from, to) => `grid-area:${row}/${edges.indexOf(from) + 1}/auto/${edges.indexOf(to) + 1}`;
  const above = places.map((at) =>
    make(
      "span",
      { class: "tv-character", style: area(1, at, at + 1) },
      plainChip(literalFace(characters[at]), ""),
    ),
  );
  const below = cells.map(({ piece, row, start: from, end: to }) => {
    const cell = make("span", { class: "tv-cell", style: area(row + 2, from, to) });
    if (piece.id !== null) cell.dataset.id = String(piece.id);
    cell.append(plainChip(piece.face, `tv-is-${piece.fate}`), make("small", {}, String(piece.id ?? "–")));
    return cell;
  });
  return make("div", { class: "tv-block" }, ...above, ...below);
}
