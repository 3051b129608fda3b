"""Each page shows the controls that apply, and helps where a result would puzzle."""

import gzip
import io
import json
import threading
import zipfile
from dataclasses import replace
from unittest.mock import Mock

import pytest

import tokviz
from tests.ui.pages import choose_source, click, new_visitor, run_of, state_of, text_of, upload, visit
from tokviz.analysis import held_out
from tokviz.screens.pages import compare
from tokviz.screens.pages.compare_rows import ROWS
from tokviz.serving import jobs
from tokviz.training.files.storage import run_bytes
from tokviz.ui.parts import downloads
from tokviz.ui.state import navigation
from tokviz.wording import speaking


@pytest.fixture
def opened(monkeypatch):
    def open_page(page, query="sample=english-small"):
        visit(app := new_visitor(monkeypatch, query), page)
        return app

    return open_page


def keys(app):
    assert not app.exception
    return {getattr(each, "key", None) for each in app._tree}


def explorer(app):
    return json.loads(app.get("bidi_component")[-1].proto.json)[0]


@pytest.mark.parametrize(
    ("page", "name"), [("merges", "score"), ("scores", "left_score"), ("scores", "right_score")]
)
def test_gain_is_one_click_away_and_shows_once_it_is_chosen(opened, page, name):
    app = opened(page)
    assert app.segmented_control(key=name).options == ["Frequency", "Likelihood"]
    assert {f"gain.{name}", "min_frequency"} <= {
        getattr(each, "key", None) for each in app.sidebar.expander[0]
    }
    app.toggle(key=f"gain.{name}").set_value(True).run()
    assert app.segmented_control(key=name).value == state_of(app).scene.get(name) == "gain"
    app.segmented_control(key=name).set_value("frequency").run()
    assert not app.toggle(key=f"gain.{name}").value


@pytest.mark.parametrize(
    ("page", "query", "shown", "hidden"),
    [
        ("exercises", "", "script", "source"),
        ("languages", "", "counting", "source"),
        ("languages", 'counting=["~ours"]', "source kind", "unigram_size"),
        ("languages", "languages_view=mix", "base", "counting"),
        ("scores", "", "ties", "added_tokens"),
        ("pipeline", "kind=plain", "source", "spelled"),
        ("pipeline", "kind=byte&pipeline_view=inputs", "spelled", "padding add_special_tokens max_length"),
        ("pipeline", "kind=wordpiece&pipeline_view=inputs&truncation=true", "padding max_length", "spelled"),
        ("compare", 'rows=["char"]', "compared_size", "spelled"),
        ("compare", 'rows=[]&also=["~words"]', "source", "compared_size min_frequency"),
        ("compare", 'rows=[]&also=["~words"]&equalised=vocab_size', "compared_size", "min_frequency"),
    ],
)
def test_only_controls_with_an_effect_are_shown(opened, page, query, shown, hidden):
    found = keys(opened(page, query))
    assert set(shown.split()) <= found
    assert found.isdisjoint(hidden.split())


def test_a_trained_tokenizer_has_no_training_controls(opened):
    upload(app := opened("pipeline"), "tokenizer", "vocab.txt", "[UNK]\nquick\n")
    assert keys(app).isdisjoint({"source", "kind", "score", "merges"})
    app.selectbox(key="explained").set_value("~ours").run()
    assert {"source", "kind", "score", "merges"} <= keys(app)


def test_compare_trains_only_the_rows_that_it_shows(opened):
    app = opened("compare", 'rows=["byte"]')
    assert [run.title for run in state_of(app).results["runs: compare"][1]] == ["Byte-level BPE"]
    app.pills(key="rows").set_value([]).run()
    assert "There is no tokenizer to compare" in text_of(app)


def test_rows_of_unknowns_can_be_hidden_or_trained_on_the_right_sample(opened):
    query = "sample=english-small&sentence=학교에 갑니다"
    click(app := opened("compare", query), "Hide those tokenizers")
    assert state_of(app).scene.get("rows") == ("byte",)
    assert "Most of this sentence is unknown" not in text_of(app)
    for page in ("compare", "pipeline"):
        click(app := opened(page, query), "Train on “Everyday Korean”")
        scene = state_of(app).scene
        assert (scene.sample, scene.sentence, scene.get("rows")) == ("korean", "학교에 갑니다", ROWS)
        assert "Most of this sentence is unknown" not in text_of(app)


def test_no_sample_is_offered_for_characters_that_none_has(opened):
    app = opened("compare", "sentence=สวัสดี")
    assert [button.label for button in app.main.button] == [
        "Show the code",
        "Add a line",
        "Today's LLMs",
        "Hide those tokenizers",
    ]


def test_pipeline_takes_several_lines(opened):
    click(app := opened("pipeline", "kind=byte&sentence=a"), "Add a line")
    app.text_area(key="sentence lines").set_value("a\nb").run()
    assert "↵" in explorer(app)["html"]
    assert "3 tokens" in explorer(app)["html"]


def test_the_opened_token_comes_from_the_address_and_lapses_with_its_sentence(opened):
    app = opened("pipeline", "picked=2&undone=1")
    assert explorer(app)["opened"] == {"picked": 2, "undone": 1, "draws": 1, "samples": False}
    app.text_input(key="sentence").set_value("another").run()
    assert explorer(app)["opened"] == {"picked": None, "undone": 0, "draws": 1, "samples": False}


@pytest.mark.parametrize("page", ["pipeline", "vocabulary"])
def test_the_tokenizer_is_exported_with_the_tokens_added_there(opened, monkeypatch, page):
    files = {}
    monkeypatch.setattr(
        downloads, "file_button", lambda label, make, name, **look: files.update({name: make})
    )
    app = opened(page, "added_tokens=airplane")
    app.session_state["downloads"] = True
    assert run_of(app.run())
    assert b"airplane" in zipfile.ZipFile(io.BytesIO(files["tokenizer.zip"]())).read("tokenizer.json")


def test_a_search_finds_what_the_filter_would_hide(opened):
    app = opened("vocabulary", "sample=english-small&kind=wordpiece&query=[UNK]")
    assert list(app.dataframe[0].value["token"]) == ["[UNK]"]
    app.text_input(key="query").set_value("k").run()
    shown = len(app.dataframe[0].value)
    hint = text_of(app)
    app.toggle(key="learned").set_value(False).run()
    assert f"The switch hides {len(app.dataframe[0].value) - shown} more matches." in hint


def test_how_large_offers_a_corpus_that_can_answer_it(opened):
    app = opened("vocabulary", "sample=english-tiny&vocabulary_view=size")
    assert "too small to show" in text_of(app)
    assert "Train on “Everyday English”" in [button.label for button in app.button]


def test_visitors_share_the_held_out_curves(opened, monkeypatch):
    monkeypatch.setattr(held_out, "token_counts", measure := Mock(wraps=held_out.token_counts))
    for counts in ("one 9\nonly 8\nonce 7", "one 9\nonly 8\nonce 7", "two 9\ntwin 8\ntwice 7"):
        assert opened("vocabulary", f"source=counts&counts={counts}&vocabulary_view=size").get("plotly_chart")
    assert measure.call_count == 2 * 5


def test_a_saved_unigram_run_opens_on_its_page_and_merges_refuses_it(opened):
    choose_source(app := opened("merges"), "upload")
    upload(app, "upload", "mine.json", run_bytes(tokviz.textbook("hf-course-unigram")))
    assert "mine.json · from 15 to 8 entries" in text_of(app)
    visit(app, "merges")
    assert "which has no merges" in text_of(app)


TITLES = ["BERT WordPiece", "SentencePiece BPE", "Byte-level BPE", "Character BPE"]


@pytest.mark.parametrize(
    ("page", "query", "drawn"),
    [
        ("compare", "", lambda app: [title for title in TITLES if f"<b>{title}" in text_of(app)]),
        (
            "vocabulary",
            "&vocabulary_view=size",
            lambda app: [title for title in TITLES if title in app.get("plotly_chart")[0].proto.spec],
        ),
    ],
)
def test_results_appear_as_they_come(opened, monkeypatch, page, query, drawn):
    reached, going_on, fulfilled = threading.Event(), threading.Event(), jobs.fulfilled

    def held_back(corpus, settings, progress):
        if settings.kind == "byte":
            reached.set()
            going_on.wait(60)
        return fulfilled(corpus, settings, progress)

    app = opened("merges", f"source=counts&counts={page} 9%0Aslow 8%0Aslower 7{query}")
    monkeypatch.setattr(jobs, "fulfilled", held_back)
    try:
        with monkeypatch.context() as impatient:
            impatient.setattr("tokviz.ui.state.runs.PATIENCE", 0)
            visit(app, page)
            assert reached.wait(60)
            assert drawn(app.run()) == TITLES[:2]
        assert app.get("progress")
    finally:
        going_on.set()
    assert drawn(app.run()) == TITLES
    assert not app.get("progress")


def test_rows_that_need_one_tokenizer_share_a_button_to_fetch_it(opened):
    app = opened("compare", 'extended=some/name&rows=[]&also=["some/name","~ours","~as-added"]')
    assert not app.exception
    assert [button.label for button in app.button].count("Fetch it") == 1


@pytest.mark.parametrize("view", ["sentence", "corpus"])
def test_compare_says_when_it_has_no_rows(opened, view):
    assert "no tokenizer to compare" in text_of(opened("compare", f"rows=[]&compare_view={view}"))


def test_whole_words_keep_to_the_size_on_the_whole_corpus(opened):
    app = opened(
        "compare",
        'sample=english-small&rows=[]&also=["~words"]&equalised=vocab_size&compared_size=20&compare_view=corpus',
    )
    [measure] = state_of(app).results["evaluation"][1].values()
    assert measure.vocab_size == 20


def test_a_part_of_a_large_corpus_says_that_it_is_one(opened, monkeypatch):
    monkeypatch.setattr(compare, "APP_EVALUATED_CHARACTERS", 40)
    assert "Took a random part (seed 0)" in text_of(opened("compare", "compare_view=corpus"))


def test_a_second_table_is_refused_and_not_dropped(opened):
    app = opened("languages")
    app.file_uploader[0].set_value([(name, "en,ko\nhi,안녕\n".encode(), "text/csv") for name in "ab"]).run()
    assert "Upload one file here, not 2" in text_of(app)


def test_a_students_zipped_text_is_checked_as_their_program_read_it(opened):
    choose_source(app := opened("exercises", "exercises_view=check"), "upload")
    upload(app, "upload", "a.txt.gz", gzip.compress(b"ab ab ab cd"))
    app.text_area(key="own_merges").set_value("[(b'a', b'b')]").run()
    assert state_of(app).results["diagnosis"][1].run.merges[0] == ("a", "b")


def test_a_view_asks_its_own_question(opened):
    assert "Which tokenizer suits this corpus?" in text_of(opened("compare", "compare_view=corpus"))
    assert "differ on one sentence?" in text_of(opened("compare"))


def test_a_page_that_fails_keeps_its_heading_and_its_views(opened):
    app = opened("vocabulary", "extended=no such name")
    assert "<h1>Vocabulary</h1>" in text_of(app)
    assert "is not the name of a model" in text_of(app)
    assert "vocabulary_view" in keys(app)


def test_the_unigram_textbooks_pieces_lapse_with_its_words(opened):
    app = opened("unigram")
    app.menu_button(key="textbook").click("hf-course-unigram").run()
    app.text_area(key="counts").set_value("walking 5\ntalking 4\nwalked 3").run()
    [run] = state_of(app).results["runs: unigram"][1]
    assert (len(run.rounds) > 1, run.settings.pieces) == (True, ())


def test_another_language_opens_the_card_in_that_language(opened, monkeypatch):
    app = opened("merges", "card=whole-words")
    app.number_input(key="merges").set_value(3).run()
    monkeypatch.setattr(navigation, "visit", lambda: state_of(app))
    monkeypatch.setattr("tokviz.ui.state.courses.visit", lambda: state_of(app))
    navigation.choose_language("ko")
    with speaking("ko"):
        assert state_of(app).scene == replace(tokviz.course().cards["whole-words"].scene, lang="ko")


def test_two_rows_with_the_same_english_can_both_be_chosen(opened):
    app = opened("languages", "languages_view=sentence")
    upload(app, "parallel", "mine.csv", "en,ko\nhello,안녕\nhello,여보세요\n")
    assert app.selectbox(key="row").options == ["1. hello", "2. hello"]
    assert "안녕" in text_of(app)
    assert "여보세요" in text_of(app.selectbox(key="row").set_value(1).run())


def test_a_picture_cannot_take_the_place_of_a_good_corpus(opened):
    choose_source(app := opened("merges"), "upload")
    upload(app, "upload", "photo.png", b"\x89PNG\r\n\x1a\n" + bytes(50))
    assert "is a picture" in text_of(app)
    assert "Keep this file anyway" not in [button.label for button in app.button]


@pytest.mark.parametrize(("sample", "strips"), [("english-small", True), ("korean-small", False)])
def test_the_table_of_kinds_says_what_is_in_force(opened, sample, strips):
    assert ("lowercases, strips accents" in text_of(opened("compare", f"sample={sample}"))) == strips
