// The links to the pages. They stay for good: a link that is replaced between a press and its release loses the click.

import { make } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { addressOf } from "./address.js";
import { OURS } from "./supplies.js";

/** @import { Live, Scene, Values } from "./live_types.js" */

/**
 * @param {Live} live
 * @param {() => Scene} current
 */
export function pageMenu(live, current) {
  const entries = Object.entries(live.pages).flatMap(([page, { title, views }]) =>
    Object.entries(views).map(([view, own], at) => {
      const link = make("a", {}, at ? own.title : title);
      function renew() {
        const values = { ...carriedTo(view, current().values), [`${page}_view`]: at ? view : undefined };
        link.href = addressOf({ page, values, ignored: [] });
      }
      link.onclick = renew; // what has been set since the page was drawn belongs in the address too
      return { link, renew, view: `${page} ${view}` };
    }),
  );
  return {
    element: make("nav", { class: "tv-pages", "aria-label": _("Pages") }, ...entries.map(({ link }) => link)),
    /** @param {string} shown */
    show(shown) {
      for (const { link, renew, view } of entries) {
        renew();
        link.ariaCurrent = view === shown ? "page" : null;
      }
    },
  };
}

/**
 * The tokenizer that the student was looking at goes with them.
 * @param {string} view
 * @param {Values} values
 */
function carriedTo(view, values) {
  const carried = { ...values, step: undefined, ids_only: undefined, picked: undefined };
  const hasTrained = values.source || values.kind || values.merges;
  if (view === "document" && hasTrained && !values.also && !values.rows) return { ...carried, also: [OURS] };
  if (view === "stages" && !hasTrained) return { explained: values.also?.[0], ...carried };
  return carried;
}
