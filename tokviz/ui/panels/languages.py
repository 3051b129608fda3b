"""The parts of the Languages page."""

import streamlit as st

from tokviz import limits
from tokviz.analysis.languages import Languages, Parallel, languages, mixtures, parallel_text, usual_base
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.reading.read import read_table
from tokviz.corpus.samples import parallel_sample, sample
from tokviz.encoding.encoder import Encoder, encoder_of
from tokviz.errors import TokvizError
from tokviz.training.runs.run import Run
from tokviz.training.train import train
from tokviz.ui.charts import chart
from tokviz.ui.controls import kept
from tokviz.ui.notices import problem, remark
from tokviz.ui.state.memory import remembered
from tokviz.ui.state.runs import chosen_run
from tokviz.ui.state.tokenizers import OURS, hub_hint, other_names, other_tokenizer, try_again
from tokviz.views.reports.languages import mixture_figure, name_of, sentence_html
from tokviz.wording import shortened

OFFLINE = {
    "Bytes, from English": ("english", "byte"),
    "Bytes, from Korean": ("korean", "byte"),
    "WordPiece, from English": ("english", "wordpiece"),
}


def languages_controls(_: Corpus) -> None:
    st.multiselect(
        "Tokenizers",
        [*OFFLINE, OURS, *other_names()],
        list(OFFLINE),
        accept_new_options=True,
        max_selections=4,
        help=f"{hub_hint()}. The first three are trained here, with 2,000 merges on the everyday samples.",
        on_change=try_again,
        **kept("counting"),
    )
    st.file_uploader(
        "Your own table, with a column for each language",
        max_upload_size=limits.SMALL_TABLE_BYTES // 10**6,
        key="parallel_file",
        on_change=_take_upload,
    )
    if message := st.session_state.get("parallel_problem"):
        problem(message)
    if st.session_state.get("base") not in (sentences := chosen_table()[1]):
        st.session_state.base = usual_base(sentences)
    st.selectbox("Base language", list(sentences), format_func=name_of, **kept("base"))


def _take_upload() -> None:
    state, file = st.session_state, st.session_state.parallel_file
    state.parallel_problem = None
    try:
        state.parallel = file and (file.name, *parallel_text(read_table(file, limits.SMALL_TABLE_BYTES)))
    except TokvizError as error:
        state.parallel_problem = str(error)


def chosen_table() -> tuple[str, Parallel, list[str]]:
    """Its name, its sentences and the notes on it."""
    table: tuple[str, Parallel, list[str]] | None = st.session_state.get("parallel")
    return table or ("Model-written, model-translated sentences", parallel_sample(), [])


def chosen_languages() -> Languages:
    encoders: dict[str, Encoder] = {}
    for name in st.session_state.counting:
        try:
            encoders[name] = encoder_of(
                _offline(name) if name in OFFLINE else chosen_run() if name == OURS else other_tokenizer(name)
            )
        except TokvizError as error:
            problem(error)
    if not encoders:
        raise TokvizError("There is no tokenizer to count with. Choose one in the sidebar.")
    return remembered("languages", languages, chosen_table()[1], encoders, st.session_state.base)


def show_sentence(result: Languages) -> None:
    texts = result.sentences[result.base][:500]
    with st.container(horizontal=True):
        row = st.selectbox("Sentence", range(len(texts)), format_func=lambda at: shortened(texts[at], 100))
        name = st.selectbox("Tokenizer", list(result.encoders), width=260)
    st.html(
        sentence_html(
            {language: each[row] for language, each in result.sentences.items()}, result.encoders[name]
        )
    )


def show_mix(sentences: Parallel, base: str) -> None:
    with st.container(horizontal=True, gap="large"):
        others = [language for language in sentences if language != base]
        other = st.selectbox("Mixed with the base language", others, format_func=name_of, width=220)
        share = st.slider(
            "Its share of the training text",
            0,
            100,
            10,
            10,
            format="%d%%",
            **kept("share"),
        )
    result = remembered("mix", _mixed, sentences, base, other)
    chart(mixture_figure(result, share), "mix")
    st.html(
        sentence_html(
            {language: texts[0] for language, texts in result.sentences.items()}, result.encoders[str(share)]
        )
    )
    remark(
        "Each point is a byte-level tokenizer trained on the same sentences, with that share of them in the second "
        f"language. It is measured on {len(result.sentences[base]):,} others, which none was trained on."
    )


def _mixed(sentences: Parallel, base: str, other: str) -> Languages:
    held, runs = mixtures(sentences, base, other)
    return languages(held, {str(share): run for share, run in runs.items()}, base)


@st.cache_resource(show_spinner=False)
def _offline(name: str) -> Run:
    corpus, kind = OFFLINE[name]
    return train(sample(corpus), kind, merges=2000, show_progress=False)
