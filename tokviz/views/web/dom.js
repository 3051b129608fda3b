// Building elements. Strings always become text nodes, so nothing that a user typed is ever parsed.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} classes
 * @param {...(Node | string)} children
 */
export function span(classes, ...children) {
  return make("span", { class: classes }, ...children);
}

/**
 * @param {string} viewBox
 * @param {...Record<string, string>} paths The attributes of each path.
 */
export function drawing(viewBox, ...paths) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  for (const attributes of paths) {
    const path = svg.appendChild(document.createElementNS(namespace, "path"));
    for (const [name, value] of Object.entries(attributes)) path.setAttribute(name, value);
  }
  return svg;
}

/**
 * A panel of the player: a title, a remark beside it, and a body.
 * @param {string} name
 * @param {string} title
 * @param {HTMLElement} remark
 * @param {...HTMLElement} body
 */
export function section(name, title, remark, ...body) {
  const header = make("div", { class: "tv-header" }, make("h2", {}, title), remark);
  return make("section", { class: `tv-panel tv-${name}`, "aria-label": title }, header, ...body);
}

/**
 * Give a box the largest of these font sizes, in em, at which its content fits, or else the last.
 * @param {HTMLElement} box
 * @param {number[]} sizes
 */
export function shrinkToFit(box, sizes) {
  for (const size of sizes) {
    box.style.fontSize = `${size}em`;
    if (box.scrollWidth <= box.clientWidth + 1 && box.scrollHeight <= box.clientHeight + 1) return;
  }
}

/**
 * Remove the children that a box clips, from the first such child on.
 * @param {HTMLElement} box
 * @returns {number} How many are left.
 */
export function trim(box) {
  const { right, bottom } = box.getBoundingClientRect();
  const children = [...box.children];
  const clipped = children.findIndex((child, index) => {
    const edges = child.getBoundingClientRect();
    return index > 0 && (edges.right > right + 1 || edges.bottom > bottom + 1);
  });
  if (clipped > 0) for (const child of children.slice(clipped)) child.remove();
  return box.children.length;
}
