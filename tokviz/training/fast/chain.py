"""The words as one doubly linked list, in flat arrays. A token lives at the place of its first symbol."""

import numpy as np

from tokviz.training.alphabet import WALL, Counts, Ints, Spelling

# A pair is one integer, left << BITS | right, which is quick to hash and sorts by its ids.
# With a wall on either side it is negative.
BITS = 24
RIGHT = (1 << BITS) - 1


class Chain:
    def __init__(self, spelling: Spelling) -> None:
        size = len(spelling.symbols)
        self.token: Ints = spelling.symbols.copy()  # a place that was merged away holds a wall
        self.weight: Counts = spelling.weights()
        self.previous: Ints = np.arange(-1, size - 1, dtype=np.int32)
        self.next: Ints = np.arange(1, size + 1, dtype=np.int32)
        self.next[-1] = size - 1
        self.joins: Ints = np.zeros(size, np.int32)  # the step that merged a place away, or 0

        # The same memory again: a plain loop reads a memoryview twice as fast as an array.
        self.views = [array.data for array in (self.token, self.weight, self.previous, self.next, self.joins)]

    def pairs_at(self, places: Ints) -> Counts:
        """The pair that starts at each place."""
        return self.token[places].astype(np.int64) << BITS | self.token[self.next[places]]

    def has_pairs(self) -> bool:
        return bool(np.any((self.token != WALL) & (self.token[self.next] != WALL)))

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
        seconds = self.next[places]
        afters = self.next[seconds]
        self.token[places], self.token[seconds] = token, WALL
        self.next[places], self.previous[afters] = afters, places
        self.joins[seconds] = step
