"""Files go in; a corpus comes out, with a note on every guess."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain, islice

from tokviz import limits
from tokviz.corpus.corpus import Corpus, from_texts
from tokviz.corpus.reading.decoding import decode
from tokviz.corpus.reading.files import Budget, FileSource, files_in, name_of
from tokviz.corpus.reading.formats.plain import Unit
from tokviz.corpus.reading.notes import summary
from tokviz.corpus.reading.one_file import Choices, Reading, read_file
from tokviz.corpus.reading.signatures import NoTextError, refuse_by_opening
from tokviz.corpus.reading.table import find_column, folded
from tokviz.errors import TokvizError
from tokviz.wording import Message, counted, listed

FORMATS = ("text", "csv", "tsv", "json")  # the others are known by how they begin
Tell = Callable[[Message], object]


def read_corpus(
    source: FileSource | Iterable[FileSource],
    *,
    column: str | None = None,
    encoding: str | None = None,
    unit: Unit | None = None,
    format: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
) -> Corpus:
    """Read text, a table, a document, subtitles or a KakaoTalk chat, also inside a .gz or .zip.

    What is not given is guessed from the content, and the corpus's `notes` say so.

    Args:
        source: A path, a folder, a file open in binary mode, or several of these.
        column: The column or field that holds the texts, such as "title" or "data.text".
        encoding: Such as "cp949".
        unit: What makes one text of anything but a table: a "line", a "paragraph" or the whole "file".
            By default, a file of code is one text, and any other file has a text on each line.
        format: "text", "csv", "tsv" or "json".
        header: Whether a table's first row names its columns.
        sheet: The sheet of a workbook.
    """
    is_one = (
        isinstance(source, str | os.PathLike | bytes)
        or hasattr(source, "read")
        or not isinstance(source, Iterable)
    )
    sources: list[FileSource] = [source] if is_one else list(source)  # type: ignore[list-item, arg-type]
    return read_files(sources, Choices(column, encoding, unit, format, header, sheet))[0]


def read_files(
    sources: list[FileSource], choices: Choices, limit: int = limits.CORPUS_BYTES
) -> tuple[Corpus, list[Reading]]:
    _check(choices)
    if not sources:
        raise TokvizError("The list of files is empty. Give at least one.")
    name = name_of(sources[0]) if len(sources) == 1 else counted(len(sources), "file")
    budget = Budget(limit)
    readings: list[Reading] = []
    refusals: list[NoTextError] = []
    files = files_in(sources, budget)
    opening = list(islice(files, 2))
    for file in chain(opening, files):
        try:
            readings.append(read_file(file, choices, budget, is_alone=len(opening) == 1))
        except NoTextError as refusal:
            refusals.append(refusal.with_traceback(None))
    if refusals and not readings:
        raise refusals[0]
    if not readings:
        raise TokvizError("There are no files in {name}. Give at least one.", name=name)
    _check_found(name, choices, readings)

    texts = (text for reading in readings for text in reading.texts)
    reasons = [refusal.args[0] for refusal in refusals]
    by_file = [(reading.name, reading.notes) for reading in readings]
    notes = readings[0].notes if len(readings) == 1 and not refusals else summary(by_file, reasons)
    corpus = from_texts(texts, name, notes, limit)
    return replace(
        corpus,
        format=_joined(reading.format for reading in readings),
        encoding=_joined(reading.encoding for reading in readings),
        sheet=_joined(reading.sheet for reading in readings),
        column=_joined(reading.column for reading in readings),
        sources=[reading.name for reading in readings for _text in reading.texts],
    ), readings


def read_table(
    source: FileSource,
    limit: int,
    header: bool | None = True,
    encoding: str | None = None,
    tell: Tell | None = None,
) -> dict[str, list[str]]:
    """Every column of one table. Running text, which `header=None` allows, is a column of its lines.

    If the encoding was guessed, `tell` is given the note that says so.
    """
    choices = Choices(encoding=encoding, unit="line", header=header, all_columns=True)
    reading = read_files([source], choices, limit)[1][0]
    if tell:
        for note in reading.encoding_notes:
            tell(note)
    return reading.table.columns if reading.table else {"": reading.texts}


def read_text(source: FileSource) -> str:
    """One file as it stands, in whatever encoding."""
    for file in files_in([source], Budget(limits.APP_CORPUS_BYTES)):
        refuse_by_opening(file.name, file.data)
        return decode(file.name, file.data, None)[0]
    raise TokvizError("There is no file in {name}. Give one.", name=name_of(source))


def _check(choices: Choices) -> None:
    if choices.format not in (None, *FORMATS):
        raise TokvizError(
            "There is no format {format!r}. Choose from {formats}, or leave it out.",
            format=choices.format,
            formats=listed(FORMATS),
        )
    if not isinstance(choices.column, str | None):
        raise TokvizError(
            "The column is {column!r}. Give its name, such as 'title' or 'column 4'.", column=choices.column
        )
    if not isinstance(choices.sheet, str | None):
        raise TokvizError("The sheet is {sheet!r}. Give its name, such as 'Sheet1'.", sheet=choices.sheet)


def _check_found(name: str, choices: Choices, readings: list[Reading]) -> None:
    """A chosen column or sheet applies in the files that have it. At least one must."""
    sheets = dict.fromkeys(sheet for reading in readings for sheet in reading.sheets)
    if choices.sheet is not None and sheets and folded(choices.sheet) not in map(folded, sheets):
        raise TokvizError(
            "{name} has no sheet {sheet!r}. Choose from {sheets}.",
            name=name,
            sheet=choices.sheet,
            sheets=listed(sheets),
        )
    tables = [reading.table for reading in readings if reading.table]
    if choices.column is None or any(find_column(table, choices.column) is not None for table in tables):
        return
    if columns := dict.fromkeys(column for table in tables for column in table.columns):
        raise TokvizError(
            "{name} has no column {column!r}. Choose from {columns}.",
            name=name,
            column=choices.column,
            columns=listed(columns, 60),
        )
    raise TokvizError(
        "{name} is plain text, so it has no column {column!r}. Leave the column out, or name the "
        "format if it is a table.",
        name=name,
        column=choices.column,
    )


def _joined(values: Iterable[str | None]) -> str | None:
    return ", ".join(dict.fromkeys(filter(None, values))) or None
