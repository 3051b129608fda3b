"""The Corpus page's controls: overruling the guesses about an upload, and taking a part of a corpus."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from tokviz.corpus.corpus import Corpus
from tokviz.corpus.reading.decoding import ENCODINGS
from tokviz.corpus.reading.formats.plain import UNITS
from tokviz.corpus.reading.read import FORMATS, Reading
from tokviz.ui.controls import kept

PART_SIZE = 1000
NAMES = ("format", "encoding", "sheet", "header", "column", "unit")
ALIASES = {
    "cp949": "EUC-KR",
    "cp932": "Shift-JIS",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
}


def chosen_reading() -> dict[str, Any]:
    """The arguments of `read_corpus` that the user has set for the present upload."""
    values = {name: st.session_state.get(_key(name)) for name in NAMES}
    return {name: value for name, value in values.items() if value is not None}


def reading_controls(readings: list[Reading]) -> None:
    """With no readings the upload was refused, and format and encoding are all there is to try."""
    chosen = chosen_reading()
    columns = list(
        dict.fromkeys(column for reading in readings if reading.table for column in reading.table.columns)
    )
    sheets = list(dict.fromkeys(sheet for reading in readings for sheet in reading.sheets))
    formats = {reading.format for reading in readings}
    if not readings or any(reading.encoding for reading in readings):
        _control("Format", "format", FORMATS, str.upper)
        _control("Encoding", "encoding", ENCODINGS, _encoding_label)
    if len(sheets) > 1:
        _control("Sheet", "sheet", sheets)
    if formats & {"csv", "tsv", "xlsx", "text"} or "header" in chosen:
        _control("First row", "header", [True, False], lambda header: "Column names" if header else "Data")
    if columns:
        _control("Column", "column", columns)
    if any(reading.table is None for reading in readings):
        _control("One text is a", "unit", UNITS, str.capitalize)


def part_controls(whole: Corpus) -> None:
    part = st.segmented_control("Train on", ["All", "First", "Random"], required=True, **kept("part"))
    if part != "All":
        st.number_input(
            f"Texts, of {len(whole.texts):,}",
            1,
            value=PART_SIZE,
            step=100,
            width=150,
            **kept("part_size"),
        )
    if part == "Random":
        st.number_input("Seed", 0, width=90, **kept("part_seed"))


def _key(name: str) -> str:
    """Each upload has controls of its own, so it starts from fresh guesses."""
    return f"reading.{st.session_state.get('files_number')}.{name}"


def _control(label: str, name: str, options: Sequence[Any], format_func: Callable[[Any], str] = str) -> None:
    st.selectbox(
        label,
        options,
        index=None,
        format_func=format_func,
        placeholder="Automatic",
        on_change=None if name in ("column", "unit") else _forget_column,
        width=175,
        **kept(_key(name)),
    )


def _forget_column() -> None:
    """Read another way, the file has other columns."""
    st.session_state[_key("column")] = None


def _encoding_label(encoding: str) -> str:
    return f"{encoding.upper()} ({ALIASES[encoding]})" if encoding in ALIASES else encoding.upper()
