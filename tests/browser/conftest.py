import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.actions import at_step, tab
from tests.browser.servers import serving_the_app

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("TOKVIZ_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH, and TOKVIZ_CHROMIUM does not name it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def address(browser, tmp_path_factory):
    with serving_the_app(tmp_path_factory.mktemp("elsewhere")) as address:
        yield address


@pytest.fixture(scope="session")
def profile(browser):
    """Its tabs share the browser's cache of Streamlit's scripts. Each is a visit of its own."""
    return browser.new_context(viewport={"width": 1280, "height": 720})


@pytest.fixture
def page(profile, address):
    """The home page at a projector's size."""
    with tab(profile, address) as page:
        at_step(page, 0)
        yield page
