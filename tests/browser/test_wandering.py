"""A visitor moves at random. After each move there is no error, and the address opens the same screen elsewhere."""

import random
import re
import time

from playwright.sync_api import expect

from tests.browser.actions import drawn, enter, forget, go, settled, tab
from tokviz.screens.pages import PAGES

# What is on the screen: every control's value, the text of every view, and the player's step.
SCREEN = """() => {
  const roots = [document, ...[...document.querySelectorAll("*")].flatMap((each) => each.shadowRoot ?? [])];
  const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  return [
    ...all("input:not([type=file]), textarea").map((each) => each.type === "checkbox" ? each.checked : each.value),
    ...all("[role=radio], [aria-pressed]").map((each) => each.ariaChecked ?? each.ariaPressed),
    ...all(".tv-heading, .tv-notice, .tv-remark, .tv-facts, .stHtml > .tv, .tv-stages").map((each) => each.innerText),
    ...all(".tv-headline, .tv-candidates, .tv-encoded").map((each) => each.textContent),
    ...all("[data-tokviz-player]").map((each) => each.dataset.step),
  ];
}"""
# The player draws after its page has settled, and adds its step to the address later still.
HAS_ITS_STEP = """() => {
  const host = [...document.querySelectorAll(".st-key-player *")].find((each) => each.shadowRoot);
  if (!host) return !document.querySelector(".st-key-player");
  const step = host.shadowRoot.querySelector("[data-tokviz-player]")?.dataset.step;
  return step === (new URLSearchParams(location.search).get("step") ?? "0");
}"""
# These need the network or take long, and are no part of what is tested here.
AVOIDED = re.compile(
    r"BERT (cased|unc|multi)|GPT-2|RoBERTa|XLM|T5|Smol|Python|Everyday|bigger|morphemes|Select all"
    r"|LLMs|GPT-4o|Llama|Qwen|DeepSeek|Mistral|Gemma|BERT Korean|Chat|Real models"
)


def any_of(locator, dice):
    found = [each for each in locator.all() if each.is_visible() and not AVOIDED.search(each.inner_text())]
    return dice.choice(found) if found else None


def press_any(selector):
    def move(page, dice):
        if control := any_of(page.locator(selector), dice):
            control.scroll_into_view_if_needed()
            settled(page)  # a menu closes when the scroll that revealed it ends
            control.click()
        return control

    return move


def choose_from(opener, items):
    def move(page, dice):
        if not press_any(opener)(page, dice):
            return False
        expect(page.locator(items).first).to_be_visible()
        press_any(items)(page, dice) or page.keyboard.press("Escape")
        return True

    return move


def type_into(selector, texts):
    def move(page, dice):
        if box := any_of(page.locator(selector), dice):
            enter(box, dice.choice(texts))
        return box

    return move


def change_page(page, dice):
    go(page, str(dice.choice(list(PAGES.values())).title))
    return True


def back(page, dice):
    return page.evaluate("navigation.canGoBack") and not page.evaluate("history.back()")


MOVES = {
    "page": change_page,
    "back": back,
    "reload": lambda page, dice: page.reload(),
    "segment": press_any("[data-testid=stButtonGroup] button[aria-checked=false]"),
    "switch": press_any("[data-testid=stCheckbox] label"),
    "menu": choose_from("[data-testid=stSelectbox] input", "[role=option]"),
    "example": choose_from("[data-testid=stMenuButton] button", "[role=menuitem]"),
    "size": type_into(".st-key-merges input, .st-key-min_frequency input", [1, 2, 9, 30]),
    "sentence": type_into(
        ".st-key-sentence input, .tv-sentence textarea", ["low", "a&b=#c 한글", "true", ""]
    ),
    "step": type_into(".tv-number", [0, 2, 3, 99]),
    "what-if": press_any(".tv-what-if"),
}


def test_wandering(page, browser, address):
    """Each kind of move is tried twice. tests/ui/test_wandering.py goes much further, without a browser."""
    dice, trail = random.Random(0), []
    with tab(browser, f"{address}/_stcore/health") as elsewhere:
        settled(page)
        for name in dice.sample([*MOVES, *MOVES], 2 * len(MOVES)):
            if not MOVES[name](page, dice):  # this page has no such control
                continue
            settled(page)
            page.wait_for_function(HAS_ITS_STEP)
            trail.append((name, page.url))
            assert page.locator("[data-testid=stException], .tv-problem").all_inner_texts() == [], trail
            forget(elsewhere, address)
            elsewhere.goto(page.url)
            drawn(elsewhere)
            deadline = time.monotonic() + 20  # the player draws a frame or two after its page has settled
            while page.evaluate(SCREEN) != elsewhere.evaluate(SCREEN) and time.monotonic() < deadline:
                page.wait_for_timeout(100)
            assert page.evaluate(SCREEN) == elsewhere.evaluate(SCREEN), trail
    assert len(trail) > len(MOVES)
