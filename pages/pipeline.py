"""The controls of Pipeline."""

from functools import partial

import streamlit as st

from tokviz.encoding.short_list import GATED, LLMS
from tokviz.screens.common import OURS, UNIGRAM, UPLOADED
from tokviz.ui.controls import sentence_box
from tokviz.ui.frame import framed_page
from tokviz.ui.panels.chat import conversation_editor, special_button
from tokviz.ui.panels.inputs import ids_box, input_controls
from tokviz.ui.parts.choosing import tokenizer_choice
from tokviz.ui.sidebar.settings import one_tokenizer
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.sources import other_names

with st.sidebar:
    one_tokenizer()
with framed_page() as page:
    if scene().get("pipeline_view") == "chat":
        left, right = st.columns([2, 3], gap="medium")
        with left:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                chat_models = [
                    each for each in other_names() if each in LLMS | GATED or each.startswith(UPLOADED)
                ]
                tokenizer_choice("chat_model", [*chat_models, OURS])
            buttons = conversation_editor()
        with right:
            page.show(conversation=lambda: None, special=partial(special_button, buttons))
    else:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            sentence_box()
            tokenizer_choice("explained", [OURS, UNIGRAM, *other_names()])
        page.show(inputs=input_controls, ids=ids_box)
