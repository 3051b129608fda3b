"""Training never looks at the corpus again once it has its distinct words and their counts."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from tokviz.corpus.corpus import Corpus
from tokviz.training.pipeline import Pipeline
from tokviz.training.progress import Progress, silently

# A chunk ends where a space follows something other than whitespace. No preset's normalizer or
# pre-tokenizer reaches across such a place, so a chunk that occurs a thousand times is split once.
# `str.split` would not do: it also cuts at characters that BERT deletes and that SentencePiece keeps.
CHUNK = re.compile(r"\s*\S+(?:[^\S ]\s*\S*)*|\s+")
BATCH = 2000


def count_words(corpus: Corpus, pipeline: Pipeline, progress: Progress = silently) -> dict[str, int]:
    """The normalized and pre-tokenized words, in the order first seen."""
    tokenizer = pipeline.untrained()
    normalizer, pre_tokenizer = tokenizer.normalizer, tokenizer.pre_tokenizer
    words: dict[str, int] = {}
    for chunk, count in _reporting(_count_chunks(corpus, pipeline.is_preset, progress), progress):
        if normalizer is not None:
            chunk = normalizer.normalize_str(chunk)
        for word, _ in pre_tokenizer.pre_tokenize_str(chunk) if pre_tokenizer else [(chunk, None)]:
            words[word] = words.get(word, 0) + count
    words.pop("", None)
    return words


def _count_chunks(corpus: Corpus, at_spaces: bool, progress: Progress) -> Counter[str]:
    chunks: Counter[str] = Counter()
    if corpus.counts is not None:
        for text, count in zip(corpus.texts, corpus.counts, strict=True):
            chunks[text] += count
        return chunks
    if not at_spaces:
        return Counter(corpus.texts)
    for start in range(0, len(corpus.texts), BATCH):
        progress("Reading texts", start, len(corpus.texts))
        chunks.update(chain.from_iterable(map(_chunks, corpus.texts[start : start + BATCH])))
    return chunks


def _chunks(text: str) -> list[str]:
    if text.isprintable() and "  " not in text:  # its only whitespace is single spaces, so take the quick way
        return text.replace(" ", "\n ").split("\n")
    return CHUNK.findall(text)


def _reporting(chunks: Mapping[str, int], progress: Progress) -> Iterator[tuple[str, int]]:
    items = iter(chunks.items())
    for start in range(0, len(chunks), BATCH):
        progress("Splitting words", start, len(chunks))
        yield from islice(items, BATCH)
