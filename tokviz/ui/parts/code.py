"""The button that shows the source that tokviz really runs."""

import inspect

import streamlit as st

from tokviz.training.merging import scores, simple_bpe, textbook, ties
from tokviz.training.unigram import textbook as unigram
from tokviz.ui.state.navigation import scene
from tokviz.wording import N_, _

MODULES = {
    simple_bpe: N_("BPE in one file"),
    textbook: N_("With any score"),
    scores: N_("The scores"),
    ties: N_("The tie rules"),
}


def code_button() -> None:
    if st.button(_("Show the code"), icon=":material/code:", type="tertiary"):
        st.dialog(_("The code"), width="large")(_show_code)()


def _show_code() -> None:
    if scene().page == "unigram":
        st.caption(
            _(
                "The app uses this trainer for a small corpus. For a larger one, it estimates the costs with NumPy."
            )
        )
        st.code(inspect.getsource(unigram), height=500)
        return
    st.caption(
        _(
            "These trainers count every pair again at each step. "
            "The app uses a faster trainer, and tests show that it gives the same merges."
        )
    )
    for tab, module in zip(st.tabs(list(map(str, MODULES.values()))), MODULES, strict=True):
        tab.code(inspect.getsource(module), height=460)
