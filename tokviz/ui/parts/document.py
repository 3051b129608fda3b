"""A document, mounted in a page."""

from typing import Any

import streamlit as st

from tokviz.errors import TokvizError
from tokviz.paths import ROOT
from tokviz.screens.pages.compare_document import on_pipeline
from tokviz.screens.pages.pipeline import Parameters
from tokviz.ui.hosting import hosted
from tokviz.ui.state.navigation import change, jump_to, scene
from tokviz.ui.state.uploads import keep_text
from tokviz.ui.state.visit import visit
from tokviz.views.assets import DOCUMENT_STYLES
from tokviz.views.blocks import Coloured
from tokviz.views.document import document_data


def show_document(block: Coloured) -> None:
    result = hosted(
        "coloured",
        "streamlit_document.js",
        DOCUMENT_STYLES,
        document_data(block) | {"jump": visit().jump},
        text=_keep_text,
        merges=lambda: change({"equalised": "merges", "compared_size": int(_reported("merges"))}),
        ids=lambda: change({"ids_only": bool(_reported("ids"))}),
        explain=lambda: None,
    )
    if asked := result.get("explain"):
        jump_to(
            scene().having(
                on_pipeline(asked["name"], asked["word"], asked["step"], asked["isLast"])
                | Parameters(picked=int(asked["picked"])).opened
            )
        )
        st.switch_page(ROOT / "pages" / "pipeline.py")


def _reported(name: str) -> Any:
    return st.session_state.coloured[name]["value"]


def _keep_text() -> None:
    try:
        change({"document": keep_text(str(_reported("text")))})
    except TokvizError as error:
        visit().refusals["address"] = error, None
