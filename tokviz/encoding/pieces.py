"""Tokens laid on the original text, with the characters that got no token."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from heapq import merge
from typing import Literal

from tokviz.encoding.models.model import Model, Part
from tokviz.encoding.splitting import Split, Word
from tokviz.wording import N_, ngettext

Fate = Literal["token", "added", "unknown", "dropped"]
DELETED = N_("deleted by the normalizer")


@dataclass(frozen=True)
class Piece:
    """A token, or a dropped character, and the characters `start` to `end` of the text that it covers."""

    token: str  # as the library spells it; for a dropped character, that character
    id: int | None  # None if dropped
    start: int
    end: int
    fate: Fate = "token"
    reason: str = ""  # why it is unknown, dropped or a byte: a `Message`
    unseen: str = ""  # the characters to blame for an unknown or a drop

    # Bytes, jamo and a prefixed ▁ share one character with their neighbours. These say how much of the
    # first character lies before the piece, and how much of the last lies after it.
    lead: float = 0
    trail: float = 0


def pieces_of(text: str, split: Split, model: Model, added: Mapping[str, int]) -> list[Piece]:
    parts_of = cache(lambda word: model.trace(word).parts)
    pieces = []
    for word in split.words:
        if word.added:
            pieces.append(added_piece(word, added))
        else:
            pieces += [piece_of(text, word, part, model) for part in parts_of(word.text)]
    return list(merge(deleted_pieces(text, split), pieces, key=lambda piece: piece.start))


def deleted_pieces(text: str, split: Split) -> list[Piece]:
    return [Piece(text[at], None, at, at + 1, "dropped", DELETED) for at in split.deleted]


def added_piece(word: Word, ids: Mapping[str, int]) -> Piece:
    return Piece(word.text, ids[word.text], word.start, word.end, "added")


def piece_of(text: str, word: Word, part: Part, model: Model) -> Piece:
    start, end = word.spans[part.start][0], word.spans[part.end - 1][1]
    before, _after, sharing = _siblings(word, part.start)
    lead = (before + part.bytes_before / _size(word, part.start, model)) / sharing
    _before, after, sharing = _siblings(word, part.end - 1)
    trail = (after + part.bytes_after / _size(word, part.end - 1, model)) / sharing
    if part.fell_back:
        why = ngettext(
            "{character} is not in the vocabulary, so it became {n} byte",
            "{character} is not in the vocabulary, so it became {n} bytes",
            _size(word, part.start, model),
            character=model.token_for(word.text, part.start, part.end),
        )
        return Piece(part.token, model.ids[part.token], start, end, reason=why, lead=lead, trail=trail)
    if not part.unknown:
        return Piece(part.token, model.ids[part.token], start, end, lead=lead, trail=trail)
    reason, places = model.why_unknown(word.text, part)
    blamed = (text[slice(*word.spans[at])] if model.notation.byte_level else word.text[at] for at in places)
    unseen = "".join(dict.fromkeys(blamed))
    if model.drops_unknown:
        return Piece(unseen, None, start, end, "dropped", reason, unseen, lead, trail)
    unknown = model.unknown_token or ""
    return Piece(unknown, model.ids.get(unknown), start, end, "unknown", reason, unseen, lead, trail)


def _size(word: Word, at: int, model: Model) -> int:
    """In bytes. Fallback spells a character's marker too."""
    return len(model.token_for(word.text, at, at + 1).encode())


def _siblings(word: Word, at: int) -> tuple[int, int, int]:
    """Of the word's characters that came from the same place as this one: how many before, after and in all."""
    first = last = at
    while first > 0 and word.spans[first - 1] == word.spans[at]:
        first -= 1
    while last + 1 < len(word.spans) and word.spans[last + 1] == word.spans[at]:
        last += 1
    return at - first, last - at, last - first + 1
