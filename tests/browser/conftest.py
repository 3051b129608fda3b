import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.actions import FRESH, at_step, forget, watched
from tests.browser.servers import serving_the_app

expect.set_options(timeout=60_000)


def pytest_itemcollected(item):
    """Every test in this folder is slow. `make test` checks the pages without a browser, in tests/ui."""
    item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def browser():
    """The headless shell is the same engine, and takes a third less of the processor."""
    names = (
        os.environ.get("TOKVIZ_CHROMIUM", "chromium-headless-shell"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH, and TOKVIZ_CHROMIUM does not name it")
    with sync_playwright() as playwright:
        playwright.selectors.register("fresh", FRESH)
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def address(browser, tmp_path_factory):
    with serving_the_app(tmp_path_factory.mktemp("elsewhere")) as address:
        yield address


@pytest.fixture(scope="session")
def warm_tab(browser):
    """A new tab takes three times as long to load Streamlit as one that has done so before."""
    return browser.new_page(viewport={"width": 1280, "height": 720})


@pytest.fixture
def visit(warm_tab, address):
    """Opens a path of the app at a projector's size, as a visitor who has not been there."""

    def open_path(path):
        forget(warm_tab, address)
        warm_tab.goto(address + path)
        warm_tab.context.new_cdp_session(warm_tab).send("Page.resetNavigationHistory")
        return page

    with watched(warm_tab, address) as page:
        yield open_path
    forget(warm_tab, address)


@pytest.fixture
def page(visit):
    at_step(page := visit("/?sample=english-small"), 0)
    return page
