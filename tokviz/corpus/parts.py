"""A part of a large corpus."""

import random
from dataclasses import replace

from tokviz.corpus.corpus import Corpus
from tokviz.wording import counted


def part_of(corpus: Corpus, size: int, seed: int | None = None) -> Corpus:
    """The first `size` texts or, with a seed, that many at random, in their original order."""
    total = len(corpus.texts)
    if size >= total:
        return corpus
    kept = range(size) if seed is None else sorted(random.Random(seed).sample(range(total), size))
    how = (
        f"the first {counted(size, 'text')}"
        if seed is None
        else f"{counted(size, 'random text')} (seed {seed})"
    )
    return replace(
        corpus,
        texts=[corpus.texts[at] for at in kept],
        counts=corpus.counts and [corpus.counts[at] for at in kept],
        notes=[*corpus.notes, f"Took {how} of {total:,}."],
    )
