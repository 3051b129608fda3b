"""How a page gets its runs: at once if they are quick or cached, else behind a progress bar."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from tokviz.corpus.corpus import Corpus
from tokviz.errors import CancelledError, TokvizError
from tokviz.screens.sources import Meanwhile
from tokviz.serving.jobs import Job, Jobs
from tokviz.training.requests import Request, size_of
from tokviz.ui.state.sharing import OWN_COPY, allowance, in_turn
from tokviz.ui.state.visit import PassingError, visit
from tokviz.views.blocks import Blocks
from tokviz.wording import _, joined

PATIENCE = 0.6  # seconds before a progress bar appears
JOBS = Jobs()


class NotReadyError(Exception):
    """It ends a page whose runs are still to come. `show` draws what stands in their place."""

    def __init__(self, show: Callable[[], None], meanwhile: Blocks = ()) -> None:
        self.show, self.meanwhile = show, meanwhile


def trained(
    purpose: str, requests: Sequence[Request], corpus: Corpus, meanwhile: Meanwhile | None = None
) -> list[Any]:
    """A run for each request, or a `NotReadyError`."""
    now = visit()
    wish = (corpus.fingerprint, requests)
    # The visit holds on to its own runs, whatever other visitors push out of the shared cache.
    held_for, runs = now.results.get(f"runs: {purpose}", (None, []))
    if held_for != wish:
        if now.cancelled == wish:
            raise NotReadyError(_offer_restart)
        now.cancelled = None
        check_entries(max(map(size_of, requests), default=0))
        watch = partial(JOBS.watch, now.id, corpus, list(requests), allowance())
        jobs = watch()
        if not _are_soon_done(jobs):
            ready = _ready(jobs)
            bar = partial(_show_progress, watch, wish, ready if meanwhile else len(jobs))
            if meanwhile and ready:
                raise NotReadyError(bar, meanwhile(_results(jobs[:ready])))
            raise NotReadyError(bar)
        try:
            runs = _results(jobs)
        except TokvizError as error:  # the queue may have been full, or the computer busy
            raise PassingError(*error.args) from error
        now.results[f"runs: {purpose}"] = wish, runs
    return list(runs)


def _results(jobs: list[Job]) -> list[Any]:
    try:
        return [job.result() for job in jobs]
    except CancelledError:  # the visitor has asked for other runs, and a newer drawing of the page has those
        st.stop()


def check_entries(entries: int) -> None:
    if entries > allowance().entries:
        limit = _("A shared app allows each visitor {most:,} merges or entries.", most=allowance().entries)
        raise TokvizError(joined([limit, OWN_COPY]))


def _are_soon_done(jobs: list[Job]) -> bool:
    """A small job is slow only on a busy server, which a progress bar's reruns would make busier still."""
    start = time.monotonic()
    for job in jobs:
        while not job.finished.wait(PATIENCE / 10):
            if time.monotonic() > start + PATIENCE * (1 if job.is_large else 5):
                return False
    return True


def leave_jobs() -> None:
    """Once a page is whole, and no sooner: it may need one set of runs after another."""
    JOBS.leave(visit().id)


def _cancel(wish: object) -> None:
    leave_jobs()
    visit().cancelled = wish


def _ready(jobs: list[Job]) -> int:
    """Up to the first that is not, so that a row never moves."""
    return next((at for at, job in enumerate(jobs) if not job.finished.is_set()), len(jobs))


def _show_progress(watch: Callable[[], list[Job]], wish: object, drawn: int) -> None:
    """It reruns the page when all the jobs are ready, or more than are `drawn`."""

    @st.fragment(run_every=0.5)
    @in_turn()
    def bar() -> None:
        jobs = [] if visit().cancelled else watch()
        running = [job for job in jobs if not job.finished.is_set()]
        if not running or _ready(jobs) > drawn:
            st.rerun()
        stage, done, total = next((job for job in running if job.progress[2]), running[0]).progress
        which = (
            _("Tokenizer {at} of {all}.", at=len(jobs) - len(running) + 1, all=len(jobs)) if jobs[1:] else ""
        )
        where = _("{stage}: {done:,} of {total:,}", stage=stage, done=done, total=total) if total else stage
        st.progress(min(done / (total or 1), 1.0), joined([which, where]))

    with st.container(border=True, horizontal=True, vertical_alignment="center", key="training"):
        st.subheader(_("Training"), anchor=False, width="content")
        with st.container():
            bar()
        st.button(_("Cancel"), on_click=_cancel, args=[wish])


def _offer_restart() -> None:
    with st.container(border=True, key="training"):
        st.subheader(_("Training was cancelled"), anchor=False)
        st.write(_("Choose a smaller corpus or size in the sidebar, or start again."))
        st.button(_("Train again"), type="primary", on_click=_cancel, args=[None])
