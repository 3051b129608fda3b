"""The parts of the Vocabulary page."""

import streamlit as st

from tokviz.analysis.held_out import MERGES, curves, requests, split
from tokviz.training.runs.run import Run
from tokviz.ui.charts import chart_row
from tokviz.ui.controls import kept
from tokviz.ui.notices import remark
from tokviz.ui.state.choices import chosen_corpus, chosen_strip_accents
from tokviz.ui.state.memory import remembered
from tokviz.ui.state.runs import trained
from tokviz.views.charts.held_out import held_out_figures
from tokviz.views.charts.vocabulary import search, swatches, vocabulary_table
from tokviz.views.tokens.token_details import token_html
from tokviz.wording import counted


def show_table(run: Run) -> None:
    table = vocabulary_table(run)
    left, right = st.columns([5, 3], gap="small")
    with left.container(horizontal=True, vertical_alignment="center"):
        label = "Search the vocabulary"
        query = st.text_input(
            label,
            placeholder=label,
            icon=":material/search:",
            label_visibility="collapsed",
            live=True,
            width=240,
            **kept("query"),
        )
        learned = st.toggle("Learned tokens only", True, **kept("learned"))
        found = search(table[table["id"] >= run.base_size] if learned and run.steps else table, query)
        remark(f"{len(found):,} of {len(table):,}")

    number, text = st.column_config.NumberColumn, st.column_config.TextColumn
    spelling = ["token"] if (table["token"] != table["reads_as"]).any() else []
    chosen = left.container(key="entries", height=220, border=False).dataframe(
        found.assign(colour=swatches(run, found["id"])),
        column_order=("id", "colour", "reads_as", *spelling, "made_from", "step", "count"),
        hide_index=True,
        height="stretch",
        row_height=30,
        on_select="rerun",
        selection_mode="single-cell",
        column_config={
            "id": number("Id", format="%d", alignment="left", width=50),
            "colour": st.column_config.ImageColumn("", width=36),
            "reads_as": text("Token", help="With whitespace visible and bytes decoded"),
            "token": text("Spelling", help="As the library spells it"),
            "made_from": text("Made from"),
            "step": number(
                "Merge", format="localized", alignment="left", width=60, help="0 for the base vocabulary"
            ),
            "count": number(
                "Count", format="localized", alignment="left", width=70, help="After the last merge"
            ),
        },
    )
    rows = [row for row, _ in chosen.selection.cells if row < len(found)]
    with right.container(border=True, gap="xxsmall"):
        if not rows:
            remark("Click a row for that token's family tree and words.")
        if len(found):
            st.html(token_html(run, int(found["id"].iloc[rows[0] if rows else 0])))


def show_held_out() -> None:
    state, corpus = st.session_state, chosen_corpus()
    training, rest = remembered("split", split, corpus)
    runs = trained("held-out", requests(MERGES, state.min_frequency, chosen_strip_accents()), training)
    frame = remembered("curves", curves, runs, training, rest)
    st.markdown(
        "**Solid lines are text held out from training; dotted lines are the training text.** Where a solid line "
        "flattens, more entries only memorise the training text. Merges do not remove unknowns, so their share grows."
    )
    chart_row(held_out_figures(frame))
    remark(
        f"Without duplicates, {corpus.name} has {counted(len(training.texts), 'text')} for training and "
        f"{len(rest.texts):,} held out. Each kind runs from its own alphabet to {MERGES:,} merges, or until no pair "
        "is left. A word is what whitespace separates."
    )
