"""What every model can do: cut a word into parts, and give its reasons."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, Self

from tokviz.training.pipeline.byte_symbols import fallback_tokens
from tokviz.training.pipeline.pipeline import Spec
from tokviz.training.pipeline.vocabulary import Notation
from tokviz.wording import N_, Message

NEVER_SEEN = N_("never seen")
STRETCH = 40  # symbols, about as many as can be drawn step by step

Pair = tuple[str, str]


@dataclass(frozen=True)
class Part:
    """Characters `start` to `end` of a word, as one token."""

    token: str
    start: int
    end: int
    unknown: bool = False  # the vocabulary lacks `token`, so the model gives its unknown token or nothing
    bytes_before: int = 0  # UTF-8 bytes of the first character that are in an earlier part
    bytes_after: int = 0  # and those of the last character that are in a later part
    fell_back: bool = False  # it is a byte of a character that the vocabulary lacks

    def order(self) -> tuple[int, int]:
        """A key that sorts parts as they are read."""
        return self.start, self.bytes_before


@dataclass(frozen=True)
class Trace:
    """What a model made of one word. Each model's own trace adds the steps that led there."""

    parts: list[Part]


Turn = tuple[int, set[Part], set[Part]]  # a step of training, the parts that go, and the parts that come


@dataclass(frozen=True, eq=False)
class Model(ABC):
    name: ClassVar[str]  # its type in tokenizer.json
    notation: Notation
    ids: Mapping[str, int]
    unknown_token: str | None

    @classmethod
    @abstractmethod
    def read(cls, spec: Spec, notation: Notation) -> Self:
        """From the "model" of a tokenizer.json."""

    @abstractmethod
    def trace(self, word: str) -> Trace: ...

    @abstractmethod
    def why_unknown(self, word: str, part: Part) -> tuple[Message, list[int]]:
        """The reason, and the places of the word's characters that are to blame."""

    def stretches(self, word: str) -> list[tuple[int, int]]:
        """Where each stretch of a word starts and ends. No token reaches out of one, so it can be traced alone.

        With no pre-tokenizer the whole text is one word, and its stretches are the words that a reader sees.
        """
        starts = [0]
        for part in self.trace(word).parts:
            follows_word = word[part.start] in "▁ " and word[part.start - 1] not in "▁ "
            if (
                part.start > starts[-1]
                and not part.bytes_before
                and (follows_word or part.end > starts[-1] + STRETCH)
            ):
                starts.append(part.start)
        return list(pairwise([*starts, len(word)]))

    def trace_stretch(self, word: str, start: int, end: int) -> Trace:
        return self.trace(word[start:end])

    def fallback(self, token: str, at: int) -> list[Part]:
        """The bytes for a character that the vocabulary lacks. Empty if the model cannot fall back on them."""
        tokens = fallback_tokens(token) if self.notation.byte_fallback else []
        if not all(byte in self.ids for byte in tokens):
            return []
        return [Part(byte, at, at + 1, False, n, len(tokens) - 1 - n, True) for n, byte in enumerate(tokens)]

    @property
    def notes(self) -> list[str]:
        return []

    @property
    def drops_unknown(self) -> bool:
        return False

    @property
    def keeps_merges(self) -> bool:
        return False

    @property
    def ranks_tokens(self) -> bool:
        """Whether a merge is known by the id of the token that it makes, and not by a step of training."""
        return False

    def origin(self, token: str) -> tuple[int, Pair] | None:
        """The rank and the pair of the merge that made the token."""
        return None

    def at(self, step: int) -> Self:
        """The model as it stood at a step of its training, as far as it knows its training."""
        return self

    def history(self, word: str) -> Iterator[Turn]:
        """How the word's parts change through training."""
        parts: set[Part] = set()
        for step in self._turning_steps(word):
            fresh = set(self.at(step).trace(word).parts)
            yield step, parts - fresh, fresh - parts
            parts = fresh

    def _turning_steps(self, word: str) -> list[int]:
        """The steps at which the word must be traced afresh."""
        return [0]

    def token_for(self, word: str, start: int, end: int) -> str:
        """How that part of the word would be written in the vocabulary."""
        return self.notation.marked(word[start:end], first=start == 0, last=end == len(word))
