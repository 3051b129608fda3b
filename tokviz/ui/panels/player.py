"""The player, the race and the explorer, mounted in a page."""

import uuid
from typing import Any

import streamlit as st

from tokviz.encoding.explanation import Explanation
from tokviz.paths import ROOT
from tokviz.training.runs.run import Run
from tokviz.ui.state.choices import choose_what_if
from tokviz.ui.state.links import is_linkable, write_address
from tokviz.ui.state.sharing import fair_share
from tokviz.views.assets import PLAYER_STYLES, script, styles
from tokviz.views.player.packing import packed_run, typed_sentence_data
from tokviz.views.reports.explanation import explanation_html


@st.fragment
@fair_share()
def show_player(*runs: Run, race: dict[str, Any] | None = None, notes: int = 0) -> None:
    """The browser owns the step, so stepping never reaches Python. A new sentence reruns only this.

    `notes` is how many stand above the player, which leaves room for them.
    """
    css = styles(*PLAYER_STYLES)
    component = st.components.v2.component("tokviz_player", js=script("streamlit.js"), css=css)
    st.html(f"<style>.st-key-player {{ --tv-notes: {notes}; }}</style>")
    result = component(
        key="player",
        data={
            "runs": list(map(packed_run, runs)),
            "sentences": [typed_sentence_data(st.session_state.sentence, run) for run in runs],
            "race": race,
            "canTrain": "opened" not in st.session_state,
            "linkable": is_linkable(),
            "seek": st.session_state.get("seek"),
        },
        on_sentence_change=_keep_sentence,
        on_what_if_change=lambda: None,
    )
    write_address()
    if choice := result.get("what_if"):
        run, step = runs[0], choice["step"]
        pair = run.steps[step - 1].candidates[choice["candidate"]]
        choose_what_if([*run.merges[: step - 1], (pair.left, pair.right)])
        st.rerun()


def show_explorer(explanation: Explanation, spelled: bool) -> None:
    css = styles("comparison.css", "explanation.css")
    component = st.components.v2.component("tokviz_explorer", js=script("streamlit_explorer.js"), css=css)
    html = explanation_html(explanation, spelled, interactive=True)
    result = component(
        key="explorer",
        data={"html": html, "leadsToMerges": explanation.run is not None},
        on_merge_change=lambda: None,
    )
    if step := result.get("merge"):
        go_to_merge(step)


def go_to_merge(step: int) -> None:
    st.session_state.seek = {"step": step, "nonce": uuid.uuid4().hex}
    st.switch_page(ROOT / "pages" / "merges.py")


def _keep_sentence() -> None:
    typed = st.session_state.player.get("sentence")
    if isinstance(typed, str):
        st.session_state.sentence = typed
