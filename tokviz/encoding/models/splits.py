"""The other ways in which Unigram could split a word: the best few, and some drawn by chance."""

from dataclasses import dataclass
from heapq import nlargest
from math import exp
from random import Random

from numpy import logaddexp

from tokviz.encoding.models.unigram import Arrival, UnigramTrace


@dataclass(frozen=True)
class Segmentation:
    pieces: tuple[Arrival, ...] = ()
    score: float = 0  # the log of its probability

    def then(self, way: Arrival) -> "Segmentation":
        return Segmentation((*self.pieces, way), self.score + way.score)


def ranked(trace: UnigramTrace, n: int) -> list[Segmentation]:
    """Viterbi again, keeping the n best ways to each place."""
    best = [[Segmentation()]]
    for ways in trace.arrivals:
        longer = (earlier.then(way) for way in ways for earlier in best[way.part.start])
        best.append(nlargest(n, longer, key=lambda each: each.score))
    return best[-1]


def count_of(trace: UnigramTrace) -> int:
    counts = [1]
    for ways in trace.arrivals:
        counts.append(sum(counts[way.part.start] for way in ways))
    return counts[-1]


def sampled(trace: UnigramTrace, alpha: float, chance: Random) -> Segmentation:
    """Each split is drawn in proportion to its probability to the power `alpha`, as in subword regularization."""
    sums = [0.0]  # for each place, the log of all the ways there
    for ways in trace.arrivals:
        sums.append(logaddexp.reduce([sums[way.part.start] + alpha * way.score for way in ways]))
    pieces: list[Arrival] = []
    end = len(trace.arrivals)
    while end:
        ways = trace.arrivals[end - 1]
        weights = [exp(sums[way.part.start] + alpha * way.score - sums[end]) for way in ways]
        pieces[:0] = chance.choices(ways, weights)
        end = pieces[0].part.start
    return Segmentation(tuple(pieces), sum(way.score for way in pieces))
