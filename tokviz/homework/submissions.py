"""A spreadsheet goes in; what each student handed in comes out, and a lecturer's readings of it."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tokviz import limits
from tokviz.corpus.reading.files import FileSource
from tokviz.corpus.reading.read import Tell, read_table
from tokviz.errors import TokvizError
from tokviz.homework.answer_columns import (
    AnswerColumns,
    ColumnsError,
    Wanted,
    chosen_columns,
    encoding_columns,
    fit,
    joined_cells,
    merges_columns,
)
from tokviz.homework.answer_line import OPENING, lines_in
from tokviz.homework.class_sheets import ClassSheets, Row
from tokviz.homework.names import Columns, names_in
from tokviz.homework.splits import parted
from tokviz.homework.worksheets import MERGES, Sheet
from tokviz.wording import listed

if TYPE_CHECKING:
    import pandas as pd

READ = ("student_read", "merges_read", "encoding_read")
Readings = Mapping[str, Mapping[str, str]]  # by an answer's id, some of `READ`


@dataclass(frozen=True)
class Submission:
    name: str
    merges: str
    encoding: str
    is_one_box: bool  # then `merges` has both parts
    elsewhere: tuple[str, ...]  # the row's cells that are in no chosen column
    sheet: Sheet | None  # as the name and the class tell. A line from the answer page names its own

    def parts(self, sheet: Sheet) -> tuple[str, str]:
        """The merges and the encoding. Where one box is parted depends on whose sheet it answers."""
        return parted(self.merges, sheet.word) if self.is_one_box else (self.merges, self.encoding)

    @property
    def id(self) -> str:
        """The same in any export that has this answer, wherever its row is. A spreadsheet takes it for text."""
        typed = "\0".join(" ".join(part.split()) for part in (self.name, self.merges, self.encoding))
        return f"a-{hashlib.sha256(typed.encode()).hexdigest()[:10]}"


def read_answers(
    source: pd.DataFrame | FileSource, encoding: str | None = None, tell: Tell | None = None
) -> Columns:
    """Without its blank rows."""
    table = _table(source, limits.SMALL_TABLE_BYTES, encoding, tell)
    if len({len(cells) for cells in table.values()}) > 1:
        raise TokvizError(
            "The answers are not a table with a row for each student. Save them as CSV or xlsx."
        )
    rows = [row for row in _rows(table) if any(map(str.strip, row))]
    if len(rows) > limits.STUDENTS:
        raise TokvizError(
            "There are more than {limit:,} rows of answers. Divide them into smaller files.",
            limit=limits.STUDENTS,
        )
    return {title: [row[at] for row in rows] for at, title in enumerate(table)}


def find_columns(
    sheets: ClassSheets, table: Columns, wanted: Wanted
) -> tuple[AnswerColumns, list[ColumnsError]]:
    """Those that are `wanted`, and what the cells say of the others. With a question for each that they leave open."""
    chosen, rows = chosen_columns(table, wanted), _rows(table)
    questions: list[ColumnsError] = []
    with_lines = [title for title, cells in table.items() if any(map(OPENING.search, cells))]
    if "student" not in chosen:
        others = {title: cells for title, cells in table.items() if title not in with_lines}
        chosen["student"] = sheets.name_columns(others, rows)
    if "merges" not in chosen:
        _check_headings(sheets, table, chosen["student"])
    # A line from the answer page is found in any column, so only the other rows have a say.
    of_rows = zip(sheets.of_rows(_names(table, chosen["student"]), rows), rows, strict=True)
    typed_on = [None if any(map(OPENING.search, row)) else sheet for sheet, row in of_rows]
    free = {title: cells for title, cells in table.items() if title not in chosen["student"]}
    for role, find in (("encoding", encoding_columns), ("merges", merges_columns)):
        try:
            chosen[role] = chosen[role] if role in chosen else find(free, typed_on) or with_lines
        except ColumnsError as question:
            chosen[role] = []
            questions.insert(0, question)
    # If nobody has a pair, a column is known only if there is no other.
    if not questions and "merges" not in wanted:
        rest = [title for title in free if title not in chosen["encoding"]]
        chosen["merges"] = chosen["merges"] or (rest if len(rest) == 1 else [])
    if not chosen["student"] and not any(line.student for row in rows for line in lines_in(" ".join(row))):
        questions = [
            ColumnsError(
                "None of these columns has the students' names: {columns}. Choose the columns with the names.",
                columns=listed(table, 30),
            )
        ]
    elif not chosen["merges"] and not questions:
        questions = [
            ColumnsError(
                "Choose the columns with the merges from {columns}. If they are there, but were not found, check "
                "that the seed, the letters (script) and the score are those that made the sheets.",
                columns=listed(table, 30),
            )
        ]
    return AnswerColumns(**chosen), questions


def submissions_in(sheets: ClassSheets, table: Columns, columns: AnswerColumns) -> list[Submission]:
    names, rows, found = _names(table, columns.student), _rows(table), []
    others = [title for title in table if title not in (*columns.student, *columns.merges, *columns.encoding)]
    is_one_box = columns.merges == columns.encoding
    for at, (name, sheet) in enumerate(zip(names, sheets.of_rows(names, rows), strict=True)):
        merges, encoding = (
            joined_cells([table[title][at] for title in each]) for each in (columns.merges, columns.encoding)
        )
        if pasted := list(filter(lines_in, rows[at])) or list(filter(OPENING.search, rows[at])):
            merges, encoding = "\n".join(pasted), ""
        elsewhere = tuple(table[title][at] for title in others)
        found.append(Submission(name, merges, "" if is_one_box else encoding, is_one_box, elsewhere, sheet))
    return [each for each in found if each.name or each.merges or each.encoding]


def read_readings(
    source: pd.DataFrame | FileSource, encoding: str | None = None, tell: Tell | None = None
) -> Readings:
    """From a table of marks, in which the lecturer has filled in or changed cells."""
    table = _table(source, 4 * limits.SMALL_TABLE_BYTES, encoding, tell)  # the feedback makes it larger
    if "answer_id" not in table or table.keys().isdisjoint(READ):
        raise TokvizError(
            "The readings must be a table of marks from tokviz, with its columns {columns}.",
            columns=listed(["answer_id", *READ]),
        )
    readings: dict[str, dict[str, str]] = {}
    for column in table.keys() & READ:
        for id, cell in zip(table["answer_id"], table[column], strict=True):
            if cell.strip():
                # In a CSV file, an apostrophe keeps a spreadsheet from reading a cell as a formula or a number.
                readings.setdefault(id, {})[column] = cell.strip().removeprefix("'")
    return readings


def _table(source: pd.DataFrame | FileSource, limit: int, encoding: str | None, tell: Tell | None) -> Columns:
    import pandas as pd

    if not isinstance(source, pd.DataFrame):
        return read_table(source, limit, encoding=encoding, tell=tell)
    return {str(title): ["" if pd.isna(cell) else str(cell) for cell in source[title]] for title in source}


def _check_headings(sheets: ClassSheets, table: Columns, name_columns: list[str]) -> None:
    """A heading may show an example of an answer, but it does not have most of a real one."""
    names = ["", " ".join(name_columns), *(line.student for title in table for line in lines_in(title))]
    if max(fit(sheets.made_for(sheets.student(name) or ""), table) for name in names) >= 2 * MERGES:
        raise TokvizError("The first row of the table is a student's answer. Add a row of headings above it.")


def _rows(table: Columns) -> list[Row]:
    return list(zip(*table.values(), strict=True))


def _names(table: Columns, columns: list[str]) -> list[str]:
    return names_in(table, columns) if columns else [""] * len(_rows(table))
