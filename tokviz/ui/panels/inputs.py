"""The Pipeline page's second view: a batch as the model gets it, and ids back to text."""

from typing import Any

import streamlit as st

from tokviz.encoding.encoder import Encoder
from tokviz.encoding.inputs import model_inputs, pad_token, tokens_of_ids
from tokviz.errors import TokvizError
from tokviz.ui.controls import kept
from tokviz.ui.notices import problem, remark
from tokviz.views.reports.inputs import decoded_html, inputs_html

MOST_SENTENCES = 16
PADDINGS: dict[Any, str] = {"none": "None", "longest": "To the longest", "max_length": "To max_length"}


def show_inputs(encoder: Encoder, sentence: str, spelled: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shape = st.segmented_control(
            "Input", ["One", "Pair", "Batch"], default="Pair", required=True, **kept("shape")
        )
        padding = st.selectbox(
            "Padding", list(PADDINGS), 1, PADDINGS.__getitem__, width=170, **kept("padding")
        )
        max_length = st.number_input("max_length", 1, 512, 16, width=110, **kept("max_length"))
        truncation = st.toggle("Truncate", **kept("truncation"))
        special_tokens = st.toggle("Special tokens", True, **kept("special_tokens"))
    opening = " ".join(sentence.split()[:2])
    batch: list[str | tuple[str, str]] = [sentence]
    if shape == "Pair":
        batch = [(sentence, st.text_input("Second sentence", opening, **kept("second")))]
    elif shape == "Batch":
        more = st.text_area(
            f"More sentences, one on each line, up to {MOST_SENTENCES}",
            opening,
            height=68,
            **kept("more"),
        )
        batch += list(filter(None, more.split("\n")))[:MOST_SENTENCES]
    if padding != "none" and pad_token(encoder) is None:
        padding = "none"
        remark("This tokenizer has no token to pad with. To pad, add [PAD] to its special tokens.")
    try:
        encodings = model_inputs(
            encoder,
            batch,
            special_tokens=special_tokens,
            padding=padding,
            truncation=truncation,
            max_length=max_length,
        )
        st.html(inputs_html(encodings, encoder, spelled))
    except TokvizError as error:
        problem(error)

    typed = st.text_input(
        "Decode ids", placeholder="Type or paste ids, such as 12, 7, 30", live=True, **kept("ids")
    )
    if typed.strip():
        try:
            st.html(decoded_html(tokens_of_ids(encoder, typed), encoder, spelled))
        except TokvizError as error:
            problem(error)
