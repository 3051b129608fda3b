import pytest
from playwright.sync_api import expect

from tests.browser.actions import settled

SCENE = "/pipeline?sample=english-tiny&sentence=the cat chats"


def opened(page):
    return page.locator(".tv-pick[aria-pressed=true]")


@pytest.mark.slow
def test_the_opened_token_is_in_the_address_and_back_returns_to_the_last(visit):
    page = visit(f"{SCENE}&picked=1")
    expect(opened(page)).to_have_text("cat")
    settled(page)
    page.locator(".tv-pick").nth(4).click()
    assert opened(page).text_content() == "at"  # at once, with no answer from the server
    page.wait_for_url("**picked=4**")
    settled(page)
    page.go_back()
    expect(opened(page)).to_have_text("cat")


@pytest.mark.slow
def test_one_line_opens_the_stages_that_did_nothing(visit):
    page = visit(SCENE)
    stages = page.locator(".tv-stage b:visible")
    expect(stages).to_have_text(["Text", "Pre-tokenizer", "Model", "Ids"])
    page.get_by_text("did nothing here: Added tokens, Normalizer, Post-processor, Decoder").click()
    expect(stages).to_have_count(8)
