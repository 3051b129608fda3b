// A window over the page.

import { make } from "../shared/dom.js";
import { _ } from "../shared/wording.js";

/**
 * @param {Element} parent
 * @param {string} title
 * @param {Element} body
 */
export function dialog(parent, title, body) {
  const close = make("button", { type: "button", class: "tv-plain", "aria-label": _("Close") }, "✕");
  const header = make("header", {}, make("h2", {}, title), close);
  const element = make("dialog", { "aria-label": title }, header, make("div", { tabindex: 0 }, body));
  close.onclick = () => element.close();
  element.addEventListener("click", (event) => event.target === element && element.close()); // the backdrop
  element.onkeydown = (event) => event.stopPropagation(); // hosts take plain letters as shortcuts
  element.onclose = () => element.remove();
  parent.append(element);
  element.showModal();
}
