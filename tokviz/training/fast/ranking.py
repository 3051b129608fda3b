"""The best pairs at each step, without looking at the rest.

Every pair is either a contender, which is scored exactly at each step, or has an entry in the heap that
is at least as good as its true one. So when the top of the heap cannot beat the tenth contender, no pair can.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush

from tokviz.training.fast.chain import BITS, RIGHT
from tokviz.training.fast.pairs import Pairs
from tokviz.training.steps import CANDIDATES
from tokviz.training.ties import TieKey

Entry = tuple[int, TieKey, int]  # minus the score, the tie key and the pair: the lowest is the best


class FrequencyRanking:
    """A count can only fall, so an old entry is never too modest."""

    def __init__(self, pairs: Pairs, tie_key: Callable[[int], TieKey]) -> None:
        self.pairs, self.counts, self.tie_key = pairs, pairs.counts, tie_key
        self.contenders: set[int] = set()
        self.rebuild()

    def exact(self, pair: int) -> Entry:
        return -self.counts[pair], self.tie_key(pair), pair

    def hopeful(self, pair: int) -> Entry:
        """An entry that stays at least as good as the exact one."""
        return self.exact(pair)

    def rebuild(self) -> None:
        self.heap = [self.hopeful(pair) for pair in self.counts]
        heapify(self.heap)

    def update(self, merged: int, token: int, created: list[int]) -> None:
        for pair in created:
            heappush(self.heap, self.hopeful(pair))

    def best(self) -> list[int]:
        heap, counts = self.heap, self.counts
        contenders = self.contenders = {pair for pair in self.contenders if pair in counts}
        entries = sorted(map(self.exact, contenders))
        while heap and (len(entries) < CANDIDATES or heap[0] < entries[CANDIDATES - 1]):
            pair = heappop(heap)[-1]
            if pair in counts and pair not in contenders:
                contenders.add(pair)
                insort(entries, self.exact(pair))
        for _, _, pair in entries[CANDIDATES:]:
            if (entry := self.hopeful(pair)) > entries[CANDIDATES - 1]:
                contenders.remove(pair)
                heappush(heap, entry)
        return [pair for _, _, pair in entries[:CANDIDATES]]


class LikelihoodRanking(FrequencyRanking):
    """count(ab) / (count(a) × count(b)) rises when a or b is merged elsewhere.

    The heap therefore divides by a floor under each token's count. When a count falls through its floor,
    the floor is set 3% below it, and only then do that token's pairs need new entries.
    """

    def __init__(self, pairs: Pairs, tie_key: Callable[[int], TieKey]) -> None:
        self.token_counts = pairs.token_counts
        self.floors = dict(enumerate(self.token_counts))
        self.pairs_of: defaultdict[int, list[int]] = defaultdict(list)
        self._file(pairs.counts)
        # Two of these fractions that differ do so by at least 1 / total⁴, so scaled by that much
        # they compare exactly as integers. Floats would not, and Fractions are slow.
        self.scale = 4 * pairs.total.bit_length()
        super().__init__(pairs, tie_key)

    def exact(self, pair: int) -> Entry:
        product = self.token_counts[pair >> BITS] * self.token_counts[pair & RIGHT]
        return (-self.counts[pair] << self.scale) // product, self.tie_key(pair), pair

    def hopeful(self, pair: int) -> Entry:
        product = self.floors[pair >> BITS] * self.floors[pair & RIGHT]
        return (-self.counts[pair] << self.scale) // product, self.tie_key(pair), pair

    def update(self, merged: int, token: int, created: list[int]) -> None:
        renewed = []
        for part in (merged >> BITS, merged & RIGHT):
            if self.token_counts[part] < self.floors[part]:
                self.floors[part] = _floor(self.token_counts[part])
                self.pairs_of[part] = [pair for pair in self.pairs_of[part] if pair in self.counts]
                renewed += self.pairs_of[part]
        self.floors[token] = self.token_counts[token]
        self._file(created)
        super().update(merged, token, created + renewed)
        if len(self.heap) > 3 * len(self.counts):  # mostly entries that newer ones have replaced
            self.rebuild()

    def _file(self, pairs: Iterable[int]) -> None:
        for pair in pairs:
            self.pairs_of[pair >> BITS].append(pair)
            self.pairs_of[pair & RIGHT].append(pair)


def _floor(count: int) -> int:
    return count - count // 32
