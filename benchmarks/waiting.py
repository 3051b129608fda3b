"""What a class waits for, each beside a baseline that is measured in turn with it."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

import tokviz
from benchmarks.app import STOPWATCH, Row, launch
from benchmarks.one_training import texts_of
from benchmarks.report import ratio, seconds, table
from benchmarks.server import ALONE, HOST, serving

EMPTY_APP = ("-m", "streamlit", "run", "empty.py", f"--server.address={HOST}", "--server.port={port}")
QUIET = ("--browser.gatherUsageStats=false", "--logger.level=error")
FIRST_TRAININGS = (
    "import tokviz; tokviz.train(['low lower lowest'], 'byte', merges=3)",
    "import tokenizers; tokenizers.ByteLevelBPETokenizer().train_from_iterator(['low lower lowest'], 259)",
)
READING = 5000  # milliseconds on the first page
# Each page's menu, and what shows that it can be used.
PAGES = {
    "Pipeline": ("Learn", "[data-part=stages] .tv-token"),
    "Scores": ("Learn", "[data-part=working] .tv-token"),
    "Languages": ("Learn", "[data-part=charts] .tv-bar"),
}
# Playwright's own waiting looks ever more seldom.
UNTIL_SHOWN = """async (selector) => {
  const roots = () => [...document.querySelectorAll(".stBidiComponentIsolated")].map((host) => host.shadowRoot);
  const deadline = performance.now() + 60_000;
  while (![document, ...roots()].some((root) => root?.querySelector(selector))) {
    if (performance.now() > deadline) throw new Error(`no ${selector}`);
    await new Promise((done) => setTimeout(done, 20));
  }
  return performance.now();
}"""


def measure(corpora: list[Path]) -> None:
    def rows(browser: Browser, folder: Path) -> Iterator[Row]:
        for path in corpora:
            yield _early_steps(browser, path, folder)
        yield _row(
            "A first `tokviz.train`, with its imports / a first training of `tokenizers`",
            _in_turn(9, *(partial(_new_process, code) for code in FIRST_TRAININGS)),
            inf,
        )
        (folder / "empty.py").write_text("import streamlit as st\nst.title('Empty')")
        ours = partial(_start, browser, ALONE, None, ".tv-words .tv-token")
        empty = partial(_start, browser, (*EMPTY_APP, *QUIET), folder, "h1")
        yield _row("Command to first player / to an empty Streamlit app", _in_turn(9, ours, empty), 1.7)
        baseline, *others = _in_turn(3, *(partial(_first_visit, browser, name) for name in PAGES))
        for name, wait in zip(list(PAGES)[1:], others, strict=True):
            yield _row(f"First visit to {name} / to Pipeline", [wait, baseline], 2)

    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        table("Waiting", ["What", "Milliseconds", "Ratio", "Must"], rows(launch(playwright), Path(folder)))


def _in_turn(repeats: int, *works: Callable[[], float]) -> list[float]:
    return list(map(median, zip(*([work() for work in works] for _ in range(repeats)), strict=True)))


def _row(what: str, times: list[float], most: float) -> Row:
    ours, baseline = times
    return [
        what,
        f"{1000 * ours:,.0f} / {1000 * baseline:,.0f}",
        ratio(ours, baseline, most),
        f"{most}×" if most < inf else "",
    ]


def _page(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1280, "height": 720})


def _early_steps(browser: Browser, corpus: Path, folder: Path) -> Row:
    tokviz.train(texts_of(corpus), "byte", merges=20_000).to_html(large := folder / "large.html")
    tokviz.textbook("sennrich").to_html(small := folder / "small.html")
    times = _in_turn(5, partial(_steps, browser, large), partial(_steps, browser, small))
    return _row(f"One of the first of 20,000 byte-level merges ({corpus.name}) / of a textbook", times, 1.3)


def _steps(browser: Browser, file: Path) -> float:
    with _page(browser) as page:
        page.goto(file.as_uri())
        page.evaluate(UNTIL_SHOWN, ".tv-words .tv-token")
        page.evaluate(STOPWATCH)
        for key in (["ArrowRight"] * 10 + ["ArrowLeft"] * 10) * 2:
            page.wait_for_timeout(100)
            page.keyboard.press(key)
        return float(median(page.evaluate("waits"))) / 1000


def _start(browser: Browser, arguments: tuple[str, ...], folder: Path | None, selector: str) -> float:
    with _page(browser) as page:
        start = time.perf_counter()
        with serving(arguments, folder) as server:
            page.goto(server.address, wait_until="commit")
            page.evaluate(UNTIL_SHOWN, selector)
            return time.perf_counter() - start


def _first_visit(browser: Browser, name: str) -> float:
    menu, selector = PAGES[name]
    with serving(ALONE) as server, _page(browser) as page:
        page.goto(server.address)
        page.evaluate(UNTIL_SHOWN, ".tv-words .tv-token")
        page.wait_for_timeout(READING)
        page.get_by_role("button", name=menu).click()
        page.wait_for_timeout(500)
        # The page's own clock, since Playwright's click returns only after much of the wait.
        page.evaluate(
            "addEventListener('pointerdown', (event) => { window.clicked = event.timeStamp; }, true)"
        )
        page.get_by_role("menuitem", name=name).click()
        return float(page.evaluate(UNTIL_SHOWN, selector) - page.evaluate("clicked")) / 1000


def _new_process(code: str) -> float:
    return seconds(partial(subprocess.run, [sys.executable, "-c", code], check=True, capture_output=True))
