"""The parts of the Vocabulary page."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from tokviz.analysis.held_out import MERGES, curves, split
from tokviz.caching import once_for_each
from tokviz.classroom.scenes.defaults import is_korean, is_small
from tokviz.classroom.scenes.setup import Setup
from tokviz.corpus.corpus import Corpus
from tokviz.training.requests import AnyRun, Request
from tokviz.training.runs.run import Run
from tokviz.ui.charts import chart_row
from tokviz.ui.controls import bound, search_box
from tokviz.ui.notices import notice, remark
from tokviz.ui.parts.unknowns import sample_button
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.runs import trained
from tokviz.views.charts.held_out import held_out_figures
from tokviz.views.charts.vocabulary import search, swatches, vocabulary_table
from tokviz.views.headings import ABOUT_HELD_OUT
from tokviz.views.tokens.token_details import token_html
from tokviz.wording import _, counted, ngettext

_split = once_for_each(split)


def show_table(run: Run) -> None:
    table, shown = vocabulary_table(run), scene()
    left, right = st.columns([5, 3], gap="small")
    with left.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        search_box()
        found = _filtered(table, run)
    ids = found["id"].tolist()

    def clicked() -> None:
        for row, _column in st.session_state.entries_table.selection.cells:
            change({"token": ids[row]})

    number, text = st.column_config.NumberColumn, st.column_config.TextColumn
    spelling = ["token"] if (table["token"] != table["reads_as"]).any() else []
    left.container(key="entries", height=220, border=False).dataframe(
        found.assign(colour=swatches(run, ids)),
        column_order=("id", "colour", "reads_as", *spelling, "made_from", "step", "count"),
        hide_index=True,
        height="stretch",
        row_height=30,
        key="entries_table",
        on_select=clicked,
        selection_mode="single-cell",
        column_config={
            "id": number(_("Id"), format="%d", alignment="left", width=50),
            "colour": st.column_config.ImageColumn("", width=36),
            "reads_as": text(_("Token"), help=_("With whitespace visible and bytes decoded")),
            "token": text(_("Spelling"), help=_("As it is written in tokenizer.json")),
            "made_from": text(_("Made from")),
            "step": number(
                _("Merge"),
                format="localized",
                alignment="left",
                width=60,
                help=_("0 for the base vocabulary"),
            ),
            "count": number(
                _("Count"), format="localized", alignment="left", width=70, help=_("After the last merge")
            ),
        },
    )
    with right.container(border=True, gap="xxsmall"):
        if shown.token not in ids:
            remark(_("Choose a row to see how that token was made, and the words that use it."))
        if ids:
            st.html(token_html(run, next((id for id in ids if id == shown.token), ids[0])))


def _filtered(table: pd.DataFrame, run: Run) -> pd.DataFrame:
    """The switch never leaves a search empty, and says what it hides of one."""
    query = scene().query
    matches = search(table, query) if query else table
    learned = matches[matches["id"] >= run.base_size]
    has_effect = 0 < len(learned) < len(matches)
    found = learned if has_effect and st.toggle(_("Learned tokens only"), **bound("learned")) else matches
    remark(_("{found:,} of {all:,}", found=len(found), all=len(table)))
    if query and (hidden := len(matches) - len(found)):
        remark(ngettext("The switch hides {n:,} more match.", "The switch hides {n:,} more matches.", hidden))
    return found


@st.cache_resource(max_entries=16, show_spinner=False)
def _curves(key: tuple[object, ...], _runs: list[AnyRun], _training: Corpus, _rest: Corpus) -> pd.DataFrame:
    """They take seconds, so visitors share them. Streamlit goes by `key` alone."""
    return curves(_runs, _training, _rest)


def held_out_curves(
    chosen: Setup, train: Callable[[list[Request], Corpus], list[AnyRun]]
) -> tuple[pd.DataFrame, Corpus, Corpus]:
    """With the training part and the held-out part. Visitors who have the same corpus share the work."""
    training, rest = _split(chosen.corpus)
    runs = train(wanted := chosen.held_out_requests, training)
    return _curves((chosen.corpus.fingerprint, repr(wanted)), runs, training, rest), training, rest


def show_held_out(entries: int) -> None:
    """`entries` is the size of the sidebar's vocabulary."""
    chosen = setup()
    frame, training, rest = held_out_curves(chosen, partial(trained, "held-out"))
    figures = held_out_figures(frame, entries)
    if is_small(chosen.corpus):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="offer"):
            notice(_("This corpus is too small to show how large a vocabulary should be."))
            sample_button("korean" if is_korean(chosen.corpus) else "english")
    st.markdown(str(ABOUT_HELD_OUT))
    chart_row(figures)
    st.toggle(_("Add Unigram"), **bound("with_unigram"))
    remark(
        _(
            "Without duplicates, {corpus} has {training} for training and {rest:,} held out. Each kind is trained "
            "for {merges:,} merges, or until no pair is left. Words are counted between whitespace. "
            "The sidebar's kind, score and size change only the position of the dashed line.",
            corpus=chosen.corpus.name,
            training=counted(len(training.texts), "text"),
            rest=len(rest.texts),
            merges=MERGES,
        )
    )
