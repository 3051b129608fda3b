"""The first vocabulary: every character, and the substrings that occur most."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from tokviz.training.progress import Progress
from tokviz.training.unigram.lattice import CODE_BITS, codes_of
from tokviz.wording import N_


def seed(
    words: Mapping[str, int], longest: int, min_frequency: int, most: int, progress: Progress
) -> dict[str, int]:
    """Pieces with their counts, shortest first. Of too many substrings, the `most` that cover most text are kept."""
    text, lengths = "".join(words), np.fromiter(map(len, words), np.int32, len(words))
    codes, weights = codes_of(text), np.repeat(np.fromiter(words.values(), float, len(words)), lengths)
    ends = np.repeat(np.cumsum(lengths, dtype=np.int32), lengths)
    # The substrings grow by one character a turn. Equal ones have the same number, and rare ones drop out.
    starts, numbers = np.arange(len(text), dtype=np.int32), np.zeros(len(text), np.int64)
    found = []
    for length in range(1, longest + 1):
        progress(N_("Finding substrings"), length, longest)
        fits = starts + length <= ends[starts]
        starts, numbers = starts[fits], numbers[fits]
        keys = numbers << CODE_BITS | codes[starts + length - 1]
        distinct, numbers = np.unique(keys, return_inverse=True)
        counts, places = (
            np.bincount(numbers, weights[starts], len(distinct)),
            np.empty(len(distinct), np.int32),
        )
        places[numbers] = starts
        is_frequent = counts >= min_frequency
        wanted = np.flatnonzero(is_frequent) if length > 1 else np.arange(len(counts))
        wanted = wanted[np.argsort(-counts[wanted], kind="stable")[: most if length > 1 else None]]
        found.append(
            np.stack([places[wanted], np.full(len(wanted), length), counts[wanted]], 1).astype(np.int64)
        )
        starts, numbers = starts[is_frequent[numbers]], numbers[is_frequent[numbers]]
    longer = np.concatenate([found[0][:0], *found[1:]])
    best = np.sort(np.argsort(-longer[:, 1] * longer[:, 2], kind="stable")[:most])
    return {
        text[at : at + length]: count for at, length, count in [*found[0].tolist(), *longer[best].tolist()]
    }


def counts_of(pieces: tuple[str, ...], words: Mapping[str, int]) -> dict[str, int]:
    """For pieces that were chosen by hand. The characters are added, and a piece that never occurs is left out."""
    longest, wanted, counts = max(map(len, pieces)), set(pieces), Counter[str]()
    for word, count in words.items():
        for start in range(len(word)):
            for end in range(start + 1, min(start + longest, len(word)) + 1):
                if end - start == 1 or word[start:end] in wanted:
                    counts[word[start:end]] += count
    return dict(sorted(counts.items(), key=lambda entry: len(entry[0])))
