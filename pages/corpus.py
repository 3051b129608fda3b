"""What was read, before anything is trained on it."""

import pandas as pd
import streamlit as st

from tokviz.corpus.profile import profile_of
from tokviz.ui.notices import facts, heading, remark
from tokviz.ui.panels.reading import part_controls, reading_controls
from tokviz.ui.state.choices import chosen_corpus
from tokviz.ui.state.memory import remembered
from tokviz.wording import shortened

PREVIEW = 200

state, corpus = st.session_state, chosen_corpus()
heading("Corpus", corpus.name)
with st.container(horizontal=True, vertical_alignment="bottom"):
    if state.source == "Upload" and "files" in state:
        reading_controls(state.readings)
    part_controls(state.whole)

profile = remembered("profile", profile_of, corpus)

how = {
    "Format": corpus.format and corpus.format.upper(),
    "Encoding": corpus.encoding and corpus.encoding.upper(),
}
how |= {"Sheet": corpus.sheet, "Column": corpus.column}
counts = {"Texts": profile.texts, "Duplicates": profile.duplicates, "Words": profile.words}
counts |= {"Distinct words": profile.distinct_words, "Distinct characters": profile.distinct_characters}
with st.container(border=True, gap="xxsmall"):
    facts(
        {name: shortened(value, 40) for name, value in how.items() if value}
        | {name: f"{n:,}" for name, n in counts.items()}
    )
    for note in corpus.notes:
        remark(note)

texts, words, scripts = st.columns([5, 2.1, 2.9], gap="small")
shown = [shortened(text, 2000).replace("\n", "↵") for text in corpus.texts[:PREVIEW]]
title = "Texts" if len(shown) == profile.texts else f"The first {PREVIEW} texts"
texts.dataframe(pd.DataFrame({title: shown}), hide_index=True, height=366, row_height=30)
words.dataframe(
    pd.DataFrame([(shortened(word, 60), n) for word, n in profile.commonest], columns=["Commonest", "Count"]),
    hide_index=True,
    height=366,
    row_height=30,
    column_config={"Count": st.column_config.NumberColumn(format="localized", width=70)},
)
total = sum(profile.scripts.values())
scripts.dataframe(
    pd.DataFrame(
        [(name, 100 * n / total) for name, n in profile.scripts.items()], columns=["Script", "Characters"]
    ),
    hide_index=True,
    row_height=30,
    column_config={
        "Characters": st.column_config.ProgressColumn(format="%.1f%%", min_value=0, max_value=100, width=110)
    },
)
