"""The player's switches, between the scene and the browser."""

from playwright.sync_api import expect

from tests.browser.actions import at_step, open_textbook, player, settled


def test_predict_and_the_spelling_follow_the_player_into_the_address_and_back(visit):
    at_step(page := visit("/?sample=english-small&kind=byte&step=3"), 3)
    predict, spelling = page.get_by_role("button", name="Predict"), page.get_by_label("Raw spelling")
    opening = player(page).get_attribute("data-jump")
    assert opening
    settled(page)
    spelling.check()
    page.wait_for_url("**spelled=true*step=3")
    predict.click()
    page.wait_for_url("**predict=true*step=3")

    page.reload()
    expect(page.locator(".tv-merge")).to_have_text("Merge 4?")
    expect(spelling).to_be_checked()
    expect(page.locator(".tv-words")).to_contain_text("Ġ")
    settled(page)

    predict.click()
    page.wait_for_function("!location.search.includes('predict')")
    reloaded = player(page).get_attribute("data-jump")
    page.go_back()  # a jump within the same run
    expect(page.locator(".tv-merge")).to_have_text("Merge 4?")
    assert player(page).get_attribute("data-jump") not in (opening, reloaded)


def test_predict_stays_on_in_a_textbook(visit):
    at_step(page := visit("/?sample=english-small&predict=true"), 0)
    open_textbook(page)
    expect(page.locator(".tv-merge")).to_have_text("Merge 1?")


def test_a_textbooks_remark_on_a_winner_is_behind_a_click(page):
    page.get_by_role("button", name="Textbooks").click()
    page.get_by_role("menuitem", name="on WordPiece").click()
    expect(page.locator(".tv-source")).to_contain_text("The score is likelihood")
    expect(page.get_by_text("hugs scores higher")).to_be_hidden()
    page.get_by_role("button", name="A detail").click()
    expect(page.get_by_text("hugs scores higher")).to_be_visible()
