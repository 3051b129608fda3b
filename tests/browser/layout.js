// What is wrong with a page's layout: controls that are off the screen, and text that is printed over other text.
() => {
  const roots = [document, ...[...document.querySelectorAll("*")].flatMap((each) => each.shadowRoot ?? [])];
  const isShown = (each) =>
    each.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !each.closest(".stSidebar, [inert], .tv-spoken, [data-testid=stSkipToContent], canvas");
  const all = roots.flatMap((root) => [...root.querySelectorAll("*")]).filter(isShown);
  const faults = [];

  function ancestors(element) {
    return element ? [element, ...ancestors(element.parentElement ?? element.getRootNode().host)] : [];
  }

  for (const control of all.filter((each) => each.matches("button, a, input, textarea, select, summary"))) {
    // Streamlit's slider hides its input, wherever the thumb is.
    const { left, right, width } = (control.closest("[data-testid=stSlider]") ?? control).getBoundingClientRect();
    const name = control.ariaLabel ?? control.textContent;
    if (left < -1 || right > innerWidth + 1) faults.push(`off the screen: ${name}`);
    if (control.matches("[type=text], textarea, select") && width < 50) faults.push(`too narrow: ${name}`);
  }
  const main = document.querySelector("main");
  if (main.scrollWidth > main.clientWidth + 1) faults.push("the page scrolls sideways");

  const texts = all.flatMap((element) =>
    [...element.childNodes].flatMap((node) => {
      if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) return [];
      const chain = ancestors(element);
      const layer = chain.find((each) => /fixed|sticky/.test(getComputedStyle(each).position) || each.matches(".stAppHeader"));
      const inLayer = chain.slice(0, layer ? chain.indexOf(layer) + 1 : chain.indexOf(main));
      const clips = inLayer.filter((each) => getComputedStyle(each).overflow !== "visible");
      const range = new Range();
      range.selectNode(node);
      return [...range.getClientRects()].map((line) => {
        // A line's box is much taller than its letters.
        const letters = new DOMRect(line.x, line.y + line.height / 4, line.width, line.height / 2);
        return { text: node.data, layer, boxes: [letters, ...clips.map((each) => each.getBoundingClientRect())] };
      });
    }),
  );
  const meet = (boxes, start, end) => Math.min(...boxes.map((box) => box[end])) - Math.max(...boxes.map((box) => box[start])) > 2;
  texts.forEach((a, at) => {
    for (const b of texts.slice(0, at)) {
      const boxes = [...a.boxes, ...b.boxes];
      if (a.layer === b.layer && meet(boxes, "top", "bottom") && meet(boxes, "left", "right")) {
        faults.push(`overprinted: ${a.text} and ${b.text}`);
      }
    }
  });
  return faults;
};
