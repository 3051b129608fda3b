// The controls beside a page that the browser fills.

import { afterTyping, make, menuOf, pressable, span } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { KIND_ROWS } from "./address.js";
import { chosenNames, MOST_SIDES, needsCorpus } from "./pages.js";
import { labelOf, OURS, openedFiles, TRAINED_HERE } from "./supplies.js";

/** @import { Live, Values } from "./live_types.js" */
/** @import { Supplies } from "./supplies.js" */

/**
 * @typedef {object} SettingsHost
 * @property {(values: Values) => void} change
 * @property {(files: File[]) => void} openTexts
 * @property {(file: File, chosen: (name: string) => Values) => void} openTokenizer
 */

const CORPUS_PAUSE = 400;
const WRAPPED_CHARACTERS = 30_000; // a browser takes seconds to wrap a megabyte

/**
 * A control stays for as long as it can, so that nothing interrupts typing, and no click is lost.
 * @param {Live} live
 * @param {HTMLElement[]} buttons
 * @param {SettingsHost} host
 */
export function settingsPanel(live, buttons, { change, openTexts, openTokenizer }) {
  const sources = { ...live.titles.samples, paste: _("Your text"), counts: _("Your word counts") };
  const source = menuOf(Object.entries(sources), "", (value) =>
    change(value in live.titles.samples ? { source: undefined, sample: value } : { source: value }),
  );
  const field = make("textarea", {
    rows: 5,
    dir: "auto",
    spellcheck: "false",
    "aria-label": _("Your text"),
  });
  const opener = fileButton(_("Open text files"), { multiple: "" }, openTexts);
  const privacy = span("tv-quiet", _("Your text stays in this browser."));
  const typed = make("div", { "data-tokviz-corpus": "" }, field, opener, privacy);
  const [corpus, choice, rest] = [
    make("div", {}, labelled(_("Corpus"), source), typed),
    make("div", { class: "tv-pairs" }),
    make("div", { class: "tv-pairs" }),
  ];
  // On a phone the page itself comes first.
  const more = make("details", {}, make("summary", {}, _("Settings")), rest);
  const taking = make("div", { class: "tv-pairs tv-taking" }, ...buttons);
  more.open = !matchMedia("(width < 760px)").matches;
  let fieldName = "corpus";
  const isUnsent = afterTyping(field, CORPUS_PAUSE, () => change({ [fieldName]: field.value }));

  function wrapIfShort(text = field.value) {
    field.wrap = text && text.length < WRAPPED_CHARACTERS ? "soft" : "off";
  }

  field.placeholder = _("Paste or type a text");
  field.onbeforeinput = ({ data }) => wrapIfShort(field.value + (data ?? ""));
  field.oninput = () => wrapIfShort();

  /**
   * @param {string} view
   * @param {Supplies} supplies
   */
  function tokenizerControls(view, supplies) {
    const names = chosenNames(view, supplies);
    const others = [OURS, ...Object.keys(openedFiles), ...Object.keys(live.vocabularies), ...TRAINED_HERE];
    const isOne = view === "pipeline stages";
    /** @param {string[]} all */
    const asValues = (all) => ({
      rows: KIND_ROWS.filter((row) => all.includes(row)),
      also: all.filter((name) => !KIND_ROWS.includes(name)),
    });
    const chosen = (/** @type {string} */ name) => (isOne ? { explained: name } : asValues([...names, name]));
    const labelsOf = (/** @type {string[]} */ all) =>
      [...new Set(all)].map((name) => [name, labelOf(name, live)]);
    const file = fileButton(_("Open a tokenizer.json"), { accept: ".json" }, ([first]) =>
      openTokenizer(first, chosen),
    );
    if (isOne)
      return [
        labelled(
          _("Tokenizer"),
          menuOf(labelsOf([...others, ...names]), names[0], (name) => change(chosen(name))),
        ),
        file,
      ];
    const tags = names.map((name) => {
      const tag = pressable(
        `${labelOf(name, live)} ✕`,
        () => change(asValues(names.filter((each) => each !== name))),
        "tv-tag",
      );
      return Object.assign(tag, { ariaLabel: _("Remove {name}", { name: labelOf(name, live) }) });
    });
    const unused = labelsOf([...others, ...KIND_ROWS].filter((name) => !names.includes(name)));
    const adding = menuOf([["", _("Add a tokenizer")], ...unused], "", (name) => change(chosen(name)));
    const isFull = view === "compare document" && names.length >= MOST_SIDES;
    const full = span("tv-quiet", _("Only {most} tokenizers fit side by side.", { most: MOST_SIDES }));
    return [
      ...(isFull ? [full] : [labelled(_("Tokenizers"), adding), file]),
      make("div", { class: "tv-tags" }, ...tags),
    ];
  }

  /**
   * @param {string} view
   * @param {string[]} names Of its tokenizers.
   * @param {(name: string) => any} get
   */
  function trainingControls(view, names, get) {
    /** @type {(label: string, name: string, titles: Record<string, string>) => HTMLElement} */
    const menu = (label, name, titles) =>
      labelled(
        label,
        menuOf(Object.entries(titles), get(name), (value) => change({ [name]: value })),
      );
    /** @type {(label: string, name: string, least: number) => HTMLElement} */
    const number = (label, name, least) => {
      const input = make("input", {
        type: "number",
        min: least,
        max: 1e9,
        required: "",
        value: get(name) ?? "",
      });
      input.onchange = () => input.reportValidity() && change({ [name]: input.valueAsNumber });
      return labelled(label, input);
    };
    const { kinds, scores, ties } = live.titles;
    const accents = Object.assign(make("input", { type: "checkbox" }), {
      checked: get("wordpiece.strip_accents"),
    });
    accents.onchange = () => change({ "wordpiece.strip_accents": accents.checked });
    const ours = [
      menu(_("Kind"), "kind", kinds),
      ...(view === "scores steps"
        ? [menu(_("Left score"), "left_score", scores), menu(_("Right score"), "right_score", scores)]
        : [menu(_("Score"), "score", scores)]),
      get("stop_at") === "merges"
        ? number(_("Merges"), "merges", 0)
        : number(_("Vocabulary size"), "vocab_size", 0),
      menu(_("Tie rule"), "ties", ties),
    ];
    const [hasOurs, hasKinds] = [
      names.includes(OURS),
      view === "vocabulary size" || names.some((name) => KIND_ROWS.includes(name)),
    ];
    const hasAccents = (hasOurs && get("kind") === "wordpiece") || (hasKinds && get("isKorean"));
    return [
      ...(hasOurs ? ours : []),
      ...(hasOurs || hasKinds ? [number(_("Minimum pair count"), "min_frequency", 1)] : []),
      ...(hasAccents ? [make("label", { class: "tv-checking" }, accents, _("Strip accents"))] : []),
    ];
  }

  return {
    element: make(
      "aside",
      { class: "tv-settings", "aria-label": _("Settings") },
      corpus,
      choice,
      more,
      taking,
    ),
    /**
     * @param {string} view
     * @param {Supplies} supplies
     */
    show(view, supplies) {
      const from = supplies.given("source");
      fieldName = from === "counts" ? "counts" : "corpus";
      source.value = from === "sample" ? supplies.get("sample") : from;
      [corpus.hidden, typed.hidden, opener.hidden] = [
        !needsCorpus(view, supplies),
        from === "sample",
        from !== "paste",
      ];
      if (!isUnsent() && field.value !== supplies.given(fieldName)) field.value = supplies.given(fieldName);
      wrapIfShort();

      /** @param {string} name A corpus that is refused suggests nothing. */
      function get(name) {
        try {
          return supplies.get(name);
        } catch {
          return undefined;
        }
      }
      put(choice, /^(pipeline|compare)/.test(view) ? tokenizerControls(view, supplies) : []);
      put(rest, trainingControls(view, chosenNames(view, supplies), get));
    },
  };
}

/**
 * If the box already has these controls, they only get the new values.
 * @param {HTMLElement} box
 * @param {HTMLElement[]} controls
 */
function put(box, controls) {
  const fresh = make("div", {}, ...controls);
  /** @type {HTMLInputElement[][]} */
  const [old, made] = [box, fresh].map(
    (each) => /** @type {any} */ ([...each.querySelectorAll("select, input")]),
  );
  if (fresh.textContent === box.textContent) {
    for (const [at, { value, checked }] of made.entries()) Object.assign(old[at], { value, checked });
    return;
  }
  const focused = old.indexOf(/** @type {any} */ (document.activeElement));
  box.replaceChildren(...controls);
  made[focused]?.focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function labelled(label, control) {
  return make("label", {}, span("", label), Object.assign(control, { ariaLabel: label }));
}

/**
 * @param {string} label
 * @param {Record<string, string>} attributes
 * @param {(files: File[]) => void} onFiles
 */
function fileButton(label, attributes, onFiles) {
  const input = make("input", { type: "file", ...attributes });
  input.onchange = () => {
    if (input.files?.length) onFiles([...input.files]);
    input.value = ""; // so that the same file can be opened again
  };
  return make("label", { class: "tv-button" }, label, input);
}
