"""How long a class waits for the next card."""

from statistics import median

from playwright.sync_api import sync_playwright

import tokviz
from benchmarks.app import launch
from benchmarks.report import against, table
from benchmarks.server import serving

READING = 5000  # milliseconds on each card
# From the click to the first frame that has the card, and to the first with the finished page and the card's part.
TURN = """async ([card, id, look]) => {
  const start = performance.now();
  [...card.querySelectorAll("footer button")].slice(1).find((button) => !button.hidden).click();
  const hosts = () => [...document.querySelectorAll(".stBidiComponentIsolated")];
  const roots = () => [document, ...hosts().map((host) => host.shadowRoot)];
  const has = (selector) => roots().some((root) => root?.querySelector(selector));
  const part = `[data-part=${look}], .st-key-part-${look} ${look === "charts" ? ".trace" : ""}`;
  const isBusy = () => has("[data-test-script-state=running], [data-stale=true], .st-key-training");
  const until = async (isDone) => {
    do await new Promise(requestAnimationFrame);
    while (!isDone() && performance.now() - start < 20_000);
    return (performance.now() - start) / 1000;
  };
  return [await until(() => card.dataset.card === id), await until(() => !isBusy() && has(part))];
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
    rows = [
        _row(what, {id: times[at] for id, times in waits.items()})
        for at, what in enumerate(["The next card", "Its page, drawn whole"])
    ]
    table("The course", [f"Over {len(cards)} cards, on a fresh server", "Measured", "Must"], rows)


def _row(what: str, seconds: dict[str, float]) -> list[str]:
    slowest, late = max(seconds, key=seconds.__getitem__), sum(each > 1 for each in seconds.values())
    result = f"median {median(seconds.values()):.2f} s, {late} over 1 s, at most {seconds[slowest]:.2f} s (`{slowest}`)"
    return [what, against(result, not late), "1 s"]
