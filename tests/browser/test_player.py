"""The player and the race, as offline files."""

import re

import pytest
from playwright.sync_api import expect

import tokviz
from tests.browser.actions import at_step, enter, player

PROJECTOR, BESIDE_A_CARD, PHONE = (1280, 720), (940, 560), (390, 844)
PARTS = {"controls", "headline", "words", "candidates", "sentence"}
# What reaches past the screen's side, or is cut off by the panel that holds it. A box that scrolls cuts nothing off.
OUT_OF_PLACE = """() => [...document
    .querySelectorAll(".tv-player :is(button, input, select, td, .tv-token, .tv-score)")]
    .filter((each) => each.checkVisibility() && !each.closest(".tv-crowded, .tv-encoded"))
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const frame = each.closest(".tv-panel, .tv-player").getBoundingClientRect();
        return box.right > Math.min(frame.right, innerWidth) + 1 || box.bottom > frame.bottom + 1;
    })
    .map((each) => each.outerHTML)"""


def trained(sample="english-tiny", kind="plain", **arguments):
    return tokviz.train(tokviz.sample(sample), kind, **{"min_frequency": 1, "merges": 7} | arguments)


def raced(*corpus, score="likelihood", **arguments):
    return tokviz.race(trained(*corpus, **arguments), trained(*corpus, score=score, **arguments))


@pytest.fixture
def opened(browser, tmp_path):
    faults, page = [], browser.new_page()
    page.on("pageerror", faults.append)

    def open_file(result, step=0, size=PROJECTOR, sentence="the cat"):
        result.to_html(tmp_path / "view.html", [sentence])
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(f"{(tmp_path / 'view.html').as_uri()}#step={step}")
        expect(page.locator(".tv-words li").first).to_be_visible()
        return page

    yield open_file
    page.close()
    assert faults == []


def part(page, name, side):
    return page.locator(f"[data-part={name}][data-side={side}]")


def winners(page, side):
    return part(page, "working", side).locator("tbody tr")


@pytest.mark.parametrize("step", [0, 1])
def test_both_winners_are_worked_out_under_both_rules(opened, step):
    page = opened(raced(), step)
    expect(winners(page, "a")).to_have_text(["a+t11=111st of 10", "o+n2=26th of 10, tied"])
    expect(winners(page, "b")).to_have_text(["a+t11/ (12×18) =0.05099th of 10", "o+n2/ (2×2) =0.51st of 10"])


@pytest.mark.parametrize("kind", ["plain", "wordpiece", "byte"])
def test_every_count_in_the_working_adds_up_from_its_own_sides_words(opened, kind):
    page = opened(raced("english-tiny", kind, merges=4))
    for step in range(1, 5):
        page.keyboard.press("ArrowRight")
        expect(player(page)).to_have_attribute("data-picture", f"Merge {step}")
        page.evaluate("new Promise(requestAnimationFrame)")
        for side in "ab":
            counts = winners(page, side).get_by_role("button").all()
            assert counts
            for count in counts:
                count.click()
                expect(count).to_have_attribute("aria-pressed", "true")
                expect(part(page, "words", side).locator(".tv-header b")).to_have_text(count.inner_text())


def test_a_chosen_count_is_marked_in_the_words(opened):
    page = opened(raced(), 1)
    winners(page, "b").get_by_role("button", name="12").click()
    expect(part(page, "words", "b").locator(".tv-counted")).to_have_text(["a"] * 6)
    expect(part(page, "words", "b")).to_contain_text("4 + 3 + 2 + 1 + 1 + 1 = 12")


def test_a_winner_that_the_other_side_does_not_have(opened):
    expect(winners(opened(raced(), 3), "b").first).to_contain_text("th+eNot a pair here")


def test_gain_is_worked_out_from_the_log_likelihoods(opened):
    race = raced(score="gain")
    before, after = race.b.growth()["log_likelihood"][:2]
    working = f"{after:.2f}-({before:.2f})={after - before:.2f}".replace("-", "−")
    expect(part(opened(race, 1), "working", "b").locator(".tv-merged")).to_contain_text(working)


def test_a_race_goes_on_after_one_side_has_stopped(opened):
    page = opened(tokviz.race(trained(merges=0), trained()), 2)
    expect(page.locator(".tv-lead").first).to_have_text("This side stopped after 0 merges.")
    expect(winners(page, "b").last).to_have_text("The other side has stopped.")


def test_a_tie_is_said_in_words_and_its_ids_are_one_click_away(opened):
    run = tokviz.train({"ab": 2, "cd": 2}, "plain")
    page = opened(run, 1)
    expect(page.locator(".tv-headline")).to_contain_text("It ties with 1 other pair.In a tie, the pair with")
    expect(page.locator(".tv-tag")).to_have_text(["merged", "tied"])
    page.get_by_role("button", name="Show ids").click()
    expect(page.locator(".tv-tag")).to_have_text(["ids 0, 1", "ids 2, 3"])


def test_where_ties_go_to_the_first_pair_seen_the_words_keep_the_corpus_order(opened):
    page = opened(tokviz.train({"ab": 1, "cd": 2, "abx": 1}, "plain", ties="first"), 1)
    expect(page.locator(".tv-merge")).to_have_text("a+b→ab")
    expect(page.locator(".tv-words .tv-symbols")).to_have_text(["ab", "cd", "abx"])


def test_predict_gives_no_winner_away(opened):
    page = opened(tokviz.textbook("hf-course-wordpiece"))
    note, finder = page.get_by_text("hugs scores higher"), page.get_by_label("Find a token")
    page.get_by_role("button", name="More controls").click()
    finder.fill("gs")
    expect(page.locator(".tv-results .tv-token")).to_have_text(["##gs", "hugs"])
    expect(note).to_be_visible()

    page.get_by_role("button", name="Predict").click()
    expect(note).to_be_hidden()
    finder.focus()
    expect(page.locator(".tv-results")).to_have_text("No token so far contains this text.")
    finder.press("Enter")
    at_step(page, 0)


def test_capital_f_presents(opened):
    page = opened(trained())
    page.keyboard.press("Shift+F")
    expect(page.locator(".tv-presenting")).to_be_visible()


@pytest.mark.parametrize("typed", [2, 5])
def test_the_keys_step_after_enter_in_the_number_box(opened, typed):
    page = opened(trained(), 2)
    enter(page.get_by_label("Go to merge"), typed)
    page.keyboard.press("ArrowRight")
    at_step(page, typed + 1)


def test_the_keys_do_not_step_behind_a_dialog(opened):
    page = opened(trained())
    page.evaluate("document.body.appendChild(document.createElement('dialog')).showModal()")
    for key in ("PageDown", "Escape", "PageDown"):
        page.keyboard.press(key)
    at_step(page, 1)


def test_each_token_of_the_sentence_has_its_id_under_it(opened):
    run = trained()
    tokens = opened(run, 3).locator("[data-tokviz-sentence] [data-id]")
    written = tokens.evaluate_all("all => all.map((each) => getComputedStyle(each, '::after').content)")
    assert written == [f'"{id}"' for id in run.tokenizer(3).encode("the cat").ids]


@pytest.mark.parametrize("size", [BESIDE_A_CARD, PHONE])
@pytest.mark.parametrize(("make", "own_part"), [(trained, "vocabulary"), (raced, "working")])
@pytest.mark.parametrize("corpus", [("english-tiny",), ("korean-small", "byte"), ("english", "wordpiece")])
def test_nothing_is_cut_off(opened, corpus, make, own_part, size):
    page = opened(make(*corpus), 1, size)
    names = page.locator("[data-part]").evaluate_all("all => all.map((each) => each.dataset.part)")
    assert set(names) == PARTS | {own_part}
    assert page.evaluate(OUT_OF_PLACE) == []
    if size == PHONE:
        page.get_by_label("More controls").click()
        assert page.evaluate(OUT_OF_PLACE) == []
    else:
        expect(player(page)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("make", [trained, raced])
def test_on_a_phone_the_buttons_and_the_merge_stay_in_view(opened, make):
    page = opened(make(), 1, (390, 500))
    expect(page.get_by_label("Merges per second")).to_be_hidden()
    page.locator(".tv-encoded").last.scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 100
    forward = page.get_by_role("button", name=re.compile("Next merge"))
    for each in (forward, *page.locator(".tv-merge").all()):
        expect(each).to_be_in_viewport(ratio=1)
    assert forward.bounding_box()["height"] >= 40


def test_an_alphabet_too_large_to_show_is_shown_by_the_symbols_of_common_words(opened):
    page = opened(tokviz.train({"the": 9, "cat": 5}, "byte", merges=1))
    expect(page.locator(".tv-vocabulary-list > *")).to_have_text([*"aceht", "…"])
