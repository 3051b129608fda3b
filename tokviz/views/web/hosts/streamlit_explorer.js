// The explorer as a Streamlit component.

import { mountExplorer } from "../explorer/explorer.js";
import { useCatalogue } from "../shared/wording.js";

/** @import { Opened } from "../explorer/explorer.js" */
/** @import { Catalogue } from "../shared/types.js" */

/**
 * @typedef {object} Data
 * @property {string} html
 * @property {Catalogue} catalogue
 * @property {boolean} leadsToMerges
 * @property {Opened} opened
 * @property {number} heardAt The time of the viewer's last choice that has reached the server.
 */

/** @type {WeakMap<ParentNode, {html: string, chosenAt: number} & ReturnType<typeof mountExplorer>>} */
const shown = new WeakMap();

/**
 * @param {object} component
 * @param {ParentNode} component.parentElement
 * @param {[Data]} component.data
 * @param {(name: string, value: unknown) => void} component.setStateValue
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export default function render({ parentElement, data: [data], setStateValue, setTriggerValue }) {
  let view = shown.get(parentElement);
  if (view?.html !== data.html) {
    view?.root.remove();
    const onMerge = data.leadsToMerges
      ? (/** @type {number} */ step) => setTriggerValue("merge", step)
      : null;
    useCatalogue(data.catalogue);
    const explorer = mountExplorer(parentElement, data.html, onMerge, (opened) => {
      if (view) view.chosenAt = Date.now();
      setStateValue("choice", { ...opened, at: view?.chosenAt });
    });
    view = { html: data.html, chosenAt: 0, ...explorer };
    shown.set(parentElement, view);
  }
  if (data.heardAt >= view.chosenAt) view.show(data.opened); // a late answer must not undo a newer choice
}
