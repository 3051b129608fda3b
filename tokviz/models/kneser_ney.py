"""A language model that only counts: interpolated Kneser–Ney.

It asks what followed the last few tokens in the corpus. A little is taken from every count, and is shared out
by asking the same with one token fewer. With no token left, it is shared out equally.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

DISCOUNT = 0.75

Ids = NDArray[np.int64]
Floats = NDArray[np.float64]


class Table(NamedTuple):
    """The counts after histories of one length. A history is known by its place in `histories`."""

    histories: Ids  # sorted. Each is the place of the shorter history in it, joined with its first token
    totals: Floats  # for each history: how often anything followed it,
    kinds: Ids  # and how many different tokens did
    pairs: Ids  # sorted. Each is the place of a history, joined with a token that followed it
    counts: Floats


class KneserNey:
    def __init__(self, windows: Ids, weights: Floats, size: int) -> None:
        """A row of `windows` is a history and then its next token, and `weights` says how often it occurs."""
        self.size = size
        found = []
        history = np.zeros(len(windows), np.int64)
        for length in range(windows.shape[1]):
            histories, history = _distinct(self._longer(history, windows, length))
            pairs, pair_of_row = _distinct(self._joined(history, windows[:, -1]))
            found.append((histories, pairs, pair_of_row))

        self.tables: list[Table] = []
        for histories, pairs, pair_of_row in reversed(found):
            counts, history_of_pair = sums(pair_of_row, weights), pairs // (size + 1)
            totals, kinds = sums(history_of_pair, counts), np.bincount(history_of_pair)
            self.tables.insert(0, Table(histories, totals, kinds, pairs, counts))
            # Kneser and Ney's idea: for the shorter history, each of these pairs counts only once.
            weights = np.zeros(len(windows))
            weights[_one_row_of_each(pair_of_row, len(pairs))] = 1

    def probabilities(self, windows: Ids) -> Floats:
        """For each row, that of its last token after the others."""
        probability = np.full(len(windows), 1 / self.size)
        history, is_seen = np.zeros(len(windows), np.int64), np.ones(len(windows), bool)
        for length, table in enumerate(self.tables):
            history, is_there = _look_up(self._longer(history, windows, length), table.histories)
            is_seen &= is_there
            pair, has_followed = _look_up(self._joined(history, windows[:, -1]), table.pairs)
            kept = np.where(has_followed, table.counts[pair] - DISCOUNT, 0)
            shared_out = DISCOUNT * table.kinds[history] * probability
            probability = np.where(is_seen, (kept + shared_out) / table.totals[history], probability)
        return probability

    def _longer(self, history: Ids, windows: Ids, length: int) -> Ids:
        return self._joined(history, windows[:, -1 - length]) if length else history

    def _joined(self, place: Ids, token: Ids) -> Ids:
        """Two numbers as one. The token `size` stands before the start of a text."""
        return place * (self.size + 1) + token


def windows_of(ids: Ids, lengths: Ids, context: int, start: int) -> Ids:
    """A row for each token of the texts, which lie end to end in `ids`: the tokens before it, and then itself."""
    place_in_text = np.arange(len(ids)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    columns = [np.where(place_in_text >= back, np.roll(ids, back), start) for back in range(context, -1, -1)]
    return np.stack(columns, axis=1)


def sums(places: Ids, amounts: Floats, size: int = 0) -> Floats:
    """For each place, all the amounts that go there."""
    return np.bincount(places, amounts, size).astype(float)


def _distinct(numbers: Ids) -> tuple[Ids, Ids]:
    """Each number once, in order, and where each went. Small numbers need no sorting."""
    if numbers.max(initial=0) >= len(numbers):
        return np.unique(numbers, return_inverse=True)
    occurs = np.bincount(numbers) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[numbers]


def _one_row_of_each(pair_of_row: Ids, pairs: int) -> Ids:
    rows = np.empty(pairs, np.int64)
    rows[pair_of_row] = np.arange(len(pair_of_row))
    return rows


def _look_up(wanted: Ids, among: Ids) -> tuple[Ids, NDArray[np.bool_]]:
    """The place of each, and whether it is really there."""
    places = np.minimum(np.searchsorted(among, wanted), len(among) - 1)
    return places, among[places] == wanted
