"""The sidebar's controls for the kind "custom"."""

from typing import Any

import streamlit as st
from tokenizers import Tokenizer

from tokviz.training.pipeline.assembly import NORMALIZERS, PRE_TOKENIZERS, assemble
from tokviz.ui.controls import kept

FIRST_VALUES: dict[str, Any] = {
    "custom.normalizers": ["BERT"],
    "custom.pre_tokenizer": "Whitespace",
    "custom.model": "WordPiece",
    "custom.special_tokens": "[PAD] [UNK] [CLS] [SEP] [MASK]",
    "custom.unused": 0,
    "custom.single": "[CLS] $A [SEP]",
    "custom.pair": "[CLS] $A [SEP] $B:1 [SEP]:1",
}


def builder_controls() -> None:
    with st.expander("Its stages", expanded=True):
        order = "They run in the order chosen. Strip accents removes only those that NFD has set apart."
        st.multiselect(
            "Normalizers", list(NORMALIZERS), placeholder="None", help=order, **kept("custom.normalizers")
        )
        st.selectbox("Pre-tokenizer", list(PRE_TOKENIZERS), **kept("custom.pre_tokenizer"))
        st.segmented_control(
            "Model", ["BPE", "WordPiece"], required=True, width="stretch", **kept("custom.model")
        )
        st.text_input("Special tokens", help="With spaces between them", **kept("custom.special_tokens"))
        st.number_input(
            "Unused slots", 0, 100_000, help="`[UNUSED0]`, `[UNUSED1]`, …", **kept("custom.unused")
        )
        template = "`$A` and `$B` are the sentences. `:1` gives a type id."
        st.text_input("Template for one sentence", help=template, **kept("custom.single"))
        st.text_input("Template for a pair", help=template, **kept("custom.pair"))


def built_tokenizer() -> Tokenizer:
    normalizers, pre_tokenizer, model, specials, unused, single, pair = (
        st.session_state[key] for key in FIRST_VALUES
    )
    return assemble(model, normalizers, pre_tokenizer, specials.split(), unused, single, pair)
