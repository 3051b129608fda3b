"""The course as a site: from a disk, under a path, and inside another page."""

import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from filelock import FileLock
from playwright.sync_api import expect
from tokenizers import Tokenizer

import tokviz
from tests.browser import engines
from tests.browser.actions import HOSTILE, at_step, sentence_box
from tests.browser.servers import free_port, listening
from tests.browser.test_encoder import texts_from
from tokviz.homework.worksheets import sheet_for
from tokviz.training.pipeline.kinds import KINDS

# Every screen of every card, with its part framed. It needs no driver's help, so any browser can run it.
TOUR = """async () => {
    const until = async (what, test) => {
        for (let n = 0; !test(); n++) {
            if (n > 3000) throw new Error(`${location.hash}: no ${what}`);
            await new Promise(done => setTimeout(done, 20));
        }
    };
    const faults = [], one = selector => document.querySelector(selector);
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, it => faults.push(`${location.hash}: ${it.message ?? it.reason ?? it.blockedURI}`));
    await until("first page", () => one("main h1"));
    const {cards} = JSON.parse(one("script[type='application/json']").textContent);
    for (const card of cards) for (const [link, screen] of card.screens.entries()) {
        const old = one("main h1");
        // Safari limits how often the address may change, and may refuse the test as it may refuse the site.
        await until("leave to go on", () => {
            try {
                history.replaceState(null, "", `#card=${card.id}&link=${link}`);
                return true;
            } catch {}
        });
        dispatchEvent(new PopStateEvent("popstate"));
        await until("card", () => one(`[data-card="${card.id}"]`) && !old.isConnected && one("main h1"));
        if (card.look && !link) await until(card.look, () => one(`main [data-part="${card.look}"]`));
        if (screen.hasPlayer) await until("tokens", () => one("[data-tokviz-sentence] [data-id]"));
        if (screen.library) await until("chart", () => one(".tv-charts figure:last-child .trace"));
        const main = one("main");
        if (main.scrollWidth > main.clientWidth + 1) faults.push(`${location.hash} is too wide`);
        if (/undefined|NaN/.test(main.innerText)) faults.push(`${location.hash} has a hole`);
        await new Promise(done => setTimeout(done, 60)); // Chromium ignores more than 20 changes a second
    }
    return {faults, cards: cards.length};
}"""
TYPING = """async () => {
    const pause = () => new Promise(done => setTimeout(done, 20)), found = [];
    const shown = () => [...document.querySelectorAll("[data-tokviz-sentence] [data-id]")].map(it => +it.dataset.id);
    const one = selector => document.querySelector(selector), pasted = PASTED;
    if (pasted) {
        while (!one(".tv-waiting")) await pause();
        Object.assign(one("[data-tokviz-corpus] textarea"), {value: pasted}).dispatchEvent(new Event("input"));
        while (!one("[data-tokviz-player]")) await pause();
        one("[data-tokviz-player]").dispatchEvent(new KeyboardEvent("keydown", {key: "End"}));
    }
    while (!shown().length) await pause();
    const field = document.querySelector("[data-tokviz-sentence] textarea");
    for (field.value of TEXTS) {
        field.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        await pause().then(() => new Promise(requestAnimationFrame));
        found.push(shown());
    }
    return found;
}"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once for all of pytest's workers."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder = shared / "www" / "my class"
    with FileLock(shared / "www.lock"):
        if not folder.exists():
            tokviz.course().to_site(folder)
    return folder


@pytest.fixture
def opened(browser, site):
    """With no network. It must raise no error, and ask only for its own files."""
    faults, page = [], browser.new_page(offline=True, viewport={"width": 1280, "height": 720})
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message))
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "data:", "blob:")) or faults.append(request),
    )

    def open_page(address="", folder=site):
        name, mark, fragment = address.partition("#")
        page.goto((folder / (name or "index.html")).as_uri() + mark + fragment)
        return page

    yield open_page
    page.close()
    assert faults == []


def on_card(page, id):
    expect(page.locator("[data-tokviz-card]")).to_have_attribute("data-card", id)


def ids_in(page):
    return page.locator("[data-tokviz-sentence] [data-id]")


@pytest.mark.parametrize(
    ("home", "width"), [("index.html", 1280), ("index.html", 390), ("ko/index.html", 390)]
)
def test_every_card_and_link_is_drawn(opened, home, width):
    page = opened(home)
    page.set_viewport_size({"width": width, "height": 720})
    assert page.evaluate(TOUR) == {"faults": [], "cards": len(tokviz.course().cards)}


@pytest.mark.parametrize("home", ["index.html", "ko/index.html"])
def test_it_is_small(opened, site, home):
    page, asked = opened("#practice=1"), []
    page.goto("about:blank")
    page.on("request", lambda request: asked.append(Path(url2pathname(urlsplit(request.url).path))))
    opened(home)
    page.wait_for_load_state("networkidle")
    assert asked
    assert sum(len(gzip.compress(file.read_bytes())) for file in asked) < 200_000


def test_a_student_walks_types_predicts_and_comes_back(opened):
    page = opened()
    page.get_by_role("link", name="Take the 5-minute lesson").click()
    sentence_box(page).fill("the rat")
    expect(page.locator(".tv-typed .tv-cell .tv-token")).to_have_text(["the", "rat"])
    for _card in range(3):
        page.keyboard.press("PageDown")
    on_card(page, "pairs")
    page.get_by_role("button", name="a + t").first.press("Enter")
    expect(page.locator(".tv-predict")).to_have_text("1 of 1 correct")

    opened("#card=subwords")
    at_step(page, 1)
    sentence_box(page).fill("that")
    expect(ids_in(page)).to_have_text(["t", "h", "at"])
    page.keyboard.press("PageDown")
    expect(ids_in(page)).to_have_text(["th", "at"])
    page.wait_for_url("**#card=subwords&step=2")
    page.reload()
    at_step(page, 2)
    page.get_by_role("button", name="한국어").click()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    on_card(page, "subwords")
    page.go_back()
    at_step(page, 2)
    page.goto("about:blank")
    opened().get_by_role("link", name="Continue the course").click()
    on_card(page, "subwords")


def test_links_questions_presenting_and_pictures(opened):
    page = opened("#card=ties")
    winner = page.locator(".tv-merge .tv-token")
    expect(winner).to_have_text(["e", "s", "es"])
    page.locator(".tv-card a[href='#card=ties&link=3']").click()
    expect(winner).to_have_text(["s", "t", "st"])
    page.get_by_role("button", name="Back to this card’s example").click()
    expect(winner).to_have_text(["e", "s", "es"])

    opened("#card=size-question").get_by_role("button", name="Present").click()
    expect(page.locator("html:fullscreen .tv-charts .trace").first).to_be_visible()
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator(".tv-feedback")).to_contain_text("This is the answer.")
    page.keyboard.press("f")
    expect(page.locator(".tv-charts .js-plotly-plot")).to_have_count(4)
    page.get_by_role("button", name="Picture").click()
    expect(page.locator(".tv-pictures img[src^='blob:']")).to_have_count(4)


def test_a_cards_pretrained_tokenizer_follows_a_typed_sentence(opened, from_hub):
    text = "4 ½ months 안"
    wanted = [from_hub(name).encode(text).ids for name in ("GPT-2", "SmolLM2")]
    sentence_box(page := opened("#card=digits")).fill(text)
    for row, ids in enumerate(wanted, 2):
        expect(page.locator(f".tv-typed .tv-cell[style^='grid-area:{row}/'] small")).to_have_text(
            list(map(str, ids))
        )
    sentence_box(opened("#card=trailing-space")).fill(text)
    expect(page.locator(".tv-typed [data-part=ids] small").last).to_have_text(str(wanted[0][-1]))


def test_the_site_goes_on_when_the_browser_refuses_an_address(opened):
    page = opened("#card=numbers")
    page.evaluate(
        "() => { history.pushState = history.replaceState = () => { throw new Error('too often') } }"
    )
    page.keyboard.press("PageDown")
    on_card(page, "whole-words")
    page.evaluate("() => { delete history.pushState; delete history.replaceState }")
    page.wait_for_url("**#card=whole-words")


@pytest.mark.parametrize("home", ["index.html", "ko/index.html"])
def test_a_phone_shows_all_three_ways_in(opened, home):
    page = opened(home)
    page.set_viewport_size({"width": 360, "height": 620})
    expect(links := page.locator(".tv-home nav a")).to_have_count(3)
    for link in links.all():
        expect(link).to_be_in_viewport(ratio=1)


def corpus_box(page):
    return page.locator("[data-tokviz-corpus] textarea")


def test_a_student_trains_on_their_text_and_takes_the_tokenizer(opened, tmp_path):
    text = "\n".join(tokviz.sample("korean").texts[:120])
    corpus_box(page := opened("#/?source=paste&kind=byte&merges=300")).fill(text)
    expect(page.locator("[data-tokviz-player]")).to_have_attribute("data-last", "300")
    sentence_box(page).fill("비밀 문장")
    page.get_by_role("spinbutton", name="Merges", exact=True).fill("120")
    with page.expect_download() as download:  # with no pause after the typing
        page.get_by_role("button", name="Download tokenizer.json").click()
    run = tokviz.train(text, "byte", merges=120)
    assert Tokenizer.from_file(str(download.value.path())).to_str() == run.tokenizer().to_str()

    page.get_by_role("spinbutton", name="Merges", exact=True).fill("100")
    page.get_by_role("link", name="Pipeline").click()
    page.reload()
    ids = list(map(str, run.tokenizer(100).encode("비밀 문장").ids))
    expect(page.locator("[data-part=ids] .tv-cell small")).to_have_text(ids)
    assert "%" not in urlsplit(page.url).fragment
    page.go_back()
    expect(page.locator("[data-tokviz-player]")).to_have_attribute("data-last", "100")
    for name, drawn in [
        ("Scores", ".tv-race"),
        ("Vocabulary", ".trace"),
        ("Compare", ".tv-aligned"),
        ("Document", ".tv-side"),
    ]:
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator(drawn).first).to_be_visible()
    expect(page.locator(".tv-side h2")).to_have_text("The tokenizer trained here")


def test_a_link_holds_the_text_only_when_asked(opened):
    corpus_box(page := opened("#/?source=paste&kind=plain")).fill("one two two")
    expect(page.locator("[data-tokviz-player]")).to_have_attribute("data-last", "4")
    assert "two" not in page.url
    page.get_by_role("button", name="Copy a link with your text").click()
    link = page.get_by_role("textbox", name="The link").input_value()
    page.evaluate("sessionStorage.clear()")
    page.goto("about:blank")
    page.goto(link)
    expect(corpus_box(page)).to_have_value("one two two")


def test_what_the_browser_cannot_do_is_said_and_the_text_is_kept(opened):
    page, text = opened("#/?source=paste"), ("가나다 라 " * 100 + "\n") * 800
    corpus_box(page).evaluate(
        "(box, value) => Object.assign(box, {value}).dispatchEvent(new Event('input'))", text
    )
    expect(page.get_by_role("alert")).to_contain_text("up to 1,048,576")
    assert corpus_box(page).input_value() == text
    for name, data, cause in [
        ("a.pdf", b"%PDF", "not plain text"),
        ("a.txt", "한글".encode("cp949"), "not in UTF-8"),
    ]:
        page.locator("[data-tokviz-corpus] input").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": data}
        )
        expect(page.get_by_role("alert").first).to_contain_text(cause)
    for address, cause in [
        ("#/?merges=5001", "5,000 merges"),
        ("#/unigram", "needs the app"),
        ("#/?limit_alphabet=5", "limit_alphabet=5"),
        ("#/pipeline?explained=Llama 3", "licence"),
    ]:
        expect(opened(address).locator(".tv-notice").first).to_contain_text(cause)


def test_a_students_own_tokenizer_outlasts_a_reload(opened):
    tokenizer = tokviz.train(tokviz.sample("english-small"), "wordpiece").tokenizer()
    file = {"name": "<b>.json", "mimeType": "application/json", "buffer": tokenizer.to_str().encode()}
    page = opened("#/pipeline?sentence=The bakers")
    page.locator("input[accept='.json']").set_input_files(file)
    page.wait_for_url("**upload**")
    page.reload()
    expect(page.locator("[data-part=ids] .tv-cell small")).to_have_text(
        list(map(str, tokenizer.encode("The bakers").ids))
    )
    expect(page.locator(".tv-heading")).to_contain_text("<b>.json")


def test_an_input_method_is_not_interrupted_by_training(opened):
    corpus_box(page := opened("ko/index.html#/?source=paste&kind=plain")).click()
    session = page.context.new_cdp_session(page)
    for stages in (["ㅎ", "하", "학"], ["ㄱ", "교"]):
        for text in stages:
            session.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
            expect(page.locator(".tv-words")).to_contain_text(text)
        session.send("Input.insertText", {"text": stages[-1]})
    expect(corpus_box(page)).to_have_value("학교")


def test_practice_marks_itself(opened):
    page, sheet = opened("#practice=1"), sheet_for("practice", 1, "latin", "frequency")
    page.get_by_role("button", name="Another exercise").click()
    fields, verdict = page.locator(".tv-practice input"), page.locator(".tv-practice [role=status]")

    def hand_in(merges, tokens):
        for at, text in enumerate([*(token for pair in merges for token in pair), tokens]):
            fields.nth(at).fill(text)
        page.keyboard.press("Enter")

    right, runner_up = sheet.run.merges, sheet.run.steps[1].candidates[1]
    hand_in([(left.upper(), f" {right} ") for left, right in right], " | ".join(sheet.tokens))
    expect(verdict).to_have_text("Every merge is correct. The word's tokens are correct.")
    hand_in(wrong := [right[0], (runner_up.left, runner_up.right), *right[2:]], sheet.word)
    expect(verdict).to_contain_text(tokviz.mark(sheet.run, wrong).feedback)
    expect(verdict).to_contain_text("not yet correct")
    hand_in([(pair.left, pair.right) for pair in sheet.run.steps[0].candidates[:4]], "")
    expect(verdict).to_contain_text("Count again after every merge.")
    hand_in([("<b>", "x"), *right[1:]], "")
    expect(verdict).to_contain_text("no word has <b> next to x")


def test_under_a_path_inside_a_platforms_frame(browser, site):
    (site.parent / "lms.html").write_text(
        '<iframe sandbox="allow-scripts allow-forms" src="my class/#card=subwords" width="1100" height="650"></iframe>'
    )
    command = [sys.executable, "-m", "http.server", str(port := free_port()), "--bind", "127.0.0.1"]
    with listening(subprocess.Popen(command, cwd=site.parent), port) as address, browser.new_page() as page:
        page.goto(f"{address}/lms.html")
        frame = page.frame_locator("iframe")
        frame.get_by_role("button", name="Skip").click()
        on_card(frame, "why-question")
        at_step(frame, 5)


LECTURE = f"""# <b>Mine</b>
Text: {" ".join(HOSTILE)}

/?source=counts&counts=ab 3%0Acd 2%0A</script> 1&what_if=[[1,1]]&step=1&sentence=</script>

[A race](/scores?sample=english-tiny&scores_view=charts), [a corpus](/compare?sample=english-small&compare_view=corpus),
[a row](/languages?sample=english&languages_view=sentence), [Unigram](/compare?sample=english-small&also=["~unigram"])

# Later
/pretrain?sample=english
"""


def test_a_lecturers_own_course(opened, tmp_path):
    (tmp_path / "mine.md").write_text(LECTURE, "utf-8")
    *lacking, note = tokviz.course(tmp_path / "mine.md").to_site(folder := tmp_path / "site")
    assert re.search("Later.*needs the app", note)
    assert all("The site lacks" in each for each in lacking)
    page = opened("ko/index.html", folder)
    expect(page.locator(".tv-card h2")).to_have_text("<b>Mine</b>")
    expect(page.locator(".tv-merge .tv-token")).to_have_text(["c", "d", "cd"])
    assert page.evaluate(TOUR) == {"faults": [], "cards": 2}


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_in_other_browsers(engine, site, tmp_path):
    corpus = texts_from(0, 60)
    texts = [text.replace("\r", "") for text in texts_from(1, 25)]  # a field has no \r
    runs = [tokviz.train(corpus, kind, merges=40, min_frequency=1) for kind in KINDS]
    with engine(tmp_path) as visit:
        assert visit((site / "ko/index.html").as_uri(), TOUR) == {
            "faults": [],
            "cards": len(tokviz.course().cards),
        }
        pasted = "\n".join(corpus)
        address = f"{(site / 'index.html').as_uri()}#/?source=paste&kind=byte&merges=40"
        found = visit(
            address, TYPING.replace("TEXTS", json.dumps(texts)).replace("PASTED", json.dumps(pasted))
        )
        mine = tokviz.train(pasted.replace("\r", "\n"), "byte", merges=40, min_frequency=1)
        assert found == [it.ids for it in mine.tokenizer().encode_batch(texts)]
        for number, run in enumerate([*runs, tokviz.train_unigram(corpus, vocab_size=100)]):
            run.to_html(file := tmp_path / f"{number}.html", sentences=["ab"])
            found = visit(
                f"{file.as_uri()}#step=9999",
                TYPING.replace("TEXTS", json.dumps(texts)).replace("PASTED", "null"),
            )
            assert found == [it.ids for it in run.tokenizer().encode_batch(texts, add_special_tokens=False)]


def test_the_bare_address_opens_in_the_browsers_language_and_leads_to_the_lab(browser, site):
    with browser.new_page(locale="ko-KR") as page:
        page.goto((site / "index.html").as_uri())
        page.get_by_role("link", name="실습").click()
        file = page.get_by_role("link", name="1-build-your-own-bpe-ko.ipynb").get_attribute("href")
        assert "병합" in str(json.loads((site / "ko" / file).read_bytes())["cells"])
        page.get_by_role("link", name="tokviz").click()
        page.get_by_role("button", name="English").click()
        expect(page.get_by_role("link", name="Take the 5-minute lesson")).to_be_visible()


def test_a_pasted_document_outlasts_a_menu_and_is_there_to_train_on(opened):
    page = opened("#/compare?compare_view=document")
    page.locator("[data-tokviz-document] textarea").fill(text := "my own text, my own tokens. " * 200)
    page.get_by_label("Tokenizers").select_option("byte")
    expect(page.locator(".tv-side")).to_have_count(3)
    expect(page.locator("[data-tokviz-document] textarea")).to_have_value(text)
    expect(opened("#/?source=paste").locator("[data-tokviz-corpus] textarea")).to_have_value(text)
