// Finding the parts of a page, and picking one out.

const FRAME = { outlineStyle: "solid", outlineWidth: "3px", outlineOffset: "3px", borderRadius: "0.6em" };

/**
 * The visible elements that match, those in shadow roots too.
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {HTMLElement[]}
 */
export function everywhere(selector, root = document) {
  const found = /** @type {HTMLElement[]} */ ([
    ...root.querySelectorAll(`${selector}, .stBidiComponentIsolated`),
  ]);
  return found
    .flatMap((each) =>
      each.shadowRoot ? everywhere(selector, each.shadowRoot) : each.matches(selector) ? [each] : [],
    )
    .filter((each) => each.checkVisibility());
}

/** Makes a function that frames the parts of a name, and scrolls to them once for each scene. */
export function pointer() {
  /** @type {Map<Element, Animation>} An animation needs no style sheet, so it works in any shadow root. */
  const framed = new Map();
  let scrolledFor = "";

  /**
   * @param {string | null} name
   * @param {string} scene
   * @param {boolean} isReady
   */
  return (name, scene, isReady) => {
    /** @type {Element[]} */
    const parts = name ? everywhere(`[data-part="${name}"], .st-key-part-${name}`) : [];
    for (const [part, frame] of framed) if (!parts.includes(part) && framed.delete(part)) frame.cancel();
    for (const part of parts.filter((each) => !framed.has(each))) {
      const colours = ["transparent", "#e2a336"].map((outlineColor) => ({ ...FRAME, outlineColor }));
      framed.set(part, part.animate(colours, { duration: 300, fill: "forwards" }));
    }
    if (!parts.length || !isReady || scrolledFor === scene) return;
    scrolledFor = scene;
    document.querySelector("main")?.scrollTo(0, 0);
    const isTall = parts[0].clientHeight > innerHeight / 2 && innerWidth < innerHeight;
    parts[0].scrollIntoView({ block: isTall ? "start" : "nearest" });
  };
}
