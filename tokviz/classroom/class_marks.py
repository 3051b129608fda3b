"""Marking worksheets: one student's, or a whole class's from a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tokviz import limits
from tokviz.classroom.answers import read_tokens
from tokviz.classroom.marking import Marking, mark
from tokviz.classroom.worksheets import MERGES, Sheet, encoded, name_key, sheet_for, worksheet
from tokviz.corpus.files import FileSource
from tokviz.corpus.reading import read_table
from tokviz.corpus.table import folded
from tokviz.errors import TokvizError
from tokviz.wording import listed

if TYPE_CHECKING:
    import pandas as pd

OUT_OF = MERGES + 1
HEADINGS = {
    "student": "student|name|이름|성명|학생",
    "encoding": "encod|token|인코딩|토큰",
    "merges": "merge|병합",
}


@dataclass(frozen=True)
class SheetMarks:
    merges: Marking
    encoding_is_right: bool
    feedback: str

    @property
    def marks(self) -> int:
        return self.merges.marks + self.encoding_is_right


def mark_sheet(sheet: Sheet, merges: str, encoding: str) -> SheetMarks:
    """The word counts as rightly encoded by the true merges, or by the student's own."""
    marking = mark(sheet.run, merges.split("\n"))
    own = list(encoded(sheet.word, marking.merges))
    is_right = read_tokens(encoding) in [sheet.tokens, *([own] if len(own) < len(sheet.word) else [])]
    whose, due = (
        ("Your", own) if len(own) < len(sheet.word) and own != sheet.tokens else ("The right", sheet.tokens)
    )
    ending = (
        "The word is right."
        if is_right
        else f"{whose} merges, in order, cut {sheet.word} as {' | '.join(due)}."
    )
    if later := [str(step) for step, right in enumerate(marking.right, 1) if not right][1:]:
        ending = f"Also wrong, going on from your own merges: {', '.join(later)}. {ending}"
    return SheetMarks(marking, is_right, f"{marking.feedback} {ending}")


def mark_class(
    answers: FileSource,
    seed: int = 0,
    students: Iterable[str] = (),
    *,
    script: str = "latin",
    score: str = "frequency",
) -> pd.DataFrame:
    """Mark a spreadsheet with the columns student, merges (or one for each merge) and encoding.

    The other arguments are those given to `worksheet`. With `students`, a name that is not among them is
    reported, and so is a student who did not answer. A row that cannot be read is reported and stops nothing.
    """
    import pandas as pd

    sheets = {
        name_key(sheet.student): sheet
        for sheet in worksheet(seed, students, script=script, score=score).sheets
        if sheet.student
    }
    rows: list[dict[str, object]] = []
    answered = set()
    for student, merges, encoding in _answers(answers):
        key = name_key(student)
        try:
            if not key or (sheets and key not in sheets):
                raise TokvizError(
                    "This name is not on the class list. Mend it." if key else "The name is missing."
                )
            result = mark_sheet(sheets.get(key) or sheet_for(student, seed, script, score), merges, encoding)
            feedback = "This student has an earlier row too. " * (key in answered) + result.feedback
            rows.append(
                {
                    "student": student,
                    "marks": result.marks,
                    "first_wrong": result.merges.first_wrong,
                    "cause": result.merges.cause,
                    "feedback": feedback,
                }
            )
        except TokvizError as error:
            rows.append({"student": student, "cause": "unreadable", "feedback": str(error)})
        answered.add(key)
    rows += [
        {"student": sheet.student, "cause": "no-answer", "feedback": "No row."}
        for key, sheet in sheets.items()
        if key not in answered
    ]
    frame = pd.DataFrame(rows, columns=["student", "marks", "out_of", "first_wrong", "cause", "feedback"])
    return frame.assign(out_of=OUT_OF).astype({"marks": "Int64", "first_wrong": "Int64"})


def class_list(source: FileSource) -> list[str]:
    """The names in a text file with one on each line, or in a table's column of names."""
    names = read_table(source, limits.SMALL_TABLE_BYTES, header=None)
    column = next((cells for title, cells in names.items() if _role(title) == "student"), None)
    cells = column or next(cells for cells in names.values() if any(map(str.strip, cells)))
    return [
        cell.strip() for cell in cells if cell.strip() and folded(cell) not in HEADINGS["student"].split("|")
    ]


def _role(title: str) -> str | None:
    return next((role for role, words in HEADINGS.items() if re.search(words, folded(title))), None)


def _answers(source: FileSource) -> list[tuple[str, str, str]]:
    table = read_table(source, limits.SMALL_TABLE_BYTES)
    columns = {role: [cells for title, cells in table.items() if _role(title) == role] for role in HEADINGS}
    if not columns["student"] or not columns["merges"] or len({len(cells) for cells in table.values()}) > 1:
        raise TokvizError(
            f"The answers have the columns {listed(table)}. Name them student, merges and encoding."
        )
    students = columns["student"][0]
    encodings = columns["encoding"][0] if columns["encoding"] else [""] * len(students)
    rows = zip(students, map("\n".join, zip(*columns["merges"], strict=True)), encodings, strict=True)
    answers = [row for row in rows if any(map(str.strip, row))]
    if len(answers) > limits.STUDENTS:
        raise TokvizError(f"There are more than {limits.STUDENTS:,} rows of answers. Mark them in parts.")
    return answers
