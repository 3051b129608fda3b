"""How WordPiece encodes a word: from the left, it takes the longest token that fits. It knows no merges."""

from dataclasses import dataclass

from tokviz.encoding.models.model import Model, Part


@dataclass(frozen=True)
class WordPieceTrace:
    matches: list[Part]  # each was tried after every longer token that starts where it does
    stuck_at: int | None  # where not even one character matched; None also for a word that is too long
    parts: list[Part]  # the result: the matches, or the whole word as one unknown


def trace_wordpiece(word: str, model: Model) -> WordPieceTrace:
    unknown = [Part(word, 0, len(word), unknown=True)]
    if len(word) > model.longest_word:
        return WordPieceTrace([], None, unknown)
    matches: list[Part] = []
    start = 0
    while start < len(word):
        ends = range(min(len(word), start + model.longest_token), start, -1)
        end = next((end for end in ends if model.knows(model.token_for(word, start, end))), None)
        if end is None:
            return WordPieceTrace(matches, start, unknown)
        matches.append(Part(model.token_for(word, start, end), start, end))
        start = end
    return WordPieceTrace(matches, None, matches)
