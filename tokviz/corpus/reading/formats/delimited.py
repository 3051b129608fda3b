"""CSV, TSV and tables split at bars: is this text a table at all, and if so, how are its cells separated and quoted?"""

import csv
import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from tokviz import limits
from tokviz.corpus.reading.formats.rows import (
    Cells,
    filled,
    has_names,
    is_comment,
    is_number,
    layout,
    looks_like_header,
    table_of,
)
from tokviz.corpus.reading.table import Table
from tokviz.errors import TokvizError
from tokviz.wording import N_, Message, _, counted, joined, ngettext

SEPARATORS = {"\t": N_("tabs"), ";": N_("semicolons"), ",": N_("commas"), "|": N_("vertical bars")}
SELDOM_QUOTED = "\t|"  # many such files take a quote as an ordinary character
ONE_COLUMN = "\ud800"  # a separator that no decoded text holds
SAMPLE_ROWS = 300
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
ENCLOSED = re.compile(r'"(?:[^"]|"")*+"')
RULE = re.compile(r"\|? *:?-{3}[-:| ]*")  # under the header of a Markdown table
ID = re.compile(r"[!-~]*\d[!-~]*")
HINT = re.compile(r'"?sep=([\t;,|])"?[\t;,]*\r?\n?')  # a first line for Excel


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoted: bool = True
    spaced: bool = False  # a space follows every separator


def dialect_of(text: str, expected: bool, wanted: str | None) -> Dialect | None:
    """None if the text is prose. A file that is `expected` to be a table needs less evidence."""
    if hint := HINT.match(text):
        return Dialect(hint[1])
    found = [
        fit
        for separator in SEPARATORS
        if separator in text and (fit := _fit(text, separator, expected, wanted))
    ]
    (is_sure, _), best = max(found, key=lambda fit: fit[0], default=((False, 0), None))
    if is_sure or not expected:
        return best
    rows = _sample(text, Dialect(ONE_COLUMN))
    start, has_header = layout(rows, None, wanted)
    if has_header and has_names(rows[start], wanted):
        return Dialect(ONE_COLUMN)
    if best is None and (has_header or '\n"' in text or text.startswith('"')):
        is_one_column = all(len(row) <= 1 for row in _sample(text, Dialect(",")))
        return Dialect(ONE_COLUMN) if is_one_column else None
    return best


def read_delimited(name: str, text: str, dialect: Dialect, header: bool | None, wanted: str | None) -> Table:
    if hint := HINT.match(text):
        text = "\n" + text[hint.end() :]
    quoted, lines, rows = _all_rows(name, text, dialect)
    notes = []
    if '"' in text and (dialect.separator in SELDOM_QUOTED or not quoted):
        notes.append(_("Quotes enclose cells.") if quoted else _("Quotes are ordinary characters."))

    if header is not False and _has_row_names(rows):
        rows, header = [("", *rows[0]), *rows[1:]], True
    start, has_header = layout(rows[:SAMPLE_ROWS], header, wanted)
    usual = _usual_width(rows[start:])
    width = len(rows[start]) if has_header else usual
    for line, row in zip(lines[start:], rows[start:], strict=True):
        if len(row) > width and any(map(str.strip, row[width:])):
            raise _too_many_cells(name, line, len(row), width, dialect.separator)
    needed = min(width, usual)
    if short := [
        line
        for line, row in zip(lines[start:], rows[start:], strict=True)
        if len(row) < needed and filled(row)
    ]:
        notes.append(
            _(
                "Found {rows} with too few cells, the first on line {line:,}.",
                rows=counted(len(short), "row"),
                line=short[0],
            )
        )
    notes += _swallowed_rows(lines, rows, dialect.separator, width) if quoted else []
    table = table_of(name, rows, header, wanted)
    return replace(table, notes=notes + table.notes)


def _too_many_cells(name: str, line: int, cells: int, width: int, separator: str) -> TokvizError:
    found = ngettext(
        "Line {line:,} of {name} has {cells} cells, and the table has {n:,} column.",
        "Line {line:,} of {name} has {cells} cells, and the table has {n:,} columns.",
        width,
        line=line,
        name=name,
        cells=cells,
    )
    remedy = _(
        "Put quotes around a cell that contains {separators}, or read the file as text.",
        separators=SEPARATORS.get(separator),
    )
    return TokvizError(joined([found, remedy]))


def _swallowed_rows(lines: Sequence[int], rows: Sequence[Cells], separator: str, width: int) -> list[Message]:
    """Two stray quotes make one cell of all the rows between them, and the file is still valid."""
    spans = []
    for line, next_line, row in zip(lines, chain(lines[1:], [0]), rows, strict=True):
        inner = LINE.findall(separator.join(row))[1:] if next_line != line + 1 else []
        if inner and all(each.count(separator) >= width - 1 for each in inner if each.strip()):
            spans.append(_("{first:,} to {last:,}", first=line, last=line + len(inner)))
    if not spans:
        return []
    note = _(
        "Quotes join lines {spans} into one row. If those lines are separate rows, put each cell that "
        'has a quote in quotes, and write its quote as "".',
        spans=joined([*spans[:5], "…" * (len(spans) > 5)], ", "),
    )
    return [note]


class _QuoteError(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def _rows(text: str, dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it starts on."""
    lines = (match[0] for match in LINE.finditer(text))
    if dialect.separator == "|" and dialect.spaced:  # laid out for people to read, and so not quoted
        for number, line in enumerate(map(str.strip, lines), 1):
            if not RULE.fullmatch(line):
                yield number, [cell.strip() for cell in line.strip("|").split("|")]
        return
    if not dialect.quoted:
        separator = dialect.separator + " " * dialect.spaced
        for number, line in enumerate(lines, 1):
            yield number, cells.split(separator) if (cells := line.rstrip("\r\n")) else []
        return
    csv.field_size_limit(max(csv.field_size_limit(), limits.CORPUS_BYTES))
    reader = csv.reader(lines, delimiter=dialect.separator, skipinitialspace=dialect.spaced, strict=True)
    number = 1
    try:
        for row in reader:
            yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        raise _QuoteError(number) from error


def _sample(text: str, dialect: Dialect) -> list[list[str]]:
    try:
        return [row for _, row in islice(_rows(text, dialect), SAMPLE_ROWS)]
    except _QuoteError:
        return _sample(text, replace(dialect, quoted=False))


def _usual_width(rows: Sequence[Cells]) -> int:
    widths = Counter(len(row) for row in rows if any(row) and not is_comment(row))
    return max(widths, key=lambda width: (widths[width], width > 1), default=0)


def _fit(
    text: str, separator: str, expected: bool, wanted: str | None
) -> tuple[tuple[bool, float], Dialect] | None:
    """How well the separator fits, if it does: whether it finds names or numbers, and the share of even rows."""
    dialect = Dialect(separator)
    plain = _sample(text, dialect)
    seconds = [row[1] for row in plain if len(row) > 1 and row[1].strip("-:") and not is_comment(row)]
    if separator != "\t" and seconds and all(cell.startswith(" ") for cell in seconds):
        dialect = replace(dialect, spaced=True)
    rows = _sample(text, dialect) if dialect.spaced else plain
    if _has_row_names(rows):
        return (True, 1), dialect
    if not 2 <= max(map(len, rows), default=0) <= limits.COLUMNS:
        return None
    if separator == "|" and not expected and any(len(row) == 1 and filled(row) for row in rows):
        return None  # a Markdown document may have a table among its paragraphs
    start, has_header = layout(rows, None, wanted)
    has_titles = any(map(filled, rows[:start]))
    rows = [row for row in rows[start:] if filled(row)]
    if not rows:
        return None
    named = has_header and len(rows[0]) > 1 and has_names(rows[0], wanted)
    width = len(rows[0]) if named else _usual_width(rows)
    even = sum(len(row) == width for row in rows) / len(rows)
    if width < 2 or not any(len(filled(row)) > 1 for row in rows):  # indented prose has its tabs
        return None

    body = [row for row in rows[has_header:] if len(row) == width]
    numbered = len(body) > 1 and any(map(_are_ids, zip(*body, strict=True)))
    # In prose a space follows a comma, except in a number such as 1,000.
    gaps = [(row[at - 1], row[at]) for row in plain for at in range(1, len(row)) if row[at]]
    prosaic = separator not in SELDOM_QUOTED and sum(_is_prose_gap(*gap) for gap in gaps) * 2 > len(gaps)
    if named:
        fits = all(len(cell.split()) <= 4 for cell in rows[0]) or not prosaic
        fits = fits and (expected or (even >= 0.6 and len(rows) > 1 and (numbered or not prosaic)))
    elif expected:
        fits = even >= 0.6 and (not prosaic or (even == 1 and (numbered or (has_header and len(rows) > 3))))
    else:
        evidence = separator == "\t" or numbered or looks_like_header(rows[0], rows[1:])
        fits = even >= 0.98 and (has_header or not has_titles) and len(rows) > 1 and evidence and not prosaic
    return ((named or numbered, even), dialect) if fits else None


def _are_ids(column: Sequence[str]) -> bool:
    """Numbers, or codes such as `AB-0001` that differ in every row."""
    is_coded = all(map(ID.fullmatch, column)) and len(set(column)) == len(column)
    return is_coded or all(map(is_number, column))


def _is_prose_gap(before: str, after: str) -> bool:
    return after.startswith(" ") or (before[-1:].isdigit() and re.match(r"\d{3}\b", after) is not None)


def _all_rows(name: str, text: str, dialect: Dialect) -> tuple[bool, Sequence[int], Sequence[Cells]]:
    """Whether quotes enclose cells, each row's line, and the rows."""

    def read(quoted: bool) -> tuple[bool, Sequence[int], Sequence[Cells]]:
        lines, rows = array("q"), []
        for line, row in _rows(text, replace(dialect, quoted=quoted)):
            lines.append(line)
            rows.append(tuple(row))  # the garbage collector soon stops visiting a tuple of strings
        return quoted, lines, rows

    if dialect.separator in SELDOM_QUOTED:
        literal = read(quoted=False)
        if '"' not in text or (_are_even(literal[2]) and not _looks_quoted(literal[2])):
            return literal
    try:
        return read(quoted=True)
    except _QuoteError as error:
        literal = read(quoted=False)
        if dialect.separator in SELDOM_QUOTED or (_are_even(literal[2]) and '""' not in text):
            return literal
        raise TokvizError(
            "The row on line {line:,} of {name} has a quote that is not closed, or text after one that is. "
            'Put the whole cell in quotes, and write a quote inside it as "".',
            line=error.line,
            name=name,
        ) from error


def _has_row_names(rows: Sequence[Cells]) -> bool:
    """R numbers the rows in a first column, for which it writes no cell in the header."""
    opening = list(enumerate(rows[1:SAMPLE_ROWS], 1))
    return bool(opening) and all(len(row) == len(rows[0]) + 1 > 2 and row[0] == str(n) for n, row in opening)


def _are_even(rows: Sequence[Cells]) -> bool:
    start, _ = layout(rows[:SAMPLE_ROWS])
    return len({len(row) for row in rows[start:] if any(row)}) <= 1


def _looks_quoted(rows: Sequence[Cells]) -> bool:
    """Many TSV files take a quote as an ordinary character. Read as quoted, they lose rows without an error."""
    cells = [cell for row in rows for cell in row if '"' in cell]
    if not all(map(ENCLOSED.fullmatch, cells)):
        return False
    # A writer quotes a cell only for a reason, unless it quotes them all.
    return any('"' in cell[1:-1] or "," in cell for cell in cells) or len(cells) >= len(rows) - 1 > 0
