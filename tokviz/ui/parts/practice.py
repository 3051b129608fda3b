"""An exercise, with boxes for an answer."""

import streamlit as st

from tokviz.homework.worksheets import new_seed
from tokviz.ui.controls import bound
from tokviz.ui.state.navigation import change
from tokviz.ui.state.visit import remembered
from tokviz.views.blocks import Practice
from tokviz.views.practice import practice_sheet
from tokviz.views.reports.worksheets import sheet_html
from tokviz.wording import _


def show_practice(block: Practice) -> None:
    sheet = remembered("practice", practice_sheet, block)
    st.html(sheet_html(sheet, blanks=False))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(_("Your merges"), placeholder="a + b, ab + c, …", **bound("practice_merges"))
        hint = _("With spaces between them")
        st.text_input(_("The word's tokens"), placeholder=hint, width=260, **bound("practice_tokens"))
        st.button(_("Check my answer"), type="primary", on_click=_hand_in)
    st.button(_("Another exercise"), on_click=change, args=[{"practice": new_seed()}])


def _hand_in() -> None:
    """With the boxes as they are now, which Streamlit may report only after the click."""
    typed = {name: st.session_state[name] for name in ("practice_merges", "practice_tokens")}
    change(typed | {"is_checked": True})
