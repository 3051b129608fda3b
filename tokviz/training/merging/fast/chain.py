"""The words as one doubly linked list, in flat arrays. A token lives at the place of its first symbol."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tokviz import limits
from tokviz.training.counted import Narrow, narrow
from tokviz.training.merging.alphabet import WALL, Counts, Ints, Spelling

# A pair is one integer, left << BITS | right, which is quick to hash and sorts by its ids.
# With a wall on either side it is negative.
BITS = 24
RIGHT = (1 << BITS) - 1
KEY_BITS = 63
GROUP = 1_000_000  # about this many places are sorted together, which takes several times their memory


class Tally(NamedTuple):
    pairs: Counts  # each once
    counts: Counts
    places: Ints  # pair i has places[edges[i] : edges[i + 1]]
    edges: Counts


class Chain:
    def __init__(self, spelling: Spelling, vocab_size: int) -> None:
        size = len(spelling.symbols)
        self.place_bits = size.bit_length()
        self.id_bits = (vocab_size + limits.VOCABULARY_ENTRIES).bit_length()
        self.token: Ints = spelling.symbols.astype(np.int32)  # a place merged away holds WALL - the step
        self.weight = spelling.weights()
        self.previous: Ints = np.arange(-1, size - 1, dtype=np.int32)
        self.next: Ints = np.arange(1, size + 1, dtype=np.int32)
        self.next[-1] = size - 1

        # The same memory again: a plain loop reads a memoryview twice as fast as an array.
        self.views = [array.data for array in (self.token, self.weight, self.previous, self.next)]

    def joins(self) -> Narrow:
        """For each place, the step that merged it away, or 0."""
        steps = narrow(self.token)
        np.subtract(WALL, steps.clip(max=WALL, out=steps), out=steps)
        return steps

    def pairs_at(self, places: Ints, bits: int = BITS) -> Counts:
        """The pair that starts at each place."""
        pairs = self.token.take(places).astype(np.int64)
        pairs <<= bits
        pairs |= self.token.take(self.next.take(places))
        return pairs

    def starts_pair(self) -> NDArray[np.bool_]:
        """For each place, whether one starts there."""
        is_token = self.token > WALL
        return is_token & is_token[self.next]

    def tallies(self) -> Iterator[Tally]:
        """Of every pair. Many places are taken in groups, by the last bits of their two tokens' sum."""
        starts_pair = self.starts_pair()
        groups = 2 ** min((int(np.count_nonzero(starts_pair)) // GROUP).bit_length(), 8)
        group_of = self.token.astype(np.uint8)
        group_of += group_of[self.next]
        group_of &= groups - 1
        for group in range(groups):
            yield self.tally(np.flatnonzero(starts_pair & (group_of == group)).astype(np.int32))

    def tally(self, places: Ints) -> Tally:
        """The pairs that start at these places, each with its own places in ascending order."""
        # Where a pair and its place fit in one number, sorting those is several times as fast.
        if self.place_bits + 2 * self.id_bits <= KEY_BITS:
            keys = self.pairs_at(places, self.id_bits)
            keys <<= self.place_bits
            keys |= places
            keys.sort()
            places = keys.astype(np.int32) & ((1 << self.place_bits) - 1)
            keys >>= self.place_bits
        else:
            places = places[np.lexsort((places, self.pairs_at(places)))]
            keys = self.pairs_at(places)
        is_edge = np.ones(len(keys) + 1, bool)
        is_edge[1:-1] = keys[1:] != keys[:-1]
        del keys
        edges = is_edge.nonzero()[0]
        counts = np.add.reduceat(self.weight.take(places), edges[:-1], dtype=np.int64)
        return Tally(self.pairs_at(places.take(edges[:-1])), counts, places, edges)

    def mergeable(self, pair: int, places: Ints) -> Ints:
        """Those of the ascending places that still hold the pair, without overlaps."""
        places = places.compress(self.pairs_at(places) == pair)
        if pair >> BITS != pair & RIGHT:
            return places
        # In a run such as a a a a a, take every other place, counting from the start of the run.
        index = np.arange(len(places))
        starts_run = np.append(True, self.next[places[:-1]] != places[1:])
        run_start = np.maximum.accumulate(np.where(starts_run, index, 0))
        every_other: Ints = places[(index - run_start) % 2 == 0]
        return every_other

    def join(self, places: Ints, token: int, step: int) -> None:
        """Put `token` at each place, and unlink the token after it."""
        seconds = self.next.take(places)
        afters = self.next.take(seconds)
        self.token[places], self.token[seconds] = token, WALL - step
        self.next[places], self.previous[afters] = afters, places
