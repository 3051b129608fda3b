"""Every page and view in the made-up language, on Korean text: a Latin word outside ⟦ and ⟧ is not a message."""

import json
import re
from html import unescape

import pyarrow as pa
import pytest

import tokviz
from tests.ui.pages import choose_source, click, new_visitor, text_of, upload, visit
from tests.wording.pseudo import CODE, stray_words
from tokviz.corpus.reading.decoding import ENCODINGS
from tokviz.corpus.reading.read import FORMATS
from tokviz.courses.reading import course
from tokviz.screens.pages import PAGES
from tokviz.training.files.storage import run_bytes
from tokviz.views.labels import SCORE_LABELS
from tokviz.wording import speaking

KOREAN = "sample=korean-small&sentence=학교에 가요 똠"
PARALLEL = "가,나\n" + "".join(f"학교에 {n}번 가요,집에 {n}번 와요\n" for n in range(40))
VIEWS = {
    "merges": [
        "",
        "kind=wordpiece&score=gain",
        "kind=char",
        "kind=plain&what_if=[[1,1]]",
        "kind=byte",
        "kind=custom",
    ],
    "scores": ["", "scores_view=charts&left_score=gain"],
    "vocabulary": [
        "query=다",
        "vocabulary_view=use&kind=byte&added_tokens=비행기",
        "vocabulary_view=size&with_unigram=true",
    ],
    "unigram": ["", "unigram_size=9000"],
    "corpus": ["", "part=random", "source=paste", "source=counts&counts=가나 3"],
    "pipeline": [
        "",
        "kind=wordpiece&added_tokens=가요",
        "explained=~unigram",
        "kind=custom&custom.model=BPE&custom.byte_fallback=true",
        "kind=byte",
        "kind=wordpiece&pipeline_view=inputs&shape=batch&truncation=true&max_length=4&ids=7",
    ],
    "compare": [
        "",
        "ids_only=true",
        "compare_view=corpus",
        "compare_view=document",
        'also=["~unigram"]',
        'also=["~ours","~words","~characters"]&equalised=vocab_size&compared_size=5',
    ],
    "languages": [""],
    "next": ["kind=byte&prompt=학교에&heal=true", "kind=wordpiece&next_view=read", "next_view=untrained"],
    "exercises": [
        "script=hangul",
        "script=hangul&exercises_view=make",
        "script=hangul&exercises_view=make&sheet_seed=7&sheet_score=likelihood",
        "exercises_view=mark",
        "exercises_view=check",
    ],
    "pretrain": ["", "kind=wordpiece"],
}
# What is no wording: styles, code, a command, the glossary's tokens, an example of merges, icons, and Plotly's values.
NOT_WORDING = re.compile(
    r"<(style|code)\b.*?</\1>|<dt><span.*?</dt>|a \+ b, ab \+ c|:material/\w+:|%\{[^}]*\}"
    r"|[^\s⟧]+ -m pip install [^\s⟦<]+",
    re.DOTALL,
)
TAG = re.compile(r"<[a-z/][^>]*>")
SPOKEN = re.compile(r'(?:title|aria-label|alt|data-picture)="([^"]*)"')
CHART_WORDS = {"text", "name", "hovertemplate", "hovertext", "ticktext", "x", "y", "customdata"}


def of_html(html):
    html = NOT_WORDING.sub(" ", html)
    return [unescape(text) for text in (TAG.sub(" ", html), *SPOKEN.findall(html))]


def strings_under(keys, value, is_wanted=False):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from strings_under(keys, each, key in keys)
    elif isinstance(value, list):
        for each in value:
            yield from strings_under(keys, each, is_wanted)
    elif isinstance(value, str) and is_wanted:
        yield value


def of_table(proto):
    table, columns = pa.ipc.open_stream(proto.arrow_data.data).read_pandas(), json.loads(proto.columns)
    for name in set(proto.column_order or table.columns) - {"colour"}:
        yield columns.get(name, {}).get("label", name)
        yield from (cell for cell in table[name] if isinstance(cell, str))
    yield from strings_under({"help"}, columns)


def texts_of(element):
    proto = getattr(element, "proto", None)
    match element.type:
        case "html":
            yield from of_html(proto.body)
        case "plotly_chart":
            for text in strings_under(CHART_WORDS, json.loads(proto.spec)):
                yield from of_html(text)
        case "dataframe":
            yield from of_table(proto)
        case "bidi_component":
            for html in strings_under({"html", "glossary"}, json.loads(proto.json or "{}")):
                yield from of_html(html)
        case "code":
            pass
        case _:
            yield from of_fields(proto)


def of_fields(proto):
    for field, value in proto.ListFields() if proto is not None else ():
        if field.message_type:
            for each in value if field.is_repeated else [value]:
                yield from of_fields(each)
        elif field.name in ("label", "help", "placeholder", "body", "text", "content", "options"):
            yield from (NOT_WORDING.sub(" ", each) for each in ([value] if isinstance(value, str) else value))


def strays(app):
    assert not app.exception
    with speaking(CODE):
        titles = {card.title for card in course().cards.values()}  # the course has a text for each language
    texts = [text for element in app._tree for text in texts_of(element) if text not in titles]
    assert sum("⟦" in text for text in texts) > 5
    return {word for text in texts for word in stray_words(text)}


@pytest.fixture
def opened(monkeypatch, bare_language):
    def open_page(page, query=""):
        visit(app := new_visitor(monkeypatch, f"lang={bare_language}&{KOREAN}&{query}"), page)
        return app

    return open_page


def test_no_page_is_left_out():
    assert set(VIEWS) == set(PAGES)


@pytest.mark.parametrize(("page", "query"), [(page, query) for page in VIEWS for query in VIEWS[page]])
@pytest.mark.slow
def test_a_view(opened, page, query):
    assert strays(opened(page, query)) == set()


@pytest.mark.parametrize("view", ["sentence", "mix"])
def test_sentences_in_each_language(opened, view):
    upload(app := opened("languages", f"languages_view={view}"), "parallel", "문장", PARALLEL)
    assert strays(app) == set()


def test_the_choices_for_an_upload(opened):
    choose_source(app := opened("corpus"), "upload")
    upload(app, "upload", "표.csv", PARALLEL.encode("cp949"))
    formats = {*FORMATS, *re.findall("[a-z]+", " ".join(ENCODINGS)), "euc", "kr", "shift", "jis"}
    assert {word.lower() for word in strays(app)} <= formats


def test_a_saved_run_and_its_downloads(opened):
    choose_source(app := opened("merges"), "upload")
    upload(app, "upload", "기록", run_bytes(tokviz.train({"가나다": 5, "가나": 2}, "wordpiece")))
    app.session_state["downloads"] = True
    assert app.run().get("download_button")
    assert strays(app) == set()


def test_a_chat_and_a_pretrained_vocabulary(opened):
    app = opened("pipeline", 'pipeline_view=chat&chat_model=~ours&conversation=[["user","가<|im_end|>"]]')
    assert strays(app) <= {"user", "assistant"}  # the template's own words
    assert strays(opened("vocabulary", "vocabulary_view=pretrained&searched=~ours")) == set()


def test_a_marked_exercise(opened):
    app = opened("exercises", "script=hangul")
    app.text_input[0].set_value("바 + 시")
    click(app, "⟦Check my answer⟧")
    assert "⟦Marks" in text_of(app)
    assert strays(app) == set()


def test_english_is_found(opened, monkeypatch):
    monkeypatch.setitem(SCORE_LABELS, "frequency", "frequency")
    assert strays(opened("merges")) == {"frequency"}
