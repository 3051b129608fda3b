"""The button that shows the source that tokviz really runs."""

import inspect

import streamlit as st

from tokviz.training.merging import scores, textbook, ties

MODULES = {"The trainer": textbook, "The scores": scores, "The tie rules": ties}


def code_button() -> None:
    if st.button("Show the code", icon=":material/code:", type="tertiary"):
        _show_code()


@st.dialog("The code", width="large")
def _show_code() -> None:
    st.caption(
        "The textbook trainer recounts everything at each step. "
        "The app uses a faster one, which the tests hold to exactly the same steps."
    )
    for tab, module in zip(st.tabs(list(MODULES)), MODULES.values(), strict=True):
        _, definitions = inspect.getsource(module).split("\n\n\n", 1)  # after the imports
        tab.code(definitions, height=460)
