"""What the tracers need to know about a model."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from tokviz.training.pipeline.pipeline import Spec, notation_of
from tokviz.training.pipeline.vocabulary import Notation


@dataclass(frozen=True)
class Part:
    """Characters `start` to `end` of a word, as one token."""

    token: str
    start: int
    end: int
    unknown: bool = False  # the vocabulary lacks `token`, so the model gives its unknown token or nothing


@dataclass(frozen=True, eq=False)
class Model:
    type: str  # BPE, WordPiece, Unigram or WordLevel
    notation: Notation
    ids: Mapping[str, int]
    ranks: Mapping[tuple[str, str], int]  # from 1
    scores: Mapping[str, float]  # Unigram's log probabilities
    unknown_token: str | None
    longest_word: int  # WordPiece gives up on a longer one
    longest_token: int

    # With lower figures here, the same model stands for an earlier step of its training.
    size: int
    last_rank: int

    alphabet_was_limited: bool = False  # then a character that it lacks may well have been seen

    @cached_property
    def lowest_score(self) -> float:
        return min(self.scores.values(), default=0)

    @cached_property
    def parents(self) -> dict[str, tuple[str, str]]:
        """For each token that a merge spells, the earliest such merge."""
        return {self.notation.joined(*pair): pair for pair in reversed(list(self.ranks))}

    def rank(self, left: str, right: str) -> int | None:
        rank = self.ranks.get((left, right))
        return rank if rank is not None and rank <= self.last_rank else None

    def knows(self, token: str) -> bool:
        return self.ids.get(token, self.size) < self.size

    def token_for(self, word: str, start: int, end: int) -> str:
        """How that part of the word would be written in the vocabulary."""
        return self.notation.marked(word[start:end], first=start == 0, last=end == len(word))


def model_of(spec: Spec) -> Model:
    model = spec["model"]
    ids, scores, unknown = model["vocab"], {}, model.get("unk_token")
    if model["type"] == "Unigram":
        ids, scores = {token: index for index, (token, _) in enumerate(ids)}, dict(ids)
        unknown = None if model["unk_id"] is None else model["vocab"][model["unk_id"]][0]
    return Model(
        type=model["type"],
        notation=notation_of(spec),
        ids=ids,
        ranks={(left, right): rank for rank, (left, right) in enumerate(model.get("merges", ()), 1)},
        scores=scores,
        unknown_token=unknown,
        longest_word=model.get("max_input_chars_per_word", 0),
        longest_token=max(map(len, ids), default=1),
        size=max(ids.values(), default=-1) + 1,
        last_rank=len(model.get("merges", ())),
    )


def untraceable(spec: Spec) -> list[str]:
    """The model's options that the tracers do not follow."""
    return [
        name for name in ("dropout", "byte_fallback", "ignore_merges", "fuse_unk") if spec["model"].get(name)
    ]
