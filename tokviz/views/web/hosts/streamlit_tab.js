// Keeps the browser's tab and the server's scene in step, in two ways that Streamlit does not.
//
// Streamlit adds an entry to the browser's history whenever the address changes, which can be twice for one click and
// once for every letter typed. Back should undo one thing that the visitor did, so each such thing gets one entry.
//
// A phone that was locked comes back to a server that has forgotten it. A rerun makes the server read the address.

let isEntryDue = false;
/** @type {EventTarget | null} */
let typingIn = null;

/** @param {Event} event */
function watchVisitor(event) {
  const target = event.composedPath()[0];
  const isTyping = event.type !== "pointerdown" && target === typingIn;
  isEntryDue ||= !isTyping;
  if (event instanceof KeyboardEvent && event.key !== "Enter" && isTyping) return;
  const isText = target instanceof Element && target.matches("textarea, [type=text]:not([role])");
  typingIn = event.type === "input" && isText ? target : null;
}

/** @type {History["pushState"]} */
function pushOrReplace(...entry) {
  History.prototype[isEntryDue ? "pushState" : "replaceState"].apply(history, entry);
  isEntryDue = false;
}

let rerun = () => {};

/** @param {{setTriggerValue: (name: string, value: unknown) => void}} component */
export default function watchTab({ setTriggerValue }) {
  rerun = () => setTriggerValue("reconnected", true);
  if (Object.hasOwn(history, "pushState")) return;
  const state = "data-test-connection-state";
  const connection = new MutationObserver(() => document.querySelector(`[${state}=CONNECTED]`) && rerun());
  connection.observe(document.body, { subtree: true, attributeFilter: [state] });
  history.pushState = pushOrReplace;
  for (const type of ["pointerdown", "keydown", "input"])
    addEventListener(type, watchVisitor, { capture: true });
  addEventListener("popstate", () => {
    typingIn = null;
  });
}
