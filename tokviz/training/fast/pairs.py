"""Every pair's count and places, and every token's count, kept true through each merge."""

from array import array
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tokviz.training.alphabet import WALL, Counts, Ints, Spelling
from tokviz.training.fast.chain import BITS, RIGHT, Chain
from tokviz.training.scores import PairCounts

MANY = 96  # from this many places on, NumPy repays the cost of calling it


class Pairs:
    def __init__(self, spelling: Spelling, vocab_size: int, min_frequency: int) -> None:
        self.chain = Chain(spelling)
        self.min_frequency = max(min_frequency, 1)
        self.token_counts = spelling.token_counts(vocab_size)
        self.total = sum(self.token_counts)
        self.counts: dict[int, int] = {}
        self.places: dict[int, array[int]] = {}  # ascending; some may no longer hold the pair
        self._saved: dict[int, tuple[int, int]] = {}
        self._enter(np.arange(len(spelling.symbols), dtype=np.int32))

    def merge(self, pair: int, token: int, step: int) -> list[int]:
        """Replace the pair with the token everywhere, and return the pairs that this creates."""
        if token == len(self.token_counts):
            self.token_counts.append(0)
        in_use = self.token_counts[token] > 0
        del self.counts[pair]
        places = self.places.pop(pair)
        merge = self._merge_many if len(places) >= MANY else self._merge_few
        saved, created = merge(pair, places, token, step)
        self.token_counts[pair >> BITS] -= saved
        self.token_counts[pair & RIGHT] -= saved
        self.token_counts[token] += saved
        self.total -= saved
        if in_use:
            everywhere = np.flatnonzero(self.chain.token == token).astype(np.int32)
            self._saved.clear()
            return self._enter(np.union1d(self.chain.previous[everywhere], everywhere))
        return created

    def saved(self, pair: int) -> int:
        """The tokens that merging would save: the count, unless the pair can overlap itself."""
        count = self.counts[pair]
        if pair >> BITS != pair & RIGHT:
            return count
        if self._saved.get(pair, (0, 0))[0] != count:
            places = self.chain.mergeable(pair, np.frombuffer(self.places[pair], np.int32))
            self._saved[pair] = count, int(self.chain.weight[places].sum())
        return self._saved[pair][1]

    def counts_of(self, pair: int, tokens: Sequence[str]) -> PairCounts:
        left, right, counts = pair >> BITS, pair & RIGHT, self.token_counts
        count, saved = self.counts[pair], self.saved(pair)
        return PairCounts(tokens[left], tokens[right], count, saved, counts[left], counts[right], self.total)

    def admit(self, pair: int) -> bool:
        """Record a pair however rare it is, and say whether it occurs at all."""
        if pair not in self.counts:
            lefts = np.flatnonzero(self.chain.token == pair >> BITS).astype(np.int32)
            if len(places := lefts[self.chain.pairs_at(lefts) == pair]):
                self.counts[pair] = int(self.chain.weight[places].sum())
                self.places[pair] = array("i", places.tobytes())
        return pair in self.counts

    def first_place(self, pair: int) -> int:
        token, _, _, following, _ = self.chain.views
        places, stale = self.places[pair], 0
        while token[places[stale]] << BITS | token[following[places[stale]]] != pair:
            stale += 1
        del places[:stale]
        return places[0]

    def _merge_few(self, pair: int, places: "array[int]", new: int, step: int) -> tuple[int, list[int]]:
        token, weight, previous, following, joins = self.chain.views
        counts, left, right = self.counts, pair >> BITS, pair & RIGHT
        merged, saved = [], 0
        for place in places:
            second = following[place]
            if token[place] != left or token[second] != right:
                continue
            after = following[second]
            for lost in (token[previous[place]] << BITS | left, right << BITS | token[after]):
                if lost in counts:
                    self._lose(lost, weight[place])
            token[place], token[second] = new, WALL
            following[place], previous[after] = after, place
            joins[second] = step
            merged.append(place)
            saved += weight[place]

        found: defaultdict[int, list[int]] = defaultdict(list)
        for place in merged:
            before = previous[place]
            if token[before] != new:  # else that pair was found from its own left
                found[token[before] << BITS | new].append(before)
            found[new << BITS | token[following[place]]].append(place)
        created = []
        for pair, at in found.items():
            if pair >= 0 and (count := sum(map(weight.__getitem__, at))) >= self.min_frequency:
                counts[pair], self.places[pair] = count, array("i", at)
                created.append(pair)
        return saved, created

    def _merge_many(self, pair: int, places: "array[int]", new: int, step: int) -> tuple[int, list[int]]:
        """`_merge_few`, an array at a time."""
        chain = self.chain
        merged = chain.mergeable(pair, np.frombuffer(places, np.int32))
        befores, seconds = chain.previous[merged], chain.next[merged]
        befores = befores[np.append(True, befores[1:] != seconds[:-1])]  # in a b a b, b + a is lost once

        lost, amounts, _, _ = self._tally(np.concatenate([befores, seconds]))
        for pair, amount in zip(lost.tolist(), amounts.tolist(), strict=True):
            if pair in self.counts:
                self._lose(pair, amount)
        chain.join(merged, new, step)
        return int(chain.weight[merged].sum()), self._enter(np.concatenate([befores, merged]))

    def _lose(self, pair: int, amount: int) -> None:
        count = self.counts[pair] - amount
        if count >= self.min_frequency:
            self.counts[pair] = count
        else:
            del self.counts[pair], self.places[pair]

    def _enter(self, places: Ints) -> list[int]:
        """Record the pairs that start at these places, which must be all of their places."""
        pairs, counts, places, edges = self._tally(places)
        wanted = np.flatnonzero((pairs >= 0) & (counts >= self.min_frequency))
        created: list[int] = pairs[wanted].tolist()
        self.counts.update(zip(created, counts[wanted].tolist(), strict=True))
        raw, edges = places.tobytes(), edges * places.itemsize
        for pair, start, end in zip(created, edges[wanted].tolist(), edges[wanted + 1].tolist(), strict=True):
            self.places[pair] = array("i", raw[start:end])
        return created

    def _tally(self, places: Ints) -> tuple[Counts, Counts, Ints, Counts]:
        """The distinct pairs at the places, their counts, the places by pair, and where each pair's begin."""
        pairs = self.chain.pairs_at(places)
        order = pairs.argsort(kind="stable")
        pairs, places = pairs[order], places[order]
        edges = np.concatenate([[0], np.flatnonzero(pairs[1:] != pairs[:-1]) + 1, [len(pairs)]])
        return pairs[edges[:-1]], np.add.reduceat(self.chain.weight[places], edges[:-1]), places, edges
