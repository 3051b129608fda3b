"""The Corpus page's controls: overruling the guesses about an upload, and taking a part of a corpus."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from tokviz.corpus.reading.one_file import Reading
from tokviz.corpus.reading.read import FORMATS
from tokviz.errors import TokvizError
from tokviz.ui.controls import bound, menu, segments
from tokviz.ui.parts.encodings import encoding_labels
from tokviz.ui.state.corpus import readings_of, setup, whole_corpus
from tokviz.ui.state.navigation import scene
from tokviz.wording import _


def reading_controls() -> None:
    """If the upload is unreadable, there is no telling which controls apply, so those that are set stay."""
    readings: list[Reading] = []
    with suppress(TokvizError):
        readings = readings_of(scene())
    tables = [reading.table for reading in readings if reading.table]
    sheets = {sheet: sheet for reading in readings for sheet in reading.sheets}
    is_text = not readings or any(reading.encoding for reading in readings)
    has_rows = any(reading.format in ("csv", "tsv", "xlsx", "text") for reading in readings)
    has_rows = has_rows or any(table.unclear_row for table in tables)
    units = {"line": _("Line"), "paragraph": _("Paragraph"), "file": _("File")}

    _control(is_text, _("Format"), "format", {name: name.upper() for name in FORMATS})
    _control(is_text, _("Encoding"), "encoding", encoding_labels())
    _control(len(sheets) > 1, _("Sheet"), "sheet", sheets)
    _control(has_rows, _("First row"), "header", {True: _("Column names"), False: _("Data")})
    _control(bool(tables), _("Column"), "column", {name: name for table in tables for name in table.columns})
    _control(len(tables) < len(readings), _("One text is a"), "unit", units)


def part_controls() -> None:
    part = segments(
        _("Train on"), "part", {"all": _("All"), "first": _("First"), "random": _("Random")}, width="content"
    )
    if part != "all":
        whole = setup().corpus
        with suppress(TokvizError):
            whole = whole_corpus(scene())
        size = bound("part_size", min(scene().part_size, len(whole.texts)))
        st.number_input(_("Texts, of {all:,}", all=len(whole.texts)), 1, 10**9, step=100, width=150, **size)
    if part == "random":
        st.number_input(_("Seed"), 0, 10**9, width=90, **bound("part_seed"))


def _control(applies: bool, label: str, name: str, labels: Mapping[Any, str]) -> None:
    if applies or scene().get(name) is not None:
        menu(label, name, labels, placeholder=_("Automatic"), width=175)
