"""A part of a large corpus."""

import random
from dataclasses import replace

from tokviz.corpus.corpus import Corpus
from tokviz.wording import _, counted, ngettext


def part_of(corpus: Corpus, size: int, seed: int | None = None) -> Corpus:
    """The first `size` texts or, with a seed, that many at random, in their original order."""
    total = len(corpus.texts)
    if size >= total:
        return corpus
    kept = range(size) if seed is None else sorted(random.Random(seed).sample(range(total), size))
    if seed is None:
        note = _("Took the first {texts} of {total:,}.", texts=counted(size, "text"), total=total)
    else:
        note = ngettext(
            "Took {n:,} random text (seed {seed}) of {total:,}.",
            "Took {n:,} random texts (seed {seed}) of {total:,}.",
            size,
            seed=seed,
            total=total,
        )
    return replace(
        corpus,
        texts=[corpus.texts[at] for at in kept],
        counts=corpus.counts and [corpus.counts[at] for at in kept],
        notes=[*corpus.notes, note],
    )
