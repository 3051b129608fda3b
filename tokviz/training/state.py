"""The corpus as it stood after some number of merges."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from tokviz.training import textbook
from tokviz.training.scores import SCORES
from tokviz.training.settings import Settings
from tokviz.training.steps import Candidate, scored
from tokviz.training.ties import TIES
from tokviz.training.vocabulary import Vocabulary
from tokviz.wording import counted


@dataclass(frozen=True, eq=False, repr=False)
class State:
    """Everything here is recounted from the words, by the textbook trainer's own functions."""

    step: int
    words: textbook.Words  # {("lo", "w"): 5, ...}, in the order first seen
    _vocabulary: Vocabulary
    _settings: Settings

    @cached_property
    def token_counts(self) -> dict[str, int]:
        """The count of every token in use."""
        counts: Counter[str] = Counter()
        for word, count in self.words.items():
            for token in word:
                counts[token] += count
        return dict(counts)

    @cached_property
    def pairs(self) -> dict[tuple[str, str], int]:
        """The count of every adjacent pair, however rare."""
        return {(pair.left, pair.right): pair.count for pair in textbook.pair_counts(self.words)}

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Every pair that could be merged next, best first."""
        settings = self._settings
        score, ties = SCORES[settings.score], TIES[settings.ties]
        ranking = textbook.ranked(self.words, self._vocabulary, score, ties, settings.min_frequency)
        return [scored(pair, score) for pair in ranking]

    def __repr__(self) -> str:
        return f"<State after {counted(self.step, 'merge')}: {counted(len(self.words), 'distinct word')}>"
