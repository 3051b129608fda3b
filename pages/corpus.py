"""What was read, before anything is trained on it."""

import pandas as pd
import streamlit as st

from tokviz.corpus.profile import profile_of
from tokviz.ui.heading import heading
from tokviz.ui.notices import facts, remark
from tokviz.ui.panels.reading import part_controls, reading_controls
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.visit import remembered
from tokviz.wording import _, shortened

PREVIEW = 200


def height_for(rows: int) -> int:
    return 36 + 30 * min(rows, 11)


scene, corpus = setup().scene, setup().corpus
heading(corpus.name)
with st.container(horizontal=True, vertical_alignment="bottom"):
    if scene.source == "upload" and scene.upload:
        reading_controls()
    part_controls()

profile = remembered("profile", profile_of, corpus)
how = {
    _("Format"): (corpus.format or "").upper(),
    _("Encoding"): (corpus.encoding or "").upper(),
    _("Sheet"): corpus.sheet,
    _("Column"): corpus.column,
    _("Texts"): f"{profile.texts:,}",
    _("Duplicates"): f"{profile.duplicates:,}",
    _("Words"): f"{profile.words:,}",
    _("Distinct words"): f"{profile.distinct_words:,}",
    _("Distinct characters"): f"{profile.distinct_characters:,}",
}
with st.container(border=True, gap="xxsmall"):
    facts({name: shortened(value, 40) for name, value in how.items() if value})
    for note in corpus.notes:
        remark(note)

texts, words, scripts = st.columns([4.5, 2.7, 2.8], gap="small")
shown = [shortened(text, 2000).replace("\n", "↵") for text in corpus.texts[:PREVIEW]]
title = _("Texts") if len(shown) == profile.texts else _("The first {count} texts", count=PREVIEW)
texts.dataframe(
    pd.DataFrame({"text": shown}),
    hide_index=True,
    height=height_for(len(shown)),
    row_height=30,
    column_config={"text": str(title)},
)
words.dataframe(
    pd.DataFrame([(shortened(word, 60), n) for word, n in profile.commonest], columns=["word", "count"]),
    hide_index=True,
    height=height_for(len(profile.commonest)),
    row_height=30,
    column_config={
        "word": str(_("Most common words")),
        "count": st.column_config.NumberColumn(_("Count"), format="localized", width=70),
    },
)
total = sum(profile.scripts.values())
share = st.column_config.ProgressColumn(
    _("Characters"), format="%.1f%%", min_value=0, max_value=100, width=110
)
scripts.dataframe(
    pd.DataFrame(
        [(str(name), 100 * n / total) for name, n in profile.scripts.items()], columns=["script", "share"]
    ),
    hide_index=True,
    row_height=30,
    column_config={"script": str(_("Script")), "share": share},
)
