// Pointing at a token marks its characters on every side. Choosing one says what it is.

import { make, pressable } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { tokenDetails } from "./details.js";
import { pieceOfElement } from "./passages.js";

/** @import { Piece } from "../shared/types.js" */
/** @import { Entries } from "./details.js" */

/** @typedef {{entries: Entries | null, explain: ((piece: Piece) => void) | null}} Pointed */

const ANY_TOKEN = ".tv-cut, .tv-token";

/**
 * @param {HTMLElement} box It holds an element for each side.
 * @param {(side: number) => Pointed} pointedOn
 */
export function pointing(box, pointedOn) {
  const card = make("div", { class: "tv-token-card", role: "status", hidden: "" });
  /** @type {Element[]} */
  let marked = [];
  /** @type {Element | null} */
  let chosen = null;
  const tokenAt = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).closest(ANY_TOKEN);

  /** @param {Element | null} token */
  function mark(token) {
    const piece = token && pieceOfElement.get(token);
    const place = token?.closest(".tv-passage")?.getAttribute("data-at");
    for (const each of marked) each.classList.remove("tv-pointed");
    const beside = [...box.querySelectorAll(`.tv-passage[data-at="${place}"] :is(${ANY_TOKEN})`)];
    marked = beside.filter((each) => {
      const other = pieceOfElement.get(each);
      return piece && other && other.start < piece.end && piece.start < other.end;
    });
    for (const each of marked) each.classList.add("tv-pointed");
  }

  /** @param {Element | null} token */
  function choose(token) {
    const [piece, side] = [token && pieceOfElement.get(token), token?.closest(".tv-side")];
    const { entries, explain } = side ? pointedOn([...box.children].indexOf(side)) : { entries: null };
    mark(token);
    chosen = token;
    card.hidden = !(piece && entries);
    box.style.marginBottom = ""; // a notebook would clip a card that reaches below the view
    if (!token || !piece || !entries) return;
    const close = Object.assign(
      pressable("×", () => choose(null), "tv-close"),
      { ariaLabel: _("Close") },
    );
    const link = explain ? pressable(_("Explain this word on Pipeline"), () => explain(piece)) : "";
    card.replaceChildren(close, tokenDetails(piece, entries), link);
    const [at, around] = [token, card.offsetParent ?? box].map((each) => each.getBoundingClientRect());
    card.style.top = `${at.bottom - around.top + 6}px`;
    card.style.left = `${Math.max(Math.min(at.left - around.left, around.width - card.offsetWidth), 0)}px`;
    box.style.marginBottom = `${Math.max(card.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom, 0)}px`;
    card.scrollIntoView({ block: "nearest" });
  }

  box.onpointerover = (event) => mark(tokenAt(event) ?? chosen);
  box.onpointerleave = () => mark(chosen);
  box.onclick = (event) => choose(tokenAt(event) === chosen ? null : tokenAt(event));
  box.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") choose(null);
    if (!by) return;
    const tokens = [.../** @type {Element} */ (event.target).querySelectorAll(ANY_TOKEN)];
    choose(tokens[Math.max(tokens.indexOf(chosen ?? box) + by, 0)] ?? chosen);
    event.preventDefault();
  };
  return { card, forget: () => choose(null) };
}
