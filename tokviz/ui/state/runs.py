"""How a page gets its runs: at once if they are quick or cached, else behind a progress bar."""

import time
import uuid
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NoReturn

import streamlit as st

from tokviz.corpus.corpus import Corpus
from tokviz.serving.jobs import Job, Jobs
from tokviz.training.runs.run import Run
from tokviz.training.settings import Settings
from tokviz.ui.state.choices import (
    chosen_corpus,
    chosen_settings,
    chosen_what_if,
)
from tokviz.ui.state.memory import remembered
from tokviz.ui.state.sharing import allowance, check_count

PATIENCE = 0.6  # seconds before a progress bar appears
JOBS = Jobs()


def chosen_run() -> Run:
    """The run that the sidebar describes, or the saved one that is open."""
    state = st.session_state
    if "opened" in state:
        run: Run = state.opened[1]
    else:
        run = trained("sidebar", [replace(chosen_settings(), first_merges=chosen_what_if())])[0]
    added = state.added_tokens.split()
    return remembered("added", Run.with_tokens, run, added) if added else run


def trained(purpose: str, requests: list[Settings], corpus: Corpus | None = None) -> list[Run]:
    """The runs, by default on the chosen corpus. While they are not ready, the page ends here."""
    state, corpus = st.session_state, corpus or chosen_corpus()
    wish = (corpus.fingerprint, requests)
    # The session holds on to its own runs, whatever other visitors push out of the shared cache.
    held_for, runs = state.get(f"runs.{purpose}", (None, []))
    if held_for != wish:
        if state.get("cancelled") == wish:
            _offer_restart()
        state.pop("cancelled", None)
        for settings in requests:
            check_count(settings.merges or settings.vocab_size or 0, allowance().entries, "merges or entries")
        watch = partial(JOBS.watch, _visitor(), corpus, requests, allowance())
        jobs = watch()
        # A small job is slow only on a busy server, which a bar's reruns would make busier still.
        deadline = time.monotonic() + PATIENCE * (1 if any(job.is_large for job in jobs) else 5)
        if not all(job.finished.wait(max(deadline - time.monotonic(), 0)) for job in jobs):
            _show_progress(watch, partial(_cancel, wish))
        runs = [job.result() for job in jobs]
        state[f"runs.{purpose}"] = wish, runs
    return list(runs)


def leave_jobs() -> None:
    """Once a page is whole, and no sooner: it may need one set of runs after another."""
    JOBS.leave(_visitor())


def _visitor() -> str:
    return str(st.session_state.setdefault("visitor", uuid.uuid4().hex))


def _cancel(wish: object) -> None:
    leave_jobs()
    st.session_state.cancelled = wish


def _show_progress(watch: Callable[[], list[Job]], cancel: Callable[[], None]) -> NoReturn:
    @st.fragment(run_every=0.25)
    def bar() -> None:
        jobs = [] if "cancelled" in st.session_state else watch()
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
        st.button("Cancel", on_click=cancel)
    st.stop()


def _offer_restart() -> NoReturn:
    with st.container(border=True, key="training"):
        st.subheader("Training was cancelled", anchor=False)
        st.write("Choose a smaller corpus or size in the sidebar, or start again.")
        st.button("Train again", type="primary", on_click=lambda: st.session_state.pop("cancelled", None))
    st.stop()
