// The explorer as a Streamlit component.

import { mountExplorer } from "../explorer/explorer.js";

/** @import { Catalogue } from "../shared/types.js" */

/** @type {WeakMap<ParentNode, {html: string, root: HTMLElement}>} */
const shown = new WeakMap();

/**
 * @param {object} component
 * @param {ParentNode} component.parentElement
 * @param {{html: string, catalogue: Catalogue, leadsToMerges: boolean}} component.data
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export default function render({ parentElement, data, setTriggerValue }) {
  if (shown.get(parentElement)?.html === data.html) return;
  shown.get(parentElement)?.root.remove();
  /** @param {number} step */
  const onMerge = (step) => setTriggerValue("merge", step);
  const root = mountExplorer(parentElement, data.html, data.leadsToMerges ? onMerge : null, data.catalogue);
  shown.set(parentElement, { html: data.html, root });
}
