// The explorer as a Streamlit component.

import { mountExplorer } from "../explorer/explorer.js";

/** @type {WeakMap<ParentNode, {html: string, root: HTMLElement}>} */
const shown = new WeakMap();

/**
 * @param {object} component
 * @param {ParentNode} component.parentElement
 * @param {{html: string, leadsToMerges: boolean}} component.data
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export default function render({ parentElement, data, setTriggerValue }) {
  if (shown.get(parentElement)?.html === data.html) return;
  shown.get(parentElement)?.root.remove();
  /** @param {number} step */
  const onMerge = (step) => setTriggerValue("merge", step);
  const root = mountExplorer(parentElement, data.html, data.leadsToMerges ? onMerge : null);
  shown.set(parentElement, { html: data.html, root });
}
