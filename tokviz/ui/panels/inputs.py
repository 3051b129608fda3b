"""The Pipeline page's second view: a batch as the model gets it, and ids back to text."""

from typing import Any

import streamlit as st

from tokviz.encoding.encoder import Encoder
from tokviz.encoding.inputs import model_inputs, pad_token, tokens_of_ids
from tokviz.errors import TokvizError
from tokviz.ui.controls import bound, menu, segments
from tokviz.ui.notices import problem, remark
from tokviz.ui.state.navigation import scene
from tokviz.views.reports.inputs import decoded_html, inputs_html
from tokviz.wording import _

MOST_SENTENCES = 16


def show_inputs(encoder: Encoder, sentence: str) -> str:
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
    batch = _batch(sentence)
    if len(batch) > 1 and pad_token(encoder) is None:
        remark(_("This tokenizer has no padding token. To pad, add [PAD] to its special tokens."))
    try:
        encodings = model_inputs(
            encoder,
            batch,
            special_tokens=shown.add_special_tokens,
            padding=padding,
            truncation=shown.truncation,
            max_length=shown.max_length,
        )
        st.html(html := inputs_html(encodings, encoder, shown.spelled))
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


def _batch(sentence: str) -> list[str | tuple[str, str]]:
    shown, opening = scene(), " ".join(sentence.split()[:2])
    if shown.shape == "pair":
        second = opening if shown.second is None else shown.second
        st.text_area(_("Second sentence"), height="content", **bound("second", second))
        return [(sentence, second)]
    if shown.shape == "batch":
        more = opening if shown.more is None else shown.more
        label = _("More sentences, one on each line, up to {most}", most=MOST_SENTENCES)
        st.text_area(label, height=68, **bound("more", more))
        return [sentence, *list(filter(None, more.split("\n")))[:MOST_SENTENCES]]
    return [sentence]
