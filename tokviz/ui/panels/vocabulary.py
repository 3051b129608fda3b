"""The Vocabulary page's table of entries."""

import pandas as pd
import streamlit as st

from tokviz.training.runs.run import Run
from tokviz.ui.controls import bound, search_box
from tokviz.ui.notices import remark
from tokviz.ui.state.navigation import change, scene
from tokviz.views.reports.vocabulary_table import swatches
from tokviz.wording import _


def show_table(run: Run, found: pd.DataFrame, can_filter: bool, counts: list[str], opened: str) -> None:
    """`opened` is the HTML of the chosen token."""
    left, right = st.container(key="part-entries").columns([5, 3], gap="small")
    with left.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        search_box()
        if can_filter:
            st.toggle(_("Learned tokens only"), **bound("learned"))
        for count in counts:
            remark(count)
    ids = found["id"].tolist()

    def clicked() -> None:
        for row, _column in st.session_state.entries_table.selection.cells:
            change({"token": ids[row]})

    number, text = st.column_config.NumberColumn, st.column_config.TextColumn
    spelling = ["token"] if (found["token"] != found["reads_as"]).any() else []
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
                _("Uses"), format="localized", alignment="left", width=80, help=_("After the last merge")
            ),
        },
    )
    with right.container(border=True, gap="xxsmall"):
        if scene().get("token") not in ids:
            remark(_("Choose a row to see how that token was made, and the words that use it."))
        if opened:
            st.html(opened)
