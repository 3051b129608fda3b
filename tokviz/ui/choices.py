"""The sidebar's values, which live in the session's state, and the settings that they stand for."""

from typing import Any

import streamlit as st

from tokviz.corpus.corpus import Corpus
from tokviz.training.kinds import KINDS
from tokviz.training.settings import Settings, settings_for
from tokviz.ui.defaults import adopt, suggestions


def prepare(corpus: Corpus) -> None:
    """Give every control a value, before any is drawn."""
    state = st.session_state
    if state.get("suggested_for") is not corpus:
        state.suggested_for = corpus
        adopt(state, suggestions(corpus))
    first: dict[str, Any] = {"score": "frequency", "ties": "ids", "stop_at": "merges", "vocab_size": 2000}
    first["limit_alphabet"] = None
    for kind, preset in KINDS.items():
        first[f"{kind}.special_tokens"] = " ".join(preset.special_tokens)
        first[f"{kind}.initial_alphabet"] = ""
        first |= {f"{kind}.{name}": default for name, default in preset.options.items()}
    for key, value in first.items():
        state.setdefault(key, value)


def chosen_corpus() -> Corpus:
    corpus: Corpus = st.session_state.corpus
    return corpus


def chosen_settings() -> Settings:
    state = st.session_state
    kind, preset = state.kind, KINDS[state.kind]
    options = {name: state[f"{kind}.{name}"] for name in preset.options}
    if options.get("end_of_word") == "":
        del options["end_of_word"]
    return settings_for(
        kind,
        score=state.score,
        ties=state.ties,
        min_frequency=state.min_frequency,
        special_tokens=state[f"{kind}.special_tokens"].split(),
        limit_alphabet=state.limit_alphabet,
        initial_alphabet=[*preset.initial_alphabet, *state[f"{kind}.initial_alphabet"]],
        **{state.stop_at: state[state.stop_at]},
        **options,
    )


def choose(name: str, value: object) -> None:
    """Set the control for one of `train`'s arguments."""
    state = st.session_state
    key = f"{state.kind}.{name}" if f"{state.kind}.{name}" in state else name
    state[key] = " ".join(value) if isinstance(value, list) else value
    if name == "kind":
        preselect_score()


def preselect_score() -> None:
    """WordPiece brings the textbook's score with it, and takes it away again."""
    state = st.session_state
    if state.kind == "wordpiece":
        state.score_before_wordpiece, state.score = state.score, "likelihood"
    elif "score_before_wordpiece" in state:
        state.score = state.pop("score_before_wordpiece")
