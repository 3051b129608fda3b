"""The controls of Vocabulary."""

import streamlit as st

from tokviz.training.pipeline.kinds import LIBRARY_KINDS
from tokviz.ui.controls import bound, search_box
from tokviz.ui.frame import framed_page
from tokviz.ui.panels.vocabulary import show_table
from tokviz.ui.parts.choosing import tokenizer_choice
from tokviz.ui.sidebar.settings import all_kinds, one_tokenizer
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.sources import other_names
from tokviz.wording import _

with st.sidebar:
    one_tokenizer(all_kinds(LIBRARY_KINDS if scene().get("vocabulary_view") == "size" else ()))
with framed_page() as page:
    if scene().get("vocabulary_view") == "pretrained":
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            search_box()
            tokenizer_choice("searched", other_names())
    page.show(entries=show_table, with_unigram=lambda: st.toggle(_("Add Unigram"), **bound("with_unigram")))
