// The site. After its # comes nothing for the first screen, one of the app's addresses, or `card=ID`, perhaps with
// `&link=N` for a link in that card and `&step=N`.

import { progressOf } from "../guide/contents.js";
import { mountGuide } from "../guide/guide.js";
import { mountBlock } from "../hosts/blocks.js";
import { sceneAt } from "../live/address.js";
import { pipelineAddress } from "../live/explaining.js";
import { livePages } from "../live/live.js";
import { notice, pressable } from "../shared/dom.js";
import { onceSettled, writeAddress } from "../shared/history.js";
import { _, useCatalogue } from "../shared/wording.js";
import { aboutApp, appScreen, homeScreen, labScreen } from "./home.js";
import { loadPart } from "./loading.js";

/** @import { Card, Course, Shown } from "../guide/guide_types.js" */
/** @import { Stage } from "../hosts/blocks.js" */
/** @import { Live } from "../live/live_types.js" */
/** @import { Catalogue } from "../shared/types.js" */

/**
 * @typedef {object} Screen
 * @property {string} part
 * @property {string | null} library
 * @property {string} address In the app.
 * @property {string | null} onward On the site, if the screen has an address of its own there.
 * @property {number} step
 * @property {boolean} hasPlayer
 * @property {boolean} hasRounds
 */

/**
 * @typedef {object} Site See site/files.py.
 * @property {Course} course
 * @property {boolean} isOurs
 * @property {(Card & {screens: Screen[]})[]} cards
 * @property {Screen} practice
 * @property {Live} live
 * @property {string[]} notices On the vocabularies that were copied.
 * @property {string | null} repository
 * @property {[name: string, file: string][]} notebooks
 * @property {string} glossary
 * @property {string} spotlight
 * @property {Catalogue} catalogue
 * @property {Record<string, string>} homes Of the other languages.
 * @property {string} parts
 * @property {Stage["styles"]} styles
 */

/** @type {Site} */
const site = JSON.parse(document.querySelector("script[type='application/json']")?.textContent ?? "");
const siteMain = document.querySelector("main") ?? document.body;
const siteTitle = document.title;
const load = (/** @type {string} */ name) => loadPart(site.parts, name);
let [leaving, isReady, screensOpened] = [new AbortController(), false, 0];

/** @type {Shown} */
let siteShown = {
  ...{
    course: site.course,
    cardsCourse: site.course,
    glossary: site.glossary,
    spotlight: site.spotlight,
    languages: Object.keys(site.homes),
  },
  ...{ card: null, isVaried: false, hasPlayer: false, hasRounds: false, jump: "" },
};

/** @param {string} address */
function goTo(address) {
  if (address !== location.hash) writeAddress(address, "pushState");
  showAddress(address);
}

/** @param {Record<string, string>} values */
function fragmentOf(values) {
  return `#${new URLSearchParams(values)}`;
}

/**
 * @param {string} id
 * @param {number} link One that leads onward opens its own page, if the site has that.
 */
function cardAddress(id, link) {
  const card = site.cards.find((each) => each.id === id);
  const onward = card?.onward.includes(link) ? card.screens[link].onward : null;
  return onward ?? fragmentOf(link ? { card: id, link: `${link}` } : { card: id });
}

/** @param {Screen} screen */
function loadScreen({ part, library }) {
  return Promise.all([load(part), library && load(library)]);
}

/** @param {string} fragment */
async function showAddress(fragment) {
  leaving.abort();
  leaving = new AbortController();
  const [address, jump] = [fragment.slice(1) || location.search.slice(1), String(++screensOpened)];
  const stage = { ...site, load, jump, signal: leaving.signal, screen: document.documentElement };
  const asked = new URLSearchParams(address.replace(/^\/[^?]*\??/, ""));
  const language = site.homes[asked.get("lang") ?? ""];
  const named = (/** @type {string | null} */ id) => site.cards.find((card) => card.id === id);
  const card = asked.has("sample") ? undefined : named(asked.get("card"));
  isReady = false;
  if (typeof language === "string") return location.replace(language + fragment);
  if (card) await showPrepared(card, asked, stage);
  else if (asked.has("practice")) await showPrepared(null, asked, stage);
  else if (address.startsWith("/")) await showLive(address, stage);
  else if (asked.has("app")) showAlone(_("What needs the app?"), appScreen(site), jump);
  else if (asked.has("lab")) showAlone(_("The lab"), labScreen(site), jump);
  else if (site.isOurs || asked.has("home")) showAlone("", homeScreen(site), jump);
  else await showPrepared(named(progressOf(site.course).saved.last) ?? site.cards[0], asked, stage);
  isReady ||= !stage.signal.aborted;
}

/**
 * @param {string} title
 * @param {HTMLElement} element
 * @param {string} jump
 */
function showAlone(title, element, jump) {
  document.title = [title, siteTitle].filter(Boolean).join(" · ");
  siteShown = { ...siteShown, card: null, isVaried: false, hasPlayer: false, jump };
  siteGuide.show(siteShown);
  siteMain.ariaBusy = "false";
  if (!element.isConnected) siteMain.replaceChildren(element);
}

/**
 * @param {string} address
 * @param {Omit<Stage, "step" | "onStep">} stage
 */
function showLive(address, stage) {
  const scene = sceneAt(address, site.live);
  showAlone(site.live.pages[scene.page]?.title, sitePages.element, stage.jump);
  return sitePages.show(scene, stage);
}

/**
 * A screen that was worked out when the site was built: a card's, or else the practice sheets.
 * @param {Site["cards"][number] | null} card
 * @param {URLSearchParams} asked
 * @param {Omit<Stage, "step" | "onStep">} around
 */
async function showPrepared(card, asked, around) {
  const { signal, jump } = around;
  const link = card?.screens[Number(asked.get("link"))] ? Number(asked.get("link")) : 0;
  const screen = card ? card.screens[link] : site.practice;
  const step = Number(asked.get("step")?.match(/^\d{1,9}$/)?.[0] ?? screen.step);
  /** @type {Record<string, string>} */
  const values = card ? { card: card.id, ...(link ? { link: `${link}` } : {}) } : { practice: "1" };

  /** @param {number} now */
  function followStep(now) {
    const address = fragmentOf(now === screen.step ? values : { ...values, step: `${now}` });
    if (!signal.aborted && address !== location.hash) writeAddress(address);
  }

  followStep(step);
  document.title = [card?.title ?? _("Practice"), siteTitle].join(" · ");
  siteShown = {
    ...siteShown,
    card,
    link,
    isVaried: link > 0,
    jump,
    hasPlayer: screen.hasPlayer && !(card?.isSlide && !link),
    hasRounds: screen.hasRounds,
  };
  siteGuide.show(siteShown);
  siteMain.ariaBusy = "true";
  const [blocks] = await loadScreen(screen).catch(() => [null]);
  if (signal.aborted) return;
  siteMain.replaceChildren(blocks ? "" : notLoaded());
  siteMain.ariaBusy = "false";
  siteMain.scrollTo(0, 0);
  /** @type {Stage} */
  const stage = {
    ...{ ...around, step, onStep: onceSettled(followStep) },
    explain: (word) => goTo(pipelineAddress(sceneAt(screen.address, site.live).values, word)),
  };
  for (const block of blocks ?? []) if (!signal.aborted) await mountBlock(siteMain, block, stage);
  const next = card && site.cards[site.cards.indexOf(card) + 1];
  if (next) loadScreen(next.screens[0]).catch(() => {}); // it is tried again when its card is opened
}

function notLoaded() {
  const why = _("This page could not be loaded. Check the connection, and that the whole folder was copied.");
  return notice(
    why,
    "tv-problem",
    pressable(_("Try again"), () => showAddress(location.hash)),
  );
}

useCatalogue(site.catalogue);
const sitePages = livePages(site.live, { go: goTo, load, aboutApp });
const siteGuide = mountGuide(document.body, siteShown, {
  open: (id, link = 0) => goTo(cardAddress(id, link)),
  addressOf: cardAddress,
  close() {
    siteShown = { ...siteShown, card: null };
    siteGuide.show(siteShown);
  },
  speak: (code) =>
    location.assign(site.homes[code] + (location.hash.replace(/([?&])lang=[^&]*&?/, "$1") || "#home")),
  practise: () => goTo("#practice=1"),
  isPageReady: () => isReady,
});
addEventListener("popstate", () => showAddress(location.hash));

// The site's bare address opens in the browser's language. A student who chooses another gets a fragment too.
const browsersHome = site.catalogue.language === "en" && site.homes[navigator.language.slice(0, 2)];
if (browsersHome && !location.hash && !location.search) location.replace(browsersHome);
else showAddress(location.hash);
