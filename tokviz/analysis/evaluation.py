"""Which tokenizer suits a corpus? Each encodes all of it, a batch at a time, and only counts are kept."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import nlargest
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from tokviz.analysis.sums import Sums, batches_of, counted_in
from tokviz.analysis.waste import Wasted, wasted_entries
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.sources import CorpusLike, as_corpus, unseen_notes
from tokviz.display import Drawn
from tokviz.encoding.comparison import step_for
from tokviz.encoding.encoder import Encoder, TokenizerLike, encoder_of, encoder_owning, without_cache
from tokviz.encoding.sources import Source, named_tokenizers
from tokviz.training.arguments import choice, whole_number
from tokviz.training.merging.alphabet import Counts
from tokviz.training.recording import words_of
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun
from tokviz.wording import _, joined, listed

if TYPE_CHECKING:
    import pandas as pd

CANDIDATE_WORDS = 3000  # those with most bytes in the corpus. The costliest are looked for among them
CHECKED_TEXTS = 300
COLUMNS = (
    "tokens",
    "tokens_per_word",
    "bytes_per_token",
    "unknown_rate",
    "round_trip_rate",
    "vocab_size",
    "vocab_used",
    "over_context",
)


@dataclass(frozen=True, eq=False)
class Measure:
    """One tokenizer on the corpus. The [CLS] and [SEP] that it would add are left out."""

    tokens: int
    tokens_per_word: float  # a word is what whitespace separates
    bytes_per_token: float
    unknown_rate: float
    round_trip_rate: float  # the share of texts that decode unchanged
    vocab_size: int
    vocab_used: float  # a share
    over_context: float  # the share of texts with more tokens than `context`
    is_own_text: bool
    lengths: Counts = field(repr=False)  # of each text
    uses: Counts = field(repr=False)  # of each id
    sums: dict[str, Sums] = field(repr=False)  # by source
    ids_used: dict[str, int] = field(repr=False)  # by source
    encoder: Encoder = field(repr=False)

    @cached_property
    def wasted(self) -> list[Wasted]:
        return wasted_entries(self.encoder, self.uses)


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Drawn, Mapping[str, Measure]):
    corpus: Corpus
    context: int
    measures: dict[str, Measure]
    reading_notes: list[str]

    def __getitem__(self, name: str) -> Measure:
        return self.measures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.measures)

    def __len__(self) -> int:
        return len(self.measures)

    @property
    def notes(self) -> list[str]:
        note = _(
            "This looks like the training text of {names}. Such a tokenizer needs fewer tokens here than it will on "
            "new text. For a fair test, use text that it was not trained on.",
            names=listed(own := [str(name) for name, each in self.items() if each.is_own_text], 8),
        )
        return list(map(str, [*self.reading_notes, note] if own else self.reading_notes))

    @cached_property
    def heaviest(self) -> dict[str, int]:
        """The words with most bytes in the corpus, with their counts."""
        words = self.corpus.word_counts().items()
        return dict(nlargest(CANDIDATE_WORDS, words, key=lambda entry: entry[1] * len(entry[0].encode())))

    def costliest(self, name: str, n: int = 10) -> list[tuple[str, int, list[int]]]:
        """The words that need most tokens beyond one each, in all: each with its count, and its ids after a space."""
        encoder = self._named(name).encoder
        adds_its_own = len(encoder.ids([" a"])[0]) > len(encoder.ids(["a"])[0])
        space = "" if adds_its_own else " "
        entries = zip(
            self.heaviest,
            self.heaviest.values(),
            encoder.ids([space + word for word in self.heaviest]),
            strict=True,
        )
        return nlargest(
            whole_number("n", n),
            (each for each in entries if each[2][1:]),
            key=lambda each: each[1] * (len(each[2]) - 1),
        )

    def differences(self, a: str, b: str, n: int = 5) -> list[tuple[str, int, int]]:
        """The texts whose lengths differ most, each with its tokens by the first and by the second."""
        first, second = self._named(a).lengths, self._named(b).lengths
        order = np.argsort(-abs(first - second), kind="stable")[: whole_number("n", n)]
        return [
            (self.corpus.texts[at], int(first[at]), int(second[at]))
            for at in order
            if first[at] != second[at]
        ]

    def unused(self, name: str) -> list[str]:
        """The tokens that the corpus never uses, by id."""
        measure = self._named(name)
        return list(
            filter(None, map(measure.encoder.library.id_to_token, np.flatnonzero(measure.uses == 0).tolist()))
        )

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(
            {"tokenizer": name} | {key: getattr(each, key) for key in COLUMNS} for name, each in self.items()
        )

    def by_source(self) -> pd.DataFrame:
        """The columns of `to_frame`, for each file of the corpus."""
        import pandas as pd

        rows = [
            {"source": source, "tokenizer": name, "vocab_size": each.vocab_size}
            | {"vocab_used": each.ids_used[source] / each.vocab_size}
            | each.sums[source].figures
            for source in self.sources
            for name, each in self.items()
        ]
        return pd.DataFrame(rows, columns=["source", "tokenizer", *COLUMNS])

    @property
    def sources(self) -> list[str]:
        return list(next(iter(self.values())).sums)

    def wasted(self, name: str) -> pd.DataFrame:
        """The entries that are `unused`, only a `step` to longer ones, `rare`, or among the most `long`."""
        import pandas as pd

        return pd.DataFrame(self._named(name).wasted, columns=Wasted._fields)

    def __repr__(self) -> str:
        return "\n".join([self.to_frame().to_string(index=False), *self.notes])

    def _named(self, name: str) -> Measure:
        return self[choice("tokenizer", name, self.measures)]


def evaluate(
    corpus: CorpusLike,
    tokenizers: Mapping[str, Source],
    *,
    context: int = 512,
    merges: int | None = None,
    vocab_size: int | None = None,
) -> Evaluation:
    """Measure tokenizers on a whole corpus.

    Args:
        corpus: As for `train`.
        tokenizers: By name, as for `compare`.
        context: The most tokens that a model takes at once.
        merges: As for `compare`, and so is `vocab_size`.
    """
    sources = named_tokenizers(tokenizers)
    context, read = whole_number("context", context, least=1), as_corpus(corpus)
    for name, size in {"merges": merges, "vocab_size": vocab_size}.items():
        if size is not None:
            whole_number(name, size)
    encoders = {name: _sized(source, merges, vocab_size) for name, source in sources.items()}
    batches = batches_of(read)

    def measure(name: str) -> Measure:
        encoder = encoders[name]
        counted = counted_in(read, batches, encoder, context)
        figures: dict[str, Any] = Sums.of(counted.sums.values()).figures
        return Measure(
            **figures,
            vocab_size=encoder.vocab_size,
            vocab_used=np.count_nonzero(counted.uses) / encoder.vocab_size,
            is_own_text=_was_trained_on(sources[name], read),
            **counted._asdict(),
            encoder=encoder,
        )

    measures = {name: measure(name) for name in encoders}
    guesses = [joined([name, note], ": ") for name in encoders for note in encoders[name].origin.notes]
    return Evaluation(read, context, measures, [*unseen_notes(corpus, read), *guesses])


def _sized(source: TokenizerLike, merges: int | None, vocab_size: int | None) -> Encoder:
    step = step_for(source, merges, vocab_size)
    if isinstance(source, Run) and step != len(source.steps):  # it needs a library tokenizer of its own
        own = encoder_owning(without_cache(source.tokenizer(step)))
        return replace(own, model=encoder_of(source, step).model)  # which still knows WordPiece's merges
    return encoder_of(source, step)


def _was_trained_on(source: TokenizerLike, corpus: Corpus) -> bool:
    """A run of merges has its words, so it can tell a part of its corpus too. New text nearly always has new words."""
    if isinstance(source, UnigramRun):
        return source.fingerprint == corpus.fingerprint
    if not isinstance(source, Run):
        return False
    texts = [text[:2000] for text in corpus.texts if text.strip()]
    sample = Corpus(Random(0).sample(texts, min(len(texts), CHECKED_TEXTS)))
    words = words_of(sample, source.settings)
    return sum(word not in source.words for word in words) <= sum(len(text) == 2000 for text in sample.texts)
