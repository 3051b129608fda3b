"""Distinct words with their counts. A dictionary of them would take several times the memory."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

SEAM = b"\xff"  # UTF-8 never has this byte
DECODED_SEAM = SEAM.decode(errors="surrogateescape")


@dataclass(frozen=True, eq=False, repr=False)
class Counted(Mapping[str, int]):
    """The words in the order first seen. It becomes a dictionary only when it is read as one."""

    packed: bytes  # with a seam between each two
    counts: NDArray[np.int64]

    @classmethod
    def of(cls, words: Mapping[str, int]) -> Counted:
        return cls(SEAM.join(map(str.encode, words)), np.fromiter(words.values(), np.int64, len(words)))

    def text(self) -> str:
        return self.packed.decode(errors="surrogateescape")

    @cached_property
    def as_dict(self) -> dict[str, int]:
        return dict(zip(self, self.counts.tolist(), strict=True))

    def __iter__(self) -> Iterator[str]:
        return iter(self.text().split(DECODED_SEAM) if self else ())

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, word: str) -> int:
        return self.as_dict[word]


def code_points(text: str) -> NDArray[np.int32]:
    return np.array([text]).view(np.int32)[: len(text)]
