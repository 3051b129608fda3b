"""BPE and WordPiece training as a textbook gives it: count the pairs, merge the best, and start again."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from tokviz.training.scores import PairCounts, Score
from tokviz.training.ties import TieRule
from tokviz.training.vocabulary import Vocabulary

Word = tuple[str, ...]
Words = dict[Word, int]  # {("l", "o", "w"): 5, ...}


def rankings(
    words: Words, vocabulary: Vocabulary, score: Score, ties: TieRule, min_frequency: int
) -> Iterator[list[PairCounts]]:
    """Merge until no pair is left, yielding each step's pairs with the winner first."""
    while ranking := ranked(words, vocabulary, score, ties, min_frequency):
        best = ranking[0]
        token = vocabulary.add_merge(best.left, best.right)
        words = {merged(word, best.left, best.right, token): count for word, count in words.items()}
        yield ranking


def ranked(
    words: Words, vocabulary: Vocabulary, score: Score, ties: TieRule, min_frequency: int
) -> list[PairCounts]:
    """The pairs that occur often enough, best first."""
    places = {pair: place for place, pair in enumerate(pair_counts(words)) if pair.count >= min_frequency}
    return sorted(places, key=lambda p: (-score(p), ties(p.left, p.right, places[p], vocabulary)))


def pair_counts(words: Words) -> list[PairCounts]:
    """Every pair of adjacent tokens, in the order first seen."""
    tokens: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    saved: Counter[tuple[str, str]] = Counter()
    for word, count in words.items():
        for token in word:
            tokens[token] += count
        taken = None  # in "aaa" the second a + a overlaps the first, so merging it saves nothing
        for pair in pairwise(word):
            pairs[pair] += count
            taken = None if pair == taken else pair
            saved[pair] += count if taken else 0
    total = tokens.total()
    return [PairCounts(a, b, n, saved[a, b], tokens[a], tokens[b], total) for (a, b), n in pairs.items()]


def merged(word: Word, left: str, right: str, token: str) -> Word:
    """The word with the pair replaced from left to right: a + a turns `a a a` into `aa a`."""
    result, at = [], 0
    while at < len(word):
        found = word[at : at + 2] == (left, right)
        result.append(token if found else word[at])
        at += 2 if found else 1
    return tuple(result)
