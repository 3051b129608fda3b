"""Work that has no outside baseline, beside the same work in the first release."""

import compileall
import io
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import numpy as np
import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.app import CLASS, Row, launch, run_apart
from benchmarks.one_training import texts_of
from benchmarks.report import ratio, table
from benchmarks.server import ALONE, serving
from benchmarks.visitors import together

RELEASE = "b69be95"
SECONDS = 600  # allowed for one page
# Each view's page, and what shows that it has results.
VIEWS = {"Compare": ("/compare", ".tv-aligned"), "How large?": ("/vocabulary", ".trace")}
SCANNING = 5  # seconds from the start of the server until the class has its address
WITH_CARDS = ["card=first-merge&lang=en", "card=first-merge&lang=ko"]
SHEETS = """
import time, tokviz
start = time.process_time()
sheets = tokviz.worksheet(7, map(str, range(200)), script="hangul", score={score!r}).sheets
print(time.process_time() - start, [(sheet.counts, sheet.word) for sheet in sheets])
"""


def measure(corpora: list[Path]) -> None:
    def rows(browser: Browser, old: Path, corpus: Path) -> Iterator[Row]:
        for score in ("frequency", "likelihood"):
            (ours, sheets), (before, same) = _sheets(score, None), _sheets(score, old)
            assert sheets == same, "the sheets have changed"
            yield _row(f"200 worksheets in Hangul, by {score}: seconds", ours, before)
        in_turn = [(_class(None, WITH_CARDS), _class(old, [""])) for _ in range(3)]
        ours, before = map(median, zip(*in_turn, strict=True))
        yield _row(
            f"{CLASS} visitors on a fresh server, now with a card and in two languages: seconds",
            ours,
            before,
            1,
        )
        for view in VIEWS:
            turns = [[_upload(browser, each, view, corpus) for each in (None, old)] for _ in range(3)]
            costs = np.median(turns, axis=0).T.tolist()
            for unit, cost in zip(("processor seconds", "MB", "seconds to a result"), costs, strict=True):
                yield _row(f"An upload of {corpus.stat().st_size / 1e6:.0f} MB on {view}: {unit}", *cost)

    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE])
        ZipFile(io.BytesIO(archive)).extractall(old := Path(folder) / "release")
        compileall.compile_dir(old / "tokviz", quiet=1)
        corpus = Path(folder) / "everything.txt"
        corpus.write_text("\n".join(text for path in corpora for text in texts_of(path)), "utf-8")
        headings = ["What", "Now / then", "Ratio", "Must"]
        table(f"Beside the first release, {RELEASE}", headings, rows(launch(playwright), old, corpus))


def _row(what: str, ours: float, before: float, most: float = 0.5) -> Row:
    return [what, f"{ours:,.1f} / {before:,.1f}", ratio(ours, before, most), f"{most}×"]


def _sheets(score: str, inside: Path | None) -> tuple[float, bytes]:
    printed = subprocess.check_output([sys.executable, "-c", SHEETS.format(score=score)], cwd=inside)
    seconds, sheets = printed.split(b" ", 1)
    return float(seconds), sheets


def _class(inside: Path | None, queries: list[str]) -> float:
    with serving(inside=inside) as server:
        time.sleep(SCANNING)
        return max(run_apart(together(server, queries * (CLASS // len(queries)))))


def _upload(browser: Browser, inside: Path | None, view: str, file: Path) -> tuple[float, float, float]:
    """The processor time of the server and its workers, the most that they held together, and the first result."""
    path, selector = VIEWS[view]
    with serving(ALONE, inside) as server, browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.goto(server.address + path)
        if path == "/vocabulary":
            page.get_by_text(view, exact=True).click()
        page.wait_for_timeout(3000)
        page.get_by_test_id("stSidebar").get_by_text("Upload", exact=True).first.click()
        page.wait_for_timeout(3000)
        before, start, most = sum(server.process.cpu_times()[:4]), time.perf_counter(), 0.0
        shown: list[float] = []
        page.locator("input[type=file]").first.set_input_files(file)
        busy = page.locator(".st-key-training, [data-test-script-state=running]")
        named = page.get_by_test_id("stMain").get_by_text(file.name)
        results = page.locator(f"[data-stale=false] {selector}")
        while not shown or busy.count() or server.process.children():
            assert time.perf_counter() < start + SECONDS, "no result came"
            with suppress(psutil.NoSuchProcess):
                family = [server.process, *server.process.children()]
                most = max(most, sum(each.memory_info().rss for each in family) / 1e6)
            if named.count() and results.count():
                shown.append(time.perf_counter() - start)
            time.sleep(0.1)
        return sum(server.process.cpu_times()[:4]) - before, most, shown[0]
