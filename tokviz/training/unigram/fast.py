"""The trainer for a real corpus. It differs from `textbook` in one thing: a piece's cost is estimated.

The estimate splits the piece itself in the best other way, wherever it is used. That is never less than the exact
cost, since a whole word may find a better way still.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from tokviz.training.merging.alphabet import Ints
from tokviz.training.unigram.lattice import Floats, Lattice, Trie
from tokviz.training.unigram.textbook import LEAST_CHARACTER, LEAST_PIECE


class Pruned(NamedTuple):
    """One round. A piece is given by its number in the seed."""

    pieces: Ints
    scores: Floats
    loss: float
    cheapest: Ints  # the pieces that may be removed, cheapest first
    costs: Floats


def prune(
    words: Mapping[str, int],
    seed: Mapping[str, int],
    sizes: list[int],
    em_steps: int,
    tick: Callable[[], None],
) -> Iterator[Pruned]:
    trie = Trie(list(seed))
    corpus, insides = Lattice(list(words), trie), Lattice(list(seed), trie)
    del trie
    weights, counts = np.fromiter(words.values(), float), np.fromiter(seed.values(), float)
    lengths, is_kept = np.fromiter(map(len, seed), np.int32), np.ones(len(seed), bool)

    def scores_of(counts: Floats) -> Floats:
        return np.asarray(np.log(counts) - np.log(counts[is_kept].sum()))

    for next_size in [*sizes[1:], 0]:
        for _step in range(em_steps):
            tick()
            counts = corpus.expected_counts(weights, scores_of(counts), lengths)
        counts = np.maximum(counts, np.where(lengths > 1, LEAST_PIECE, LEAST_CHARACTER))
        scores, kept = scores_of(counts), np.flatnonzero(is_kept).astype(np.int32)
        totals, last = corpus.best_totals(scores)
        removable = kept[lengths[kept] > 1]
        advantage = scores[removable] - insides.best_totals(scores, must_split=True)[0][removable]
        costs = (corpus.uses(weights, last, lengths)[removable] * np.maximum(advantage, 0)).round(9)
        cheapest = np.lexsort((scores[removable], costs))
        loss = -float((weights * totals).sum())
        yield Pruned(kept, scores[kept], loss, removable[cheapest], costs[cheapest])
        is_kept[removable[cheapest[: len(kept) - next_size]]] = False
        corpus.keep(is_kept)
        insides.keep(is_kept)
