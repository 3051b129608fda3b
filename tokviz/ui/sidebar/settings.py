"""The sidebar's controls for training."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

import streamlit as st

from tokviz import limits
from tokviz.encoding.short_list import GATED, LLMS
from tokviz.scenes.scene import FIRST
from tokviz.screens.common import AS_ADDED, OURS, UNIGRAM, UPLOADED
from tokviz.screens.defaults import is_korean, is_small
from tokviz.screens.sources import LABELS
from tokviz.training.merging.ties import TIE_WORDS
from tokviz.training.pipeline.assembly import NORMALIZERS, PRE_TOKENIZERS
from tokviz.training.pipeline.kinds import KINDS, UNICODE_FORMS
from tokviz.ui.controls import Draw, Group, bound, by_label, menu, segments, show_groups
from tokviz.ui.notices import remark
from tokviz.ui.sidebar.unigram import unigram_settings
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.sources import VisitorsSources, ask_for, other_names
from tokviz.views.blocks import subheading_html
from tokviz.wording import N_, _

STOPS = {"merges": N_("Merges"), "vocab_size": N_("Entries")}
SCORES = {"frequency": N_("Frequency"), "likelihood": N_("Likelihood"), "gain": N_("Gain")}
TIE_RULES = {name: title for name, (title, _sentence) in TIE_WORDS.items()}
SCORE_MEANINGS = {
    "frequency": N_("The most common pair is merged."),
    "likelihood": N_("A pair's count is divided by its two tokens' counts."),
    "gain": N_("The pair that raises the corpus's log-likelihood most is merged."),
}
# The stages whose ids are not proper names.
STAGES = {
    "None": N_("None"),
    "Lowercase": N_("Lowercase"),
    "Strip accents": N_("Strip accents"),
    "Whitespace": N_("Whitespace"),
    "Byte-level": N_("Byte-level"),
    "GPT-4's pattern": N_("GPT-4's pattern"),
}
OPTIONS = {
    "lowercase": N_("Lowercase"),
    "strip_accents": N_("Strip accents"),
    "handle_chinese_chars": N_("Isolate Chinese characters"),
    "wordpieces_prefix": N_("Marker inside a word"),
    "unicode_normalizer": N_("Unicode normalization"),
    "add_prefix_space": N_("Start each text with a space"),
    "split_on_whitespace_only": N_("Split at whitespace only"),
    "pattern": N_("Pattern that splits the text"),
    "split_digits": N_("Split numbers into digits"),
    "suffix": N_("Marker at the end of a word"),
    "end_of_word": N_("End-of-word symbol"),
}


def one_tokenizer(*others: Group, may_extend: bool = True) -> None:
    if UNIGRAM in scene().needs:
        show_groups(unigram_settings())
    elif OURS in scene().needs:
        show_groups(_our_settings(may_extend), *others)
    else:
        remark(_("This tokenizer is already trained, so there is no corpus or setting to choose."))


def settings_of(names: Collection[str]) -> list[Group]:
    """For a view of several tokenizers: of those that have any, each under its name."""
    groups = {}
    if OURS in names or AS_ADDED in names:
        groups[OURS] = _our_settings(may_extend=True)
    if UNIGRAM in names:
        groups[UNIGRAM] = unigram_settings()
    return [Group(*(_under(LABELS[name], part) for part in group)) for name, group in groups.items()]


def _under(title: str, controls: Sequence[Draw]) -> list[Draw]:
    return [partial(st.html, subheading_html(title)), *controls] if controls else []


def _our_settings(may_extend: bool) -> Group:
    if scene().saved_run:
        return Group([_added_tokens])
    if scene().extended:
        return Group([_starting_point, _new_merges], [_min_frequency, _tie_rule])
    start = [_starting_point] if may_extend else []
    gain = partial(_gain, _("Score by gain"), "score")
    return Group([_kind, _our_score, *_sizing()], [*start, gain, _added_tokens, *_rules()])


def two_scores() -> None:
    scores = {"left_score": _("Score on the left"), "right_score": _("Score on the right")}
    gains = {"left_score": _("Gain on the left"), "right_score": _("Gain on the right")}
    usual: list[Draw] = [_kind, *(partial(_score, label, name) for name, label in scores.items()), *_sizing()]
    show_groups(Group(usual, [*(partial(_gain, label, name) for name, label in gains.items()), *_rules()]))


def all_kinds(rows: Collection[str]) -> Group:
    """The few controls that apply where several kinds are trained side by side."""
    has_jamo = is_korean(setup().corpus) and not {"wordpiece", "likelihood"}.isdisjoint(rows)
    others = partial(
        remark, _("The kinds' other settings are the defaults of Hugging Face's tokenizers library.")
    )
    return Group(more=[_min_frequency, *([_jamo_switch] if has_jamo else []), others] if rows else [])


def _sizing() -> list[Draw]:
    return [_jamo_switch, _size] if _has_jamo_switch(setup().kind) else [_size]


def _rules() -> list[Draw]:
    return [partial(menu, _("Unit of size"), "stop_at", STOPS), _min_frequency, _tie_rule, _options]


def _new_merges() -> None:
    st.number_input(_("New merges"), 0, limits.VOCABULARY_ENTRIES, step=10, **bound("merges"))


def _tie_rule() -> None:
    menu(_("Tie rule"), "ties", TIE_RULES)


def _our_score() -> None:
    _score(_("Score"), "score")
    if setup().kind == "wordpiece":
        remark(
            _("Textbooks train WordPiece by likelihood. Hugging Face's tokenizers library uses frequency.")
        )


def _starting_point() -> None:
    def held(name: str | None) -> str | None:
        ask_for(*filter(None, [name]))
        return name

    names = [
        name
        for name in other_names()
        if name in (*LLMS, *GATED, "GPT-2", "RoBERTa") or name.startswith(UPLOADED)
    ]
    label_of = VisitorsSources().label
    labels = {name: label_of(name) for name in (*names, *filter(None, [scene().extended]))}
    meaning = _("Training can go on from a real model's tokenizer, to teach it another language.")
    tied = bound("extended", held=held)
    st.selectbox(
        _("Start from"), list(labels), None, by_label(labels), placeholder=_("Nothing"), help=meaning, **tied
    )


def _kind() -> None:
    titles = {name: preset.title for name, preset in KINDS.items()} | {"custom": _("Custom")}
    if menu(_("Kind of tokenizer"), "kind", titles) == "custom":
        with st.expander(_("Its stages"), expanded=True):
            _stages()


def _stages() -> None:
    order = _("They run in the order chosen. Strip accents removes only accents that NFD has separated.")
    st.multiselect(
        _("Normalizers"),
        list(NORMALIZERS),
        format_func=by_label(STAGES),
        placeholder=_("None"),
        help=order,
        **bound("custom.normalizers"),
    )
    st.selectbox(
        _("Pre-tokenizer"),
        list(PRE_TOKENIZERS),
        format_func=by_label(STAGES),
        **bound("custom.pre_tokenizer"),
    )
    if segments(_("Model"), "custom.model", {"BPE": "BPE", "WordPiece": "WordPiece"}) == "BPE":
        meaning = _("A character that is not in the vocabulary becomes its bytes, as in Llama 2.")
        st.toggle(_("Byte fallback"), help=meaning, **bound("custom.byte_fallback"))
    _special_tokens("custom")
    st.number_input(
        _("Unused slots"), 0, 100_000, help="`[UNUSED0]`, `[UNUSED1]`, …", **bound("custom.unused")
    )
    template = _("`$A` and `$B` are the sentences. `:1` gives a type id.")
    st.text_input(_("Template for one sentence"), help=template, **bound("custom.single"))
    st.text_input(_("Template for a pair"), help=template, **bound("custom.pair"))


def _score(label: str, name: str) -> None:
    offered = {
        score: title for score, title in SCORES.items() if score != "gain" or scene().get(name) == score
    }
    remark(SCORE_MEANINGS[segments(label, name, offered)])


def _gain(label: str, name: str) -> None:
    is_on = scene().get(name) == "gain"
    switch = bound(name, is_on, key=f"gain.{name}", held=lambda on: "gain" if on else FIRST.get(name))
    st.toggle(label, help=str(SCORE_MEANINGS["gain"]), **switch)


def _has_jamo_switch(kind: str) -> bool:
    return kind == "wordpiece" and is_korean(setup().corpus)


def _size() -> None:
    stop_at = scene().stop_at
    size = bound(stop_at, held=lambda typed: FIRST.get(stop_at) if typed is None else typed)
    label = _("Number of merges") if stop_at == "merges" else _("Vocabulary size")
    st.number_input(label, 0, limits.VOCABULARY_ENTRIES, None, step=10, **size)


def _options() -> None:
    kind = setup().kind
    st.number_input(
        _("Limit the alphabet to"), 1, 10**9, None, placeholder=_("No limit"), **bound("limit_alphabet")
    )
    st.number_input(
        _("Keep tokens shorter than"),
        1,
        10**9,
        None,
        placeholder=_("No limit"),
        help=_("In characters, or for byte-level BPE in bytes. This is max_token_length."),
        **bound("max_token_length"),
    )
    if kind == "custom":
        return
    for name, default in KINDS[kind].options.items():
        if name != "strip_accents" or not _has_jamo_switch(kind):
            _option(f"{kind}.{name}", name, default)
    _special_tokens(kind)
    if not KINDS[kind].initial_alphabet:
        label = _("Characters to add to the alphabet")
        st.text_input(label, **bound(f"{kind}.initial_alphabet"))


def _special_tokens(kind: str) -> None:
    st.text_input(_("Special tokens"), help=_("Put spaces between them."), **bound(f"{kind}.special_tokens"))
    if scene().get(f"{kind}.special_tokens").strip():
        st.toggle(_("Split the corpus at them"), help="`split_special`", **bound("split_special"))


def _added_tokens() -> None:
    meaning = _(
        "Put spaces between them. They are found before the model runs, are never split, and need no training."
    )
    st.text_input(_("Added tokens"), placeholder=_("airplane"), help=meaning, **bound("added_tokens"))


def _min_frequency() -> None:
    meaning = _("`min_frequency`: a pair with a lower count is never merged.")
    value = st.number_input(_("Minimum pair count"), 1, 10**9, help=meaning, **bound("min_frequency"))
    if value == 1 and is_small(setup().corpus):
        remark(_("1 suits a small corpus, where few pairs repeat. Hugging Face's default is 2."))


def _jamo_switch() -> None:
    meaning = _(
        "`strip_accents`: BERT's normalizer turns 한 into ㅎ ㅏ ㄴ when it strips accents, as it does by default."
    )
    st.toggle(_("Split Hangul into jamo"), help=meaning, **bound("wordpiece.strip_accents"))


def _option(key: str, name: str, default: object) -> None:
    label, look = str(OPTIONS[name]), dict[str, Any](help=f"`{name}`")
    if name == "unicode_normalizer":
        menu(label, key, {form: form.upper() for form in UNICODE_FORMS}, placeholder=_("None"), **look)
    elif name == "pattern":
        menu(label, key, {"gpt2": "GPT-2", "gpt4": "GPT-4", "none": _("None")}, **look)
    elif name == "end_of_word":
        st.text_input(
            label,
            max_chars=1,
            placeholder=_("None; try _ or ·"),
            **bound(key, scene().get(key) or ""),
            **look,
        )
    elif isinstance(default, str):
        st.text_input(label, max_chars=8, **bound(key), **look)
    else:
        st.toggle(label, **bound(key), **look)
