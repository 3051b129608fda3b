"""Encoding a corpus a batch at a time, and keeping only counts: for each text, for each id, and for each source."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, groupby
from operator import eq, itemgetter
from typing import NamedTuple

import numpy as np

from tokviz.corpus.corpus import Corpus
from tokviz.encoding.encoder import Encoder
from tokviz.training.merging.alphabet import Counts
from tokviz.training.pipeline.byte_symbols import bytes_of

BATCH_CHARACTERS = 200_000


class Sums(NamedTuple):
    """Of some texts. Those of several sources add up."""

    texts: int
    words: int  # a word is what whitespace separates
    bytes: int
    tokens: int
    unknown: int
    unchanged: int  # texts that decode as they were
    too_long: int  # texts

    @staticmethod
    def of(parts: Iterable["Sums"]) -> "Sums":
        return Sums(*map(sum, zip(*parts, strict=True)))

    @property
    def figures(self) -> dict[str, float]:
        return {
            "tokens": self.tokens,
            "tokens_per_word": self.tokens / max(self.words, 1),
            "bytes_per_token": self.bytes / max(self.tokens, 1),
            "unknown_rate": self.unknown / max(self.tokens, 1),
            "round_trip_rate": self.unchanged / max(self.texts, 1),
            "over_context": self.too_long / max(self.texts, 1),
        }


class Batch(NamedTuple):
    source: str
    places: Counts  # of its texts in the corpus
    weights: Counts


class Counted(NamedTuple):
    lengths: Counts  # of each text
    uses: Counts  # of each id
    sums: dict[str, Sums]  # by source
    ids_used: dict[str, int]  # by source


def batches_of(corpus: Corpus) -> list[Batch]:
    """Each is from one source, and those of a source follow one another."""
    numbers: dict[str, int] = {}
    names = corpus.source_of_each
    source_of = np.fromiter((numbers.setdefault(name, len(numbers)) for name in names), np.int64)
    order, weights = np.argsort(source_of, kind="stable"), np.array(corpus.weights, np.int64)
    stretch_of = np.cumsum(np.fromiter(map(len, corpus.texts), np.int64)[order]) // BATCH_CHARACTERS
    starts = np.flatnonzero(np.diff(source_of[order]) | np.diff(stretch_of)) + 1
    return [Batch(names[places[0]], places, weights[places]) for places in np.split(order, starts)]


def counted_in(corpus: Corpus, batches: list[Batch], encoder: Encoder, context: int) -> Counted:
    size = encoder.id_limit
    result = Counted(np.zeros(len(corpus.texts), np.int64), np.zeros(size, np.int64), {}, {})
    decoded, unknown = _decoder(encoder, size), encoder.unknown_id

    def count(batch: Batch) -> tuple[str, Sums, Counts, Counts]:
        texts, weights = list(map(corpus.texts.__getitem__, batch.places.tolist())), batch.weights
        ids = encoder.ids(texts)
        result.lengths[batch.places] = lengths = np.fromiter(map(len, ids), np.int64)
        flat, every = np.fromiter(chain.from_iterable(ids), np.int32), np.zeros(size, np.int64)
        np.add.at(every, flat, np.repeat(weights, lengths))
        used = np.flatnonzero(every)
        uses = every[used]
        sums = Sums(
            texts=int(weights.sum()),
            words=int(weights @ [len(text.split()) for text in texts]),
            bytes=int(weights @ [len(text.encode()) for text in texts]),
            tokens=int(uses.sum()),
            unknown=0 if unknown is None else int(every[unknown]),
            unchanged=int(weights[list(map(eq, texts, decoded(ids)))].sum()),
            too_long=int(weights[lengths > context].sum()),
        )
        return batch.source, sums, used, uses

    with ThreadPoolExecutor(2) as pool:  # the library works on one batch while Python counts another
        for source, parts in groupby(pool.map(count, batches), itemgetter(0)):
            sums, seen = [], set[int]()
            for _source, its_sums, used, uses in parts:
                sums.append(its_sums)
                seen.update(used.tolist())
                result.uses[used] += uses
            result.sums[source], result.ids_used[source] = Sums.of(sums), len(seen)
    return result


def _decoder(encoder: Encoder, size: int) -> Callable[[list[list[int]]], list[str]]:
    """Byte-level decoding only joins the tokens' bytes, for which the library takes a third as long as to encode."""
    if (encoder.spec["decoder"] or {}).get("type") != "ByteLevel":
        return partial(encoder.library.decode_batch, skip_special_tokens=False)
    raw = [bytes_of(encoder.library.id_to_token(id_) or "") for id_ in range(size)].__getitem__
    return lambda batch: [b"".join(map(raw, ids)).decode(errors="replace") for ids in batch]
