import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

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
def address(browser):
    """The app, started as a user starts it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("tokviz"), "app", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}) as server:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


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
