"""Named columns of text, whatever format they came from, and the choice of one."""

import re
import unicodedata
from dataclasses import dataclass, field

from tokviz.corpus.signatures import NoTextError
from tokviz.errors import TokvizError
from tokviz.wording import listed

SAMPLE_CELLS = 300
LETTER = re.compile(r"[^\W\d_]")
PERSON = re.compile("(full|user|first|last)?name|author|user|이름|성명|작성자|닉네임")
CODE = re.compile(r"[a-z]+://\S+|\S+@\S+|[!-~]*[0-9_/][!-~]*")  # a link, an address or an id


@dataclass(frozen=True)
class Table:
    columns: dict[str, list[str]]
    notes: list[str] = field(default_factory=list)
    absent: dict[str, int] = field(default_factory=dict)  # for each column, the records that lack it


def folded(name: str) -> str:
    """A column's name without the differences that people do not mean: case, spaces and Unicode forms."""
    return re.sub(r"[\s_\u200b\ufeff-]+", "", unicodedata.normalize("NFKC", name).casefold())


def find_column(table: Table, wanted: str) -> str | None:
    """The column of that name. For a nested field, the end of its name will do if no other ends so."""
    if wanted in table.columns:
        return wanted
    key = folded(wanted)
    for matches in (
        [name for name in table.columns if folded(name) == key],
        [
            name
            for name in table.columns
            if folded(name).endswith(f".{key}") or folded(name) == f"column{key}"
        ],
    ):
        if len(matches) > 1:
            raise TokvizError(f"{wanted!r} could mean any of {listed(matches)}. Give one of these exactly.")
        if matches:
            return matches[0]
    return None


def likeliest_column(table: Table, name: str) -> str:
    merits = {
        column: text_merit(cells) * (0.05 if PERSON.fullmatch(folded(column)) else 1)
        for column, cells in table.columns.items()
    }
    if not any(merits.values()):
        if not any(cell.strip() for cells in table.columns.values() for cell in cells):
            raise NoTextError(f"{name} has no rows of data. Give it at least one text.")
        raise NoTextError(
            f"No column of {name} holds words. To use one anyway, name it: {listed(merits, 40)}."
        )
    return max(merits, key=merits.__getitem__)


def text_merit(cells: list[str]) -> float:
    """The sum of each cell's letters squared, so that a few sentences beat many names.

    Labels that repeat, links and ids count for little.
    """
    sample = [cell for cell in cells if cell][:: max(len(cells) // SAMPLE_CELLS, 1)]
    letters = 0.0
    for cell in dict.fromkeys(sample):
        opening = cell[:2000].strip()
        letters += len(LETTER.findall(opening)) ** 2 * (0.005 if CODE.fullmatch(opening) else 1)
    return letters * max(len(cells) // SAMPLE_CELLS, 1)
