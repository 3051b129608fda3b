// What stands above a tokenizer's side of a document: its name, its figures, and what may surprise.

import { copyText, make, pressable, span } from "../shared/dom.js";
import { utf8Length } from "../shared/faces.js";
import { _, decimal, ngettext } from "../shared/wording.js";

/** @import { Piece } from "../shared/types.js" */
/** @import { Side, Tokens } from "./sides.js" */

/**
 * @param {Side} side
 * @param {Tokens} tokens
 * @param {string} text
 * @param {boolean} withIds
 */
export function headerOf({ label, notes = [] }, { pieces, problem }, text, withIds) {
  const ids = pieces.flatMap((piece) => piece.id ?? []);
  const words = text.match(/[^\p{White_Space}]+/gu)?.length ?? 1;
  const ratios = _("{words} tokens per word · {bytes} bytes per token", {
    words: decimal(ids.length / words, 2),
    bytes: decimal(utf8Length(text) / (ids.length || 1), 2),
  });
  const copy = pressable(_("Copy the ids"), async () => {
    const list = `[${ids.join(", ")}]`;
    const isCopied = await copyText(list);
    const box = make("input", { value: list, readonly: "", "aria-label": _("Ids") });
    copy.replaceWith(isCopied ? span("tv-quiet", _("Copied")) : box);
    box.select();
  });
  const count = make("b", {}, ngettext("{n:,} token", "{n:,} tokens", ids.length));
  const figures = problem
    ? [span("tv-bad", problem)]
    : [count, span("tv-quiet", ratios), withIds ? copy : ""];
  const remarks = [...surprisesIn(pieces), ...notes].map((note) => make("p", { class: "tv-quiet" }, note));
  return make("header", {}, make("h2", {}, label), ...figures, ...remarks);
}

/** @param {Piece[]} pieces */
function* surprisesIn(pieces) {
  const [added, unknown, dropped] = ["added", "unknown", "dropped"].map((fate) =>
    pieces.filter((it) => it.fate === fate),
  );
  const tokens = [...new Set(added.map((piece) => piece.token))].slice(0, 3).join(" ");
  if (added.length)
    yield _("The text contains a special or added token: {tokens}. Each gets its own id, and is not split.", {
      tokens,
    });
  if (unknown.length) yield ngettext("{n:,} token is unknown.", "{n:,} tokens are unknown.", unknown.length);
  if (dropped.length)
    yield ngettext("{n:,} character got no token.", "{n:,} characters got no token.", dropped.length);
}
