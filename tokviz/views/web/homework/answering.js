// The answer page: a student opens their sheet, enters the answer, and copies it as one line.
// The page has no key. homework/answer_line.py reads the line.

import { copyText, make, menuOf } from "../shared/dom.js";
import { storageOr } from "../shared/history.js";
import { _, useCatalogue } from "../shared/wording.js";
import { answerEntry } from "./entry.js";

/** @import { Entered } from "./entry.js" */

/** @typedef {{student: string, html: string, letters: string, word: string}} Questions */

// A draft outlasts a reload, but not its tab, since the computer may be shared.
const drafts = storageOr(() => sessionStorage);

/**
 * @param {Element} parent
 * @param {{sheets: Questions[], merges: number, catalogue: import("../shared/types.js").Catalogue}} homework
 */
export function mountAnswering(parent, { sheets, merges, catalogue }) {
  useCatalogue(catalogue);
  const place = make("div");
  /** @param {Questions | undefined} sheet */
  function open(sheet) {
    place.innerHTML = sheet?.html ?? "";
    if (sheet) place.append(copyingForm(sheet, merges));
  }
  if (sheets[0].student) parent.append(nameMenu(sheets, open));
  else open(sheets[0]);
  parent.append(place);
}

/**
 * @param {Questions[]} sheets
 * @param {(sheet: Questions | undefined) => void} open
 */
function nameMenu(sheets, open) {
  const names = sheets.map((sheet) => sheet.student).sort((a, b) => a.localeCompare(b));
  const chosen = drafts.getItem("tokviz answer student") ?? "";
  const show = (/** @type {string} */ name) => open(sheets.find((sheet) => sheet.student === name));
  const options = names.map((name) => [name, name]);
  const menu = menuOf([["", _("Choose your name")], ...options], chosen, (name) => {
    drafts.setItem("tokviz answer student", name);
    show(name);
  });
  show(chosen);
  return make("label", { class: "tv tv-entry" }, make("b", {}, _("Your name")), menu);
}

/**
 * @param {Questions} sheet
 * @param {number} merges
 */
function copyingForm(sheet, merges) {
  const status = make("p", { role: "status" });
  const line = make("textarea", {
    readonly: "",
    hidden: "",
    rows: 3,
    "aria-label": _("Your answer, as one line"),
  });
  const copy = make("button", { class: "tv-primary", type: "button" }, _("Copy my answer"));
  const { form, boxes, read } = answerEntry(merges, make("div", {}, copy), status, line);
  const draft = `tokviz answer ${sheet.student} ${sheet.word}`;
  JSON.parse(drafts.getItem(draft) ?? "[]").forEach(
    (/** @type {string} */ text, /** @type {number} */ at) => {
      boxes[at].value = text;
    },
  );
  form.oninput = () => {
    drafts.setItem(draft, JSON.stringify(boxes.map((box) => box.value)));
    status.className = status.textContent = ""; // what was copied is out of date
    line.hidden = true;
  };
  copy.onclick = async () => {
    const fault = faultIn(read(), sheet);
    line.hidden = Boolean(fault);
    line.value = fault ? "" : answerLine(read(), sheet);
    status.className = `tv-notice ${fault ? "tv-problem" : "tv-source"}`;
    status.textContent = fault || (await copyFrom(line));
    (fault ? status : line).scrollIntoView({ block: "nearest" });
  };
  return form;
}

/**
 * What keeps the boxes from being an answer at all. It says nothing of whether the answer is right.
 * @param {Entered} entered
 * @param {Questions} sheet
 */
function faultIn({ merges, tokens }, { letters }) {
  const last = merges.findLastIndex((pair) => pair.some(Boolean));
  if (last < 0 && tokens.length === 0) return _("Enter your answer in the boxes first.");
  const gap = merges.slice(0, last + 1).findIndex((pair) => !pair.every(Boolean));
  if (gap >= 0)
    return _("Merge {step} needs two tokens. If you cannot find it, leave it and the later ones empty.", {
      step: gap + 1,
    });
  const foreign = [...merges.flat(), ...tokens].find((token) =>
    [...token].some((each) => !letters.includes(each)),
  );
  if (foreign === undefined) return "";
  const known = [...letters].join(" ");
  return _("“{token}” cannot be a token. A token has only letters of your sheet: {known}", {
    token: foreign,
    known,
  });
}

/**
 * @param {Entered} entered
 * @param {Questions} sheet
 */
function answerLine({ merges, tokens }, { student, word }) {
  const pairs = merges.filter((pair) => pair.every(Boolean)).map((pair) => pair.join("+"));
  return `tokviz[${student} | ${pairs.join(", ")} | ${word} = ${tokens.join(" ")}]`;
}

/**
 * Where the clipboard is refused, as in a learning platform's frame, the selection is copied.
 * @param {HTMLTextAreaElement} line
 */
async function copyFrom(line) {
  line.select();
  return (await copyText(line.value)) || document.execCommand("copy")
    ? _("Copied. Now paste this line into your lecturer's form. This page sends nothing.")
    : _("Copy this whole line, and paste it into your lecturer's form.");
}
