"""The top of the sidebar: which corpus to train on."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from tokviz.corpus.corpus import Corpus, too_large
from tokviz.corpus.parts import part_of
from tokviz.corpus.reading.files import FileSource
from tokviz.corpus.reading.formats.plain import from_text
from tokviz.corpus.reading.read import Choices, read_files
from tokviz.corpus.reading.signatures import SAVED_RUN
from tokviz.corpus.samples import SAMPLES, sample
from tokviz.corpus.typed_counts import read_counts
from tokviz.errors import TokvizError
from tokviz.serving.shelf import Upload
from tokviz.training.runs.storage import load
from tokviz.ui.controls import kept
from tokviz.ui.notices import problem, remark
from tokviz.ui.panels.reading import PART_SIZE, chosen_reading
from tokviz.ui.state.defaults import is_code
from tokviz.ui.state.sharing import allowance, check_spare_memory
from tokviz.ui.state.uploads import find, take
from tokviz.wording import counted

FIRST_SAMPLE = "english-small"
FIRST_COUNTS = "low 5\nlower 2\nnewest 6\nwidest 3"


def pick_corpus() -> Corpus:
    """The chosen corpus. Until a new one has been read without error, the previous one."""
    state = st.session_state
    pickers = {"Sample": _sample, "Paste": _pasted, "Counts": _counts, "Upload": _uploaded}
    if "whole" not in state and (id := state.linked.get("upload")):  # a new session of an earlier visit
        state.source = "Upload"
        _open(lambda: find(id))
    state.setdefault("source", "Sample")
    st.segmented_control(
        "Corpus",
        list(pickers),
        required=True,
        **kept("source"),
        width="stretch",
    )
    if "whole" not in state:
        state.whole = sample(FIRST_SAMPLE)
    try:
        state.whole = pickers[state.source]() or state.whole
    except TokvizError as error:
        problem(error)
    if state.get("part_of") is not state.whole:
        state.part_of, state.part = state.whole, "All"
    part = (state.whole, state.part, state.get("part_size", PART_SIZE), state.get("part_seed", 0))
    corpus = state.corpus = _read_once("part", part, lambda: _part(*part))
    remark(summary(corpus))
    return corpus


def summary(corpus: Corpus) -> str:
    size = counted(len(corpus.texts), "word" if corpus.counts else "text")
    guesses = [f"column {corpus.column!r}"] if corpus.column else []
    guesses += [corpus.encoding.upper()] if corpus.encoding not in (None, "utf-8") and corpus.encoding else []
    source = f"{corpus.name} ({', '.join(guesses)})" if guesses else corpus.name
    notes = (
        [f"The Corpus page has {counted(len(corpus.notes), 'note')}."]
        if corpus.format and corpus.notes
        else corpus.notes
    )
    return " ".join([f"{source}: {size}, {counted(corpus.characters, 'character')}.", *notes])


def _part(whole: Corpus, part: str, size: int, seed: int) -> Corpus:
    return whole if part == "All" else part_of(whole, size, seed if part == "Random" else None)


def _sample() -> Corpus:
    name = st.selectbox(
        "Sample",
        list(SAMPLES),
        format_func=SAMPLES.__getitem__,
        **kept("sample"),
        label_visibility="collapsed",
    )
    return _read_once("sample", name, lambda: sample(name))


def _pasted() -> Corpus | None:
    text = _text_area("pasted", "Your text", "", "Paste a text, then press Ctrl+Enter or click outside.")
    return _read_once("pasted", text, lambda: _from_pasted(text)) if text else None


def _counts() -> Corpus | None:
    text = _text_area("counts", "Words and their counts", FIRST_COUNTS, "One word and its count on each line")
    if st.session_state.get("own_counts", text) != text:
        st.button(
            "Back to your own counts",
            on_click=lambda: st.session_state.update(counts=st.session_state.pop("own_counts")),
        )
    return _read_once("counts", text, lambda: read_counts(text)) if text else None


def _uploaded() -> Corpus | None:
    state = st.session_state
    st.file_uploader(
        "Text, a table, a document, subtitles, a chat or a saved run",
        accept_multiple_files=True,
        max_upload_size=allowance().file_bytes // 10**6,
        key=f"upload-{state.setdefault('uploads', 0)}",
        on_change=_take_upload,
    )
    if message := state.get("open_problem"):
        raise TokvizError(message)
    if "files" not in state:
        return None
    choices = chosen_reading()
    find(state.upload)  # in use, so its time starts again
    return _read_once("upload", (state.files_number, choices), lambda: _from_files(state.files, choices))


def _take_upload() -> None:
    """Keep the files and empty the uploader, so that the next upload replaces them."""
    state = st.session_state
    if not (files := state[f"upload-{state.uploads}"]):
        return
    state.uploads += 1
    _open(lambda: take(files))


def _open(get: Callable[[], Upload]) -> None:
    state = st.session_state
    try:
        upload, state.open_problem = get(), None
        state.upload, files = upload.id, upload.opened()
        if len(files) == 1 and re.match(SAVED_RUN, files[0].getvalue()):
            state.opened = upload.name, load(files[0])
        else:
            state.files, state.readings, state.files_number = files, [], upload.id
    except TokvizError as error:
        state.open_problem = str(error)


def _from_pasted(text: str) -> Corpus:
    check_spare_memory()
    if len(text.encode(errors="replace")) > allowance().file_bytes:
        raise too_large("Your text", allowance().file_bytes)
    corpus = from_text(text, "Your text")
    return from_text(text, "Your text", unit="file") if is_code(corpus) else corpus


def _from_files(files: list[FileSource], choices: dict[str, Any]) -> Corpus:
    corpus, st.session_state.readings = read_files(files, Choices(**choices), allowance().file_bytes)
    if "unit" not in choices and corpus.format == "text" and is_code(corpus):
        corpus, _ = read_files(files, Choices(**choices, unit="file"), allowance().file_bytes)
        return replace(corpus, notes=[*corpus.notes, "This looks like code, so each file is one text."])
    return corpus


def _text_area(key: str, label: str, value: str, placeholder: str) -> str:
    return st.text_area(
        label,
        value,
        placeholder=placeholder,
        height=122,
        **kept(key),
        label_visibility="collapsed",
    )


def _read_once(source: str, content: object, read: Callable[[], Corpus]) -> Corpus:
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
