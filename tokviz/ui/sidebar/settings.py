"""The sidebar's controls for training. `choices` turns their values into settings."""

from typing import Any

import streamlit as st

from tokviz import limits
from tokviz.corpus.corpus import Corpus
from tokviz.training.merging.scores import SCORES
from tokviz.training.pipeline.kinds import KINDS, UNICODE_FORMS
from tokviz.ui.controls import kept
from tokviz.ui.notices import notice, remark
from tokviz.ui.panels.comparison import line_up_controls
from tokviz.ui.sidebar.builder import builder_controls
from tokviz.ui.state.choices import preselect_score
from tokviz.ui.state.defaults import is_korean, is_small

STOPS = {"merges": "Merges", "vocab_size": "Entries"}
TIE_RULES = {
    "ids": "Lowest ids, as the library",
    "first": "First seen",
    "greatest": "The pair that sorts last",
}
SCORE_HELP = (
    "**Frequency** merges the commonest pair. **Likelihood** divides a pair's count by its two tokens' counts. "
    "**Gain** takes the merge that really raises the corpus's log-likelihood most."
)
OPTIONS = {
    "lowercase": "Lowercase",
    "strip_accents": "Strip accents",
    "handle_chinese_chars": "Isolate Chinese characters",
    "wordpieces_prefix": "Marker inside a word",
    "unicode_normalizer": "Unicode normalization",
    "add_prefix_space": "Start each text with a space",
    "split_on_whitespace_only": "Split at whitespace only",
    "suffix": "Marker at the end of a word",
    "end_of_word": "End-of-word symbol",
}


def opened_run(in_use: bool, page: str) -> None:
    where = (
        "This page shows it, and not the corpus above." if in_use else "This page trains on the corpus above."
    )
    if page == "Pretrain":
        where = "The model trains on the corpus above. A new corpus closes the run, so choose that first."
    notice(f"The saved run {st.session_state.opened[0]} is open. {where}", "tv-source")
    st.button("Close it", on_click=st.session_state.pop, args=("opened",))
    if in_use:
        _added_tokens()


def one_tokenizer(corpus: Corpus) -> None:
    kind = _kind()
    _score("Score", "score")
    if kind == "wordpiece":
        remark("Likelihood is the textbook's rule for WordPiece. The Hugging Face library uses frequency.")
    _size_and_options(corpus, kind)


def two_scores(corpus: Corpus) -> None:
    kind = _kind()
    _score("Score on the left", "left_score")
    _score("Score on the right", "right_score")
    _size_and_options(corpus, kind)


def _kind() -> str:
    titles = {kind: preset.title for kind, preset in KINDS.items()} | {"custom": "Custom"}
    kind: str = st.selectbox(
        "Kind", list(titles), format_func=titles.__getitem__, on_change=preselect_score, **kept("kind")
    )
    if kind == "custom":
        builder_controls()
    return kind


def _score(label: str, key: str) -> None:
    st.segmented_control(
        label,
        list(SCORES),
        format_func=str.capitalize,
        required=True,
        width="stretch",
        help=SCORE_HELP,
        **kept(key),
    )


def _size_and_options(corpus: Corpus, kind: str) -> None:
    jamo_switch = kind == "wordpiece" and is_korean(corpus)
    if jamo_switch:
        _jamo_switch()

    number, unit = st.columns(2, gap="xsmall", vertical_alignment="bottom")
    stop_at = unit.selectbox(
        "Unit of size",
        list(STOPS),
        format_func=STOPS.__getitem__,
        label_visibility="collapsed",
        **kept("stop_at"),
    )
    number.number_input("Size", 0, limits.VOCABULARY_ENTRIES, step=10, **kept(stop_at))
    _min_frequency(corpus)
    with st.expander("More settings"):
        _added_tokens()
        st.selectbox("Ties go to", list(TIE_RULES), format_func=TIE_RULES.__getitem__, **kept("ties"))
        st.number_input(
            "Limit the alphabet to", 1, value=None, placeholder="No limit", **kept("limit_alphabet")
        )
        if kind == "custom":
            return
        for name, default in KINDS[kind].options.items():
            if name != "strip_accents" or not jamo_switch:
                _option(kind, name, default)
        st.text_input("Special tokens", help="With spaces between them", **kept(f"{kind}.special_tokens"))
        if not KINDS[kind].initial_alphabet:
            st.text_input("Characters to keep, seen or not", **kept(f"{kind}.initial_alphabet"))


def _added_tokens() -> None:
    meaning = "With spaces between them. They are found whole before the model runs, and need no training."
    st.text_input("Added tokens", placeholder="airplane", help=meaning, **kept("added_tokens"))


def all_kinds(corpus: Corpus) -> None:
    """The few controls that apply when every kind is trained."""
    line_up_controls()
    _min_frequency(corpus)
    if is_korean(corpus):
        _jamo_switch()
    remark("In all else, each kind is trained as the library trains it.")


def _min_frequency(corpus: Corpus) -> None:
    value = st.number_input(
        "Minimum pair count",
        1,
        10**9,
        help="`min_frequency`: a rarer pair is never merged.",
        **kept("min_frequency"),
    )
    if value == 1 and is_small(corpus):
        remark("1 suits a small corpus, where few pairs repeat. The library's default is 2.")


def _jamo_switch() -> None:
    st.toggle(
        "Split Hangul into jamo",
        help="`strip_accents`: BERT's normalizer turns 한 into ㅎ ㅏ ㄴ when it strips accents, as it does by default.",
        **kept("wordpiece.strip_accents"),
    )


def _option(kind: str, name: str, default: object) -> None:
    shared: dict[str, Any] = {"label": OPTIONS[name], "help": f"`{name}`", **kept(f"{kind}.{name}")}
    if name == "unicode_normalizer":
        st.selectbox(
            options=list(UNICODE_FORMS), index=None, format_func=str.upper, placeholder="None", **shared
        )
    elif name == "end_of_word":
        st.text_input(max_chars=1, placeholder="None; try _ or ·", **shared)
    elif isinstance(default, str):
        st.text_input(max_chars=8, **shared)
    else:
        st.toggle(**shared)
