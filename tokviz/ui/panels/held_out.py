"""The Vocabulary page's view "How large?"."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

import streamlit as st

from tokviz.analysis.held_out import MERGES, Row, curve, curves, lengthened, size_on_the_way, split
from tokviz.caching import once_for_each
from tokviz.classroom.scenes.defaults import is_korean, is_small
from tokviz.classroom.scenes.setup import Setup
from tokviz.corpus.corpus import Corpus
from tokviz.encoding.comparison import UNIGRAM_AT_EVERY_SIZE
from tokviz.training.requests import AnyRun, Request
from tokviz.training.runs.run import Run
from tokviz.training.settings import Settings
from tokviz.ui.charts import chart_row
from tokviz.ui.controls import bound
from tokviz.ui.notices import notice, remark
from tokviz.ui.parts.unknowns import sample_button
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.runs import chosen_settings, saved_run, trained
from tokviz.views.charts.held_out import held_out_figures
from tokviz.views.headings import ABOUT_HELD_OUT
from tokviz.wording import _, counted, joined

if TYPE_CHECKING:
    import pandas as pd

Train = Callable[[list[Request], Corpus, Callable[[list[Any]], object] | None], list[AnyRun]]

_split = once_for_each(split)


@st.cache_resource(max_entries=80, show_spinner=False)
def _curve(key: tuple[object, ...], _run: AnyRun, _parts: tuple[Corpus, Corpus], largest: int) -> list[Row]:
    """It can take a second, so visitors share it. Streamlit does not look at the arguments that start with _."""
    return curve(_run, *_parts, largest)


def held_out_curves(
    chosen: Setup,
    own: Settings,
    train: Train,
    meanwhile: Callable[[pd.DataFrame], object] = lambda frame: None,
) -> tuple[pd.DataFrame, int]:
    """And the size that the `own` settings reach. `meanwhile` gets the first kinds' curves, while the others train."""
    parts, kinds = _split(chosen.corpus), len(requests := chosen.held_out_requests)
    marked = longer if (longer := lengthened(own)) in requests else own
    if marked not in requests:
        requests.append(marked)

    def shared(run: AnyRun, training: Corpus, rest: Corpus, largest: int) -> list[Row]:
        key = chosen.corpus.fingerprint, repr(run.settings)
        return _curve(key, run, (training, rest), 0 if isinstance(run, Run) else largest)

    runs = train([*requests], parts[0], lambda first: meanwhile(curves(first[:kinds], *parts, shared)))
    unigram = train([UNIGRAM_AT_EVERY_SIZE], parts[0], None) if chosen.scene.with_unigram else []
    size = size_on_the_way(cast(Run, runs[requests.index(marked)]), own)
    return curves(runs[:kinds] + unigram, *parts, shared), size


def show_held_out() -> None:
    chosen = setup()

    def train(requests: list[Request], corpus: Corpus, meanwhile: Any) -> list[AnyRun]:
        return trained("held-out" if meanwhile else "held-out Unigram", requests, corpus, meanwhile)

    def draw(frame: pd.DataFrame, entries: int | None = None) -> None:
        chart_row(held_out_figures(frame, entries))

    saved = chosen.scene.saved_run
    frame, entries = held_out_curves(
        chosen, chosen.held_out_requests[0] if saved else chosen_settings(), train, draw
    )
    training, rest = _split(chosen.corpus)
    if is_small(chosen.corpus):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="offer"):
            notice(_("This corpus is too small to show how large a vocabulary should be."))
            sample_button("korean" if is_korean(chosen.corpus) else "english")
    st.markdown(str(ABOUT_HELD_OUT))
    draw(frame, len(saved_run(saved).vocab) if saved else entries)
    st.toggle(_("Add Unigram"), **bound("with_unigram"))
    method = _(
        "Without duplicates, {corpus} has {training} for training and {rest:,} held out. Each kind is trained "
        "for {merges:,} merges, or until no pair is left. Words are counted between whitespace.",
        corpus=chosen.corpus.name,
        training=counted(len(training.texts), "text"),
        rest=len(rest.texts),
        merges=MERGES,
    )
    line = _("The dashed line marks the size that the sidebar's settings reach on the same training texts.")
    remark(method if saved else joined([method, line]))
