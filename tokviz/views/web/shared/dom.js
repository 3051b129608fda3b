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
 * As `table` in views/markup.py.
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 * @param {string} part
 */
export function table(headings, rows, part) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  const body = rows.map(([name, ...cells]) => {
    const labelled = cells.map((cell, at) => make("td", { "data-label": headings[at + 1] }, cell));
    return make("tr", {}, make("th", { scope: "row" }, name), ...labelled);
  });
  const whole = make("table", { class: "tv-table" }, make("thead", {}, head), make("tbody", {}, ...body));
  return make("div", { class: "tv-scroll", "data-part": part }, whole);
}

/**
 * As a `Note` of views/blocks.py.
 * @param {string} text
 * @param {"" | "tv-problem" | "tv-source"} tone
 * @param {...HTMLElement} offers
 */
export function notice(text, tone, ...offers) {
  const role = tone === "tv-problem" ? "alert" : "status";
  return make("p", { class: `tv-notice ${tone}`, role }, text, ...offers.flatMap((offer) => [" ", offer]));
}

/**
 * @param {Node | string} label
 * @param {(event: MouseEvent) => unknown} action
 */
export function pressable(label, action, classes = "tv-link") {
  return Object.assign(make("button", { type: "button", class: classes }, label), { onclick: action });
}

/**
 * A button that shows a sign. Its name is a tooltip, and is what a screen reader says.
 * @param {Node | string} sign
 * @param {string} name
 * @param {(event: MouseEvent) => unknown} action
 */
export function signButton(sign, name, action, classes = "") {
  return Object.assign(pressable(sign, action, classes), { title: name, ariaLabel: name });
}

/**
 * @param {string[][]} options Each is a value and its title.
 * @param {string} chosen
 * @param {(value: string) => void} onChoice
 */
export function menuOf(options, chosen, onChoice) {
  const menu = make("select");
  menu.append(...options.map(([value, title]) => new Option(title, value, false, value === chosen)));
  menu.onchange = () => onChoice(menu.value);
  return menu;
}

/**
 * Says whether it worked. A page that is not served securely has no clipboard, and a frame may refuse it.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} label It shows only if the wait is long enough to notice. */
export function loadingSign(label) {
  const sign = make("label", { class: "tv-quiet" }, make("progress"), " ", label);
  sign.animate({ opacity: [0, 0, 1] }, 300);
  return sign;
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
  const attributes = { class: `tv-panel tv-${name}`, "aria-label": title, "data-part": name };
  return make("section", attributes, header, ...body);
}

/**
 * Give a box the largest of these font sizes, in em, at which its content fits, or else the last.
 * A style sheet can cap them with `--largest`.
 * @param {HTMLElement} box
 * @param {number[]} sizes
 * @returns {number[]} That size and the smaller ones: none if the content does not fit.
 */
export function shrinkToFit(box, sizes) {
  const fitting = sizes.findIndex((size) => {
    box.style.fontSize = `min(${size}em, var(--largest, ${size}em))`;
    return box.scrollWidth <= box.clientWidth + 1 && box.scrollHeight <= box.clientHeight + 1;
  });
  return fitting < 0 ? [] : sizes.slice(fitting);
}

/**
 * What decides how much text fits in a box. While this stays the same, the same text need not be fitted again.
 * @param {HTMLElement} box
 */
export function roomIn(box) {
  const fonts = [...document.fonts].filter((font) => font.status === "loaded");
  return [box.clientWidth, box.clientHeight, fonts.length].join();
}

/** @typedef {{key: string, build: () => Element}} Item Items with the same key look the same. */

/** @type {WeakMap<Element, string>} */
const itemKeys = new WeakMap();

/**
 * Laying out a new element is most of the cost of a step, so items that stay the same are left where they are.
 * @param {HTMLElement} box
 * @param {Item[]} items
 */
export function putItems(box, items) {
  const old = new Map([...box.children].map((child) => [itemKeys.get(child), child]));
  const children = items.map(({ key, build }) => {
    const child = old.get(key) ?? build();
    old.delete(key);
    itemKeys.set(child, key);
    return child;
  });
  for (const child of [...box.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => {
    if (box.children[at] !== child) box.insertBefore(child, box.children[at] ?? null);
  });
}

/**
 * Makes a function that fills the box with as many items as fit. It starts with one more than fitted last time.
 * @param {HTMLElement} box
 */
export function filler(box) {
  let room = 24;
  /** @param {Item[]} items */
  return (items) => {
    for (let tried = room + 1; ; tried += 1 + (tried >> 1)) {
      putItems(box, items.slice(0, tried));
      if (trim(box) < tried || tried >= items.length) break;
    }
    room = box.children.length;
  };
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

/**
 * Send a field's text once the typing pauses. Returns what says whether some is still unsent.
 * @param {HTMLElement} field
 * @param {number} pause
 * @param {() => void} send
 */
export function afterTyping(field, pause, send) {
  const leaving = ["pagehide", "change"]; // a phone may leave the focus in the field while a menu is used
  let timer = 0;

  function sendUnsent() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    for (const type of leaving) removeEventListener(type, sendUnsent, true);
    send();
  }

  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(sendUnsent, pause);
    for (const type of leaving) addEventListener(type, sendUnsent, true);
  });
  field.onblur = sendUnsent; // a click that follows typing at once must find the text sent
  return () => timer !== 0;
}
