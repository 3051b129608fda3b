"""How a page gets its runs: at once if they are quick or cached, else behind a progress bar."""

import time
import uuid
from collections.abc import Callable
from typing import NoReturn

import streamlit as st

from tokviz.training.run import Run
from tokviz.training.settings import Settings
from tokviz.ui.choices import choose, chosen_corpus, chosen_settings
from tokviz.ui.jobs import Job, Jobs
from tokviz.ui.notices import notice
from tokviz.wording import counted

PATIENCE = 0.6  # seconds before a progress bar appears
JOBS = Jobs()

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


def chosen_run() -> Run:
    """The run that the sidebar describes."""
    return trained("sidebar", [chosen_settings()])[0]


def trained(purpose: str, requests: list[Settings]) -> list[Run]:
    """The runs for the chosen corpus. While they are not ready, the page ends here."""
    state, corpus = st.session_state, chosen_corpus()
    wish = (corpus.fingerprint, requests)
    # The session holds on to its own runs, whatever other visitors push out of the shared cache.
    held_for, runs = state.get(f"runs.{purpose}", (None, []))
    if held_for == wish:
        return list(runs)
    if state.get(f"cancelled.{purpose}") == wish:
        _offer_restart(purpose)
    state.pop(f"cancelled.{purpose}", None)

    watcher = f"{state.setdefault('visitor', uuid.uuid4().hex)}.{purpose}"
    jobs = JOBS.watch(watcher, corpus, requests)
    deadline = time.monotonic() + PATIENCE
    if not all(job.finished.wait(max(deadline - time.monotonic(), 0)) for job in jobs):
        if _progress(jobs):
            JOBS.leave(watcher)
            state[f"cancelled.{purpose}"] = wish
            st.rerun()
        st.stop()
    runs = [job.result() for job in jobs]
    state[f"runs.{purpose}"] = wish, runs
    return runs


def describe(run: Run) -> str:
    return (
        f"{chosen_corpus().name} · {run.title} · by {run.settings.score} · {counted(len(run.steps), 'merge')}"
    )


def show_notes(run: Run) -> int:
    """What would surprise the user, each with its remedy one click away. Returns how many there are."""
    for index, note in enumerate(run.surprises):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"note-{index}"):
            notice(note.text)
            if note.remedy:
                name, value = note.remedy
                st.button(REMEDIES[name](value), on_click=choose, args=note.remedy, key=f"remedy-{index}")
    return len(run.surprises)


def _progress(jobs: list[Job]) -> bool:
    """Draw the jobs' progress, and say whether the user has cancelled."""

    @st.fragment(run_every=0.25)
    def bar() -> None:
        running = [job for job in jobs if not job.finished.is_set()]
        if not running:
            st.rerun()
        stage, done, total = next((job for job in running if job.progress[2]), running[0]).progress
        which = f"Tokenizer {len(jobs) - len(running) + 1} of {len(jobs)}. " if len(jobs) > 1 else ""
        st.progress(
            min(done / (total or 1), 1.0), which + (f"{stage}: {done:,} of {total:,}" if total else stage)
        )

    with st.container(border=True, key="training"):
        st.subheader("Training", anchor=False)
        bar()
        return st.button("Cancel")


def _offer_restart(purpose: str) -> NoReturn:
    with st.container(border=True, key="training"):
        st.subheader("Training was cancelled", anchor=False)
        st.write("Choose a smaller corpus or size in the sidebar, or start again.")
        st.button(
            "Train again", type="primary", on_click=lambda: st.session_state.pop(f"cancelled.{purpose}", None)
        )
    st.stop()
