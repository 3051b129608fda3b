"""What the tracers need to know about a BPE or WordPiece model."""

from collections.abc import Mapping
from dataclasses import dataclass

from tokviz.training.pipeline import Spec, notation_of
from tokviz.training.vocabulary import Notation


@dataclass(frozen=True)
class Part:
    """Characters `start` to `end` of a word, as one token."""

    token: str
    start: int
    end: int
    unknown: bool = False  # the vocabulary lacks `token`, so the model gives its unknown token or nothing


@dataclass(frozen=True, eq=False)
class Model:
    is_wordpiece: bool
    notation: Notation
    ids: Mapping[str, int]
    ranks: Mapping[tuple[str, str], int]  # from 1
    unknown_token: str | None
    longest_word: int  # WordPiece gives up on a longer one
    longest_token: int

    # With lower figures here, the same model stands for an earlier step of its training.
    size: int
    last_rank: int

    alphabet_was_limited: bool = False  # then a character that it lacks may well have been seen

    def rank(self, left: str, right: str) -> int | None:
        rank = self.ranks.get((left, right))
        return rank if rank is not None and rank <= self.last_rank else None

    def knows(self, token: str) -> bool:
        return self.ids.get(token, self.size) < self.size

    def token_for(self, word: str, start: int, end: int) -> str:
        """How that part of the word would be written in the vocabulary."""
        return self.notation.marked(word[start:end], first=start == 0, last=end == len(word))


def model_of(spec: Spec) -> Model | None:
    """The model of a tokenizer.json, or None if it does something that the tracers do not follow."""
    model = spec["model"]
    extras = ("dropout", "byte_fallback", "ignore_merges", "fuse_unk")
    if model["type"] not in ("BPE", "WordPiece") or any(map(model.get, extras)):
        return None
    return Model(
        is_wordpiece=model["type"] == "WordPiece",
        notation=notation_of(spec),
        ids=model["vocab"],
        size=max(model["vocab"].values(), default=-1) + 1,
        ranks={(left, right): rank for rank, (left, right) in enumerate(model.get("merges", ()), 1)},
        last_rank=len(model.get("merges", ())),
        longest_token=max(map(len, model["vocab"]), default=0),
        unknown_token=model["unk_token"],
        longest_word=model.get("max_input_chars_per_word", 0),
    )
