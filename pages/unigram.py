"""The controls of Unigram."""

import streamlit as st

from tokviz.ui.controls import show_groups
from tokviz.ui.frame import framed_page
from tokviz.ui.parts.examples import textbooks_button
from tokviz.ui.sidebar.unigram import unigram_settings

with st.sidebar:
    show_groups(unigram_settings())
with framed_page() as page:
    with page.tools:
        textbooks_button()
    page.show()
