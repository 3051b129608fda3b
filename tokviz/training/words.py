"""Training never looks at the corpus again once it has its distinct words and their counts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from tokenizers import Tokenizer

from tokviz.corpus.corpus import Corpus
from tokviz.training import shortcuts
from tokviz.training.pipeline.pipeline import Pipeline
from tokviz.training.progress import Progress, silently
from tokviz.wording import N_

# A chunk ends where a space follows something other than whitespace. No preset's normalizer or
# pre-tokenizer reaches across such a place, so a chunk that occurs a thousand times is split once.
# `str.split` would not do: it also cuts at characters that BERT deletes and that SentencePiece keeps.
CHUNK = re.compile(r"\s*\S+(?:[^\S ]\s*\S*)*|\s+")
BATCH = 2000


def count_words(corpus: Corpus, pipeline: Pipeline, progress: Progress = silently) -> dict[str, int]:
    """The normalized and pre-tokenized words, in the order first seen."""
    tokenizer = pipeline.untrained()
    if not pipeline.is_preset:
        return _tally(*_count_chunks(corpus, iter, progress), _library_splitter(tokenizer), progress)

    keeps_spaces = pipeline.spec["pre_tokenizer"]["type"] in ("Metaspace", "ByteLevel")
    chunks, counts = _count_chunks(corpus, _with_spaces if keeps_spaces else _between_spaces, progress)
    characters: set[str] = set()
    for part in _parts(len(chunks), N_("Normalizing"), progress):
        if tokenizer.normalizer is not None:
            chunks[part] = shortcuts.normalized(chunks[part], tokenizer.normalizer)
        characters.update("".join(chunks[part]))
    words = _tally(chunks, counts, shortcuts.splitter(tokenizer.pre_tokenizer, characters), progress)
    if pipeline.notation.byte_level and words:
        del chunks, counts
        return dict(zip(shortcuts.in_byte_symbols(words), words.values(), strict=True))
    return words


def _count_chunks(
    corpus: Corpus, chunks_of: Callable[[list[str]], Iterable[str]], progress: Progress
) -> tuple[list[str], list[int]]:
    if corpus.counts is not None:
        return list(corpus.texts), corpus.counts
    chunks: Counter[str] = Counter()
    for part in _parts(len(corpus.texts), N_("Reading texts"), progress):
        chunks.update(chunks_of(corpus.texts[part]))
    return list(chunks), list(chunks.values())


def _between_spaces(texts: list[str]) -> Iterable[str]:
    return chain.from_iterable(text.split(" ") for text in texts)


def _with_spaces(texts: list[str]) -> Iterable[str]:
    """Where a text's only whitespace is single spaces, there is a quicker way than the pattern."""
    return chain.from_iterable(
        text.replace(" ", "\n ").split("\n")
        if text.isprintable() and "  " not in text
        else CHUNK.findall(text)
        for text in texts
    )


def _library_splitter(tokenizer: Tokenizer) -> shortcuts.SplitChunk:
    normalizer, pre_tokenizer = tokenizer.normalizer, tokenizer.pre_tokenizer

    def split(text: str) -> list[str]:
        if normalizer is not None:
            text = normalizer.normalize_str(text)
        return [word for word, _ in pre_tokenizer.pre_tokenize_str(text)] if pre_tokenizer else [text]

    return split


def _tally(
    chunks: list[str], counts: list[int], split: shortcuts.SplitChunk, progress: Progress
) -> dict[str, int]:
    words: dict[str, int] = {}
    for part in _parts(len(chunks), N_("Splitting words"), progress):
        for found, count in zip(map(split, chunks[part]), counts[part], strict=True):
            for word in found:
                words[word] = words.get(word, 0) + count
    words.pop("", None)
    return words


def _parts(size: int, stage: str, progress: Progress) -> Iterator[slice]:
    for start in range(0, size, BATCH):
        progress(stage, start, size)
        yield slice(start, start + BATCH)
