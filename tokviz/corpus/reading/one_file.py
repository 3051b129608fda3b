"""One file goes in; its format is chosen, and its texts come out."""

import re
from dataclasses import dataclass, field, replace

from tokviz.corpus.corpus import no_text_in
from tokviz.corpus.reading.decoding import decode, is_unicode
from tokviz.corpus.reading.files import Budget, File
from tokviz.corpus.reading.formats.cells import Dialect
from tokviz.corpus.reading.formats.code import is_code_file
from tokviz.corpus.reading.formats.delimited import ONE_COLUMN, dialect_of, read_delimited
from tokviz.corpus.reading.formats.json_records import is_json, read_json
from tokviz.corpus.reading.formats.kakaotalk import is_chat, is_mac_chat, read_chat, read_mac_chat
from tokviz.corpus.reading.formats.parquet import read_parquet
from tokviz.corpus.reading.formats.pdf import read_pdf
from tokviz.corpus.reading.formats.plain import Unit, split_text, texts_in, without_blanks
from tokviz.corpus.reading.formats.subtitles import read_subtitles, subtitle_format
from tokviz.corpus.reading.formats.word import read_word
from tokviz.corpus.reading.formats.workbook import read_workbook
from tokviz.corpus.reading.signatures import NoTextError, binary_format
from tokviz.corpus.reading.table import Table, find_column, folded, likeliest_column, text_merit
from tokviz.errors import TokvizError
from tokviz.wording import Message, _, joined, listed

TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".parquet")
NOT_RUNNING_TEXT = (*TABLE_SUFFIXES, ".docx", ".pdf", ".srt", ".vtt", ".smi")


@dataclass(frozen=True)
class Choices:
    """What the user has decided. None leaves it to be guessed."""

    column: str | None = None
    encoding: str | None = None
    unit: Unit | None = None
    format: str | None = None
    header: bool | None = None
    sheet: str | None = None
    all_columns: bool = False  # for a table that is no corpus, and so need have no column of text


@dataclass(frozen=True)
class Reading:
    """What one file gave, and what else could have been chosen in it."""

    name: str
    format: str
    texts: list[str] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    encoding: str | None = None
    encoding_notes: list[Message] = field(default_factory=list)  # which are among the notes too
    sheet: str | None = None
    column: str | None = None
    sheets: tuple[str, ...] = ()
    table: Table | None = None


def read_file(file: File, choices: Choices, budget: Budget, is_alone: bool) -> Reading:
    match binary_format(file.name, file.data):
        case "xlsx":
            sheets = read_workbook(file, budget, choices.header, choices.column)
            sheet, notes = _choose_sheet(file.name, sheets, choices)
            reading = Reading(file.name, "xlsx", notes=notes, sheet=sheet, sheets=tuple(sheets))
            return _from_table(reading, sheets[sheet], choices)
        case "parquet":
            return _from_table(Reading(file.name, "parquet"), read_parquet(file, budget), choices)
        case "docx":
            return _from_paragraphs(Reading(file.name, "docx"), *read_word(file, budget), choices.unit)
        case "pdf":
            return _from_paragraphs(Reading(file.name, "pdf"), *read_pdf(file, budget), choices.unit)
    # Among several files, a choice of column or header is for the tables, and does not make prose one.
    is_told_table = is_alone and (choices.column is not None or choices.header is not None)
    # Likewise, a choice of encoding is for the files whose encoding is in doubt.
    if choices.encoding and not is_alone and is_unicode(file.data):
        choices = replace(choices, encoding=None)
    return _read_text_file(file, choices, is_told_table)


def _read_text_file(file: File, choices: Choices, is_told_table: bool) -> Reading:
    text, encoding, notes = decode(file.name, file.data, choices.encoding)
    if not text or text.isspace():
        raise NoTextError(no_text_in(file.name))

    def read_as(format: str) -> Reading:
        return Reading(file.name, format, notes=list(notes), encoding=encoding, encoding_notes=notes)

    if not choices.format and not is_told_table and is_code_file(file.name):
        return _from_running_text(read_as("text"), text, choices.unit)
    if not choices.format and (format := subtitle_format(text)):
        return _from_paragraphs(read_as(format), *read_subtitles(file.name, text, format), choices.unit)
    if not choices.format and is_chat(text):
        return _from_paragraphs(read_as("kakaotalk"), *read_chat(text), choices.unit)
    if not choices.format and choices.column is None and not is_told_table and is_mac_chat(text):
        return _from_paragraphs(read_as("kakaotalk"), *read_mac_chat(file.name, text), choices.unit)
    if choices.format == "json" or (
        not choices.format and is_json(text, file.suffix in (".json", ".jsonl", ".ndjson"))
    ):
        table, values = read_json(file.name, text, choices.header, choices.column)
        return _from_table(read_as("jsonl" if values > 1 else "json"), table, choices)
    if dialect := _dialect(file, text, choices, is_told_table):
        table = read_delimited(file.name, text, dialect, choices.header, choices.column)
        return _from_table(read_as("tsv" if dialect.separator == "\t" else "csv"), table, choices)
    reading = read_as("text")
    if not choices.format and file.suffix in NOT_RUNNING_TEXT:
        reading.notes.append(
            _(
                "This does not have the structure of a {suffix} file, so all of it is read as plain text.",
                suffix=file.suffix,
            )
        )
    # The brackets of JSON that is read as text do not make it code.
    usual: Unit | None = "line" if file.suffix in NOT_RUNNING_TEXT else None
    return _from_running_text(reading, text, choices.unit or usual)


def _from_running_text(reading: Reading, text: str, unit: Unit | None) -> Reading:
    texts, notes = texts_in(reading.name, text, unit)
    return replace(reading, texts=texts, notes=reading.notes + notes)


def _from_paragraphs(
    reading: Reading, paragraphs: list[str], notes: list[Message], unit: Unit | None
) -> Reading:
    """A subtitle, a message or a page is a paragraph."""
    text = "\n\n".join(filter(str.strip, paragraphs))
    if not (texts := list(filter(str.strip, split_text(text, unit or "line")))):
        raise NoTextError(no_text_in(reading.name))
    return replace(reading, texts=texts, notes=reading.notes + notes)


def _dialect(file: File, text: str, choices: Choices, is_told_table: bool) -> Dialect | None:
    if choices.format in ("text", "tsv"):
        return Dialect("\t") if choices.format == "tsv" else None
    is_told = choices.format == "csv" or (is_told_table and choices.header is not None)
    is_expected = is_told or file.suffix in (".csv", ".tsv") or is_told_table
    dialect = dialect_of(file.name, text, is_expected, choices.column)
    if dialect != ONE_COLUMN:
        return dialect
    if file.suffix == ".tsv" and "\t" in text:
        return Dialect("\t")
    first = re.split(r"[\r\n]", text, maxsplit=1)[0]
    if is_told and "," in first:  # the commas look like punctuation, but the user says that this is a table
        return Dialect(",")
    is_column = is_told or file.suffix in (".csv", ".tsv") or folded(first) == folded(choices.column or "")
    return dialect if is_column else None


def _choose_sheet(name: str, sheets: dict[str, Table], choices: Choices) -> tuple[str, list[Message]]:
    for title in sheets:
        if choices.sheet is not None and folded(title) == folded(choices.sheet):
            return title, []
    if not sheets:
        raise NoTextError("{name} has no sheet with cells. Put the texts in a column of a sheet.", name=name)

    def merit(title: str) -> tuple[bool, bool, bool, float]:
        table = sheets[title]
        has_column = choices.column is not None and find_column(table, choices.column) is not None
        is_a_note = len(table.columns) == 1 and all(len(cells) < 5 for cells in table.columns.values())
        best = max(map(text_merit, table.columns.values()), default=0)
        return has_column, bool(best) and not table.is_hidden, bool(best) and not is_a_note, best

    sheet = max(sheets, key=merit)
    note = _("Took the sheet {sheet!r} of {sheets}.", sheet=sheet, sheets=listed(sheets))
    return sheet, [note] if len(sheets) > 1 or choices.sheet else []


def _from_table(reading: Reading, table: Table, choices: Choices) -> Reading:
    if choices.all_columns:
        return replace(
            reading, texts=[cell for cells in table.columns.values() for cell in cells], table=table
        )
    if table.unclear_row:
        raise TokvizError(
            "Is the first row of {name} a header, or data? It has {cells}. Choose one: header=True or False in "
            "Python, --header or --no-header in a command, or First row on the Corpus page.",
            name=reading.name,
            cells=listed(table.unclear_row, 4),
        )
    notes = reading.notes + table.notes
    column = None if choices.column is None else find_column(table, choices.column)
    if column is None:
        column = likeliest_column(table, reading.name)
        notes.append(_guess_note(column, table, choices.column))
    texts, blanks = without_blanks(table.columns[column], "text", table.absent.get(column, 0))
    if not texts:
        raise NoTextError(
            "The column {column!r} of {name} is blank. Choose from {columns}.",
            column=column,
            name=reading.name,
            columns=listed(table.columns, 60),
        )
    return replace(reading, texts=texts, notes=notes + blanks, column=column, table=table)


def _guess_note(column: str, table: Table, wanted: str | None) -> Message:
    if others := [name for name in table.columns if name != column]:
        took = _(
            "Took the column {column}, which looks most like text, and not {others}.",
            column=listed([column]),
            others=listed(others, 6),
        )
    else:
        took = _("Took the column {column}.", column=listed([column]))
    return took if wanted is None else joined([_("There is no column {column!r}.", column=wanted), took])
