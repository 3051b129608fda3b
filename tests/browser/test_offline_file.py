import pytest
from playwright.sync_api import expect

import tokviz
from tests.browser.actions import HOSTILE, at_step

TEXT = " ".join(HOSTILE)
RUN = tokviz.train(TEXT, "plain", min_frequency=1)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a result's file on a phone with no network. It must ask for nothing and raise no error."""
    faults, page = [], browser.new_page(offline=True, viewport={"width": 390, "height": 844})
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", faults.append)
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request))

    def open_file(result, fragment="", **options):
        result.to_html(tmp_path / "view.html", **options)
        page.goto((tmp_path / "view.html").as_uri() + fragment)
        return page

    yield open_file
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.close()
    assert faults == []


def test_the_player(opened):
    page = opened(RUN, "#step=3", sentences=["low", TEXT])
    at_step(page, 3)
    page.keyboard.press("End")
    at_step(page, len(RUN.steps))
    page.wait_for_url(f"**#step={len(RUN.steps)}")
    page.get_by_role("combobox", name="Your sentence").select_option(index=1)
    expect(page.locator(".tv-encoded .tv-token")).to_have_text(HOSTILE)
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 1


def test_the_race(opened):
    page = opened(tokviz.race(RUN, tokviz.train(TEXT, "plain", min_frequency=1, score="likelihood")))
    page.get_by_role("button", name="First disagreement").click()
    at_step(page, 1)


def test_the_other_views(opened):
    expect(opened(tokviz.explain(TEXT, RUN)).locator(".tv-pick")).to_have_text(HOSTILE)
    expect(opened(tokviz.compare(TEXT, {TEXT: RUN})).locator(".tv-cell .tv-token")).to_have_text(HOSTILE)
    page = opened(tokviz.languages({"<s>": [TEXT], '"><img>': ["low"]}, {"$a$": RUN}))
    expect(page.locator("tbody th").first).to_have_text("<s>")
    expect(page.locator("img")).to_have_count(0)


def test_worksheets_print_one_to_a_page(opened):
    page = opened(tokviz.worksheet(7, ["<b>Ann", "민수", "Bo"], script="hangul"))
    expect(page.locator("h2").first).to_contain_text("<b>Ann")
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 3
