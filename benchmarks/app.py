"""The app in Chromium, and under a class of scripted visitors."""

import asyncio
import os
import shutil
import time
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from typing import Any, TypeVar

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from benchmarks.one_training import texts_of
from benchmarks.report import against, table
from benchmarks.server import Server, serving
from benchmarks.visitors import together, visit

T = TypeVar("T")
Row = list[str]

CLASS, VISITS = 100, 1000
SENTENCES = [
    "The zebra was rereading it.",
    "Quick bakers walk.",
    "A vixen jumps!",
    "Nobody knew why.",
    "Six jam jars.",
]
HAS_CHANGED = "([root, view, before]) => (root.querySelector(view)?.textContent ?? before) !== before"
# From each key press to just after the frame that shows it.
STOPWATCH = """() => {
  window.waits = [];
  const painted = (since) => requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - since)));
  addEventListener("keydown", (event) => painted(event.timeStamp), { capture: true });
}"""


def launch(playwright: Playwright) -> Browser:
    names = (os.environ.get("TOKVIZ_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


def measure(corpora: list[Path]) -> None:
    def rows(browser: Browser) -> Iterator[Row]:
        with serving() as server:
            file = server.log.with_name("corpus.txt")
            files = _files(browser, server)
            for path in corpora:
                yield _upload(browser, server, path, file)
            file.write_text("\n".join(texts_of(corpora[-1])), "utf-8")
            yield from _beside_a_training(browser, server, file)
        yield from _class(files)

    with sync_playwright() as playwright:
        table("The app", ["What", "Measured", "Must"], rows(launch(playwright)))


def _files(browser: Browser, server: Server) -> list[str]:
    """What a browser with an empty cache asks for."""
    with browser.new_page() as page:
        asked: list[str] = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(server.address)
        _player(page, 7)
        return [url.removeprefix(server.address) for url in asked if url.startswith(server.address)]


def _upload(browser: Browser, server: Server, corpus: Path, file: Path) -> Row:
    texts, times = texts_of(corpus), []
    for part in range(3):  # other text each time, so that nothing is cached
        file.write_bytes("\n".join(texts[part::3]).encode()[: 10**6].rpartition(b"\n")[0])
        with _ready_to_upload(browser, server, 5000) as page:
            start = time.perf_counter()
            _choose(page, file)
            _player(page, 5000)
            times.append(time.perf_counter() - start)
    seconds = median(times)
    return [
        f"Upload of 1 MB ({corpus.name}) to a player with 5,000 merges",
        against(f"{seconds:.1f} s", seconds <= 3),
        "3 s",
    ]


def _beside_a_training(browser: Browser, server: Server, corpus: Path) -> Iterator[Row]:
    idle = [run_apart(visit(server)) for _ in range(40)]
    with _ready_to_upload(browser, server, 30_000) as page:
        before = server.trainings()
        busy: list[float] = []
        _choose(page, corpus)
        while server.trainings() == before:
            page.wait_for_timeout(20)
        while not page.locator(".tv-position", has_text="of 30,000").count():
            busy.append(run_apart(visit(server)))
            time.sleep(0.05)
        times = f"{1000 * median(busy):.0f} ms against {1000 * median(idle):.0f} ms, {median(busy) / median(idle):.1f}×"
        yield [
            f"A visitor's page while another trains on {corpus.stat().st_size / 1e6:.0f} MB",
            against(f"{times}; the slowest {1000 * max(busy):.0f} ms", median(busy) <= 2 * median(idle)),
            "2×",
        ]
        _player(page, 30_000)
        yield from _keys(page)
        yield _sentences(page, "Merges", ".tv-encoded")
        page.get_by_role("button", name="Learn").click()
        page.get_by_role("menuitem", name="Compare").click()
        page.wait_for_selector(".st-key-compared_size", timeout=300_000)  # it comes with the last row
        yield _sentences(page, "Compare", ".tv-aligned")


def _keys(page: Page) -> Iterator[Row]:
    player = page.locator("[data-tokviz-player]")
    page.get_by_label("Go to merge").fill("15000")
    page.keyboard.press("Enter")
    page.evaluate(STOPWATCH)
    for _ in range(60):
        page.wait_for_timeout(100)
        page.keyboard.press("ArrowRight")
    waits = page.evaluate("waits")[5:]
    result = f"median {median(waits):.0f} ms, 95% within {quantiles(waits, n=20)[-1]:.0f} ms"
    yield ["Key press to painted step, at 30,000 merges", against(result, median(waits) <= 35), "35 ms"]
    for _ in range(100):
        page.keyboard.down("ArrowRight")
        time.sleep(0.01)
    page.keyboard.up("ArrowRight")
    lost = 15_160 - int(player.get_attribute("data-step") or 0)
    yield ["Presses lost, of 100 from a held key", against(str(lost), not lost), "0"]


def _sentences(page: Page, name: str, view: str) -> Row:
    times = []
    for text in SENTENCES:
        page.wait_for_timeout(1000)
        root = page.locator(view).evaluate_handle("view => view.getRootNode()")
        before, start = page.locator(view).text_content(), time.perf_counter()
        page.get_by_role("textbox", name="Your sentence").fill(text)
        page.wait_for_function(HAS_CHANGED, arg=[root, view, before])
        times.append(time.perf_counter() - start)
    seconds = median(times)
    return [
        f"A new sentence on {name}, at 30,000 merges",
        against(f"{seconds:.2f} s", seconds <= 0.3),
        "0.3 s",
    ]


def _class(files: list[str]) -> Iterator[Row]:
    for label, needed in (("", []), (f", each fetching all {len(files)} files too", files)):
        with serving() as server:
            seconds = max(run_apart(together(server, [""] * CLASS, needed)))
            result = f"{seconds:.1f} s, {server.trainings()} training"
            yield [
                f"{CLASS} visitors together on a fresh server{label}",
                against(result, seconds <= 5 and server.trainings() == 1),
                "5 s, 1 training",
            ]
    with serving() as server:
        sizes = []
        for start in range(0, VISITS, 20):  # one in four has settings that nobody had before
            run_apart(
                together(
                    server,
                    [
                        f"sample=english&sentencepiece.special_tokens=x{n}" * (n % 4 == 0)
                        for n in range(start, start + 20)
                    ],
                )
            )
            sizes.append(server.megabytes())
        quarters = sizes[len(sizes) // 5 - 1 :: len(sizes) // 5]
        yield [
            f"Memory after each {VISITS // 5} of {VISITS:,} visits",
            against(f"{', '.join(f'{size:.0f}' for size in quarters)} MB", quarters[-1] <= 1.1 * quarters[2]),
            "Level",
        ]


def _ready_to_upload(browser: Browser, server: Server, merges: int) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    page.goto(f"{server.address}/?merges={merges}")
    page.locator(".st-key-source").get_by_text("Upload").click()
    page.wait_for_selector("input[type=file]", state="attached")
    page.wait_for_timeout(1000)
    return page


def _choose(page: Page, file: Path) -> None:
    page.locator("input[type=file]").set_input_files(file)


def _player(page: Page, merges: int) -> None:
    position = page.locator(".tv-position", has_text=f"of {merges:,}")
    deadline = time.monotonic() + 120
    while not position.count():  # Playwright's own waiting looks only twice a second
        assert time.monotonic() < deadline, "no player came"
        time.sleep(0.05)


def run_apart(work: Coroutine[Any, Any, T]) -> T:
    """In another thread, since Playwright has this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()
