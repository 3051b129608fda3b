"""With a sample corpus, the address holds the settings and the sentence. The player adds the step.

A visitor's own corpus cannot travel in an address, so then the address only names the upload.
"""

import json
import uuid
from collections.abc import Collection
from typing import Any

import streamlit as st

from tokviz import limits
from tokviz.corpus.samples import SAMPLES
from tokviz.encoding.loading.hub import SHORT_LIST
from tokviz.training.merging.scores import SCORES
from tokviz.training.merging.ties import TIES
from tokviz.training.pipeline.assembly import NORMALIZERS, PRE_TOKENIZERS
from tokviz.training.pipeline.kinds import KINDS, UNICODE_FORMS
from tokviz.ui.state.tokenizers import OURS

LONGEST_TEXT = 1000
PAGE_DEFAULTS: dict[str, Any] = {"explained": OURS, "also": [], "spelled": False}

# A key's last part says what it may hold. Any other key holds a value of its default's type.
ALLOWED: dict[str, Collection[object]] = {
    "kind": [*KINDS, "custom"],
    **dict.fromkeys(("score", "left_score", "right_score"), SCORES),
    "ties": TIES,
    "stop_at": ("merges", "vocab_size"),
    **dict.fromkeys(("merges", "vocab_size"), range(limits.VOCABULARY_ENTRIES + 1)),
    **dict.fromkeys(("min_frequency", "limit_alphabet"), range(1, 10**9 + 1)),
    "unused": range(100_001),
    "unicode_normalizer": UNICODE_FORMS,
    "normalizers": NORMALIZERS,
    "pre_tokenizer": PRE_TOKENIZERS,
    "model": ("BPE", "WordPiece"),
    "explained": SHORT_LIST,  # a link must not make the server fetch just anything
    "also": [OURS, "Whole words", "Single characters", *SHORT_LIST],
}


def read_sample() -> None:
    """Once a visit, before the corpus is chosen."""
    state = st.session_state
    if "linked" not in state:
        state.linked = st.query_params.to_dict()
        if state.linked.get("sample") in SAMPLES:
            state.sample = state.linked["sample"]


def read_settings() -> None:
    """Once a visit, after the corpus has made its suggestions. What makes no sense is passed over."""
    state = st.session_state
    linked, state.linked = state.linked, {}
    for key, default in _defaults().items():
        if key in linked and (value := _value(key, linked[key], default)) is not None:
            state[key] = value
    if (step := _value("merges", linked.get("step", ""), 0)) is not None:
        state.seek = {"step": step, "nonce": uuid.uuid4().hex}


def is_linkable() -> bool:
    return (
        st.session_state.source == "Sample"
        and "opened" not in st.session_state
        and st.session_state.part == "All"
    )


def write_address() -> None:
    state, wanted = st.session_state, {}
    if is_linkable():
        wanted = {
            key: value if isinstance(value, str) else json.dumps(value)
            for key, value in changed_values().items()
        }
        wanted = {"sample": state.sample} | {
            key: text for key, text in wanted.items() if len(text) <= LONGEST_TEXT
        }
    elif state.source == "Upload" and "upload" in state:
        wanted = {"upload": state.upload}
    if {key: text for key, text in st.query_params.items() if key != "step"} != wanted:
        st.query_params.from_dict(wanted)


def changed_values() -> dict[str, Any]:
    """The controls that differ from what a new visitor would get with this corpus."""
    state = st.session_state
    return {key: state[key] for key, default in _defaults().items() if state.get(key, default) != default}


def _defaults() -> dict[str, Any]:
    return dict(st.session_state.fresh_values) | PAGE_DEFAULTS


def _value(key: str, text: str, default: object) -> object:
    allowed = ALLOWED.get(key.rpartition(".")[2])
    if isinstance(default, str) or (default is None and not isinstance(allowed, range)):
        return text if len(text) <= LONGEST_TEXT and (allowed is None or text in allowed) else None
    try:
        value = json.loads(text[:LONGEST_TEXT])
    except (ValueError, RecursionError):
        return None
    if type(value) is not (int if default is None else type(default)):
        return None
    if isinstance(value, list):
        return list(
            dict.fromkeys(each for each in value if isinstance(each, str) and each in (allowed or ()))
        )
    return value if allowed is None or value in allowed else None
