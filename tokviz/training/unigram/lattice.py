"""Every occurrence of every piece in many words, laid out so that NumPy can work on all the words at once.

The words are sorted by length, longest first. An array for place k then has one entry for each word that reaches k.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tokviz.training.merging.alphabet import Ints
from tokviz.training.unigram.textbook import NEARLY_NONE

Floats = NDArray[np.float64]

CODE_BITS = 21  # of a character
# For each character, so that a word's probability is neither too small nor too large for a float.
SCALE = np.log(1e6)


class Edges(NamedTuple):
    """The words that have a piece from `start` to `end`, and for each the piece's number."""

    start: int
    end: int
    words: Ints
    pieces: Ints


def codes_of(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), np.int32)


class Trie:
    """Each start of a piece is a node, found by its parent node and its last character."""

    def __init__(self, pieces: Sequence[str]) -> None:
        nodes = {piece: number for number, piece in enumerate(pieces)}
        for piece in pieces:
            while (piece := piece[:-1]) not in nodes:
                nodes[piece] = len(nodes)
        self.root, self.size = nodes[""], len(pieces)
        keys = np.array([nodes[text[:-1]] << CODE_BITS | ord(text[-1]) if text else -1 for text in nodes])
        self._nodes = np.argsort(keys).astype(np.int32)
        self._keys = keys[self._nodes]

    def children(self, nodes: Ints, codes: Ints) -> tuple[NDArray[np.bool_], Ints]:
        """Which of the nodes go on with their character, and to which node."""
        keys = nodes.astype(np.int64) << CODE_BITS | codes
        at = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        found = self._keys[at] == keys
        return found, self._nodes[at[found]]


class Lattice:
    def __init__(self, words: Sequence[str], trie: Trie) -> None:
        lengths = np.fromiter(map(len, words), np.int32, len(words))
        self.order = np.argsort(-lengths, kind="stable")
        self.lengths = lengths[self.order]
        self.reach = [int(np.count_nonzero(lengths >= place)) for place in range(lengths.max() + 1)]
        codes, firsts = codes_of("".join(words)), (np.cumsum(lengths) - lengths)[self.order]
        self.edges: list[Edges] = []
        for start in range(lengths.max()):
            inside = np.arange(self.reach[start + 1], dtype=np.int32)
            nodes = np.full(len(inside), trie.root, np.int32)
            for end in range(start + 1, len(self.reach)):
                if not (n := int(np.searchsorted(inside, self.reach[end]))):
                    break
                found, nodes = trie.children(nodes[:n], codes[firsts[inside[:n]] + end - 1])
                inside, is_piece = inside[:n][found], nodes < trie.size
                self.edges.append(Edges(start, end, inside[is_piece], nodes[is_piece]))

    def keep(self, is_kept: NDArray[np.bool_]) -> None:
        """Only the edges of these pieces."""
        for at, (start, end, words, pieces) in enumerate(self.edges):
            kept = is_kept[pieces]
            self.edges[at] = Edges(start, end, words[kept], pieces[kept])

    def expected_counts(self, weights: Floats, scores: Floats, lengths: Ints) -> Floats:
        """`weights` are the words' counts, and `lengths` the pieces'."""
        chance = np.exp(scores + SCALE * lengths)
        before, after = self._arrays(0.0), self._arrays(0.0)
        before[0][:] = 1
        for start, end, words, pieces in self.edges:
            before[end][words] += before[start][words] * chance[pieces]
        share = weights[self.order] / self._at_ends(before)
        for place, ending in enumerate(self._endings()):
            after[place][ending] = share[ending]
        counts = np.full(len(scores), NEARLY_NONE)
        for start, end, words, pieces in reversed(self.edges):
            onward = chance[pieces] * after[end][words]
            after[start][words] += onward
            np.add.at(counts, pieces, before[start][words] * onward)
        return counts

    def best_totals(self, scores: Floats, must_split: bool = False) -> tuple[Floats, list[Ints]]:
        """Viterbi. For each word its best total, and for each place the last piece of the best way there."""
        best, last = self._arrays(-np.inf), [np.zeros(size, np.int32) for size in self.reach]
        best[0][:] = 0
        for start, end, words, pieces in self.edges:
            totals = best[start][words] + scores[pieces]
            is_better = totals > best[end][words]
            if must_split and start == 0:
                is_better &= self.lengths[words] > end
            better = words[is_better]
            best[end][better], last[end][better] = totals[is_better], pieces[is_better]
        totals = np.empty(len(self.order))
        totals[self.order] = self._at_ends(best)
        return totals, last

    def uses(self, weights: Floats, last: list[Ints], lengths: Ints) -> Floats:
        """How often the best splits use each piece, found by walking back from the words' ends."""
        counts, places, weights = np.zeros(len(lengths)), self.lengths.copy(), weights[self.order]
        for place in range(len(self.reach) - 1, 0, -1):
            words = np.flatnonzero(places[: self.reach[place]] == place)
            np.add.at(counts, pieces := last[place][words], weights[words])
            places[words] -= lengths[pieces]
        return counts

    def _arrays(self, value: float) -> list[Floats]:
        return [np.full(size, value) for size in self.reach]

    def _endings(self) -> list[slice]:
        """For each place, the words that end there."""
        return list(map(slice, [*self.reach[1:], 0], self.reach))

    def _at_ends(self, arrays: list[Floats]) -> Floats:
        return np.concatenate(
            [array[ending] for array, ending in zip(arrays, self._endings(), strict=True)][::-1]
        )
