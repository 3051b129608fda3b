"""The Compare page's rows, and the one size that they are held to."""

import streamlit as st

from tokviz.encoding.baselines import baselines, ranked_units
from tokviz.encoding.comparison import TokenizerLike, line_up
from tokviz.encoding.encoder import Encoder, encoder_of
from tokviz.errors import TokvizError
from tokviz.training.runs.run import Run
from tokviz.ui.controls import kept
from tokviz.ui.notices import problem
from tokviz.ui.state.choices import chosen_corpus, chosen_strip_accents
from tokviz.ui.state.memory import remembered
from tokviz.ui.state.runs import chosen_run, trained
from tokviz.ui.state.tokenizers import OURS, hub_hint, other_names, other_tokenizer, try_again, upload_button

FEWEST_MERGES = 2000  # trained at least this far, so that the slider has room
BASELINES = ("Whole words", "Single characters")


def line_up_controls() -> None:
    st.segmented_control(
        "Give each the same",
        ["Merges", "Entries"],
        default="Merges",
        required=True,
        width="stretch",
        **kept("equalised"),
    )
    # A custom or saved tokenizer is none of the five, so it joins them, until it is taken out.
    own = st.session_state.kind == "custom" or "opened" in st.session_state
    also = st.session_state.setdefault("also", [])
    if own and not st.session_state.get("had_own") and OURS not in also:
        st.session_state.also = [*also, OURS]
    st.session_state.had_own = own
    st.multiselect(
        "Also compare",
        [OURS, *BASELINES, *other_names()],
        accept_new_options=True,
        max_selections=12,
        placeholder="GPT-2, whole words, …",
        help=hub_hint(),
        on_change=try_again,
        **kept("also"),
    )
    upload_button("also", several=True)


def five_runs() -> dict[str, Run]:
    state = st.session_state
    requests = line_up(max(state.merges, FEWEST_MERGES), state.min_frequency, chosen_strip_accents())
    return dict(zip(requests, trained("compare", list(requests.values())), strict=True))


def size_control(runs: list[Run]) -> dict[str, int]:
    """The slider, as an argument of `compare`."""
    state = st.session_state
    if state.equalised == "Merges":
        name, label, low, high = "merges", "Merges", 0, max(len(run.steps) for run in runs)
        first = state.merges
    else:
        name, label = "vocab_size", "Entries"
        low, high = min(run.base_size for run in runs), max(len(run.tokens) for run in runs)
        first = min(len(run.tokens) for run in runs)
    if state.get("compared_for") != (name, first, low, high):
        state.compared_for, state.compared_size = (name, first, low, high), max(min(first, high), low)
    return {
        name: st.slider(
            f"{label} for every tokenizer trained here",
            low,
            max(high, low + 1),
            disabled=high == low,
            **kept("compared_size"),
        )
    }


def further_rows(vocab_size: int | None) -> dict[str, TokenizerLike]:
    """One that cannot be had is reported, and the others are still compared."""
    rows: dict[str, TokenizerLike] = {}
    for name in st.session_state.also:
        try:
            if name in BASELINES:
                rows[name] = _baselines(vocab_size)[name]
            else:
                rows[name] = chosen_run() if name == OURS else other_tokenizer(name)
        except TokvizError as error:
            problem(error)
    return rows


def notes_by_text(runs: dict[str, Run], size: dict[str, int]) -> dict[str, list[str]]:
    """What would surprise the user about the runs at this size, and which runs each note is about."""
    names: dict[str, list[str]] = {}
    for name, run in runs.items():
        texts = [note.text for note in run.surprises if note.text != run.stop_reason]
        if len(run.steps) < size.get("merges", 0) or len(run.tokens) < size.get("vocab_size", 0):
            texts.append(run.stop_reason)
        if run.base_size > size.get("vocab_size", run.base_size):
            texts.append("The base vocabulary alone is larger than this, and is never cut.")
        for text in texts:
            names.setdefault(text, []).append(name)
    return names


def _baselines(vocab_size: int | None) -> dict[str, Encoder]:
    def encoders(words: list[str], characters: list[str], size: int | None) -> dict[str, Encoder]:
        return {name: encoder_of(tokenizer) for name, tokenizer in baselines(words, characters, size).items()}

    return remembered("baselines", encoders, *remembered("units", ranked_units, chosen_corpus()), vocab_size)
