"""A corpus as its distinct chunks. One that occurs a thousand times is then normalized and split only once."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from tokviz.corpus.corpus import Corpus
from tokviz.training.counted import PACKED_SEAM, SEAM, Counted, narrow, pack, unpack
from tokviz.training.merging.settings import Settings
from tokviz.training.pipeline.pipeline import Pipeline
from tokviz.training.progress import Progress, silently
from tokviz.training.specials import split_at
from tokviz.training.words import stops_at_spaces, words_in
from tokviz.wording import N_

# A chunk ends where a space follows something other than whitespace. No preset's normalizer or
# pre-tokenizer reaches across such a place. `str.split` would not do: it also cuts at characters
# that BERT deletes and that SentencePiece keeps.
SPACE_AFTER_WHITESPACE = re.compile(r" (?<=\s )")
TEXTS_AT_ONCE = 200


class Cuts(NamedTuple):
    """Where a chunk ends, besides at the end of a text. Trainings with the same cuts can share their chunks."""

    at_spaces: bool
    at_tokens: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Chunks:
    """All that a training needs of a corpus, in a fraction of its memory."""

    name: str
    counted: Counted
    _words: LRUCache[Pipeline, Counted] = field(default_factory=lambda: LRUCache(8))

    def words(self, pipeline: Pipeline, progress: Progress = silently) -> Counted:
        if pipeline not in self._words:
            self._words[pipeline] = words_in(self.counted, pipeline, progress)
        return self._words[pipeline]

    def text(self) -> str:
        return unpack(self.counted.packed)


def cuts_for(settings: Settings) -> Cuts:
    at_spaces = stops_at_spaces(settings.pipeline)
    if settings.split_special:
        return Cuts(at_spaces, settings.whole_tokens)
    return Cuts(at_spaces and " " not in "".join(settings.special_tokens))  # the notes look for them


def chunks_for(corpus: Corpus | Chunks, settings: Settings, progress: Progress = silently) -> Chunks:
    """Chunks must have been made with the same cuts."""
    return corpus if isinstance(corpus, Chunks) else _chunks(corpus, cuts_for(settings), progress)


def count_words(corpus: Corpus, pipeline: Pipeline, progress: Progress = silently) -> Counted:
    return _chunks(corpus, Cuts(stops_at_spaces(pipeline)), progress).words(pipeline, progress)


def _chunks(whole: Corpus, cuts: Cuts, progress: Progress) -> Chunks:
    corpus = split_at(whole, cuts.at_tokens)
    if corpus.counts is not None:
        return Chunks(corpus.name, Counted(pack(SEAM.join(corpus.texts)), np.array(corpus.counts, np.int64)))
    chunks: Counter[bytes] = Counter()  # bytes are quicker to make and to compare than strings
    for start in range(0, len(corpus.texts), TEXTS_AT_ONCE):
        progress(N_("Reading texts"), start, len(corpus.texts))
        texts = corpus.texts[start : start + TEXTS_AT_ONCE]
        chunks.update(_cut_at_spaces(texts) if cuts.at_spaces else map(str.encode, texts))
    return Chunks(
        corpus.name, Counted(PACKED_SEAM.join(chunks), narrow(np.fromiter(chunks.values(), np.int64)))
    )


def _cut_at_spaces(texts: list[str]) -> list[bytes]:
    """Put a seam between the texts, and before each space but those that follow whitespace."""
    stretches = SPACE_AFTER_WHITESPACE.split(SEAM.join(texts))
    return b" ".join(pack(each).replace(b" ", PACKED_SEAM + b" ") for each in stretches).split(PACKED_SEAM)
