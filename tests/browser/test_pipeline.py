from playwright.sync_api import expect

from tests.browser.actions import settled

SCENE = "/pipeline?sample=english-tiny&sentence=the cat chats"


def opened(page):
    return page.locator(".tv-pick[aria-pressed=true]")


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


def test_the_step_inside_a_word_outlasts_a_reload_and_a_download(visit, browser, tmp_path):
    page = visit(f"{SCENE}&picked=1")
    later = page.locator("section:visible .tv-later")
    page.get_by_role("button", name="Previous step").click()
    page.wait_for_url("**undone=1**")
    page.reload()
    expect(later).to_have_count(1)
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="This view, offline").click()
    download.value.save_as(file := tmp_path / "pipeline.html")
    with browser.new_page() as offline:
        offline.goto(file.as_uri())
        expect(opened(offline)).to_have_text("cat")
        expect(offline.locator("section:visible .tv-later")).to_have_count(1)


def test_one_line_opens_the_stages_that_did_nothing(visit):
    page = visit(SCENE)
    stages = page.locator(".tv-stage b:visible")
    expect(stages).to_have_text(["Text", "Pre-tokenizer", "Model", "Ids"])
    page.get_by_text("did nothing here: Added tokens, Normalizer, Post-processor, Decoder").click()
    expect(stages).to_have_count(8)


def test_a_conversation_is_edited_and_has_an_address(visit):
    page = visit("/pipeline?pipeline_view=chat&chat_model=~english-byte")
    text = page.locator(".tv-written")
    expect(text).to_contain_text("What is a token?")
    page.get_by_role("button", name="Add a message").click()
    page.get_by_label("Message 2").fill("<b>A piece\nof text")
    page.get_by_label("Message 2").blur()
    expect(text.locator(".tv-from-message")).to_have_text(["What is a token?", "<b>A piece\nof text"])
    page.get_by_role("button", name="Type a special token").click()
    expect(page.locator(".tv-warning")).to_contain_text("cannot tell it from the template's own")
    settled(page)
    page.reload()
    page.locator(".st-key-remove-0 button:visible").click()
    expect(page.get_by_label("Message 1")).to_have_value("<b>A piece\nof text <|im_end|>")
    expect(text).not_to_contain_text("What is")
