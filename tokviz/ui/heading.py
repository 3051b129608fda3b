"""The first row of every page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tokviz.ui.parts.examples import try_this_button
from tokviz.ui.state.navigation import scene
from tokviz.views.headings import heading_html


def heading(*details: str) -> DeltaGenerator:
    """Returns the place for the page's buttons. On a narrow screen they go under the title."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall", key="heading"):
        st.html(heading_html(scene(), details))
        with (
            buttons := st.container(
                horizontal=True, vertical_alignment="center", width="content", key="tools"
            )
        ):
            try_this_button()
    return buttons
