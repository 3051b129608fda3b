"""How the vocabulary grew, and what it holds."""

import streamlit as st

from tokviz.ui.charts import chart_row
from tokviz.ui.notices import heading, remark
from tokviz.ui.training import chosen_run, describe, show_notes, show_origin
from tokviz.views.vocabulary import growth_figures, search, swatches, vocabulary_table

run = chosen_run()
heading("Vocabulary", describe(run))
show_origin(run)
show_notes(run)

chart_row(growth_figures(run))

table = vocabulary_table(run)
with st.container(horizontal=True, vertical_alignment="center"):
    query = st.text_input(
        "Search the vocabulary",
        placeholder="Search the vocabulary",
        icon=":material/search:",
        label_visibility="collapsed",
        live=True,
        width=300,
        key="query",
        persist_state="session",
    )
    learned = st.toggle("Learned tokens only", True, key="learned", persist_state="session")
    found = search(table[table["id"] >= run.base_size] if learned and run.steps else table, query)
    remark(f"{len(found):,} of {len(table):,} entries. {run.stop_reason}")

st.container(key="entries", height=276, border=False).dataframe(
    found.assign(colour=swatches(run, found["id"])),
    column_order=("id", "colour", "reads_as", "token", "made_from", "step", "count"),
    hide_index=True,
    height="stretch",
    row_height=30,
    column_config={
        "id": st.column_config.NumberColumn("Id", format="%d", alignment="left", width=60),
        "colour": st.column_config.ImageColumn("", width=40),
        "token": st.column_config.TextColumn("Library’s spelling"),
        "reads_as": st.column_config.TextColumn("Token", help="With whitespace visible and bytes decoded"),
        "step": st.column_config.NumberColumn(
            "Merge", format="localized", alignment="left", help="0 for the base vocabulary"
        ),
        "made_from": "Made from",
        "count": st.column_config.NumberColumn("Count at the end", format="localized", alignment="left"),
    },
)
