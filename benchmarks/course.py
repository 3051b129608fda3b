"""How long a class waits for the next card."""

from statistics import median

from playwright.sync_api import sync_playwright

import tokviz
from benchmarks.app import launch
from benchmarks.report import against, table
from benchmarks.server import serving

READING = 5000  # milliseconds on each card
# From the click to the first frame that has the card, the finished page, and the card's part with its charts drawn.
TURN = """async ([card, id, look]) => {
  const start = performance.now();
  [...card.querySelectorAll("footer button")].slice(1).find((button) => !button.hidden).click();
  const hosts = () => [...document.querySelectorAll(".stBidiComponentIsolated")];
  const roots = () => [document, ...hosts().map((host) => host.shadowRoot)];
  const has = (selector) => roots().some((root) => root?.querySelector(selector));
  const part = look === "charts" ? ".st-key-part-charts .trace" : `[data-part=${look}], .st-key-part-${look}`;
  const isBusy = () => has("[data-test-script-state=running], [data-stale=true], .st-key-training");
  do await new Promise(requestAnimationFrame);
  while ((card.dataset.card !== id || isBusy() || !has(part)) && performance.now() - start < 20_000);
  return (performance.now() - start) / 1000;
}"""


def measure() -> None:
    first, *cards = tokviz.course().cards.values()
    waits = {}
    with sync_playwright() as playwright, serving() as server:
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 720})
        page.goto(server.address + first.address)
        shown = page.wait_for_selector("[data-tokviz-card]")
        for card in cards:
            page.wait_for_timeout(READING)
            waits[card.id] = page.evaluate(TURN, [shown, card.id, card.look])
    slowest = sorted(waits, key=waits.__getitem__, reverse=True)[:3]
    result = f"median {median(waits.values()):.2f} s; " + ", ".join(
        f"`{id}` {waits[id]:.2f} s" for id in slowest
    )
    row = [
        f"The next card, {len(cards)} times on a fresh server",
        against(result, waits[slowest[0]] <= 1),
        "1 s",
    ]
    table("The course", ["What", "Measured, with the slowest", "Must"], [row])
