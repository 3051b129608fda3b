"""An exercise, with boxes for an answer, and its marks."""

import streamlit as st

from tokviz.homework.sheet_marks import OUT_OF, mark_sheet
from tokviz.homework.worksheets import new_seed
from tokviz.ui.controls import bound
from tokviz.ui.notices import notice
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.visit import remembered
from tokviz.views.blocks import SOURCE, Practice
from tokviz.views.practice import practice_sheet
from tokviz.views.reports.worksheets import sheet_html
from tokviz.wording import _, joined


def show_practice(block: Practice) -> None:
    sheet = remembered("practice", practice_sheet, block)
    st.html(sheet_html(sheet, blanks=False))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(_("Your merges"), placeholder="a + b, ab + c, …", **bound("practice_merges"))
        hint = _("With spaces between them")
        st.text_input(_("The word's tokens"), placeholder=hint, width=260, **bound("practice_tokens"))
        st.button(_("Check my answer"), type="primary", on_click=_hand_in)
    st.button(_("Another exercise"), on_click=change, args=[{"practice": new_seed()}])
    if scene().get("is_checked"):
        result = mark_sheet(sheet, scene().get("practice_merges"), scene().get("practice_tokens"))
        if result.marks is None:
            notice(result.feedback)
            return
        notice(
            joined([_("Marks: {marks} of {out_of}.", marks=result.marks, out_of=OUT_OF), result.feedback]),
            SOURCE,
        )
        with st.expander(_("The solution, step by step")):
            st.html(sheet_html(sheet, key=True))


def _hand_in() -> None:
    """With the boxes as they are now, which Streamlit may report only after the click."""
    typed = {name: st.session_state[name] for name in ("practice_merges", "practice_tokens")}
    change(typed | {"is_checked": True})
