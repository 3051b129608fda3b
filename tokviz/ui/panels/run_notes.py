"""What a page says about its run: what it is, and what would surprise the user."""

from collections.abc import Callable

import streamlit as st

from tokviz.training.runs.run import Run
from tokviz.ui.notices import note_row, remark
from tokviz.ui.state.choices import (
    choose,
    choose_what_if,
    chosen_corpus,
    chosen_textbook,
)
from tokviz.wording import counted

REMEDIES: dict[str, Callable[[object], str]] = {
    "vocab_size": lambda size: f"Allow {size:,} entries",
    "min_frequency": lambda _: "Merge rarer pairs too",
    "limit_alphabet": lambda _: "Remove the limit",
    "strip_accents": lambda _: "Keep syllables whole",
    "unicode_normalizer": lambda _: "Keep syllables whole",
    "handle_chinese_chars": lambda _: "Let them merge",
    "kind": lambda _: "Use SentencePiece",
    "special_tokens": lambda _: "Add it",
}


def describe(run: Run) -> str:
    name = st.session_state.opened[0] if "opened" in st.session_state else chosen_corpus().name
    return f"{name} · {run.title} · by {run.settings.score_name} · {counted(len(run.steps), 'merge')}"


def show_notes(run: Run) -> int:
    """What would surprise the user, each with its remedy one click away. Returns how many there are."""
    if "opened" in st.session_state and run.notes:  # they may be many, and no remedy applies
        with st.expander(f"{counted(len(run.notes), 'note')} from its training"):
            for text in run.notes:
                remark(text)
        return 1
    for index, note in enumerate(run.surprises):
        with note_row(note.text):
            if note.remedy and note.remedy[0] in REMEDIES:
                name, value = note.remedy
                st.button(REMEDIES[name](value), on_click=choose, args=note.remedy, key=f"remedy-{index}")
    return len(run.surprises)


def show_origin(run: Run) -> int:
    """Say so if the run is a what-if or a textbook's example. Returns how many notes that takes."""
    if "opened" in st.session_state:
        return 0
    if forced := sorted(run.steps.forced):
        merges = f"merge{'s' * (len(forced) > 1)} {', '.join(f'{step:,}' for step in forced)}"
        with note_row(f"What if: you chose {merges}, and training went on from there."):
            st.button("Back to the real run", on_click=choose_what_if, args=([],))
        return 1
    if book := chosen_textbook():
        note_row(book.note, "tv-source")
        return 1
    return 0
