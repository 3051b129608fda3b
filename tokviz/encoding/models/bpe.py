"""How BPE encodes a word: again and again, it makes the merge that training learned earliest."""

from dataclasses import dataclass
from heapq import heappop, heappush

from tokviz.encoding.models.model import Model, Part


@dataclass(frozen=True)
class Merge:
    rank: int
    left: Part
    right: Part
    made: Part


@dataclass(frozen=True)
class BpeTrace:
    symbols: list[Part]  # one for each character
    merges: list[Merge]  # in the order made
    parts: list[Part]  # the result


def trace_bpe(word: str, model: Model) -> BpeTrace:
    tokens = [model.token_for(word, at, at + 1) for at in range(len(word))]
    symbols = [Part(token, at, at + 1, not model.knows(token)) for at, token in enumerate(tokens)]

    # With no unknown token, an unknown symbol vanishes and its neighbours may merge across it.
    dropped = [] if model.unknown_token else [symbol for symbol in symbols if symbol.unknown]
    parts = dict(enumerate(symbol for symbol in symbols if model.unknown_token or not symbol.unknown))
    previous = list(range(-1, len(parts)))
    following = list(range(1, len(parts) + 1))
    waiting: list[tuple[int, int]] = []  # a heap of (rank, place), so the leftmost of equal pairs is first

    def spelled(part: Part) -> str:
        """The unknown token can merge like any other, if the corpus had it written out."""
        return str(model.unknown_token) if part.unknown else part.token

    def rank_at(place: int) -> int | None:
        if place not in parts or following[place] not in parts:
            return None
        return model.rank(spelled(parts[place]), spelled(parts[following[place]]))

    def offer(place: int) -> None:
        if (rank := rank_at(place)) is not None:
            heappush(waiting, (rank, place))

    for place in parts:
        offer(place)
    merges = []
    while waiting:
        rank, place = heappop(waiting)
        if rank_at(place) != rank:  # another merge has taken one of the two
            continue
        left, right = parts[place], parts.pop(following[place])
        parts[place] = Part(model.notation.joined(spelled(left), spelled(right)), left.start, right.end)
        merges.append(Merge(rank, left, right, parts[place]))
        following[place] = following[following[place]]
        previous[following[place]] = place
        offer(previous[place])
        offer(place)
    return BpeTrace(symbols, merges, sorted([*parts.values(), *dropped], key=lambda part: part.start))
