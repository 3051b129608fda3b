"""The Pipeline page's first view: the stages, and the inside of the token that is opened."""

from dataclasses import replace

import streamlit as st

from tokviz.encoding.explanation import Explanation
from tokviz.paths import ROOT
from tokviz.ui.state.navigation import change, jump_to, scene, write_address
from tokviz.ui.state.sharing import in_turn
from tokviz.views.assets import script, styles
from tokviz.views.reports.explanation import explanation_html
from tokviz.wording.languages import for_the_browser, language


def show_explorer(explanation: Explanation, spelled: bool) -> None:
    _mount(explanation_html(explanation, spelled, interactive=True), explanation.run is not None)


@st.fragment
@in_turn()
def _mount(html: str, leads_to_merges: bool) -> None:
    """The browser opens a token by itself. Only this reruns then, to put the choice in the address."""

    def choice() -> dict[str, int]:
        return dict(st.session_state.get("explorer", {}).get("choice") or {})

    css = styles("comparison.css", "explanation.css")
    component = st.components.v2.component("tokviz_explorer", js=script("streamlit_explorer.js"), css=css)
    result = component(
        key="explorer",
        data={
            "html": html,
            "catalogue": for_the_browser(language()),
            "leadsToMerges": leads_to_merges,
            "picked": scene().picked,
            "heardAt": choice().get("at", 0),
        },
        on_choice_change=lambda: change({"picked": choice().get("place")}),
        on_merge_change=lambda: None,
    )
    if step := result.get("merge"):
        jump_to(replace(scene(), page="merges", step=int(step)))
        st.switch_page(ROOT / "pages" / "merges.py")
    write_address()
