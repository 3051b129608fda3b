"""The exercise that BERT learns from: some tokens are chosen, and it must say what they were."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.random import Generator

from tokviz.bert.examples import Ids
from tokviz.training.merging.alphabet import Counts, Ints

NO_LABEL = -100  # what torch's loss passes over


class Treatment(IntEnum):
    UNCHOSEN = 0
    MASKED = 1
    REPLACED = 2  # by a token drawn at random
    KEPT = 3


# Real text has no [MASK]. So that the model attends to every token, some chosen ones do not become it.
TRAINING_ODDS = {Treatment.MASKED: 0.8, Treatment.REPLACED: 0.1, Treatment.KEPT: 0.1}
# A kept token can be copied without learning any context, so a fair test masks them all.
TESTING_ODDS = {Treatment.MASKED: 1.0}


@dataclass(frozen=True, eq=False)
class Batch:
    """Each array has a line for each row, and is as wide as the longest."""

    input_ids: Counts
    attention_mask: Counts  # 0 on padding
    labels: Counts  # the true id of each chosen token, and `NO_LABEL` elsewhere
    treatments: Counts

    @property
    def answers(self) -> Counts:
        return np.extract(self.labels != NO_LABEL, self.labels)


def masked(rows: list[Ints], ids: Ids, rate: float, dice: Generator, odds: dict[Treatment, float]) -> Batch:
    lengths = np.array([len(row) for row in rows])
    is_text = np.arange(lengths.max()) < lengths[:, None]
    inputs = np.full(is_text.shape, ids.pad, np.int64)
    inputs[is_text] = np.concatenate(rows)

    ordinary = np.flatnonzero(inputs >= ids.first_ordinary)
    chosen = dice.choice(ordinary, max(round(rate * len(ordinary)), 1), replace=False)
    treatments = np.full_like(inputs, Treatment.UNCHOSEN)
    treatments.flat[chosen] = dice.choice(list(odds), len(chosen), p=list(odds.values()))

    labels = np.where(treatments == Treatment.UNCHOSEN, NO_LABEL, inputs)
    inputs[treatments == Treatment.MASKED] = ids.mask
    replaced = treatments == Treatment.REPLACED
    inputs[replaced] = dice.integers(ids.first_ordinary, ids.size, replaced.sum())
    return Batch(inputs, is_text.astype(np.int64), labels, treatments)


def batches(
    rows: list[Ints],
    ids: Ids,
    size: int,
    rate: float,
    seed: int,
    odds: dict[Treatment, float] = TRAINING_ODDS,
) -> Iterator[Batch]:
    """Epoch after epoch, each in a new order and with other tokens chosen."""
    dice = np.random.default_rng(seed)
    while True:
        order = dice.permutation(len(rows))
        for start in range(0, len(rows), size):
            yield masked([rows[at] for at in order[start : start + size]], ids, rate, dice, odds)
