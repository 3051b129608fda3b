"""The parts of the Languages page."""

from typing import Any

import streamlit as st

from tokviz import limits
from tokviz.analysis.languages import Languages, Parallel, languages, mixtures, parallel_text, usual_base
from tokviz.classroom.scenes.scene import OURS, TRAINED_HERE
from tokviz.corpus.reading.read import read_table
from tokviz.corpus.samples import parallel_sample
from tokviz.encoding.encoder import Encoder, encoder_of
from tokviz.errors import TokvizError
from tokviz.serving.shelf import Upload
from tokviz.ui.charts import chart
from tokviz.ui.controls import bound, menu, tokenizer_menu, uploader
from tokviz.ui.notices import problem, remark
from tokviz.ui.panels.comparison import hub_hint
from tokviz.ui.state.navigation import change, scene
from tokviz.ui.state.tokenizers import label_of, other_names, tokenizer
from tokviz.ui.state.uploads import find
from tokviz.ui.state.visit import remembered
from tokviz.views.reports.languages import mixture_figure, name_of, sentence_html
from tokviz.wording import _, shortened

MOST_TOKENIZERS = 4


def languages_controls() -> None:
    meaning = _("The first three are trained here, with 2,000 merges on the everyday samples.")
    offered = [*TRAINED_HERE, OURS, *other_names()]
    tokenizer_menu(_("Tokenizers"), "counting", offered, help=meaning, placeholder=hub_hint())
    uploader(_("Your own table, with a column for each language"), "parallel", _use, limits.SMALL_TABLE_BYTES)
    if scene().parallel:
        st.button(_("Back to the built-in sentences"), on_click=change, args=[{"parallel": None}])
    try:
        sentences = chosen_table()[1]
    except TokvizError:  # the page says why
        return
    menu(_("Base language"), "base", {name: name_of(name) for name in sentences}, usual_base(sentences))


def _use(upload: Upload) -> dict[str, Any]:
    _read(upload)
    return {"parallel": upload.id}


def _read(upload: Upload) -> tuple[Parallel, list[str]]:
    return remembered(
        "parallel", lambda it: parallel_text(read_table(it.opened()[0], limits.SMALL_TABLE_BYTES)), upload
    )


def chosen_table() -> tuple[str, Parallel, list[str]]:
    """Its name, its sentences and the notes on it."""
    if id := scene().parallel:
        return find(id).name, *_read(find(id))
    return _("Model-written, model-translated sentences"), parallel_sample(), []


def chosen_base(sentences: Parallel) -> str:
    return base if (base := scene().base) and base in sentences else usual_base(sentences)


def chosen_languages(sentences: Parallel) -> Languages:
    encoders: dict[str, Encoder] = {}
    for name in scene().counting[:MOST_TOKENIZERS]:
        try:
            encoders[label_of(name)] = encoder_of(tokenizer(name))
        except TokvizError as error:
            problem(error)
    if scene().counting[MOST_TOKENIZERS:]:
        remark(_("There is room for the first {most} tokenizers.", most=MOST_TOKENIZERS))
    if not encoders:
        raise TokvizError("There is no tokenizer to count with. Choose one in the sidebar.")
    return remembered("languages", languages, sentences, encoders, chosen_base(sentences))


def show_sentence(result: Languages) -> None:
    texts = {row: shortened(text, 100) for row, text in enumerate(result.sentences[result.base][:500])}
    names = {name: label_of(name) for name in scene().counting if label_of(name) in result.encoders}
    with st.container(horizontal=True):
        row, name = menu(_("Sentence"), "row", texts), menu(_("Tokenizer"), "counted_by", names, width=260)
    _show_row(result, row, names[name])


def show_mix(sentences: Parallel) -> None:
    base = chosen_base(sentences)
    with st.container(horizontal=True, gap="large"):
        others = {name: name_of(name) for name in sentences if name != base}
        other = menu(_("Mixed with the base language"), "mixed_with", others, width=220)
        share = st.slider(
            _("Its share of the training text"), 0, 100, step=10, format="%d%%", **bound("share")
        )
    result = remembered("mix", _mixed, sentences, base, other)
    chart(mixture_figure(result, share), "mix")
    _show_row(result, 0, str(share))
    remark(
        _(
            "Each point is a byte-level tokenizer trained on the same sentences, with that share of them in the second "
            "language. It is measured on {others:,} others, which none was trained on.",
            others=len(result.sentences[base]),
        )
    )


def _show_row(result: Languages, row: int, name: str) -> None:
    st.html(
        sentence_html(
            {language: texts[row] for language, texts in result.sentences.items()}, result.encoders[name]
        )
    )


def _mixed(sentences: Parallel, base: str, other: str) -> Languages:
    held, runs = mixtures(sentences, base, other)
    return languages(held, {str(share): run for share, run in runs.items()}, base)
