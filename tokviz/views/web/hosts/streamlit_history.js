// Streamlit adds an entry to the browser's history whenever the address changes. Back should undo one thing that the
// visitor did, so an entry is replaced instead if it was only on the way to this one.

/** @type {EventTarget | null} The text field that is being typed in, until anything else is touched. */
let field = null;
/** @type {EventTarget | null} */
let fieldOfEntry = null;

/** @param {Event} event */
function watchField(event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  field = event.type === "input" && target.matches("textarea, [type=text]:not([role])") ? target : null;
}

/** @type {History["pushState"]} */
function pushOrReplace(...entry) {
  // Streamlit clears the address on the way to another page. A scene's address is never that bare.
  const isBare = [...new URLSearchParams(location.search).keys()].every((name) => name === "step");
  const isTyping = field !== null && field === fieldOfEntry;
  fieldOfEntry = field;
  History.prototype[isBare || isTyping ? "replaceState" : "pushState"].apply(history, entry);
}

export default function watchHistory() {
  if (Object.hasOwn(history, "pushState")) return;
  history.pushState = pushOrReplace;
  for (const type of ["input", "pointerdown", "popstate"])
    addEventListener(type, watchField, { capture: true });
}
