"""The Vocabulary page's table of entries."""

import pandas as pd
import streamlit as st

from tokviz.training.runs.run import Run
from tokviz.ui.controls import bound, search_box
from tokviz.ui.notices import remark
from tokviz.ui.state.navigation import change, scene
from tokviz.views.reports.vocabulary_table import search, swatches, vocabulary_table
from tokviz.views.tokens.token_details import token_html
from tokviz.wording import _, ngettext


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
