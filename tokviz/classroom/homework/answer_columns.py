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
from tokviz.classroom.homework.worksheets import Sheet
from tokviz.corpus.reading.table import LETTER, folded
from tokviz.errors import TokvizError
from tokviz.wording import Message, _, listed

Wanted = Mapping[str, str | Iterable[str] | None]
SheetOf = Callable[[str], Sheet | None]

MERGES_HEADING = re.compile("merge|병합")
ENCODING_HEADING = re.compile("encod|token|word|인코딩|토큰|분절|단어")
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
                "Took the names from {names}, the merges from {merges} and no encodings.",
                names=names,
                merges=merges,
            )
        return _(
            "Took the names from {names}, the merges from {merges} and the encodings from {encoding}.",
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
            _(
                "columns has the keys {roles}, as in {{'student': 'Name', 'merges': ['Q1']}}.",
                roles=listed(roles),
            )
        )
    chosen = {role: named_columns(table, titles or ()) for role, titles in wanted.items()}
    student = chosen.get("student") or _name_columns(table, sheet_of, has_list)
    sheets = list(map(sheet_of, names_in(table, student)))
    taken = [*student, *(title for titles in chosen.values() for title in titles)]
    free = {title: cells for title, cells in table.items() if title not in taken}

    encoding = chosen["encoding"] if "encoding" in chosen else _encoding_column(free, sheets)
    if (merges := chosen.get("merges")) is None:
        merges = [
            title
            for title, cells in free.items()
            if title not in encoding
            and (
                _holds_merges(cells, sheets) or (MERGES_HEADING.search(folded(title)) and _has_letters(cells))
            )
        ]
    return AnswerColumns(student, merges, encoding)


def _encoding_column(table: Columns, sheets: list[Sheet | None]) -> list[str]:
    spelled = {title: _count(_splits_the_word, sheets, cells) for title, cells in table.items()}
    if any(spelled.values()):
        return [max(spelled, key=spelled.__getitem__)]
    headed = [
        title
        for title, cells in table.items()
        if ENCODING_HEADING.search(folded(title)) and not _holds_merges(cells, sheets)
    ]
    return sorted(headed, key=lambda title: _has_letters(table[title]))[-1:]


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


def _has_letters(cells: list[str]) -> bool:
    """Unlike the columns of points that a form adds to each question."""
    return any(map(LETTER.search, cells))


def _holds_merges(cells: list[str], sheets: list[Sheet | None]) -> bool:
    fitting = _count(merges_on, sheets, cells)
    return fitting > 0 and fitting * 3 >= _count(lambda _, cell: LETTER.search(cell), sheets, cells)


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
