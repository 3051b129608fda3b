"""How a token looks: what can be read of it, and its colour."""

import re
import unicodedata
import zlib
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Literal

import regex

from tokviz.encoding.encoder import Encoder
from tokviz.encoding.pieces import Piece
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.wording import shortened

Style = Literal["text", "mark", "space", "byte", "final"]
Segment = tuple[Style, str]

LONGEST = 21  # characters drawn of one token
HUES = (25, 60, 95, 135, 170, 205, 240, 275, 310, 345)
WHITESPACE = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍", "▁": "▁"}

# Decoding with "surrogateescape" turns a byte that is no whole character into U+DC80 to U+DCFF.
PARTS = regex.compile(
    r"""(?P<byte>[\udcc0-\udcff][\udc80-\udcbf]*|[\udc80-\udcbf]+)
      | (?P<space>[\s\p{Z}\p{C}\p{Default_Ignorable_Code_Point}▁])
      | (?P<jamo>[\u1100-\u11ff])
      | (?P<text>[^\s\p{Z}\p{C}\p{Default_Ignorable_Code_Point}▁\u1100-\u11ff]+)""",
    regex.VERBOSE,
)
JAMO = re.compile("[\u1100-\u11ff]{2,}")


@dataclass(frozen=True)
class Face:
    parts: list[Segment]
    hue: int | None = None  # single symbols have none, so that colour shows what was learned
    spelling: str | None = None  # the library's, where `parts` reads otherwise

    @property
    def text(self) -> str:
        """The parts as plain text, for tables and charts."""
        return "".join(
            f"⟨{text}⟩" if style == "byte" or text[:2] == "U+" else text for style, text in self.parts
        )

    def html(self, classes: str = "", spelled: bool = False) -> str:
        parts = [("text", self.spelling)] if spelled and self.spelling else self.parts
        inside = "".join(f'<span class="tv-{style}">{escape(text)}</span>' for style, text in parts)
        if self.hue is None:
            return f'<span dir="auto" class="tv-token {classes}">{inside}</span>'
        return (
            f'<span dir="auto" class="tv-token tv-learned {classes}" style="--hue:{self.hue}">{inside}</span>'
        )


@lru_cache(maxsize=4096)
def face_of(token: str, notation: Notation, longest: int = LONGEST) -> Face:
    core = token.removeprefix(notation.prefix) or token
    before: list[Segment] = [("mark", notation.prefix)] if core != token else []
    bare = core.removesuffix(notation.suffix) or core
    after: list[Segment] = [("mark", notation.suffix)] if bare != core else []
    raw = notation.as_bytes(bare)
    text = bare if raw is None else raw.decode(errors="surrogateescape")
    # A word has one colour whatever marks it, so "the" looks alike in every kind.
    hue = HUES[zlib.crc32(text.lstrip(" ▁").encode(errors="surrogateescape")) % len(HUES)]
    spelling = shortened(token, longest) if text != bare else None
    parts = [*before, *readable(shortened(text, longest)), *after]
    return Face(parts, hue if len(raw or bare) > 1 else None, spelling)


def literal_face(text: str, longest: int = LONGEST) -> Face:
    """For what is no learned token: a special token, or characters of the user's text."""
    return Face(readable(shortened(text, longest)))


def id_face(token_id: int, encoder: Encoder) -> Face:
    token = str(encoder.library.id_to_token(token_id))
    return literal_face(token) if token in encoder.added else face_of(token, encoder.model.notation)


def piece_face(piece: Piece, notation: Notation) -> Face:
    return face_of(piece.token, notation) if piece.fate == "token" else literal_face(piece.token)


def visible(text: str) -> str:
    """Running text as HTML, in which whitespace and invisible characters can be seen."""
    return "".join(
        escape(part) if style == "text" else f'<span class="tv-{style}">{escape(part)}</span>'
        for style, part in readable(text)
    )


def readable(text: str) -> list[Segment]:
    """The text in parts that can all be seen."""
    text = JAMO.sub(lambda jamo: unicodedata.normalize("NFC", jamo[0]), text)
    return [_part(str(match.lastgroup), match[0]) for match in PARTS.finditer(text)]


def _part(group: str, text: str) -> Segment:
    if group == "byte":
        return "byte", text.encode(errors="surrogateescape").hex(" ").upper()
    if group == "space":
        return "space", WHITESPACE.get(text) or f"U+{ord(text):04X}"
    if group == "jamo":
        return _jamo(text)
    return "text", "◌" + text if unicodedata.category(text[0]).startswith("M") else text


def _jamo(jamo: str) -> Segment:
    """Fonts draw a lone jamo badly, so use its keyboard letter. A final consonant is set lower."""
    _, position, name = unicodedata.name(jamo).split(maxsplit=2)
    try:
        letter = unicodedata.lookup(f"HANGUL LETTER {name}")
    except KeyError:  # an archaic one
        letter = jamo
    return "final" if position == "JONGSEONG" else "text", letter


def direction(text: str) -> str:
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return "ltr" if next(strong, "L") == "L" else "rtl"
