"""A word's characters, opened into code points and bytes, with the tokens laid under them."""

import unicodedata
from dataclasses import replace

from tokviz.encoding.pieces import Piece
from tokviz.encoding.splitting import Word
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.views.tokens.alignment import blocks_of
from tokviz.views.tokens.faces import piece_face, visible
from tokviz.wording import N_

MOST_CHARACTERS = 24
ROWS = (N_("Character"), N_("Decomposed"), "UTF-8", N_("Tokens"))


def characters_html(text: str, word: Word, pieces: list[Piece], notation: Notation, spelled: bool) -> str:
    shown = text[word.start : word.end][:MOST_CHARACTERS]
    tokens = [replace(piece, start=piece.start - word.start, end=piece.end - word.start) for piece in pieces]
    decomposed = [unicodedata.normalize("NFD", character) for character in shown]
    rows = [
        _shares([[_code_point(character)] for character in shown]),
        _shares([list(map(_code_point, parts)) if len(parts) > 1 else [] for parts in decomposed]),
        _shares([[f"<code>{byte:02X}</code>" for byte in character.encode()] for character in shown]),
        tokens,
    ]
    drawn = [row for row, cells in enumerate(rows) if cells]
    html = "".join(f'<small style="grid-area:{row + 1}/1">{ROWS[row]}</small>' for row in drawn)
    first = 1
    for block in blocks_of(shown, rows):
        lines = block.lines()
        for cell in block.cells:
            piece = cell.piece
            inside = (
                piece_face(piece, notation).html(f"tv-is-{piece.fate}", spelled)
                if cell.row == 3
                else piece.token
            )
            area = f"{cell.row + 1}/{first + lines[cell.start]}/auto/{first + lines[cell.end]}"
            kind = "tv-cell" if cell.row == 3 else "tv-share"
            html += f'<span class="{kind}" style="grid-area:{area}">{inside}</span>'
        first += len(lines) - 1
    return f'<div class="tv-opened">{html}</div>'


def _shares(parts: list[list[str]]) -> list[Piece]:
    """Each character's parts, which are HTML, as pieces that share it equally."""
    return [
        Piece(html, None, at, at + 1, lead=index / len(group), trail=1 - (index + 1) / len(group))
        for at, group in enumerate(parts)
        for index, html in enumerate(group)
    ]


def _code_point(character: str) -> str:
    return f'<b title="{unicodedata.name(character, "")}">{visible(character)}</b><small>U+{ord(character):04X}</small>'
