"""On a phone, names stand above what they name, and no field is too narrow to use."""

import pytest

from tests.browser.actions import drawn, watched


@pytest.fixture
def boxes(browser, address):
    """The boxes of some selectors, on a page that is 390 px wide."""

    def measure(path, *selectors):
        page.goto(address + path)
        drawn(page)
        return [page.locator(selector).first.bounding_box() for selector in selectors]

    with browser.new_page(viewport={"width": 390, "height": 750}) as raw, watched(raw, address) as page:
        yield measure


def test_names_stand_above_their_content(boxes):
    for path, *selectors in [
        ("/pipeline", "[data-part=model] .tv-stage", "[data-part=model] .tv-pick"),
        ("/compare", ".tv-names b", ".tv-cell .tv-token"),
        ("/languages?languages_view=sentence", "[data-part=tokens] th", "[data-part=tokens] td"),
    ]:
        name, content = boxes(path, *selectors)
        assert name["y"] + name["height"] <= content["y"] + 1, path
        assert content["x"] < 40, path


def test_fields_and_charts_are_wide_enough(boxes):
    for path, selector, least in [
        ("/pipeline", ".st-key-sentence input", 200),
        ("/pretrain", ".st-key-recipe [data-testid=stSelectbox]", 95),
        ("/languages", ".tv-premiums section", 300),
    ]:
        assert boxes(path, selector)[0]["width"] >= least, path
