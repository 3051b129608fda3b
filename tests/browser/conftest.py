import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.servers import serving_the_app

expect.set_options(timeout=30_000)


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


@pytest.fixture
def page(browser, address):
    """The home page at a projector's size. It must raise no error and ask nothing of another host."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on(
        "request",
        lambda request: request.url.startswith((address, "data:", "blob:")) or faults.append(request),
    )
    page.goto(address)
    expect(page.locator("[data-tokviz-player]")).to_have_attribute("data-step", "0")
    yield page
    page.close()
    assert faults == []
