"""Tokens laid on the original text, with the characters that got no token."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from tokviz.encoding.models.model import Model, Part
from tokviz.encoding.models.tracing import trace
from tokviz.encoding.splitting import Split, Word

Fate = Literal["token", "added", "unknown", "dropped"]


@dataclass(frozen=True)
class Piece:
    """A token, or a dropped character, and the characters `start` to `end` of the text that it covers."""

    token: str  # as the library spells it; for a dropped character, that character
    id: int | None  # None if dropped
    start: int
    end: int
    fate: Fate = "token"
    reason: str = ""  # why it is unknown or dropped
    unseen: str = ""  # the characters to blame for that

    # Bytes, jamo and a prefixed ▁ share one character with their neighbours. These say how much of the
    # first character lies before the piece, and how much of the last lies after it.
    lead: float = 0
    trail: float = 0


def pieces_of(text: str, split: Split, model: Model, added: Mapping[str, int]) -> list[Piece]:
    parts_of = cache(lambda word: trace(word, model).parts)
    pieces = deleted_pieces(text, split)
    for word in split.words:
        if word.added:
            pieces.append(added_piece(word, added))
        else:
            pieces += [piece_of(text, word, part, model) for part in parts_of(word.text)]
    return sorted(pieces, key=lambda piece: piece.start)


def deleted_pieces(text: str, split: Split) -> list[Piece]:
    return [Piece(text[at], None, at, at + 1, "dropped", "deleted by the normalizer") for at in split.deleted]


def added_piece(word: Word, ids: Mapping[str, int]) -> Piece:
    return Piece(word.text, ids[word.text], word.start, word.end, "added")


def piece_of(text: str, word: Word, part: Part, model: Model) -> Piece:
    start, end = word.spans[part.start][0], word.spans[part.end - 1][1]
    before, sharing = _share(word, part.start)
    lead = before / sharing
    before, sharing = _share(word, part.end - 1)
    trail = (sharing - before - 1) / sharing
    if not part.unknown:
        return Piece(part.token, model.ids[part.token], start, end, lead=lead, trail=trail)
    reason, unseen = _why_unknown(text, word, part, model)
    if model.unknown_token is None and model.type == "BPE":
        return Piece(unseen, None, start, end, "dropped", reason, unseen, lead, trail)
    unknown = model.unknown_token or ""
    return Piece(unknown, model.ids.get(unknown), start, end, "unknown", reason, unseen, lead, trail)


def _share(word: Word, at: int) -> tuple[int, int]:
    """Of the word's characters that came from the same place as this one: how many precede it, of how many."""
    first = last = at
    while first > 0 and word.spans[first - 1] == word.spans[at]:
        first -= 1
    while last + 1 < len(word.spans) and word.spans[last + 1] == word.spans[at]:
        last += 1
    return at - first, last - first + 1


def _why_unknown(text: str, word: Word, part: Part, model: Model) -> tuple[str, str]:
    if model.type == "WordLevel":
        return "a word that it does not have", ""
    if model.type == "WordPiece" and len(word.text) > model.longest_word:
        return f"a word of {len(word.text):,} symbols, and the limit is {model.longest_word}", ""
    places = [
        at for at in range(part.start, part.end) if not model.knows(model.token_for(word.text, at, at + 1))
    ]
    never = [at for at in places if not model.knows(word.text[at])]
    if never:
        reason, places = "not in the limited alphabet" if model.alphabet_was_limited else "never seen", never
    else:  # the character is known, but not with the marker that it needs here
        reason = "never seen inside a word" if model.notation.prefix else "never seen at the end of a word"
    characters = (
        text[slice(*word.spans[at])] if model.notation.byte_level else word.text[at] for at in places
    )
    return reason, "".join(dict.fromkeys(characters))
