// A view as a page of its own. With no Python behind it, it offers the sentences that came with it.

import { mountExplorer } from "../explorer/explorer.js";
import { mount } from "./mount.js";

/** @import { Catalogue, PackedRun, Sentence } from "../shared/types.js" */

const ADDRESS_PAUSE = 150; // browsers limit how often the address may change

/** @type {{html?: string, runs: PackedRun[], sentences: Sentence[][], catalogue: Catalogue}} */
const pageData = JSON.parse(document.querySelector("script[type='application/json']")?.textContent ?? "");
const pageMain = document.querySelector("main") ?? document.body;

function stepInAddress() {
  return Number(location.hash.match(/\d+/)?.[0] ?? 0);
}

async function showPlayer() {
  const choices = pageData.sentences.map(([first]) => first.text);
  let timer = 0;
  const player = await mount(pageMain, pageData, {
    step: stepInAddress(),
    speed: 1,
    choices,
    onSentence: (text) => player.setSentences(pageData.sentences[choices.indexOf(text)]),
    onStep(step) {
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState(null, "", `#step=${step}`), ADDRESS_PAUSE);
    },
  });
  player.setSentences(pageData.sentences[0]);
  player.done();
  document.addEventListener("keydown", player.press);
  window.addEventListener("hashchange", () => player.seek(stepInAddress()));
}

if (pageData.html) mountExplorer(pageMain, pageData.html, null, pageData.catalogue);
else showPlayer();
