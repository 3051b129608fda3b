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
 * Whether an input method has this key, as it does while a Hangul syllable is being typed.
 * Safari has already ended the composition when it reports the Enter that ends it, and only its key code tells.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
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

/** @typedef {{key: string, build: () => Element}} Item Items with the same key look the same. */

/**
 * Makes a function that fills the box with as many items as fit, and says how many that is.
 * Laying out a new element is most of the cost of a step, so those that stay the same are left where they are,
 * and few more are tried than fitted last time.
 * @param {HTMLElement} box
 */
export function filler(box) {
  /** @type {WeakMap<Element, string>} */
  const keys = new WeakMap();
  let room = Infinity;

  /** @param {Item[]} items */
  function put(items) {
    const old = new Map([...box.children].map((child) => [keys.get(child), child]));
    const children = items.map(({ key, build }) => {
      const child = old.get(key) ?? build();
      old.delete(key);
      keys.set(child, key);
      return child;
    });
    for (const child of [...box.children]) if (!children.includes(child)) child.remove();
    children.forEach((child, at) => {
      if (box.children[at] !== child) box.insertBefore(child, box.children[at] ?? null);
    });
  }

  /**
   * @param {Item[]} items
   * @param {number[]} sizes Font sizes to try, as for `shrinkToFit`.
   */
  return (items, sizes) => {
    for (const tried of [sizes.length > 1 ? items.length : room, items.length]) {
      put(items.slice(0, tried));
      shrinkToFit(box, sizes);
      if (trim(box) < tried || tried >= items.length) break;
    }
    room = box.children.length + 6;
    return box.children.length;
  };
}

/**
 * Remove the children that a box clips, from the first such child on.
 * @param {HTMLElement} box
 * @returns {number} How many are left.
 */
function trim(box) {
  const { right, bottom } = box.getBoundingClientRect();
  const children = [...box.children];
  const clipped = children.findIndex((child, index) => {
    const edges = child.getBoundingClientRect();
    return index > 0 && (edges.right > right + 1 || edges.bottom > bottom + 1);
  });
  if (clipped > 0) for (const child of children.slice(clipped)) child.remove();
  return box.children.length;
}
