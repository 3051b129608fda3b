from playwright.sync_api import expect

import tokviz
from tests.browser.actions import (
    HOSTILE,
    at_step,
    enter,
    go,
    open_textbook,
    player,
    ready,
    select,
    sentence_box,
    settled,
    upload,
)


def test_upload_step_change_page_and_compare(page):
    lines = tokviz.sample("korean").texts
    run, sentence = tokviz.train(lines, "sentencepiece"), "오늘은 날씨가 좋습니다."
    upload(page, "일기.txt", "\r\n".join(lines).encode())
    ready(page, "일기.txt", 1000)

    player(page).focus()
    for key, step in [("ArrowRight", 1), ("PageDown", 2), ("End", 1000), ("PageUp", 999), ("ArrowLeft", 998)]:
        page.keyboard.press(key)
        at_step(page, step)
        merge = run.steps[step - 1]
        expect(page.locator(".tv-merge .tv-token")).to_have_text([merge.left, merge.right, merge.token])
        expect(page.locator(".tv-score")).to_have_text([f"{each.count:,}" for each in merge.candidates])
        expect(page.locator(".tv-pair-left").first).to_have_text(merge.left)
        expect(page.locator(".tv-pair-right").first).to_have_text(merge.right)

    enter(sentence_box(page), sentence)
    expect(page.locator(".tv-encoded .tv-token")).to_have_text(run.tokenizer(998).encode(sentence).tokens)
    at_step(page, 998)

    go(page, "Vocabulary")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    go(page, "Compare")
    expect(sentence_box(page)).to_have_value(sentence)
    enter(sentence_box(page), "학교에 갑니다")
    ids = run.tokenizer().encode("학교에 갑니다").ids
    expect(page.locator('.tv-cell[style^="grid-area:3/"] small')).to_have_text(list(map(str, ids)))

    go(page, "Merges")
    at_step(page, 998)
    expect(sentence_box(page)).to_have_value("학교에 갑니다")


def test_the_first_screen_holds_a_whole_merge_and_needs_no_click(page):
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tv-lead")).to_have_text("This pair is seen 6 times. It ties with 3 other pairs.")
    expect(page.locator(".tv-words .tv-header")).to_contain_text("= 6")
    box = player(page).bounding_box()
    assert box["y"] + box["height"] <= 720


def test_playing_scrubbing_and_jumping(page):
    run = tokviz.train(tokviz.sample("english-small"), "sentencepiece", merges=50, min_frequency=1)
    page.get_by_label("Merges per second").select_option("100")
    page.keyboard.press("Space")
    at_step(page, 50)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.keyboard.press("Home")
    at_step(page, 0)

    bar = page.get_by_label("Merges done").bounding_box()
    page.mouse.move(bar["x"] + 5, bar["y"] + bar["height"] / 2)
    page.mouse.down()
    page.mouse.move(bar["x"] + bar["width"] / 2, bar["y"] + bar["height"] / 2)
    at_step(page, 25)  # with the button still down
    page.mouse.up()

    enter(page.get_by_label("Go to merge"), 999)
    at_step(page, 50)
    enter(page.get_by_label("Find a token"), "ing")
    at_step(page, run.births[run.vocab["ing"]])
    page.locator(".tv-encoded .tv-learned").filter(has_text="he").click()
    at_step(page, run.births[run.vocab["he"]])


def test_ties_and_likelihood_are_explained(page):
    upload(page, "ties.txt", b"mn xy cd")
    ready(page, "ties.txt", 6)
    select(page, "kind", "BERT WordPiece")
    ready(page, "by likelihood", 3)
    page.get_by_label("Next merge").click()
    expect(page.locator(".tv-lead")).to_have_text(
        "This pair scores 1 / (1 × 1) = 1. It ties with 2 other pairs."
    )


def test_bytes_stand_under_their_character_and_the_spelling_is_one_switch_away(page):
    select(page, "kind", "Byte-level BPE")
    expect(page.get_by_text("Raw spelling")).to_be_visible()
    enter(sentence_box(page), "안")
    expect(page.locator(".tv-encoded .tv-token")).to_have_text(["EC", "95", "88"])
    expect(page.locator(".tv-encoded .tv-over")).to_have_text(["안"])
    page.get_by_text("Raw spelling").click()
    expect(page.locator(".tv-encoded .tv-token")).to_have_text(["ì", "ķ", "Ī"])


def test_text_stays_text(page):
    name, text = "$a$ __b__ :smile: <i>.txt", " ".join(HOSTILE)
    merges = len(tokviz.train(text, "plain", min_frequency=1).steps)
    select(page, "kind", "Plain BPE")
    expect(page.locator(".tv-heading")).to_contain_text("Plain BPE")
    enter(page.locator(".st-key-merges input"), 500)
    upload(page, name, text.encode())
    ready(page, name, merges)
    page.get_by_label("Last merge").click()
    enter(sentence_box(page), text)
    expect(page.locator(".tv-encoded .tv-token")).to_have_text(HOSTILE)

    go(page, "Compare")
    expect(page.locator(".tv-character")).to_have_text(list(text.replace(" ", "␣")))
    expect(page.locator(".tv-comparison img")).to_have_count(0)


def test_training_can_be_cancelled(page):
    enter(page.locator(".st-key-merges input"), 200_000)
    expect(page.locator(".tv-heading")).not_to_contain_text("50 merges")
    upload(page, "numbers.txt", " ".join(str(n * n) for n in range(900_000)).encode())
    expect(page.get_by_role("progressbar").last).to_be_visible()
    page.get_by_role("button", name="Cancel", exact=True).click()
    expect(page.get_by_role("button", name="Train again")).to_be_visible()


def test_a_control_keeps_its_value_through_a_progress_bar(visit):
    page = visit("/compare?sample=english")
    expect(slider := page.locator(".st-key-compared_size")).to_contain_text("1000")
    upload(page, "numbers.txt", " ".join(str(n**3) for n in range(100_000)).encode())
    expect(page.locator(".st-key-training")).to_be_visible()
    expect(page.page.locator(".st-key-training")).to_have_count(0)
    expect(slider).to_contain_text("1000")


def test_the_keys_step_straight_after_a_change_in_the_sidebar(page):
    page.keyboard.press("End")
    enter(page.locator(".st-key-merges input"), 55)
    ready(page, "55 merges", 55)
    at_step(page, 50)  # the first 50 merges are the same
    page.keyboard.press("ArrowDown")
    at_step(page, 51)


def test_the_corpus_page_shows_guesses_and_lets_the_user_change_them(page):
    go(page, "Corpus")
    upload(
        page,
        "설문.csv",
        "번호,$a$ :smile:,의견\r\n1,사과,똠얌꿍 맛집이에요\r\n2,배,또 가고 싶어요\r\n".encode("cp949"),
    )
    facts = page.locator(".tv-corpus dd")
    expect(facts).to_have_text(["CSV", "CP949", "의견", "2", "0", "5", "5", "13"])
    page.get_by_role("combobox", name="Column").click()
    page.get_by_role("option", name="$a$ :smile:").click()
    expect(facts.nth(2)).to_have_text("$a$ :smile:")

    upload(page, "paper.pdf", b"%PDF-1.7 ...")
    expect(page.locator(".tv-problem")).to_contain_text("paper.pdf is a PDF")
    go(page, "Merges")
    expect(page.locator(".tv-heading")).to_contain_text("설문.csv")


def test_scores_step_together_to_the_first_disagreement(page):
    upload(page, "counts.txt", b"xy " * 9 + b"to " * 5 + b"ta " * 4 + b"no " * 3 + b"qu qu")
    ready(page, "counts.txt", 9)
    select(page, "kind", "Plain BPE")
    ready(page, "Plain BPE", 5)
    go(page, "Scores")
    page.get_by_text("More settings", exact=True).click()
    page.get_by_text("Gain on the right").click()
    expect(page.locator(".tv-racer > .tv-header h2")).to_have_text(["frequency", "gain"])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tv-working td.tv-quiet")).to_have_text(["Both sides merge this pair."] * 2)

    page.locator(".st-key-right_score").get_by_text("Likelihood").click()
    page.get_by_role("button", name="First disagreement: 1").click()
    at_step(page, 1)
    expect(page.locator(".tv-merge")).to_have_text(["x+y→xy", "q+u→qu"])
    expect(page.locator(".tv-working .tv-merged").last).to_contain_text("2/ (2×2) =0.5")
    expect(page.locator(".tv-working tbody tr").nth(1)).to_have_text("q+u2=25th of 5")
    page.locator(".st-key-scores_view").get_by_text("Charts").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)


def test_a_textbook_a_what_if_and_the_way_back(page):
    open_textbook(page)
    expect(page.locator(".tv-notice")).to_contain_text("pair that appears first")
    enter(page.get_by_label("Go to merge"), 4)
    expect(page.locator(".tv-merge")).to_have_text("l+o→lo")

    page.get_by_label("What if this pair").first.click()
    expect(page.locator(".tv-merge")).to_have_text("o+w→ow")
    expect(page.locator(".tv-lead")).to_contain_text("You chose this pair")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tv-merge")).to_have_text("l+ow→low")
    page.get_by_role("button", name="Back to the real run").click()
    expect(page.locator(".tv-merge")).to_have_text("lo+w→low")

    page.get_by_role("button", name="Show the code").click()
    expect(page.get_by_role("dialog")).to_contain_text("def decode(")


def test_a_token_leads_to_its_characters_its_trace_and_its_merge(page):
    upload(page, "low.txt", b"low low low lower lowest")
    ready(page, "low.txt", 7)
    go(page, "Pipeline")
    expect(page.locator(".tv-stages")).to_be_visible()
    enter(sentence_box(page), "slow <img src=x onerror=alert(1)> lowe")
    token = page.locator(".tv-pick").last
    expect(token).to_have_text("▁lowe")
    token.click()
    expect(page.locator(".tv-marked")).to_have_text(list("␣lowe"))
    steps = page.locator("section:visible .tv-ladder li:visible")
    expect(steps).to_have_count(5)
    for label, count in [("Start again", 1), ("Next step", 2)]:
        page.get_by_role("button", name=label).click()
        expect(steps).to_have_count(count)

    page.get_by_role("button", name="See that merge").click()
    ready(page, "low.txt", 7)
    at_step(page, 4)
    expect(page.locator(".tv-merge")).to_have_text("▁low+e→▁lowe")


def test_a_downloaded_run_opens_without_its_corpus(page):
    select(page, "kind", "Character BPE")
    expect(page.locator(".tv-heading")).to_contain_text("Character BPE")
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="The run").click()
    saved = download.value.path()

    page.goto(page.url.partition("?")[0])
    upload(page, "saved.json", saved.read_bytes())
    ready(page, "saved.json · Character BPE", len(tokviz.load(saved).steps))
    expect(page.get_by_label("What if this pair")).to_have_count(0)


def test_choosing_a_row_of_the_vocabulary_shows_its_family(page):
    go(page, "Vocabulary")
    expect(page.locator(".tv-token-details")).to_contain_text("Made by merge 1,")
    settled(page)
    page.get_by_test_id("stDataFrame").hover(position={"x": 200, "y": 140})
    page.get_by_test_id("stDataFrame").click(position={"x": 200, "y": 140}, delay=100)
    expect(page.locator(".tv-token-details")).to_contain_text("Made by merge 4,")
    page.reload()
    expect(page.locator(".tv-token-details")).to_contain_text("Made by merge 4,")
