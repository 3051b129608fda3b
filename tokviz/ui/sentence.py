"""The sentence that follows the user from page to page."""

from typing import Any

import streamlit as st

from tokviz.ui.controls import kept


def sentence_box(labelled: bool = True) -> str:
    shared: dict[str, Any] = {"label_visibility": "visible" if labelled else "collapsed", **kept("sentence")}
    if "\n" in st.session_state.sentence:
        return str(st.text_area("Your sentence", height=68, **shared))
    return str(st.text_input("Your sentence", live=True, **shared))


def spelling_switch() -> bool:
    return st.toggle("Library’s spelling", **kept("spelled"))
