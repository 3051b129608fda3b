"""One sentence through the four kinds."""

from functools import partial

import streamlit as st

from tokviz.encoding.comparison import compare, line_up
from tokviz.ui.choices import chosen_corpus
from tokviz.ui.defaults import is_korean
from tokviz.ui.notices import heading, remark
from tokviz.ui.training import notes_by_text, trained
from tokviz.views.comparison import comparison_html
from tokviz.views.kinds import kinds_html

FEWEST_MERGES = 2000  # trained at least this far, so that the slider has room

state = st.session_state
asked = state.merges
requests = line_up(
    merges=max(asked, FEWEST_MERGES),
    min_frequency=state.min_frequency,
    strip_accents=state["wordpiece.strip_accents"] if is_korean(chosen_corpus()) else None,
)
runs = dict(zip(requests, trained("compare", list(requests.values())), strict=True))
most = max(len(run.steps) for run in runs.values())

heading("Compare", f"{chosen_corpus().name} · five tokenizers")
left, middle, right = st.columns([5, 3, 2.1], vertical_alignment="center", gap="medium")
box = left.text_area if "\n" in state.sentence else partial(left.text_input, live=True)
sentence = box("Your sentence", key="sentence", persist_state="session")
if state.get("compared_for") != (asked, most):
    state.compared_for, state.compared_merges = (asked, most), min(asked, most)
merges = middle.slider(
    "Merges for every tokenizer",
    0,
    max(most, 1),
    disabled=not most,
    key="compared_merges",
    persist_state="session",
)
spelled = right.toggle("Library’s spelling", key="spelled", persist_state="session")

st.html(comparison_html(compare(sentence, runs, merges=merges), spelled))
for text, names in notes_by_text(runs, merges).items():
    remark(f"{', '.join(names)}: {text}")
st.subheader("How the four kinds differ", anchor=False)
st.html(kinds_html())
