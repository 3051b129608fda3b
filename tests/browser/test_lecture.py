"""A lecture from the back row, with one clicker, in the app and on the site."""

from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tokviz
from tests.browser.actions import drawn, move_to
from tests.browser.test_course import at_card
from tests.browser.test_site import opened, site  # noqa: F401 - fixtures
from tests.browser.test_teaching import AXE
from tokviz.screens.pages import PAGES

IN_THE_ROOM = Path(__file__).with_name("room.js").read_text("utf-8").strip().removesuffix(";")
LECTURE = Path(__file__).parents[2] / "docs" / "lecture"
# Once it stays the same, with nothing on its way. The site says at once that it is busy, and the app's server later.
SCREEN = """async () => {
    const all = (selector, root = document) => [...root.querySelectorAll(`${selector}, .stBidiComponentIsolated`)]
        .flatMap(it => it.shadowRoot ? all(selector, it.shadowRoot) : it.matches(selector) ? [it] : []);
    const BUSY = "[aria-busy=true], [data-test-script-state=running], [data-stale=true], .st-key-training";
    const now = () => JSON.stringify([
        all("[data-tokviz-card]")[0]?.dataset.card,
        all(".tv-body a[aria-current=true]").map(it => it.dataset.link),
        all(".tv-feedback, .tv-ending:not([hidden]), .tv-merge").map(it => it.textContent),
        all("[data-part]").map(it => it.textContent.length > 0),
    ]);
    for (let before, quiet = 0; ; before = now()) {
        await new Promise(done => setTimeout(done, 50));
        quiet = before === now() && !all(BUSY).length ? quiet + 1 : 0;
        if (quiet === (location.protocol === "file:" ? 2 : 5)) return JSON.parse(before).slice(0, 3);
    }
}"""


@pytest.fixture(params=["app", "site"])
def on_card(request):
    def open_card(id, lang="en"):
        if request.param == "app":
            page = request.getfixturevalue("visit")(f"/?card={id}&lang={lang}")
        else:
            page = request.getfixturevalue("opened")(f"{'' if lang == 'en' else 'ko/index.html'}#card={id}")
        at_card(page, id)
        return page

    return open_card


def after(page, key):
    page.keyboard.press(key)
    return page.evaluate(SCREEN)


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.slow
def test_every_card_can_be_read_from_the_back_row(on_card, lang):
    """Every screen that the clicker reaches: each card, its merges, its links and its answer."""
    page, faults = on_card("numbers", lang), {}
    screens, cards = [after(page, "f")], list(tokviz.course().cards)
    while True:
        expect(page.locator("[data-lit=on]").first).to_be_visible()
        for _try in range(10):  # a chart lays itself out late
            if not (found := page.evaluate(IN_THE_ROOM)):
                break
            page.evaluate(SCREEN)
        faults |= {str(screens[-1][:2]): found} if found else {}
        if len(screens) > 300 or (screens[-1][0] == cards[-1] and page.locator(".tv-ending").is_visible()):
            break
        screens.append(after(page, "PageDown"))
    page.keyboard.press("f")
    assert faults == {}
    assert list(dict.fromkeys(screen[0] for screen in screens)) == cards


def test_the_lessons_ending_leads_to_a_box_for_ones_own_text(on_card):
    page = on_card("why-question")
    for _press in range(2):
        after(page, "PageDown")
    page.get_by_role("link", name="Train on your own text").click()
    expect(page.locator("[data-tokviz-card]")).to_have_count(0)
    expect(page.locator("[data-tokviz-corpus] textarea, .st-key-pasted textarea")).to_be_visible()


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (820, 1100)])
def test_a_small_screen_has_the_part_that_the_card_discusses_in_view(opened, size):  # noqa: F811
    is_uncovered = """part => {
        const {left, top, width, bottom} = part.getBoundingClientRect();
        return [top + 8, bottom - 8].every(y => part.contains(document.elementFromPoint(left + width / 2, y)));
    }"""
    for id in ("subwords", "walls", "splits", "glitch", *(["premium"] if size[1] > size[0] else [])):
        page = opened(f"#card={id}")
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.reload()
        part = page.locator(f"main [data-part={tokviz.course().cards[id].look}]").first
        page.wait_for_function(is_uncovered, arg=part.element_handle())


@pytest.mark.parametrize(
    ("first", "presses"), [("subwords", 9), ("recount", 9), ("kinds-question", 3), ("em", 5)]
)
@pytest.mark.slow
def test_each_press_does_something_and_page_up_undoes_exactly_one(on_card, first, presses):
    page = on_card(first)
    expect(page.locator("[data-part]").first).to_be_visible()
    screens = [page.evaluate(SCREEN), *(after(page, "PageDown") for _press in range(presses))]
    assert all(one != other for one, other in pairwise(screens))
    assert [after(page, "PageUp") for _press in range(presses)] == screens[-2::-1]


def test_page_down_does_what_the_card_says(on_card):
    page = on_card("padding")
    expect(page.locator("[data-part=inputs]")).to_contain_text("[PAD]")
    page.keyboard.press("PageDown")
    expect(page.locator("[data-part=inputs]")).not_to_contain_text("[PAD]")
    page = on_card("sampling")
    expect(page.locator(".tv-samples:visible")).to_have_count(1)
    page.keyboard.press("PageDown")
    expect(page.locator(".tv-samples li:visible")).to_have_count(1)


@pytest.mark.slow
def test_the_example_lecture_is_walked_to_its_end(opened, tmp_path):  # noqa: F811
    lecture = tokviz.course(LECTURE / "en.md")
    lecture.to_site(tmp_path)
    page = opened(folder=tmp_path)
    page.wait_for_function("document.querySelector('.tv-slide img')?.naturalWidth > 0")
    seen = ["welcome"]
    while seen[-1] != "after" and len(seen) < 200:
        seen.append(after(page, "PageDown")[0])
    assert list(dict.fromkeys(seen)) == list(lecture.cards)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_our_own_elements_meet_wcag_aa_on_every_page(browser, address, scheme):
    if not AXE.is_file():
        pytest.skip("axe-core is missing: make lint installs it")
    check = """async () => (await axe.run({runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]})).violations
        .flatMap(({id, nodes}) => nodes.map(it => [id, it.html.slice(0, 150), it.target.join(" ")]))"""
    paths = [f"/{'' if name == 'merges' else name}" for name in PAGES]
    found = {}
    with browser.new_page(color_scheme=scheme, viewport={"width": 1280, "height": 720}) as page:
        page.goto(f"{address}/corpus")
        drawn(page)
        page.evaluate(AXE.read_text("utf-8"))
        for path in [*paths, "/?card=why-question", "/compare?compare_view=document"]:
            move_to(page, path)
            if ours := [it for it in page.evaluate(check) if "tv-" in "".join(it) or "primary" in it[1]]:
                found[path] = ours
    assert found == {}
