"""One sentence through the four kinds, and through any others."""

from functools import partial

import streamlit as st

from tokviz.encoding.comparison import compare
from tokviz.ui.controls import sentence_box, spelling_switch
from tokviz.ui.heading import heading
from tokviz.ui.panels.comparison import five_runs, further_rows, show_surprises, size_control
from tokviz.ui.panels.downloads import page_button
from tokviz.ui.state.corpus import setup
from tokviz.views.offline import comparison_page
from tokviz.views.reports.comparison import comparison_html
from tokviz.views.reports.kinds import kinds_html
from tokviz.wording import _

runs = five_runs()
with (top := heading(setup().corpus.name)):
    spelled = spelling_switch()
left, right = st.columns([3, 2], vertical_alignment="center", gap="medium")
with left:
    sentence = sentence_box()
with right:
    size = size_control(list(runs.values()))

merges, vocab_size = size.get("merges"), size.get("vocab_size")
comparison = compare(sentence, runs | further_rows(vocab_size), merges=merges, vocab_size=vocab_size)
with top:
    page_button(partial(comparison_page, comparison), "compare.html")
st.html(comparison_html(comparison, spelled))
show_surprises(runs, size)
st.subheader(_("How the four kinds differ"), anchor=False)
st.html(kinds_html())
