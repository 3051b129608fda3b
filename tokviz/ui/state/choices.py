"""The sidebar's values, which live in the session's state, and the settings that they stand for."""

import uuid
from dataclasses import replace
from typing import Any

import streamlit as st

from tokviz.classroom.textbooks import Textbook
from tokviz.corpus.corpus import Corpus
from tokviz.training.pipeline.kinds import KINDS
from tokviz.training.settings import Settings, settings_for
from tokviz.ui.sidebar.builder import FIRST_VALUES, built_tokenizer
from tokviz.ui.state.defaults import adopt, is_korean, suggestions


def prepare(corpus: Corpus) -> None:
    """Give every control a value, before any is drawn."""
    state = st.session_state
    earlier = state.get("suggested_for")
    if earlier is not corpus:
        state.fresh_values = _plain_values() | suggestions(corpus)  # what a new visitor would get
    # Someone who edits word counts is varying an example, and wants its settings to stay.
    if earlier is not corpus and not (earlier and earlier.counts and corpus.counts):
        held = {"sentence": state.sentence} if _is_comparing() else {}
        adopt(state, state.fresh_values | held)
    if earlier is not corpus:
        state.pop("opened", None)
        if "opening" not in state and not _is_comparing():
            state.pop("lesson", None)
    state.suggested_for = corpus
    if opening := state.pop("opening", None):
        arguments, extras, book = opening
        values = state.fresh_values | {"min_frequency": 1} | extras
        state.update(values)
        for name, value in arguments.items():
            choose(name, value)
        state.suggested = {key: state[key] for key in values}  # so the next corpus starts afresh
        state.book = book, corpus.fingerprint, chosen_settings()
        state.seek = {"step": 0, "nonce": uuid.uuid4().hex}
        choose_what_if([])


def _is_comparing() -> bool:
    """Compare's examples invite another sample, so they and their sentence outlast that change."""
    state = st.session_state
    return "lesson" in state and state.lesson.page == "Compare" and state.source == "Sample"


def _plain_values() -> dict[str, Any]:
    values: dict[str, Any] = {"score": "frequency", "ties": "ids", "stop_at": "merges", "vocab_size": 2000}
    values |= {
        "limit_alphabet": None,
        "left_score": "frequency",
        "right_score": "likelihood",
        "added_tokens": "",
    }
    values |= FIRST_VALUES
    for kind, preset in KINDS.items():
        values[f"{kind}.special_tokens"] = " ".join(preset.special_tokens)
        values[f"{kind}.initial_alphabet"] = ""
        values |= {f"{kind}.{name}": default for name, default in preset.options.items()}
    return values


def open_textbook(book: Textbook) -> None:
    open_example(book.counts, book.arguments, {"sentence": book.sentence}, book)


def open_example(
    source: str | dict[str, int],
    arguments: dict[str, Any],
    extras: dict[str, Any],
    book: Textbook | None = None,
) -> None:
    """Choose a sample or word counts now, and `train`'s arguments once the corpus has been read."""
    state = st.session_state
    for key in ("opened", "lesson", "score_before_wordpiece"):
        state.pop(key, None)
    state.opening, state.part = (arguments, extras, book), "All"
    if isinstance(source, str):
        state.source, state.sample = "Sample", source
        return
    if state.get("counts") not in (None, state.get("example_counts")):
        state.own_counts = state.counts  # the sidebar offers them back
    state.source = "Counts"
    state.counts = state.example_counts = "\n".join(f"{word} {count}" for word, count in source.items())


def chosen_textbook() -> Textbook | None:
    """The textbook that was opened, for as long as the corpus and the settings are still its own."""
    book, *example = st.session_state.get("book", [None])
    return book if example == [chosen_corpus().fingerprint, chosen_settings()] else None


def choose_what_if(first_merges: list[tuple[str, str]]) -> None:
    st.session_state.what_if = _example(), tuple(first_merges)


def chosen_what_if() -> tuple[tuple[str, str], ...]:
    """The merges that the user has forced. They lapse when anything but the size changes."""
    example, first_merges = st.session_state.get("what_if", (None, ()))
    return tuple(first_merges) if example == _example() else ()


def _example() -> tuple[str, Settings]:
    return chosen_corpus().fingerprint, replace(chosen_settings(), merges=None, vocab_size=None)


def chosen_corpus() -> Corpus:
    corpus: Corpus = st.session_state.corpus
    return corpus


def chosen_settings() -> Settings:
    state = st.session_state
    shared = {
        name: state[name] for name in ("score", "ties", "min_frequency", "limit_alphabet", state.stop_at)
    }
    if state.kind == "custom":
        return settings_for(built_tokenizer(), **shared)
    kind, preset = state.kind, KINDS[state.kind]
    options = {name: state[f"{kind}.{name}"] for name in preset.options}
    if options.get("end_of_word") == "":
        del options["end_of_word"]
    return settings_for(
        kind,
        special_tokens=state[f"{kind}.special_tokens"].split(),
        initial_alphabet=[*preset.initial_alphabet, *state[f"{kind}.initial_alphabet"]],
        **shared,
        **options,
    )


def chosen_strip_accents() -> bool | None:
    """Where all kinds are trained, WordPiece follows the library, but for the switch that Korean gets."""
    return bool(st.session_state["wordpiece.strip_accents"]) if is_korean(chosen_corpus()) else None


def choose(name: str, value: object) -> None:
    """Set the control for one of `train`'s arguments."""
    state = st.session_state
    key = f"{state.kind}.{name}" if f"{state.kind}.{name}" in state else name
    state[key] = " ".join(value) if isinstance(value, list) else value
    if name in ("merges", "vocab_size"):
        state.stop_at = name
    if name == "kind":
        preselect_score()


def preselect_score() -> None:
    """WordPiece brings the textbook's score with it, and takes it away again."""
    state = st.session_state
    if "lesson" in state:  # an example holds its score still while the kind is varied
        return
    if state.kind == "wordpiece":
        state.score_before_wordpiece, state.score = state.score, "likelihood"
    elif "score_before_wordpiece" in state:
        state.score = state.pop("score_before_wordpiece")
