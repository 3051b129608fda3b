"""The course, as a student and a lecturer use it."""

import io
import re
import sys
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import tokviz
from tests.browser.actions import at_step, drawn, enter, go, player, sentence_box, settled, tab
from tests.browser.servers import serving

CARDS = tokviz.course().cards
IS_FRAMED = "part => part.getAnimations().length > 0"


def at_card(page, id):
    expect(page.locator("[data-tokviz-card]")).to_have_attribute("data-card", id)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_from_the_first_screen_to_the_first_question(visit):
    at_step(page := visit("/"), 0)
    press(page, "Start the 5-minute lesson")
    at_card(page, "numbers")
    expect(page.locator(".tv-heading h1")).to_have_text("Compare")
    for _press in range(5 + 3):  # sooner than the cards can come: five cards, and three merges
        page.keyboard.press("PageDown")
    at_card(page, "subwords")
    at_step(page, 4)
    page.keyboard.press("PageUp")
    at_step(page, 3)
    for label in ("Next merge", "Next merge", "Next"):
        press(page, label)
    at_card(page, "why-question")

    press(page, "hat")
    expect(page.locator(".tv-feedback")).to_contain_text("Not quite. No merge has made hat")
    press(page, "h at")
    expect(page.locator(".tv-feedback")).to_contain_text("Correct.")
    page.reload()
    expect(page.locator(".tv-feedback")).to_contain_text("Correct.")
    press(page, "Next")
    expect(page.get_by_role("heading", name="That was the lesson")).to_be_visible()
    press(page, "Course")
    expect(page.locator("summary", has_text="Why tokens?")).to_contain_text("7 of 7 done")
    page.locator("summary", has_text="WordPiece").click()
    page.get_by_role("dialog").get_by_text("takes the longest").click()
    at_card(page, "longest-match")


def test_playing_with_the_page_and_coming_back(visit, address):
    at_step(page := visit("/?card=ties"), 1)
    page.get_by_role("link", name="Sorts last wins").click()
    expect(page.locator(".tv-merge")).to_have_text("s+t→st")
    page.go_back()
    expect(page.locator(".tv-merge")).to_have_text("e+s→es")
    enter(sentence_box(page), "widest")
    player(page).press("Home")
    page.wait_for_url("**step=0**")
    go(page, "Pipeline")
    page.reload()
    at_card(page, "ties")
    expect(sentence_box(page)).to_have_value("widest")
    press(page, "Back to this card’s example")
    at_step(page, 1)
    expect(sentence_box(page)).to_have_value("lowest")

    page.goto(address)
    at_card(page, "ties")
    press(page, "Hide card")
    expect(page.get_by_role("textbox", name="Words and their counts")).to_be_visible()
    press(page, "Close the course")
    expect(page.locator("[data-tokviz-card]")).to_have_count(0)
    page.goto(address)
    expect(page.get_by_role("button", name="Start the 5-minute lesson")).to_be_visible()


def test_presenting_enlarges_the_type_and_stays_from_page_to_page(visit):
    at_step(page := visit("/"), 0)
    size = "element => parseFloat(getComputedStyle(element).fontSize)"
    before = player(page).evaluate(size)
    page.keyboard.press("Shift+F")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    assert player(page).evaluate(size) > 1.25 * before
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("status").filter(has_text="Merge 1.")).to_be_attached()
    press(page, "Start the 5-minute lesson")
    at_card(page, "numbers")
    for _press in range(3):
        page.keyboard.press("PageDown")
    at_card(page, "pairs")
    at_step(page, 0)
    assert page.evaluate("Boolean(document.fullscreenElement)")
    page.keyboard.press("f")
    expect(page.get_by_test_id("stHeader")).to_be_visible()


def test_each_card_frames_its_part(visit):
    page = visit("/?card=numbers")
    for card in CARDS.values():
        at_card(page, card.id)
        drawn(page)
        assert page.locator("[data-testid=stException], .tv-problem").all_inner_texts() == [], card
        part = (
            page.locator(f"[data-part={card.look}], .st-key-part-{card.look}").locator("visible=true").first
        )
        expect(part).to_be_in_viewport()
        page.wait_for_function(IS_FRAMED, arg=part.element_handle())
        if card is not [*CARDS.values()][-1]:
            page.locator(".tv-card footer").get_by_role(
                "button", name=re.compile("^(Skip|Next)$")
            ).first.click()


def test_a_lecturers_course(browser, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    (tmp_path / "week.md").write_text(
        f"# {markup}\n{markup}\n/scores\n# 끝\n/compare?sample=korean-small\n", "utf-8"
    )
    command = [Path(sys.executable).with_name("tokviz"), "app", "--course", "week.md"]
    with (
        serving(command, tmp_path, STREAMLIT_SERVER_HEADLESS="true") as address,
        tab(browser, address) as page,
    ):
        press(page, "Start the course")
        expect(page.locator(".tv-body")).to_have_text(markup * 2)
        press(page, "Skip")
        at_card(page, "끝")
        page.reload()
        expect(page.locator(".tv-heading")).to_contain_text("A few Korean sentences")
        page.goto(f"{address}/?card=ties")
        at_card(page, "ties")

        (tmp_path / "week.md").write_text("# Edited {#끝 .slide}\n$x^2$", "utf-8")
        page.goto(f"{address}/?card=끝")
        expect(page.locator(".tv-slide math")).to_be_visible()
        (tmp_path / "week.md").write_text("# Broken\n/nowhere", "utf-8")
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("week.md, line 2")
        expect(page.locator(".tv-slide h2").first).to_have_text("Edited")


def test_the_glossary_is_one_click_away(visit):
    press(page := visit("/corpus"), "Glossary")
    expect(page.get_by_role("dialog")).to_contain_text("## marks a token that continues a word.")
    expect(page.get_by_role("dialog")).to_contain_text("Two tokens that stand next to each other")


@pytest.mark.parametrize(
    ("path", "view"),
    [
        ("/?sample=english-tiny&step=3", "[data-tokviz-player]"),
        ("/compare", "[data-part=tokens]"),
        ("/pipeline", "[data-part=stages]"),
        ("/vocabulary", "[class*=st-key-picture-]"),
    ],
)
def test_a_view_is_saved_as_a_sharp_picture(visit, path, view):
    settled(page := visit(path))
    height = page.locator(view).first.bounding_box()["height"]
    press(page, "Picture")
    with page.expect_download() as download:
        page.locator(".tv-pictures figure").first.get_by_role("link", name="Save").click()
    picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
    assert 2.4 * height < picture.height < 3 * (height + 25)  # three times the view, cut to its content
    assert len(picture.getcolors(1 << 24)) > 100  # it is not blank


def test_a_picture_holds_what_was_scrolled_away(visit):
    settled(page := visit("/?sample=english-small&sentence=" + "The quickest baker is walking. " * 12))
    tokens, before = page.locator(".tv-encoded"), player(page).bounding_box()
    hidden = tokens.evaluate("box => box.scrollHeight - box.clientHeight")
    assert hidden > 100
    press(page, "Picture")
    with page.expect_download() as download:
        page.locator(".tv-pictures figure").first.get_by_role("link", name="Save").click()
    assert Image.open(download.value.path()).height > 3 * (before["height"] + hidden - 60)
    assert player(page).bounding_box() == before


def test_a_picture_of_a_table_whose_cells_wrap_has_its_last_column(visit):
    settled(page := visit("/compare"))
    press(page, "Picture")
    with page.expect_download() as download:
        page.locator(".tv-pictures figure").last.get_by_role("link", name="Save").click()
    picture = Image.open(download.value.path()).convert("L")
    edge = picture.crop((picture.width - 42, 0, picture.width - 36, picture.height))  # just inside its margin
    assert edge.getextrema()[0] > 150  # only the pale rules reach so far, and no text is cut there
