"""Rows of cells go in, from a CSV file or a sheet; a table comes out. Where does it start, and has it a header?"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from statistics import median

from tokviz import limits
from tokviz.corpus.reading.notes import omission
from tokviz.corpus.reading.table import Table, folded
from tokviz.errors import TokvizError
from tokviz.wording import Message, _, counted, listed

Cells = Sequence[str]

SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 20
LEVEL_WIDTH = 256
NUMBER = re.compile(
    r"[-+−(]?[$€£₩]?\d[\d\s.,:/%TZe+-]*\)?(?:[AP]M|오[전후][\d\s:]+)?|true|false", re.IGNORECASE
)
YEAR = re.compile(r"(19|20)\d\d")  # a number that can name a column
NO_VALUE = ("", "na", "n/a", "nan", "null", "none")
USUAL_NAME = re.compile(
    r"(id|idx|index|no|text|sentence|document|doc|content|body|title|headline|review|comment|message|question"
    r"|answer|response|label|category|name|date|timestamp|source|target|word|utterance|description|summary|feedback"
    r"|(first|last|full|given|fore|family|sur|student|user)name|student(id)?|email(address)?|성명|학번|이메일"
    r"|번호|제목|내용|본문|문장|텍스트|리뷰|댓글|질문|답변|응답|의견|이름|날짜|라벨|타임스탬프|단어)s?\d?"
)


def table_of(name: str, rows: Sequence[Cells], header: bool | None, wanted: str | None) -> Table:
    """`wanted` is the column that the user named: a row that holds that name is a header."""
    start, has_header = layout(rows[: MOST_TITLE_ROWS + SAMPLE_ROWS], header, wanted)
    width = max(map(len, rows[start:]), default=0)
    if width > limits.COLUMNS:
        raise TokvizError(
            "{name} has more than {limit:,} columns. Keep only those with text.",
            name=name,
            limit=limits.COLUMNS,
        )
    body = rows[start + has_header :]
    notes: list[Message] = []
    if len(body) > 1 and any(cell.startswith('{"ImportId":') for cell in body[1]):
        body, notes = body[2:], [omission(_("Left out the two further header rows that Qualtrics writes."))]
    cells: list[list[str]] = [[] for _ in range(width)]
    for row in body:
        # Short rows are filled out, so that columns stay level. In a very wide table that would be too slow.
        for column, cell in zip(
            cells, chain(row, repeat("")) if row and width <= LEVEL_WIDTH else row, strict=False
        ):
            column.append(cell)

    titles = [title.strip() for title in rows[start]] if has_header and rows else []
    titles += [""] * (width - len(titles))
    columns: dict[str, list[str]] = {}
    for number, (title, column) in enumerate(zip(titles, cells, strict=True), 1):
        if title or any(column):
            columns[f"{title} ({number})" if title in columns else title or f"column {number}"] = column

    if above := [next(filter(str.strip, row)) for row in rows[:start] if filled(row)]:
        count, shown = counted(len(above), "row"), listed(above, 3)
        notes.append(omission(_("Left out {rows} above the table: {titles}.", rows=count, titles=shown)))
    if header is None and not has_header:
        notes.append(_("Found no header, so the first row is data."))
    records = sum(map(bool, body))
    return Table(columns, notes, {title: records - len(column) for title, column in columns.items()})


def layout(rows: Sequence[Cells], header: bool | None = None, wanted: str | None = None) -> tuple[int, bool]:
    """The row at which the table starts, and whether that row is a header."""
    first = next((at for at, row in enumerate(rows) if filled(row)), 0)
    if not rows or header is False:
        return first, False
    use = Counter(column for row in rows for column in filled(row))
    busy = {column for column, count in use.items() if count * 2 > max(use.values())}
    # An index column often has no name, so a header may leave the first column empty.
    full = [
        at
        for at, row in enumerate(rows[: first + MOST_TITLE_ROWS])
        if filled(row) >= (busy - {min(busy, default=0)} or busy) and filled(row) and not is_comment(row)
    ]
    if not full:
        return first, bool(header)
    for at in full:  # a title may look full too, but then an empty row sets it apart
        if (at == full[0] or not filled(rows[at - 1])) and has_names(rows[at], wanted):
            return at, True
    above = full[0] - 1  # a header may leave other columns without a name too
    if above >= 0 and has_names(rows[above], wanted) and (wanted or len(filled(rows[above])) > 1):
        return above, True
    if header or looks_like_header(rows[full[0]], rows[full[0] + 1 :]):
        return full[0], True
    is_set_apart = len(filled(rows[first])) == 1 and (
        not filled(rows[full[0] - 1]) or is_comment(rows[first])
    )
    return full[0] if is_set_apart else first, False


def filled(row: Cells) -> set[int]:
    return {column for column, cell in enumerate(row) if cell.strip()}


def is_comment(row: Cells) -> bool:
    return bool(row) and row[0].startswith("# ")


def is_number(cell: str) -> bool:
    """Dates, times and truth values count as numbers: none of them is a name or a text."""
    return len(cell) < 40 and bool(NUMBER.fullmatch(cell.strip()))


def has_names(row: Cells, wanted: str | None = None) -> bool:
    names = [folded(cell) for cell in row if len(cell) < 300]
    if wanted is not None and folded(wanted) in names and not is_number(wanted):
        return True
    has_data = any(is_number(cell) and not YEAR.fullmatch(cell) for cell in row)
    return any(map(USUAL_NAME.fullmatch, names)) and not has_data


def looks_like_header(row: Cells, body: Sequence[Cells]) -> bool:
    """Each column votes on whether its first cell is unlike the rest."""
    if len(row) > 1 and [cell for cell in row if cell] == list(map(str, range(len(filled(row))))):
        return True  # pandas numbers the columns that have no names
    votes = 0
    for column, cell in enumerate(row):
        below = [other[column] for other in body if column < len(other) and other[column].strip()]
        if below and cell.strip().lower() not in NO_VALUE:
            votes += _vote(cell, below)
    # One short cell alone proves little, and an answer lost is worse than a name trained on.
    return votes > (len(row) == 1)


def _vote(cell: str, below: list[str]) -> int:
    if sum(map(is_number, below)) * 3 >= len(below) * 2:
        return -3 if is_number(cell) else 3
    if cell in below or _shape(cell) in map(_shape, below):
        return -3
    if len(set(below)) * 3 <= len(below) or len(set(map(_shape, below))) == 1 < len(set(below)):
        return 2  # labels or ids, and this is not one of them
    if (
        cell.strip().endswith("?")
        and len(below) > 3
        and not any(other.strip().endswith("?") for other in below[:20])
    ):
        return 2  # a survey's question
    is_name = len(cell.split()) <= 2 and cell.strip()[-1] not in ".!?…~"
    return 1 if is_name and len(cell) * 2 < median(map(len, below)) else -1


def _shape(cell: str) -> str:
    """The ids `a-17` and `a-203` have one shape."""
    return re.sub(r"\d+", "0", cell[:100])
