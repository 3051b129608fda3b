// Finding a token by its text.

import { chipOf } from "../shared/chips.js";
import { isComposing, make, pressable, span } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { birth, findTokens } from "./run.js";

/** @import { Run, View } from "../shared/types.js" */

const MOST_RESULTS = 8;

/**
 * @param {Run} run
 * @param {{view: View, seek: (step: number) => void, focus: () => void}} player
 */
export function finder(run, player) {
  const label = _("Find a token");
  const input = make("input", { placeholder: label, "aria-label": label, spellcheck: "false" });
  const results = make("div", { class: "tv-results" });
  /** @type {number[]} */
  let found = [];

  /** @param {number} id */
  function choose(id) {
    player.seek(birth(run, id));
    player.focus();
  }

  /** @param {number} id */
  function result(id) {
    const step = birth(run, id);
    const origin = span("tv-quiet", step ? _("merge {step:,}", { step }) : _("before any merge"));
    const element = pressable(chipOf(run, id, { step, spelled: false }), () => choose(id), "");
    element.append(origin);
    element.onpointerdown = (event) => event.preventDefault(); // the list closes when the field loses focus
    return element;
  }

  input.oninput = input.onfocus = () => {
    const { predicting, step } = player.view;
    const known = predicting ? run.sizes[step] : run.faces.length; // a later token would give a winner away
    const matches = input.value ? findTokens(run, input.value) : [];
    found = matches.filter((id) => id < known).slice(0, MOST_RESULTS);
    const none = predicting ? _("No token so far contains this text.") : _("No token contains this text.");
    results.replaceChildren(...found.map(result));
    if (input.value && !found.length) results.append(span("tv-quiet", none));
  };
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !isComposing(event) && found.length) choose(found[0]);
    if (event.key === "Escape") player.focus();
  };
  return make("div", { class: "tv-find" }, input, results);
}
