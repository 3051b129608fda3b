"""The player, mounted in a page."""

import streamlit as st

from tokviz.errors import TokvizError
from tokviz.training.run import Run
from tokviz.views.assets import script, styles
from tokviz.views.player import packed_run, sentence_data


@st.fragment
def show_player(run: Run) -> None:
    """The browser owns the step, so stepping never reaches Python. A new sentence reruns only this."""
    text = st.session_state.sentence
    try:
        sentence = sentence_data(text, run)
    except TokvizError as error:
        sentence = {"text": text, "drawn": None, "lives": [], "problem": str(error)}
    component = st.components.v2.component(
        "tokviz_player", js=script("streamlit.js"), css=styles("player.css", "panels.css")
    )
    component(
        key="player", data={"run": packed_run(run), "sentence": sentence}, on_sentence_change=_keep_sentence
    )


def _keep_sentence() -> None:
    typed = st.session_state.player.get("sentence")
    if isinstance(typed, str):
        st.session_state.sentence = typed
