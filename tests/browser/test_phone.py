"""At 390 px, no control is off the screen and no text is printed over other text."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import tokviz
from tests.browser.actions import drawn, move_to, watched
from tokviz.screens.pages import PAGES

FAULTS = Path(__file__).with_name("layout.js").read_text("utf-8")
VIEWS = [
    *PAGES,
    *(
        "scores?scores_view=charts",
        "pipeline?pipeline_view=inputs",
        "pipeline?pipeline_view=chat&chat_model=~english-byte",
        "vocabulary?vocabulary_view=pretrained&searched=~korean-byte",
        "?what_if=[[2,1]]&step=2",
        "?predict=true",
    ),
    *(f"vocabulary?vocabulary_view={view}" for view in ("use", "size")),
    *(f"languages?languages_view={view}" for view in ("sentence", "mix")),
    *(f"exercises?exercises_view={view}" for view in ("make", "mark", "check")),
    "compare?compare_view=corpus",
    *(f"{page}?sample=korean-small&kind=byte&step=9" for page in ("", "scores", "pipeline", "compare")),
]


@pytest.fixture
def phone(browser, address):
    with (
        browser.new_page(viewport={"width": 390, "height": 750}, is_mobile=True, has_touch=True) as page,
        watched(page, address) as fresh,
    ):
        yield fresh


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_every_page_and_view(phone, address, lang):
    faults = {}
    phone.goto(f"{address}/corpus?lang={lang}")
    drawn(phone)
    for view in VIEWS:
        move_to(phone, f"/{view.removeprefix('merges')}{'&' if '?' in view else '?'}lang={lang}")
        faults[view] = phone.evaluate(FAULTS)
    assert {view: found for view, found in faults.items() if found} == {}


@pytest.mark.parametrize(("lang", "skip"), [("en", "Skip"), ("ko", "건너뛰기")])
def test_every_card(phone, address, lang, skip):
    faults, card = {}, phone.locator("[data-tokviz-card]")
    phone.goto(f"{address}/?card=numbers&lang={lang}")
    for id in tokviz.course().cards:
        if faults:
            card.locator("footer button:visible").nth(-2 if card.get_by_text(skip).is_visible() else -1).tap()
        expect(card).to_have_attribute("data-card", id)
        drawn(phone)
        faults[id] = phone.evaluate(FAULTS)
    assert {id: found for id, found in faults.items() if found} == {}


def test_the_check_finds_both_faults(phone):
    phone.set_content(
        '<meta name="viewport" content="width=device-width,minimum-scale=1"><main><p>Merges</p>'
        '<p style="margin-top:-2.1em">Try this</p><button style="position:fixed;left:380px">Download</button></main>'
    )
    assert phone.evaluate(FAULTS) == ["off the screen: Download", "overprinted: Try this and Merges"]
