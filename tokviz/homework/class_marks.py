"""Marking a whole class's worksheets from a spreadsheet."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from tokviz.corpus.reading.files import FileSource
from tokviz.errors import TokvizError
from tokviz.homework.answer_columns import AnswerColumns, Wanted, pairs_on
from tokviz.homework.answer_line import OPENING, AnswerLine, beside_lines, lines_in
from tokviz.homework.answers import Reading, UnclearError, read_merges, written
from tokviz.homework.class_sheets import ClassSheets
from tokviz.homework.names import Columns
from tokviz.homework.sheet_marks import OUT_OF, SheetMarks, could_be_on, is_plain_list, mark_sheet, split_on
from tokviz.homework.splits import Split, has_some_of, is_cleanly_parted, splits_the_word
from tokviz.homework.submissions import (
    Readings,
    Submission,
    find_columns,
    read_answers,
    read_readings,
    submissions_in,
)
from tokviz.homework.worksheets import MERGES, Sheet, name_key
from tokviz.wording import N_, _, joined, listed

if TYPE_CHECKING:
    import pandas as pd

BLANK = "-"  # the reading of a part that the student left out
TEXTS = ("merges_typed", "merges_read", "encoding_typed", "encoding_read", "student_read", "answer_id")
COLUMNS = (
    "student",
    "marks",
    "out_of",
    "first_wrong",
    "cause",
    "feedback",
    "merges_marks",
    "encoding_marks",
    *TEXTS,
)
MISFIT = N_(
    "These answers do not match these sheets. "
    "Check that the seed, the letters (script) and the score are those that made the sheets."
)


@dataclass(frozen=True)
class Marked:
    """One row of the answers. Without a student or a sheet, its marks hold only the reason."""

    typed: Submission
    student: str | None
    sheet: Sheet | None
    result: SheetMarks


def mark_class(
    answers: pd.DataFrame | FileSource,
    seed: int = 0,
    students: Iterable[str] = (),
    *,
    script: str = "latin",
    score: str = "frequency",
    columns: Wanted | None = None,
    readings: pd.DataFrame | FileSource | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Mark a spreadsheet that has a row for each student. `attrs["columns"]` of the result names the columns used.

    An answer that has no single reading gets no mark, and stops nothing.

    Args:
        answers: A table, such as the export of a form.
        seed: That of the `worksheet`, like `script` and `score`.
        students: The class list. A name that is not on it is reported, and so is a student who did not answer.
        columns: The headings of "student", "merges" and "encoding". Those left out are found from the cells.
        readings: An earlier result, or its file, in which you have filled in `merges_read`, `encoding_read` or
            `student_read`.
        encoding: That of the files, such as "cp949". If it has to be guessed, a warning shows a line as read.
    """
    sheets, table = ClassSheets(seed, students, script, score), read_answers(answers, encoding, _warn)
    found, questions = find_columns(sheets, table, columns or {})
    if questions:
        raise questions[0]
    own = {} if readings is None else read_readings(readings, encoding, _warn)
    marked = marked_rows(sheets, table, found, own)
    frame = marks_frame(sheets, marked)
    frame.attrs["columns"] = asdict(found)
    return frame


def _warn(note: str) -> None:
    warnings.warn(str(note), stacklevel=5)  # the line that called `mark_class`


def marked_rows(
    sheets: ClassSheets, table: Columns, columns: AnswerColumns, readings: Readings
) -> list[Marked]:
    rows = [
        _marked(sheets, each, readings.get(each.id, {})) for each in submissions_in(sheets, table, columns)
    ]
    # On another sheet a few answers are readable by chance. Their marks would mean nothing.
    readable = sum(row.result.merges is not None and row.result.merges.merges != [] for row in rows)
    if sum(map(_is_of_another_sheet, rows)) > max(4 * readable, 1):
        raise TokvizError(joined([MISFIT, columns.note]))
    return rows


def marks_frame(sheets: ClassSheets, rows: list[Marked]) -> pd.DataFrame:
    import pandas as pd

    records, seen = list(map(_record, rows)), Counter[str]()
    answered = Counter(name_key(row.student) for row in rows if row.student)
    for row, record in zip(rows, records, strict=True):
        if answered[key := name_key(row.student or "")] > 1:
            seen[key] += 1
            again = _(
                "This student has {n} rows, and this is number {at} of them.", n=answered[key], at=seen[key]
            )
            record["feedback"] = f"{again} {record['feedback']}"
    absent = {"cause": "no-answer", "feedback": str(_("The table has no row for this student."))}
    records += [{"student": name, **absent} for name in sheets.listed if name_key(name) not in answered]
    frame = pd.DataFrame(records, columns=COLUMNS).assign(out_of=OUT_OF)
    numbers = dict.fromkeys(("marks", "first_wrong", "merges_marks", "encoding_marks"), "Int64")
    return frame.astype(numbers | dict.fromkeys(TEXTS, "object"))


def _marked(sheets: ClassSheets, typed: Submission, reading: Mapping[str, str]) -> Marked:
    """A lecturer's reading comes first, then a line from the answer page, then free text."""
    student, sheet = sheets.student(reading.get("student_read", typed.name)), typed.sheet
    lines = lines_in(typed.merges)
    if lines and lines[0].student and "student_read" not in reading:
        student = _author(sheets, student, lines[0])
    if student and (lines or "student_read" in reading):
        is_shared = not lines[0].student if lines else sheet is not None and not sheet.student
        sheet = sheets.made_for("" if is_shared else student)
    try:
        if student is None or sheet is None:
            raise _no_student(sheets, typed, lines)
        merges, encoding = _parts(sheet, typed, lines, reading)
    except UnclearError as error:
        return Marked(typed, student, sheet, SheetMarks(None, None, None, error.args[0]))
    return Marked(typed, student, sheet, mark_sheet(sheet, merges, encoding))


def _author(sheets: ClassSheets, by_form: str | None, line: AnswerLine) -> str | None:
    """The student whom the line names, unless the form names another on the class list."""
    student = sheets.student(line.student)
    return None if sheets.listed and by_form not in (None, student) else student


def _no_student(sheets: ClassSheets, typed: Submission, lines: list[AnswerLine]) -> UnclearError:
    if lines and sheets.student(lines[0].student):
        return UnclearError("The pasted line is for the sheet of {name}.", name=listed([lines[0].student]))
    if typed.name or (lines and lines[0].student):
        return UnclearError("This name is not on the class list.")
    return UnclearError("The name is missing.")


def _parts(
    sheet: Sheet, typed: Submission, lines: list[AnswerLine], reading: Mapping[str, str]
) -> tuple[str | Reading, Split]:
    """What was read for certain has no doubt. Free text has one if some of the answer may be in another cell."""
    if OPENING.search(typed.merges) and not {"merges_read", "encoding_read"} <= reading.keys():
        line = _only_line(sheet, typed, lines)
        reading = {"merges_read": line.merges, "encoding_read": line.tokens, **reading}
    typed_merges, encoding = typed.parts(sheet)
    merges: str | Reading = typed_merges
    pairs = pairs_on(sheet, typed_merges)
    elsewhere = (len(pairs_on(sheet, cell)) for cell in (encoding, *typed.elsewhere) if "+" in cell)
    if "merges_read" in reading:
        merges = replace(read_merges(reading["merges_read"], sheet.run, MERGES), is_typed=False)
    elif any(0 < count <= MERGES - len(pairs) for count in elsewhere):
        merges = Reading(pairs, _("Some of the merges may be in another column."))
    elif typed.is_one_box and len(pairs) < MERGES and not is_cleanly_parted(typed_merges, encoding):
        merges = Reading(pairs, _("It is not clear where the merges end and the word's tokens begin."))
    split = split_on(sheet, reading.get("encoding_read", encoding))
    if "encoding_read" in reading:
        return merges, replace(split, is_certain=split.is_certain or bool(split.tokens))
    in_other_cell = any(has_some_of(cell, sheet.word) for cell in typed.elsewhere)
    among_merges = typed.is_one_box and not is_plain_list(sheet, typed_merges)
    if not split.tokens and (in_other_cell or among_merges):
        return merges, Split([], is_certain=False)
    return merges, split


def _only_line(sheet: Sheet, typed: Submission, lines: list[AnswerLine]) -> AnswerLine:
    beside = beside_lines(typed.merges)
    if OPENING.search(beside):
        raise UnclearError("The line from the answer page was changed or cut after it was copied.")
    if len(lines) > 1 or "+" in beside or splits_the_word(beside, sheet.word):
        raise UnclearError("There is another answer beside the line from the answer page.")
    if lines[0].word.lower() != sheet.word:
        raise UnclearError(
            "The pasted line is for another sheet. This sheet's word is {word}.", word=listed([sheet.word])
        )
    return lines[0]


def _is_of_another_sheet(row: Marked) -> bool:
    if row.sheet is None or row.result.merges is not None:
        return False
    if lines := lines_in(row.typed.merges):
        return lines[0].word != row.sheet.word
    pairs = pairs_on(row.sheet, row.typed.merges)
    return len(pairs) > 2 and not could_be_on(row.sheet, pairs)  # a few words of prose make a pair or two


def _record(row: Marked) -> dict[str, Any]:
    typed, result, merges = row.typed, row.result, row.result.merges
    return {
        "student": row.student or typed.name,
        "marks": result.marks,
        "first_wrong": merges and merges.first_wrong,
        "cause": "unreadable" if result.marks is None else merges and merges.cause,
        "feedback": str(result.feedback),
        "merges_marks": merges and merges.marks,
        "encoding_marks": result.encoding_mark,
        "merges_typed": typed.merges,
        "merges_read": merges and (written(merges.merges) or BLANK),
        "encoding_typed": typed.encoding,
        "encoding_read": None if result.tokens is None else " ".join(result.tokens) or BLANK,
        "student_read": row.student,
        "answer_id": typed.id,
    }
