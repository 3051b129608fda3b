"""CSV, TSV and tables split at bars: is a text a table, and what separates its cells? See docs/corpora.md."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tokviz import limits
from tokviz.corpus.reading.formats.cells import SELDOM_QUOTED, Dialect, all_rows, first_rows
from tokviz.corpus.reading.formats.headers import Cells, are_ids, filled, is_comment, names_columns
from tokviz.corpus.reading.formats.rows import layout, table_of
from tokviz.corpus.reading.table import Table
from tokviz.errors import TokvizError
from tokviz.wording import N_, _, counted, joined, ngettext

SEPARATORS = {"\t": N_("tabs"), ";": N_("semicolons"), ",": N_("commas"), "|": N_("vertical bars")}
ONE_COLUMN = Dialect("\ud800")  # a separator that no decoded text holds
HINT = re.compile(r'"?sep=([\t;,|])"?[\t;,]*\r?\n?')  # a first line for Excel


class Fit(NamedTuple):
    """What a separator makes of the first rows. The greater fit is the better."""

    has_names: bool
    has_ids: bool
    evenness: float  # the share of the rows that have the usual number of cells
    rows: int  # under any titles


def dialect_of(name: str, text: str, expected: bool, wanted: str | None) -> Dialect | None:
    """None if the text is prose. One that is `expected` to be a table has at least one column."""
    if hint := HINT.match(text):
        return Dialect(hint[1])
    dialects = [_dialect(text, separator) for separator in SEPARATORS if separator in text]
    fits = {dialect: fit for dialect in dialects if (fit := _fit(text, dialect, expected, wanted))}
    if not fits:
        return ONE_COLUMN if expected else None
    best = max(fits, key=fits.__getitem__)
    if not expected and not fits[best].has_names and fits[best].evenness < 1:
        raise TokvizError(
            "{name} may be a table, but its lines have different numbers of {separators}. Correct the lines. "
            "For a corpus, you can also choose the format csv or text: "
            "format= in Python, --input-format in a command, or Format on the Corpus page.",
            name=name,
            separators=SEPARATORS[best.separator],
        )
    return best


def read_delimited(name: str, text: str, dialect: Dialect, header: bool | None, wanted: str | None) -> Table:
    if hint := HINT.match(text):
        text = "\n" + text[hint.end() :]
    lines, rows, notes = all_rows(name, text, dialect)
    start, has_header = layout(rows, header, wanted)
    usual = _usual_width(rows[start:])
    width = len(rows[start]) if has_header else usual
    short = []
    for line, row in zip(lines[start:], rows[start:], strict=True):
        if len(row) > width and filled(row[width:]):
            raise _too_many_cells(name, line, len(row), width, dialect.separator)
        if len(row) < min(width, usual) and filled(row):
            short.append(line)
    if short:
        count = counted(len(short), "row")
        notes.append(
            _("Found {rows} with too few cells, the first on line {line:,}.", rows=count, line=short[0])
        )
    table = table_of(name, rows, header, wanted)
    return replace(table, notes=notes + table.notes)


def _dialect(text: str, separator: str) -> Dialect:
    rows = first_rows(text, Dialect(separator))
    seconds = [row[1] for row in rows if len(row) > 1 and row[1].strip("-:") and not is_comment(row)]
    is_spaced = separator != "\t" and bool(seconds) and all(cell.startswith(" ") for cell in seconds)
    return Dialect(separator, spaced=is_spaced)


def _fit(text: str, dialect: Dialect, expected: bool, wanted: str | None) -> Fit | None:
    """None if the separator makes no table of the text."""
    sample = first_rows(text, dialect)
    if not 2 <= max(map(len, sample), default=0) <= limits.COLUMNS:
        return None
    if dialect.separator == "|" and any(
        len(row) == 1 and filled(row) and not is_comment(row) for row in sample
    ):
        # It is a Markdown document with a table among its paragraphs, or a column whose cells have bars.
        return None
    start, has_header = layout(sample, None, wanted)
    rows = [row for row in sample[start:] if filled(row)]
    if not rows or len(rows[0]) < 2:
        return None
    width = _usual_width(rows)
    even = [row for row in rows if len(row) == width]
    body = even[1:] if has_header else even
    fit = Fit(
        has_names=names_columns(rows[0], rows[1:], wanted),
        has_ids=width > 1 and len(body) > 1 and any(map(are_ids, zip(*body, strict=True))),
        evenness=len(even) / len(rows),
        rows=len(rows),
    )
    if expected and fit.has_names:
        return fit
    if width < 2 or all(len(filled(row)) == 1 for row in rows):  # indented prose has its tabs
        return None
    above = [row for row in sample[:start] if not is_comment(row) and (filled(row) or len(row) < 2)]
    if expected:
        # A line with no separator, directly above, heads one column whose cells happen to contain some.
        is_under_heading = bool(above) and len(above[-1]) == 1 and not has_header
        return fit if not is_under_heading and (fit.has_ids or not _is_punctuation(text, dialect)) else None

    if len(even) < 2 or _is_punctuation(text, dialect):
        return None
    is_bare_table = (fit.has_ids or dialect.separator == "\t") and not any(map(filled, above))
    return fit if fit.has_names or is_bare_table else None


def _is_punctuation(text: str, dialect: Dialect) -> bool:
    """In prose, most commas and semicolons stand before a space, or inside a number such as 1,000."""
    if dialect.separator in SELDOM_QUOTED:
        return False
    gaps = [gap for row in first_rows(text, Dialect(dialect.separator)) for gap in pairwise(row) if gap[1]]
    as_in_prose = [
        after.startswith(" ") or (before[-1:].isdigit() and bool(re.match(r"\d{3}\b", after)))
        for before, after in gaps
    ]
    return sum(as_in_prose) * 2 > len(gaps)


def _usual_width(rows: Sequence[Cells]) -> int:
    widths = Counter(len(row) for row in rows if any(row))
    return max(widths, key=lambda width: (widths[width], width > 1), default=0)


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
