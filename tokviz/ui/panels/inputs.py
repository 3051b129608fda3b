"""The Pipeline page's second view: a batch as the model gets it, and ids back to text."""

from typing import Any

import streamlit as st

from tokviz.classroom.scenes.setup import MOST_SENTENCES
from tokviz.encoding.encoder import Encoder
from tokviz.encoding.inputs import pad_token, tokens_of_ids
from tokviz.errors import TokvizError
from tokviz.ui.controls import bound, menu, segments
from tokviz.ui.notices import problem, remark
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import scene
from tokviz.views.reports.inputs import decoded_html, inputs_html
from tokviz.wording import _


def show_inputs(encoder: Encoder) -> str:
    """Returns the HTML of what it shows, for the download."""
    shown, html = scene(), ""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        segments(
            _("Input"), "shape", {"one": _("One"), "pair": _("Pair"), "batch": _("Batch")}, width="content"
        )
        padding = _padding(encoder)
        if padding == "max_length" or shown.truncation:
            st.number_input("max_length", 1, 512, width=110, **bound("max_length"))
        st.toggle(_("Truncate"), **bound("truncation"))
        if encoder.library.num_special_tokens_to_add(is_pair=shown.shape == "pair"):
            st.toggle(_("Special tokens"), **bound("add_special_tokens"))
    _further_text()
    batch = setup().batch
    if len(batch) > 1 and pad_token(encoder) is None:
        remark(_("This tokenizer has no padding token. To pad, add [PAD] to its special tokens."))
    try:
        st.html(html := inputs_html(setup().model_inputs(encoder), encoder, shown.spelled))
    except TokvizError as error:
        problem(error)

    st.text_input(
        _("Decode ids"), placeholder=_("Type or paste ids, such as 12, 7, 30"), live=True, **bound("ids")
    )
    if shown.ids.strip():
        try:
            st.html(decoded := decoded_html(tokens_of_ids(encoder, shown.ids), encoder, shown.spelled))
            html += decoded
        except TokvizError as error:
            problem(error)
    return html


def _padding(encoder: Encoder) -> Any:
    if pad_token(encoder) is None:
        return "none"
    paddings = {"none": _("None"), "longest": _("To the longest"), "max_length": _("To max_length")}
    return menu(_("Padding"), "padding", paddings, width=150)


def _further_text() -> None:
    if scene().shape == "pair":
        st.text_area(_("Second sentence"), height="content", **bound("second", setup().further("second")))
    if scene().shape == "batch":
        label = _("More sentences, one on each line, up to {most}", most=MOST_SENTENCES)
        st.text_area(label, height=68, **bound("more", setup().further("more")))
