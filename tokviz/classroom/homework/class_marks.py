"""Marking a whole class's worksheets from a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING

from tokviz import limits
from tokviz.classroom.homework.answer_columns import AnswerColumns, Wanted, answer_columns
from tokviz.classroom.homework.names import Columns, Roll
from tokviz.classroom.homework.sheet_marks import OUT_OF, MisfitError, SheetMarks, mark_sheet
from tokviz.classroom.homework.worksheets import Sheet, name_key, sheet_for, worksheet
from tokviz.corpus.reading.files import FileSource
from tokviz.corpus.reading.read import read_table
from tokviz.errors import TokvizError
from tokviz.wording import N_, Message, _, joined, listed, shortened

if TYPE_CHECKING:
    import pandas as pd

MISFIT = N_(
    "These answers do not match these sheets. "
    "Check that the seed, the letters (script) and the score are those that made the sheets."
)


def mark_class(
    answers: FileSource,
    seed: int = 0,
    students: Iterable[str] = (),
    *,
    script: str = "latin",
    score: str = "frequency",
    columns: Wanted | None = None,
) -> pd.DataFrame:
    """Mark a spreadsheet that has a row for each student. `attrs["columns"]` of the result names the columns used.

    A row that cannot be read gets no mark, and stops nothing.

    Args:
        answers: A table, such as the export of a form.
        seed: As given to `worksheet`, like `script` and `score`.
        students: The class list. A name that is not on it is reported, and so is a student who did not answer.
        columns: The headings of "student", "merges" and "encoding". Those left out are found from the cells.
    """
    marker, table = ClassMarker(seed, students, script, score), read_answers(answers)
    return marker.marks(table, marker.columns(table, columns or {}))


def read_answers(source: FileSource) -> Columns:
    """Without its blank rows."""
    table = read_table(source, limits.SMALL_TABLE_BYTES)
    if len({len(cells) for cells in table.values()}) > 1:
        raise TokvizError(
            "The answers are not a table with a row for each student. Save them as CSV or xlsx."
        )
    rows = [row for row in zip(*table.values(), strict=True) if any(map(str.strip, row))]
    if len(rows) > limits.STUDENTS:
        raise TokvizError(
            "There are more than {limit:,} rows of answers. Divide them into smaller files.",
            limit=limits.STUDENTS,
        )
    return {title: [row[at] for row in rows] for at, title in enumerate(table)}


class ClassMarker:
    """One homework's sheets. With no class list, each is made for the name that a student typed."""

    def __init__(self, seed: int, students: Iterable[str], script: str, score: str) -> None:
        self.homework = worksheet(seed, students, script=script, score=score)
        self.listed = {sheet.student: sheet for sheet in self.homework.sheets if sheet.student}
        self.roll = Roll(self.listed)
        self.made: dict[str, Sheet] = {}

    def sheet_of(self, name: str) -> Sheet | None:
        if self.listed or not name:
            return self.listed.get(self.roll.find(name) or "")
        if (key := name_key(name)) not in self.made:
            self.made[key] = sheet_for(name, self.homework.seed, self.homework.script, self.homework.score)
        return self.made[key]

    def columns(self, table: Columns, wanted: Wanted) -> AnswerColumns:
        return answer_columns(table, self.sheet_of, bool(self.listed), wanted)

    def marks(self, table: Columns, columns: AnswerColumns) -> pd.DataFrame:
        import pandas as pd

        if not columns.student or not columns.merges:
            raise _no_column(table, has_names=bool(columns.student))
        rows: list[tuple[str, int | None, int | None, str | None, str]] = []
        answered, misfits = set(), 0
        for name, merges, encoding in columns.rows(table):
            try:
                result = self._mark(name, merges, encoding)
                earlier = (
                    _("This student also has an answer in an earlier row.")
                    if self.sheet_of(name) in answered
                    else ""
                )
                feedback = str(joined([earlier, result.feedback]))
                rows.append((name, result.marks, result.merges.first_wrong, result.merges.cause, feedback))
            except TokvizError as error:
                misfits += isinstance(error, MisfitError)
                rows.append((name, None, None, "unreadable", f"{error} {_typed(merges, encoding)}"))
            answered.add(self.sheet_of(name))
        # On another sheet a few answers are readable by chance. Their marks would mean nothing.
        if misfits > max(4 * sum(row[1] is not None for row in rows), 1):
            raise TokvizError(joined([MISFIT, columns.note]))
        rows += [
            (name, None, None, "no-answer", str(_("The table has no row for this student.")))
            for name, sheet in self.listed.items()
            if sheet not in answered
        ]
        frame = pd.DataFrame(rows, columns=["student", "marks", "first_wrong", "cause", "feedback"])
        frame = frame.astype({"marks": "Int64", "first_wrong": "Int64"})
        frame.insert(2, "out_of", OUT_OF)
        frame.attrs["columns"] = asdict(columns)
        return frame

    def _mark(self, name: str, merges: str, encoding: str) -> SheetMarks:
        if (sheet := self.sheet_of(name)) is None:
            raise TokvizError(
                _("This name is not on the class list. Correct it.") if name else _("The name is missing.")
            )
        try:
            return mark_sheet(sheet, merges, encoding)
        except TokvizError:
            # A phone curls an apostrophe. With no class list, only the answer can tell which one the sheet had.
            if other := self.sheet_of(name.translate(str.maketrans("'’", "’'"))):
                with suppress(TokvizError):
                    return mark_sheet(other, merges, encoding)
            raise


def _no_column(table: Columns, has_names: bool) -> TokvizError:
    if has_names:
        fault = _(
            "None of these columns has merges that match the sheets: {columns}.", columns=listed(table, 30)
        )
    else:
        fault = _("None of these columns has the students' names: {columns}.", columns=listed(table, 30))
    remedy = _(
        "Check that the seed, the letters (script) and the score are those that made the sheets. "
        "If they are, choose the columns yourself."
    )
    return TokvizError(joined([fault, remedy]))


def _typed(*answers: str) -> Message:
    match [repr(shortened(text, 400)) for text in answers if text.strip()]:
        case [merges, encoding]:
            return _("The student typed {merges} and {encoding}.", merges=merges, encoding=encoding)
        case [answer]:
            return _("The student typed {answer}.", answer=answer)
    return _("The student typed nothing.")
