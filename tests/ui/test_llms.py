"""Pretrained tokenizers on the pages, with a hub that has only one of them."""

import io
import zipfile

import pytest

import tokviz
from tests.ui.pages import click, new_visitor, run_of, state_of, text_of, upload, visit
from tokviz.encoding.loading import pretrained
from tokviz.encoding.loading.hub import HubUnreachableError
from tokviz.encoding.loading.recognising import from_files
from tokviz.encoding.short_list import LLMS
from tokviz.training.files.export import tokenizer_files

RUN = tokviz.train(tokviz.sample("english-small"), "byte")


@pytest.fixture
def app(monkeypatch):
    def fetch(name):
        if name != LLMS["Qwen3"].name:
            raise HubUnreachableError(f"No {name}")
        return from_files(tokenizer_files(RUN)[0])

    monkeypatch.setattr(pretrained, "_fetched", fetch)
    monkeypatch.setattr(pretrained, "_from_hub", pretrained._from_hub.__wrapped__)
    return new_visitor(monkeypatch, "sample=english-small&sentence=the baker")


def test_one_click_compares_the_llms_and_each_failure_stands_alone(app):
    visit(app, "compare")
    click(app, "Today's LLMs")
    assert text_of(app).count('tv-problem"') == len(LLMS) - 1
    app.toggle(key="ids_only").set_value(True).run()
    assert " ".join(map(str, RUN.tokenizer().encode("the baker").ids)) in text_of(app)
    click(app, "The four kinds")
    assert (len(state_of(app).scene.get("rows")), state_of(app).scene.get("also")) == (5, ())


def test_a_zip_of_vocabulary_files_is_searched_and_its_guess_is_said(app):
    files, archive = tokenizer_files(RUN)[0], io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        for name in ("vocab.json", "merges.txt"):
            members.writestr(name, files[name])
    visit(app, "vocabulary")
    app.segmented_control(key="vocabulary_view").set_value("pretrained").run()
    upload(app, "tokenizer", "mine.zip", archive.getvalue())
    assert f"{len(RUN.vocab)} entries, by script" in text_of(app)
    assert "guessed the pipeline of Byte-level BPE" in text_of(app)


def test_training_goes_on_from_a_pretrained_tokenizer(app):
    app.selectbox(key="sample").set_value("korean-small").run()
    app.selectbox(key="extended").set_value("Qwen3").run()
    assert "Extended BPE" in text_of(app)
    assert run_of(app).tokens[: len(RUN.tokens)] == RUN.tokens
    visit(app, "vocabulary")
    assert f"{len(RUN.tokens)} pretrained" in text_of(app)
    visit(app, "compare")
    app.segmented_control(key="compare_view").set_value("corpus").run()
    assert "The same, as added tokens" in text_of(app)


def test_the_same_as_added_tokens_follows_the_slider(app):
    app.selectbox(key="sample").set_value("korean-small").run()
    app.selectbox(key="extended").set_value("Qwen3").run()
    visit(app, "compare")
    app.slider(key="compared_size").set_value(20).run()
    whole, fewer = (state_of(app).results[name][1] for name in ("as added", "fewer added"))
    assert set(fewer.added) == {
        run_of(app).pipeline.notation.text_of(step.token) for step in run_of(app).steps[:20]
    } - {None, ""}
    assert len(fewer.added) < len(whole.added)
