"""One step of training: rank the pairs, note the best, merge the winner."""

from collections.abc import Callable
from functools import cache

from tokviz.training.alphabet import Ints, Spelling
from tokviz.training.fast.chain import BITS, RIGHT
from tokviz.training.fast.pairs import Pairs
from tokviz.training.fast.ranking import RANKINGS
from tokviz.training.settings import Settings
from tokviz.training.steps import Row
from tokviz.training.ties import TieKey, descending
from tokviz.training.vocabulary import Vocabulary


class Trainer:
    def __init__(self, spelling: Spelling, vocabulary: Vocabulary, settings: Settings) -> None:
        self.vocabulary = vocabulary
        self.pairs = Pairs(spelling, len(vocabulary), settings.min_frequency)
        self.ranking = RANKINGS[settings.score](self.pairs, _tie_key(settings.ties, self.pairs, vocabulary))
        self.steps = 0

    @property
    def joins(self) -> Ints:
        return self.pairs.chain.joins

    def candidates(self) -> list[Row]:
        """The best pairs as they stand, winner first; none when training can go no further."""
        pairs, token_counts = self.pairs, self.pairs.token_counts
        rows = []
        for pair in self.ranking.best():
            left, right = pair >> BITS, pair & RIGHT
            count = pairs.counts[pair]
            saved = pairs.saved(pair) if left == right else count
            rows.append((left, right, count, saved, token_counts[left], token_counts[right]))
        return rows

    def merge(self, left: int, right: int) -> int:
        """Merge a pair everywhere, and return the id of the token that it makes."""
        vocabulary, pair = self.vocabulary, left << BITS | right
        token = vocabulary.ids[vocabulary.add_merge(vocabulary.tokens[left], vocabulary.tokens[right])]
        self.steps += 1
        self.ranking.update(pair, token, self.pairs.merge(pair, token, self.steps))
        return token


def _tie_key(rule: str, pairs: Pairs, vocabulary: Vocabulary) -> Callable[[int], TieKey]:
    """The rules of `ties`, for pairs that are packed into integers."""
    if rule == "ids":
        return int
    if rule == "first":
        return pairs.first_place

    @cache
    def key(token: int) -> str:
        return descending(vocabulary.raw(vocabulary.tokens[token]))

    return lambda pair: (key(pair >> BITS), key(pair & RIGHT))
