// Taking something away from a page: the tokenizer that was trained, or a link that holds the student's text.

import { copyText, make, notice, pressable } from "../shared/dom.js";
import { _ } from "../shared/wording.js";
import { addressOf } from "./address.js";
import { chosenNames, needsCorpus } from "./pages.js";
import { OURS } from "./supplies.js";

/** @import { Scene } from "./live_types.js" */
/** @import { Filled } from "./pages.js" */
/** @import { Supplies } from "./supplies.js" */

const LONGEST_LINK = 60_000; // characters. Some browsers open no longer one

/**
 * @param {() => Scene} current
 * @param {(said: HTMLElement) => void} say
 */
export function takingButtons(current, say) {
  /** @type {{view: string, supplies: Supplies, filling: Promise<Filled>}} */
  let shown;

  async function download() {
    const file = (await shown.filling.catch(() => null))?.trained?.file();
    if (!file) return; // the page says why
    const href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
    make("a", { href, download: "tokenizer.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async function copyLink() {
    const [{ view, supplies }, scene] = [shown, current()];
    const sentence =
      scene.values.sentence ?? supplies.given(view === "compare document" ? "document" : "sentence");
    const source = needsCorpus(view, supplies) && supplies.given("source");
    const corpus = source === "paste" ? supplies.given("corpus") : undefined;
    const counts = source === "counts" ? supplies.given("counts") : undefined;
    const values = { ...scene.values, sample: supplies.get("sample"), sentence, corpus, counts };
    const link = new URL(addressOf({ ...scene, values }), location.href).href;
    if (link.length > LONGEST_LINK)
      return say(notice(_("Your text is too long for a link. Send it as a file."), ""));
    const box = make("input", { value: link, readonly: "", "aria-label": _("The link") });
    const caution = (await copyText(link))
      ? _("Copied. Anyone who has this link can read your text.")
      : _("Anyone who has this link can read your text.");
    say(notice(caution, "tv-source", box));
    box.select();
  }

  const buttons = [
    pressable(_("Download tokenizer.json"), download, "tv-button"),
    pressable(_("Copy a link with your text"), copyLink, "tv-button"),
  ];
  return {
    buttons,
    /** @type {(view: string, supplies: Supplies, filling: Promise<Filled>) => void} */
    show(view, supplies, filling) {
      shown = { view, supplies, filling };
      buttons[0].hidden =
        ["scores steps", "vocabulary size"].includes(view) || !chosenNames(view, supplies).includes(OURS);
    },
  };
}
