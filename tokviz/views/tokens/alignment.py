"""Several tokenizations of one text, on one grid of its characters."""

from dataclasses import dataclass
from math import ceil

from tokviz.encoding.pieces import Piece

SLIVER = 1e-4  # the room for a piece that has no character to itself


@dataclass(frozen=True)
class Cell:
    """Where a piece lies, counted in characters. The first of three bytes of character 5 is 5 to 5⅓."""

    piece: Piece
    row: int
    start: float
    end: float


@dataclass(frozen=True)
class Block:
    """Characters `start` to `end`. No token reaches outside them, so a line may break between blocks."""

    start: int
    end: int
    cells: list[Cell]

    def lines(self) -> dict[float, int]:
        """The number of the grid line at each edge of a character or a cell."""
        edges = {edge for cell in self.cells for edge in (cell.start, cell.end)}
        return {
            edge: line for line, edge in enumerate(sorted(edges.union(range(self.start, self.end + 1))), 1)
        }


def blocks_of(text: str, rows: list[list[Piece]]) -> list[Block]:
    """Pieces that reach past the end of `text` are cut off there."""
    cells = [cell for row, pieces in enumerate(rows) for cell in _cells(pieces, row, len(text))]
    covered = {at for cell in cells for at in range(int(cell.start) + 1, ceil(cell.end))}
    blocks, start = [], 0
    for end in range(1, len(text) + 1):
        if end not in covered:
            blocks.append(Block(start, end, [cell for cell in cells if start <= cell.start < end]))
            start = end
    return blocks


def _cells(pieces: list[Piece], row: int, length: int) -> list[Cell]:
    starts: list[float] = []
    for piece in pieces:
        start = round(max(piece.start + piece.lead, starts[-1] + SLIVER if starts else 0), 6)
        if start >= length:
            break
        starts.append(start)
    # A piece ends at the next one's start if not before: a token may hold a dropped character.
    return [
        Cell(piece, row, start, min(round(max(piece.end - piece.trail, start + SLIVER), 6), following))
        for piece, start, following in zip(pieces, starts, [*starts[1:], length], strict=False)
    ]
