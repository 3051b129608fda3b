"""How Unigram encodes a word: of all the ways to cut it, it takes the one whose scores sum highest."""

from dataclasses import dataclass
from itertools import groupby

from tokviz.encoding.models.model import Model, Part

UNKNOWN_PENALTY = 10  # a character with no token of its own scores this much under the lowest token


@dataclass(frozen=True)
class Arrival:
    """One way to end at a character: a last part, after the best way to reach its start."""

    part: Part
    score: float  # the part's log probability
    total: float


@dataclass(frozen=True)
class UnigramTrace:
    arrivals: list[list[Arrival]]  # for each character, every way to end there, best first
    parts: list[Part]  # the result


def trace_unigram(word: str, model: Model) -> UnigramTrace:
    """The Viterbi algorithm. Of equal totals, the one with the longer last part wins."""
    arrivals: list[list[Arrival]] = []
    for end in range(1, len(word) + 1):
        ways = []
        for start in range(max(end - model.longest_token, 0), end):
            token = word[start:end]
            if token in model.scores or len(token) == 1:
                score = model.scores.get(token, model.lowest_score - UNKNOWN_PENALTY)
                part = Part(
                    token, start, end, unknown=token not in model.scores or token == model.unknown_token
                )
                ways.append(Arrival(part, score, score + (arrivals[start - 1][0].total if start else 0)))
        arrivals.append(sorted(ways, key=lambda way: -way.total))
    return UnigramTrace(arrivals, _fused(word, best_path(arrivals, len(word)), model))


def best_path(arrivals: list[list[Arrival]], end: int) -> list[Part]:
    """The best way to cut the first `end` characters, found by walking back from there."""
    path = []
    while end:
        path.append(arrivals[end - 1][0].part)
        end = path[-1].start
    return path[::-1]


def _fused(word: str, path: list[Part], model: Model) -> list[Part]:
    """Unknown neighbours become one unknown."""
    parts = []
    for unknown, group in groupby(path, lambda part: part.unknown):
        run = list(group)
        token = word[run[0].start : run[-1].end]
        parts += [Part(token, run[0].start, run[-1].end, not model.knows(token))] if unknown else run
    return parts
