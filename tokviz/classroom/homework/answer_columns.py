"""Which columns of a spreadsheet hold the names, the merges and the encodings.

Forms and learning platforms add many columns, and lecturers word their questions freely. So the cells decide:
a column holds the merges if its cells read as merges on the students' own sheets. Headings only fill the gaps.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields

from tokviz.classroom.homework.answers import read_tokens
from tokviz.classroom.homework.names import (
    Columns,
    is_headed_as_name,
    named_columns,
    names_in,
    possible_name_columns,
)
from tokviz.classroom.homework.sheet_marks import LONGEST_ANSWER, merges_on
from tokviz.classroom.homework.worksheets import MERGES, Sheet
from tokviz.corpus.reading.table import LETTER, folded
from tokviz.errors import TokvizError
from tokviz.wording import Message, _, listed

Wanted = Mapping[str, str | Iterable[str] | None]
SheetOf = Callable[[str], Sheet | None]

MERGES_HEADING = re.compile("merge|병합")
ENCODING_HEADING = re.compile("encod|token|word|인코딩|토큰|분절|단어")
ADDED_HEADING = re.compile(r"^(points|feedback|점수|피드백)|\[(score|feedback|점수|의견)\]$")
TRIED_ROWS = 4  # for each way to take the names. Making a sheet is slow
TRIED_WAYS = 8


@dataclass(frozen=True)
class AnswerColumns:
    student: list[str]
    merges: list[str]
    encoding: list[str]

    def __str__(self) -> str:
        return str(self.note)

    @property
    def note(self) -> Message:
        names, merges = listed(self.student), listed(self.merges)
        if not self.encoding:
            return _(
                "Read the names from {names} and the merges from {merges}. "
                "No column is used for the encodings.",
                names=names,
                merges=merges,
            )
        return _(
            "Read the names from {names}, the merges from {merges} and the encodings from {encoding}.",
            names=names,
            merges=merges,
            encoding=listed(self.encoding),
        )

    def rows(self, table: Columns) -> list[tuple[str, str, str]]:
        """Each name with its merges and its encoding."""
        rows = [
            (
                name,
                *("\n".join(table[title][at] for title in titles) for titles in (self.merges, self.encoding)),
            )
            for at, name in enumerate(names_in(table, self.student))
        ]
        return [(name, merges, tokens) for name, merges, tokens in rows if (name + merges + tokens).strip()]


def answer_columns(table: Columns, sheet_of: SheetOf, has_list: bool, wanted: Wanted) -> AnswerColumns:
    """Those that are `wanted`, and a guess at the others. A part that cannot be found has no column."""
    roles = [field.name for field in fields(AnswerColumns)]
    if not isinstance(wanted, Mapping) or not wanted.keys() <= set(roles):
        raise TokvizError(
            "columns has the keys {roles}, as in {{'student': 'Name', 'merges': ['Q1']}}.",
            roles=listed(roles),
        )
    chosen = {role: named_columns(table, titles or ()) for role, titles in wanted.items()}
    student = chosen.get("student") or _name_columns(table, sheet_of, has_list)
    sheets = list(map(sheet_of, names_in(table, student)))
    taken = [*student, *(title for titles in chosen.values() for title in titles)]
    if any(_count(_is_half_right, [sheet_of(" ".join(student))], [title]) for title in table):
        raise TokvizError("The first row of the table is a student's answer. Add a row of headings above it.")
    # A form repeats each question in every row, and adds columns for points and feedback.
    free = {
        title: cells
        for title, cells in table.items()
        if title not in taken
        and not ADDED_HEADING.search(folded(title))
        and (len(cells) < 3 or len(set(cells)) > 1)
    }

    encoding = chosen["encoding"] if "encoding" in chosen else _encoding_column(free, sheets)
    free = {title: cells for title, cells in free.items() if title not in encoding}
    return AnswerColumns(
        student, chosen["merges"] if "merges" in chosen else _merges_columns(free, sheets), encoding
    )


def _encoding_column(table: Columns, sheets: list[Sheet | None]) -> list[str]:
    def merit(title: str) -> list[int]:
        cells = table[title]
        is_headed = ENCODING_HEADING.search(folded(title)) and not _count(merges_on, sheets, cells)
        return [
            _count(_is_right_split, sheets, cells),
            _count(_splits_the_word, sheets, cells),
            bool(is_headed),
        ]

    best = max(reversed(list(table)), key=merit, default=None)
    return [best] if best is not None and any(merit(best)) else []


def _merges_columns(table: Columns, sheets: list[Sheet | None]) -> list[str]:
    """The one that holds whole answers, or else one for each merge."""
    whole = {
        title: _count(lambda sheet, cell: len(merges_on(sheet, cell)) > 2, sheets, cells)
        for title, cells in table.items()
    }
    if any(whole.values()):
        return [max(whole, key=whole.__getitem__)]
    headed = [
        title
        for title in table
        if MERGES_HEADING.search(folded(title)) and any(map(LETTER.search, table[title]))
    ]
    fitting = [
        title
        for title, cells in table.items()
        if title in headed or _count(_has_a_right_merge, sheets, cells)
    ]
    return headed if len(fitting) > MERGES and len(headed) >= MERGES else fitting


def _name_columns(table: Columns, sheet_of: SheetOf, has_list: bool) -> list[str]:
    """The way to take names that finds most on the class list or, with no list, whose sheets fit the answers."""
    if not (ways := possible_name_columns(table)):
        return []
    if has_list:
        found = [sum(map(bool, map(sheet_of, names_in(table, way)))) for way in ways]
        if any(found):
            return ways[found.index(max(found))]
    else:
        for way in ways[:TRIED_WAYS]:
            sheets = list(map(sheet_of, names_in(table, way)[:TRIED_ROWS]))
            if any(_count(_is_half_right, sheets, cells) * 2 >= len(sheets) for cells in table.values()):
                return way
    return ways[0] if is_headed_as_name(ways[0][0]) else []


def _is_right_split(sheet: Sheet, cell: str) -> bool:
    return read_tokens(cell[:LONGEST_ANSWER], sheet.word) == sheet.tokens


def _has_a_right_merge(sheet: Sheet, cell: str) -> bool:
    return not set(sheet.run.merges).isdisjoint(merges_on(sheet, cell))


def _splits_the_word(sheet: Sheet, cell: str) -> bool:
    tokens = read_tokens(cell[:LONGEST_ANSWER], sheet.word) or []
    return len(tokens) > 1 and "".join(tokens) == sheet.word


def _is_half_right(sheet: Sheet, cell: str) -> bool:
    """More than chance gives on another student's sheet."""
    return _splits_the_word(sheet, cell) or len(set(sheet.run.merges) & set(merges_on(sheet, cell))) >= 2


def _count(test: Callable[[Sheet, str], object], sheets: list[Sheet | None], cells: list[str]) -> int:
    passed = 0
    for sheet, cell in zip(sheets, cells, strict=False):
        with suppress(TokvizError):
            passed += bool(sheet and test(sheet, cell))
    return passed
