"""What must be kept, and what must not, as a visitor moves about."""

import re
from base64 import b64decode
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import plotly.io
import pytest

import tokviz
from tests.ui.pages import choose_source, click, new_visitor, paste, run_of, state_of, text_of, upload, visit
from tokviz.scenes.scene import Scene
from tokviz.screens.pages import PAGES
from tokviz.serving.pretraining_job import PretrainingJob
from tokviz.training.files.storage import run_bytes
from tokviz.ui.state import uploads


@pytest.fixture
def app(monkeypatch):
    return new_visitor(monkeypatch)


def test_visiting_a_page_changes_nothing(monkeypatch):
    app = new_visitor(monkeypatch, "")
    for page in reversed(PAGES):
        visit(app, page)
        assert state_of(app).scene == Scene(page)
        assert 'role="alert"' not in text_of(app)


@pytest.mark.parametrize("view", ["sentence", "document", "corpus"])
def test_compare_has_the_controls_of_the_tokenizer_trained_here(monkeypatch, view):
    query = f'sample=english-small&kind=byte&merges=9&score=likelihood&also=["~ours"]&compare_view={view}'
    app = new_visitor(monkeypatch, query, "compare")
    assert "Byte-level BPE · by likelihood · 9 merges" in text_of(app)
    app.number_input(key="merges").set_value(7).run()
    assert "Byte-level BPE · by likelihood · 7 merges" in text_of(app)


def test_compare_says_why_a_row_is_not_at_its_own_size_or_the_sliders(monkeypatch):
    query = 'sample=english&merges=200&also=["~ours","~unigram"]&unigram_size=150'
    app = new_visitor(monkeypatch, f"{query}&rows=[]", "compare")
    assert "Unigram, trained here: To match the slider, it is shown at an earlier round" in text_of(app)
    app = new_visitor(monkeypatch, f"{query}&rows=[]&kind=byte&stop_at=vocab_size&vocab_size=1500", "compare")
    assert app.slider(key="compared_size").value == 1500 - 256
    app = new_visitor(monkeypatch, f'{query}&rows=["byte"]&compared_size=300', "compare")
    assert "The tokenizer trained here: Stopped after 200 merges, as asked." in text_of(app)


def test_a_language_whose_characters_are_dropped_is_not_shown_as_cheap(monkeypatch):
    text = text_of(new_visitor(monkeypatch, 'sample=english-tiny&counting=["~ours"]', "languages"))
    assert re.search(
        r'Korean</dt><dd><i class="tv-bar tv-striped"[^>]*></i><span>0.0× <small>100% lost', text
    )
    assert ">nan" not in text


def test_a_refused_upload_leaves_the_good_one_and_can_be_read_another_way(app):
    visit(app, "corpus")
    choose_source(app, "upload")
    upload(app, "upload", "good.csv", "id,text\n1,some words")
    upload(app, "upload", "bad.json", '{"a": oops}')
    assert "not valid JSON" in text_of(app)
    choose_source(app, "sample")
    choose_source(app, "upload")
    assert "good.csv" in text_of(app)
    assert app.selectbox(key="column").options == ["id", "text"]

    upload(app, "upload", "bad.json", '{"a": oops}')
    click(app, "Keep this file anyway")
    app.selectbox(key="format").set_value("text").run()
    assert state_of(app).last_corpus.texts == ['{"a": oops}']


def test_an_upload_that_has_gone_is_said_to_have_gone(app, monkeypatch):
    choose_source(app, "upload")
    upload(app, "upload", "mine.txt", "some words")
    monkeypatch.setattr(uploads, "SHELF", uploads.Shelf())
    assert "no longer here" in text_of(app.run())


def test_each_uploaded_tokenizer_is_chosen_and_both_are_offered_on_both_pages(app):
    visit(app, "pipeline")
    upload(app, "tokenizer", "vocab.txt", "[UNK]\nquick\n##est\n")
    visit(app, "compare")
    upload(app, "tokenizer", "vocab (1).txt", "[UNK]\nbaker\n")
    both = {"Uploaded vocab.txt", "Upload 2: vocab (1).txt"}
    assert both <= set(app.multiselect(key="also").options)
    assert "vocab (1).txt" in text_of(app)
    visit(app, "pipeline")
    assert both <= set(app.selectbox(key="explained").options)
    assert ">quick<" in app.get("bidi_component")[-1].proto.json
    upload(app, "tokenizer", "vocab (1).txt", "[UNK]\nbaker\n")
    assert ">baker<" in app.get("bidi_component")[-1].proto.json


def test_there_is_a_way_back_from_an_uploaded_table_of_languages(app):
    visit(app, "languages")
    upload(app, "parallel", "mine.csv", "en,ko\nhi,안녕")
    visit(app, "merges")
    visit(app, "languages")
    assert "mine.csv" in text_of(app)
    click(app, "Back to the built-in sentences")
    assert "Burmese" in text_of(app)


def size_of_yours(app):
    """Where the diamond stands."""
    traces = plotly.io.from_json(app.get("plotly_chart")[0].proto.spec).data
    yours = [trace for trace in traces if trace.name == "Yours"][-1]
    sizes = yours.x
    if isinstance(sizes, dict):  # from plotly 6 on
        sizes = np.frombuffer(b64decode(sizes["bdata"]), sizes["dtype"])
    return sizes[yours.marker.symbol.index("diamond")]


def test_how_large_marks_the_chosen_size_on_a_curve_of_its_own(monkeypatch):
    query = "sample=english-small&kind=byte&score=gain&merges=20&vocabulary_view=size"
    visit(app := new_visitor(monkeypatch, query), "vocabulary")
    assert size_of_yours(app) == 276
    choose_source(app, "upload")
    upload(app, "upload", "run.json", run_bytes(tokviz.train("ab ab abc", "byte", merges=1)))
    assert size_of_yours(app) == 257


def test_a_saved_what_if_says_that_it_is_one(app):
    choose_source(app, "upload")
    upload(
        app,
        "upload",
        "run.json",
        run_bytes(tokviz.train("low low lower", "plain", first_merges=[("o", "w")])),
    )
    assert "What-if: you chose merge 1 (o + w)" in app.get("bidi_component")[-1].proto.json
    visit(app, "vocabulary")
    assert "What-if: you chose merge 1 (o + w)" in text_of(app)


def test_a_what_if_on_a_what_if(monkeypatch):
    app = new_visitor(monkeypatch, "source=counts&ties=first&merges=4&what_if=[[1,1],[3,1],[99,1]]")
    [run] = state_of(app).results["runs: fork"][1]
    assert (run.merges, run_of(app).merges[0]) == (
        [("s", "t"), ("e", "st"), ("o", "w"), ("l", "ow")],
        ("e", "s"),
    )
    assert "you chose merges 1 (s + t), 3 (o + w)" in app.get("bidi_component")[-1].proto.json


@pytest.mark.parametrize(("name", "value"), [("learning_rate", 1e-4), ("dropout", 0.1)])
def test_a_model_is_flagged_once_any_of_its_settings_changes(monkeypatch, name, value):
    app = new_visitor(monkeypatch, "")

    def finished(request):
        done = SimpleNamespace(is_set=lambda: True)
        PretrainingJob.latest = SimpleNamespace(request=request, finished=done, error=None, bert=None)

    monkeypatch.setattr(PretrainingJob, "latest", None)
    monkeypatch.setattr(PretrainingJob, "__init__", lambda self, request: finished(request))
    monkeypatch.setattr("tokviz.models.weights.find_spec", bool)
    visit(app, "pretrain")
    click(app, "Train")
    assert "an earlier one" not in text_of(app)
    app.selectbox(key=f"bert.{name}").set_value(value).run()
    assert "an earlier one" in text_of(app)


def test_two_visitors_read_one_cached_run_in_their_own_languages(monkeypatch, other_language):
    theirs, ours = (
        new_visitor(monkeypatch, f"sample=english-small&script=latin&min_frequency=49&lang={lang}")
        for lang in (other_language, "en")
    )
    assert run_of(theirs) is run_of(ours)
    assert "⟦Stopped after" in text_of(theirs)
    assert "⟦" not in text_of(ours)
    assert state_of(theirs).scene == replace(state_of(ours).scene, lang=other_language)


@pytest.mark.parametrize("page", PAGES)
def test_every_label_of_a_page_is_a_message(monkeypatch, other_language, page):
    visit(app := new_visitor(monkeypatch, f"lang={other_language}&kind=custom"), page)
    labels = [each.label for each in app._tree if isinstance(getattr(each, "label", None), str)]
    headings = re.findall(r"<h1>(.*?)</h1>", text_of(app))
    assert len(labels) > 2
    assert [text for text in labels + headings if not text.startswith("⟦")] == []


def test_a_reload_keeps_the_uploads_of_other_pages_however_much_is_typed(app, monkeypatch):
    monkeypatch.setattr(uploads, "_browser", lambda: "one browser")
    monkeypatch.setattr("tokviz.serving.shelf.MOST_UPLOADS", 3)
    visit(app, "languages")
    upload(app, "parallel", "mine.csv", "en,ko\nhi,안녕")
    visit(app, "compare")
    paste(app, "my own text")
    for text in "abcd":
        app.text_input(key="sentence").set_value(text).run()
    visit(reloaded := new_visitor(monkeypatch), "languages")
    assert "mine.csv" in text_of(reloaded)


@pytest.mark.parametrize(
    ("page", "query"), [("languages", 'counting=["a/b","a/b"]'), ("compare", r'also=["\ud800"]')]
)
def test_an_odd_address_still_draws_its_page(monkeypatch, page, query):
    visit(app := new_visitor(monkeypatch, query), page)
    assert "<h1>" in text_of(app)
