"""Distinct words with their counts. A dictionary of them would take several times the memory."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

SEAM = "\udcff"  # half of a surrogate pair, which no text has
PACKED_SEAM = b"\xff"  # and the byte that stands for it, which UTF-8 never has
BATCH = 200_000  # bytes

Narrow = NDArray[np.signedinteger]  # in as few bytes as its values need
Batch = tuple[str, Narrow]  # some words with a seam between each two, and their counts


@dataclass(frozen=True, eq=False, repr=False)
class Counted(Mapping[str, int]):
    """The words in the order first seen. It becomes a dictionary only when it is read as one."""

    packed: bytes  # with a seam between each two
    counts: Narrow

    @classmethod
    def of(cls, words: Mapping[str, int]) -> Counted:
        return cls(pack(SEAM.join(words)), narrow(np.fromiter(words.values(), np.int64)))

    def batches(self) -> Iterator[Batch]:
        start = done = 0
        while done < len(self):
            end = self.packed.find(PACKED_SEAM, start + BATCH)
            text = unpack(self.packed[start : end if end >= 0 else None])
            size = text.count(SEAM) + 1
            yield text, self.counts[done : done + size]
            start, done = end + 1, done + size

    @cached_property
    def as_dict(self) -> dict[str, int]:
        return dict(zip(self, self.counts.tolist(), strict=True))

    def __iter__(self) -> Iterator[str]:
        return iter(unpack(self.packed).split(SEAM) if self else ())

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, word: str) -> int:
        return self.as_dict[word]


def narrow(values: NDArray[np.signedinteger]) -> Narrow:
    return values.astype(np.min_scalar_type(min(int(values.min(initial=0)), -1 - int(values.max(initial=0)))))


def pack(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def unpack(packed: bytes) -> str:
    return packed.decode(errors="surrogateescape")


def code_points(text: str) -> NDArray[np.int32]:
    return np.array([text]).view(np.int32)[: len(text)]
