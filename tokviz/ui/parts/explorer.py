"""The explorer of a sentence's stages, mounted in a page."""

from dataclasses import replace
from typing import Any

import streamlit as st

from tokviz.paths import ROOT
from tokviz.screens.pages.pipeline import OPENED, Parameters
from tokviz.ui.hosting import hosted
from tokviz.ui.state.navigation import change, jump_to, scene, write_address
from tokviz.ui.state.sharing import in_turn
from tokviz.views.assets import EXPLORER_STYLES
from tokviz.views.blocks import Explorer


@st.fragment
@in_turn()
def show_explorer(block: Explorer) -> None:
    """The browser opens a token by itself. Only this reruns then, to put the choice in the address."""

    def choice() -> dict[str, Any]:
        return dict(st.session_state.get("explorer", {}).get("choice") or {})

    result = hosted(
        "explorer",
        "streamlit_explorer.js",
        EXPLORER_STYLES,
        {
            "html": block.html,
            "leadsToMerges": block.leads_to_merges,
            "opened": scene().of(Parameters).opened,
            "heardAt": choice().get("at", 0),
        },
        choice=lambda: change({name: choice()[name] for name in OPENED}),
        merge=lambda: None,
    )
    if step := result.get("merge"):
        jump_to(replace(scene(), page="merges", step=int(step)))
        st.switch_page(ROOT / "pages" / "merges.py")
    write_address()
