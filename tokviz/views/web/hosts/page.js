// A view as a page of its own.

import { mountExplorer } from "../explorer/explorer.js";
import { useCatalogue } from "../shared/wording.js";
import { mountComparison } from "../typed/aligned.js";
import { encodersOf, mountAlone } from "./standalone.js";

const ADDRESS_PAUSE = 150; // browsers limit how often the address may change

const pageData = JSON.parse(document.querySelector("script[type='application/json']")?.textContent ?? "");
const pageMain = document.querySelector("main") ?? document.body;

function stepInAddress() {
  return Number(location.hash.match(/\d+/)?.[0] ?? 0);
}

async function showPlayer() {
  let timer = 0;
  const player = await mountAlone(pageMain, pageData, {
    step: stepInAddress(),
    onStep(step) {
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState(null, "", `#step=${step}`), ADDRESS_PAUSE);
    },
  });
  player.focus();
  document.addEventListener("keydown", player.press);
  window.addEventListener("hashchange", () => player.seek(stepInAddress()));
}

async function showComparison() {
  useCatalogue(pageData.catalogue);
  mountComparison(pageMain.nextElementSibling ?? pageMain, pageData, await encodersOf(pageData.encoders));
}

if (pageData.html) mountExplorer(pageMain, pageData.html, null, pageData.catalogue);
else if (pageData.runs) showPlayer();
else showComparison();
