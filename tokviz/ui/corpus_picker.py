"""The top of the sidebar: which corpus to train on."""

from collections.abc import Callable, Hashable
from typing import BinaryIO

import streamlit as st

from tokviz import limits
from tokviz.corpus.corpus import Corpus, too_large
from tokviz.corpus.plain import from_text
from tokviz.corpus.reading import read_corpus
from tokviz.corpus.samples import SAMPLES, sample
from tokviz.corpus.typed_counts import read_counts
from tokviz.errors import TokvizError
from tokviz.ui.defaults import is_code
from tokviz.ui.notices import problem, remark
from tokviz.wording import counted

FIRST_SAMPLE = "english-small"
FIRST_COUNTS = "low 5\nlower 2\nnewest 6\nwidest 3"


def pick_corpus() -> Corpus:
    """The chosen corpus. Until a new one has been read without error, the previous one."""
    state = st.session_state
    pickers = {"Sample": _sample, "Paste": _pasted, "Counts": _counts, "Upload": _uploaded}
    source = st.segmented_control(
        "Corpus", list(pickers), default="Sample", required=True, key="source", width="stretch"
    )
    if "corpus" not in state:
        state.corpus = sample(FIRST_SAMPLE)
    try:
        state.corpus = pickers[source]() or state.corpus
    except TokvizError as error:
        problem(error)
    corpus: Corpus = state.corpus
    size = counted(len(corpus.texts), "word" if corpus.counts else "text")
    remark(" ".join([f"{corpus.name}: {size}, {counted(corpus.characters, 'character')}.", *corpus.notes]))
    return corpus


def _sample() -> Corpus:
    name = st.selectbox(
        "Sample",
        list(SAMPLES),
        format_func=SAMPLES.__getitem__,
        key="sample",
        persist_state="session",
        label_visibility="collapsed",
    )
    return _read_once("sample", name, lambda: sample(name))


def _pasted() -> Corpus | None:
    text = _text_area("pasted", "Your text", "", "Paste a text, then press Ctrl+Enter or click outside.")
    return _read_once("pasted", text, lambda: _from_pasted(text)) if text else None


def _counts() -> Corpus | None:
    text = _text_area("counts", "Words and their counts", FIRST_COUNTS, "One word and its count on each line")
    return _read_once("counts", text, lambda: read_counts(text)) if text else None


def _uploaded() -> Corpus | None:
    megabytes = limits.APP_CORPUS_BYTES // 10**6
    file = st.file_uploader(
        "A text file", max_upload_size=megabytes, key="upload", label_visibility="collapsed"
    )
    if file is None:  # a hidden uploader forgets its file, but the corpus read from it stays
        kept = st.session_state.get("read.upload", (None, None))[1]
        return kept if isinstance(kept, Corpus) else None
    return _read_once("upload", file.file_id, lambda: _from_upload(file, file.name, file.size))


def _from_pasted(text: str) -> Corpus:
    if len(text.encode(errors="replace")) > limits.APP_CORPUS_BYTES:
        raise too_large("Your text", limits.APP_CORPUS_BYTES)
    corpus = from_text(text, "Your text")
    return from_text(text, "Your text", unit="file") if is_code(corpus) else corpus


def _from_upload(file: BinaryIO, name: str, size: int) -> Corpus:
    if size > limits.APP_CORPUS_BYTES:
        raise too_large(name, limits.APP_CORPUS_BYTES)
    corpus = read_corpus(file)
    return read_corpus(file, unit="file") if is_code(corpus) else corpus


def _text_area(key: str, label: str, value: str, placeholder: str) -> str:
    return st.text_area(
        label,
        value,
        key=key,
        placeholder=placeholder,
        height=122,
        persist_state="session",
        label_visibility="collapsed",
    )


def _read_once(source: str, content: Hashable, read: Callable[[], Corpus]) -> Corpus:
    """Read again only when the source's content has changed. An error is remembered too."""
    key = f"read.{source}"
    if st.session_state.get(key, (None, None))[0] != content:
        try:
            st.session_state[key] = content, read()
        except TokvizError as error:
            st.session_state[key] = content, str(error)
    result: Corpus | str = st.session_state[key][1]
    if isinstance(result, str):
        raise TokvizError(result)
    return result
