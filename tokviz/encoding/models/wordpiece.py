"""How WordPiece encodes a word: from the left, it takes the longest token that fits. It uses no merges."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from tokviz.encoding.models.merging import MergingModel
from tokviz.encoding.models.model import Part, Trace
from tokviz.training.pipeline.pipeline import Spec
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.wording import N_, Message


@dataclass(frozen=True)
class WordPieceTrace(Trace):
    matches: list[Part]  # each was tried after every longer token that starts where it does
    stuck_at: int | None = None  # where not even one character matched


@dataclass(frozen=True, eq=False)
class WordPiece(MergingModel):
    name = "WordPiece"
    longest_word: int  # it gives up on a longer one
    longest_token: int

    @classmethod
    def read(cls, spec: Spec, notation: Notation) -> Self:
        longest_token = max(map(len, spec["vocab"]), default=1)
        return cls(
            notation, spec["vocab"], spec["unk_token"], spec["max_input_chars_per_word"], longest_token
        )

    def trace(self, word: str) -> WordPieceTrace:
        unknown = [Part(word, 0, len(word), unknown=True)]
        if len(word) > self.longest_word:
            return WordPieceTrace(unknown, [])
        matches: list[Part] = []
        start = 0
        while start < len(word):
            for token, end in self._longest_first(word, start):
                if token in self.ids:
                    matches.append(Part(token, start, end))
                    start = end
                    break
            else:
                return WordPieceTrace(unknown, matches, stuck_at=start)
        return WordPieceTrace(matches, matches)

    def stretches(self, word: str) -> list[tuple[int, int]]:
        """One miss makes the whole word unknown, so no part of it stands alone."""
        return [(0, len(word))]

    def _longest_first(self, word: str, start: int) -> Iterator[tuple[str, int]]:
        """Each token that could start there, and where it would end."""
        for end in range(min(len(word), start + self.longest_token), start, -1):
            yield self.token_for(word, start, end), end

    def why_unknown(self, word: str, part: Part) -> tuple[Message, list[int]]:
        if len(word) > self.longest_word:
            return N_(
                "a word of {n:,} symbols, and the limit is {most}", n=len(word), most=self.longest_word
            ), []
        return super().why_unknown(word, part)

    def _turning_steps(self, word: str) -> list[int]:
        """Any new token that is a part of the word can change the longest match."""
        if len(word) > self.longest_word:
            return [0]
        return self._births(
            token for start in range(len(word)) for token, _ in self._longest_first(word, start)
        )
