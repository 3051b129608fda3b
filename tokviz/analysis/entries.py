"""What a finished vocabulary holds: its entries, their scripts, and the longest of them."""

from __future__ import annotations

import unicodedata
from collections import Counter
from dataclasses import dataclass
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

import regex

from tokviz.caching import once_for_each
from tokviz.corpus.profile import script_of
from tokviz.display import Drawn
from tokviz.encoding.encoder import Encoder, encoder_of
from tokviz.encoding.sources import Source, tokenizer_from
from tokviz.wording import N_, counted

if TYPE_CHECKING:
    import pandas as pd

SPECIAL, BYTES, SPACES = N_("Special tokens"), N_("Parts of characters"), N_("Whitespace")
LONGEST = 8
LETTER = regex.compile(r"\p{L}")


class Entry(NamedTuple):
    id: int
    token: str
    text: str  # what it stands for, without markers. Bytes that are no whole character are left out
    script: str  # that of its first letter or, with none, of its first character


@dataclass(frozen=True, eq=False, repr=False)
class Entries(Drawn):
    entries: list[Entry]  # by id
    scripts: dict[str, int]  # how many entries each has, commonest first
    longest: list[Entry]
    longest_words: list[Entry]  # the very longest are often rows of one sign
    encoder: Encoder

    def search(self, query: str) -> list[Entry]:
        """Those whose text or spelling holds the query, in any letter case, or whose id it is. Shortest first."""
        wanted, number = folded(query), query.strip()
        found = [
            each
            for each, texts in zip(self.entries, _texts(self.encoder), strict=True)
            if wanted in texts or str(each.id) == number
        ]
        return sorted(found, key=lambda each: (str(each.id) != number, len(each.text)))

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.entries)

    def __repr__(self) -> str:
        return f"<Vocabulary of {counted(len(self.entries), 'entry')}>"


def entries(tokenizer: Source) -> Entries:
    """List a tokenizer's vocabulary, to search it and to see its share of each script."""
    encoder = encoder_of(tokenizer_from(tokenizer))
    return Entries(*_surveyed(encoder), encoder)


@once_for_each
def _surveyed(encoder: Encoder) -> tuple[list[Entry], dict[str, int], list[Entry], list[Entry]]:
    ids = {**encoder.model.ids, **encoder.added}
    listed = sorted(_entry(token, id_, encoder) for token, id_ in ids.items())
    learned = [each for each in listed if each.script != SPECIAL]
    words = [each for each in learned if each.text.strip().isalpha()]
    longest, longest_words = (
        nlargest(LONGEST, some, lambda each: len(each.text)) for some in (learned, words)
    )
    return listed, dict(Counter(each.script for each in listed).most_common()), longest, longest_words


def _entry(token: str, id_: int, encoder: Encoder) -> Entry:
    if token in encoder.added:
        return Entry(id_, token, token, SPECIAL)
    notation = encoder.model.notation
    bare = notation.bare(token) or token
    raw = notation.as_bytes(bare)
    text = bare.replace("▁", " ") if raw is None else raw.decode(errors="ignore")
    if telling := (letter[0] if (letter := LETTER.search(text)) else text.strip()[:1]):
        return Entry(id_, token, text, script_of(telling))
    return Entry(id_, token, text, BYTES if raw and raw != text.encode() else SPACES)


@once_for_each
def _texts(encoder: Encoder) -> list[str]:
    return [f"{folded(each.text)}\0{each.token.casefold()}" for each in _surveyed(encoder)[0]]


def folded(text: str) -> str:
    """As a search compares it."""
    return unicodedata.normalize("NFC", text).casefold()
