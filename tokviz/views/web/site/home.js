// The site's first screen, and the one that says what needs the app.

import { cardsOf, progressOf } from "../guide/contents.js";
import { plainChip } from "../shared/chips.js";
import { make, span } from "../shared/dom.js";
import { faceOf } from "../shared/faces.js";
import { _ } from "../shared/wording.js";

/** @import { Site } from "./site.js" */

const UNMARKED = { prefix: "", suffix: "", isByteLevel: false, hasFallback: false };

/** @param {Site} site */
export function homeScreen({ course, live, isOurs }) {
  const cards = cardsOf(course);
  const last = cards.find((card) => card.id === progressOf(course).saved.last);
  const lesson = isOurs ? _("Take the 5-minute lesson") : _("Start the course");
  const real = ["GPT-2", "BERT multilingual"].filter((name) => name in live.vocabularies);
  const sides = real.length ? `&${new URLSearchParams({ rows: "[]", also: JSON.stringify(real) })}` : "";

  /** @type {(address: string, title: string, about: string, tokens: string) => HTMLElement} */
  const way = (address, title, about, tokens) => {
    const drawn = tokens
      .split("|")
      .map((token) => (/^[+→]$/.test(token) ? token : plainChip(faceOf(token, UNMARKED), "")));
    return make(
      "a",
      { href: address },
      make("span", { class: "tv-heap", "aria-hidden": "true" }, ...drawn),
      make("b", {}, title),
      span("tv-quiet", about),
    );
  };
  const ways = [
    way(
      `#card=${encodeURIComponent((last ?? cards[0]).id)}`,
      last ? _("Continue the course") : lesson,
      last?.title ?? _("Why a model needs tokens, and how it gets them."),
      _("to|ken|s"),
    ),
    way(
      `#/compare?compare_view=document${sides}`,
      _("See the tokens of a text"),
      _("Paste a page, and see how real tokenizers split it."),
      _("my| text|!"),
    ),
    way(
      "#/?source=paste",
      _("Train on a text"),
      _("Watch a tokenizer learn from your own text, merge by merge."),
      _("t|+|h|→|th"),
    ),
  ];
  const privacy = make(
    "p",
    { class: "tv-quiet" },
    _("Nothing is installed, and your text never leaves this browser."),
    " ",
    aboutApp(),
    " · ",
    make("a", { href: "#lab" }, _("Write BPE yourself, in the lab")),
  );
  return make(
    "div",
    { class: "tv-home" },
    make("h1", {}, _("How does a language model read?")),
    make("nav", {}, ...ways),
    privacy,
  );
}

export function aboutApp() {
  return make("a", { href: "#app" }, _("What needs the app?"));
}

/** @param {Site} site */
export function labScreen({ notebooks, repository }) {
  const files = notebooks.map(([name, href]) => make("li", {}, make("a", { href, download: name }, name)));
  return make(
    "div",
    { class: "tv-about" },
    make("h1", {}, _("The lab")),
    make(
      "p",
      {},
      _(
        "In the first notebook you write BPE yourself, with a check after each exercise. In the second you train the four kinds with Hugging Face tokenizers.",
      ),
    ),
    make("ol", {}, ...files),
    make(
      "p",
      {},
      _(
        "Download a notebook. To run it with nothing installed, open Google Colab and choose File → Upload notebook. Its first cell installs tokviz.",
      ),
      " ",
      repository
        ? ""
        : _("It asks for the address of tokviz's repository, which the owner of this site can give you."),
    ),
  );
}

/** @param {Site} site */
export function appScreen({ repository, notices, live }) {
  const needs = [
    _("Corpora over 1 MB, more than 5,000 merges, and tables, PDFs or other documents as a corpus."),
    _("Unigram, Languages, Show the code and the further views and settings, on your own text."),
    _("Any tokenizer on the Hugging Face hub, and pretrained language models."),
    _("Making and marking homework, Check my BPE, and pretraining."),
  ];
  const source = repository ? make("a", { href: repository }, repository) : "";
  const how = repository
    ? _("The app runs on your own computer with Python. Its README has the steps: {link}", { link: source })
    : _(
        "The app runs on your own computer with Python. Ask the owner of this site for its repository, whose README has the steps.",
      );
  const list = (/** @type {string[]} */ items) =>
    make("ul", {}, ...items.map((item) => make("li", {}, item)));
  return make(
    "div",
    { class: "tv-about" },
    make("h1", {}, _("What needs the app?")),
    list(needs),
    make("p", {}, how),
    make("h2", {}, _("Pretrained tokenizers on this site")),
    list([...notices, ...Object.values(live.leftOut)]),
  );
}
