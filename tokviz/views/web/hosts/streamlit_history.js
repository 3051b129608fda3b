// Streamlit adds an entry to the browser's history whenever the address changes, which can be twice for one click and
// once for every letter typed. Back should undo one thing that the visitor did, so each such thing gets one entry.

let isEntryDue = false;
/** @type {EventTarget | null} */
let typingIn = null;

/** @param {Event} event */
function watchVisitor(event) {
  const target = event.composedPath()[0];
  const isTyping = event.type !== "pointerdown" && target === typingIn;
  isEntryDue ||= !isTyping;
  if (event.type === "keydown" && isTyping) return;
  const isText = target instanceof Element && target.matches("textarea, [type=text]:not([role])");
  typingIn = event.type === "input" && isText ? target : null;
}

/** @type {History["pushState"]} */
function pushOrReplace(...entry) {
  History.prototype[isEntryDue ? "pushState" : "replaceState"].apply(history, entry);
  isEntryDue = false;
}

export default function watchHistory() {
  if (Object.hasOwn(history, "pushState")) return;
  history.pushState = pushOrReplace;
  for (const type of ["pointerdown", "keydown", "input"])
    addEventListener(type, watchVisitor, { capture: true });
  addEventListener("popstate", () => {
    typingIn = null;
  });
}
