"""Training never looks at the corpus again once it has its distinct words and their counts."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import LRUCache
from tokenizers import Regex, Tokenizer, pre_tokenizers

from tokviz.corpus.corpus import Corpus
from tokviz.errors import TokvizError
from tokviz.training import shortcuts
from tokviz.training.counted import DECODED_SEAM, SEAM, Counted
from tokviz.training.pipeline import patterns
from tokviz.training.pipeline.pipeline import Pipeline, blank_tokenizer, opened, stages
from tokviz.training.progress import Progress, silently
from tokviz.wording import N_

# A chunk ends where a space follows something other than whitespace. No preset's normalizer or
# pre-tokenizer reaches across such a place, so a chunk that occurs a thousand times is split once.
# `str.split` would not do: it also cuts at characters that BERT deletes and that SentencePiece keeps.
SPACE_AFTER_WHITESPACE = re.compile(r" (?<=\s )")
CHUNKS_AT_ONCE, TEXTS_AT_ONCE = 2000, 200

_REMEMBERED: WeakKeyDictionary[Corpus, LRUCache[Pipeline | None, Counted]] = WeakKeyDictionary()


def remembering(corpus: Corpus) -> Corpus:
    """A copy for several trainings in a row, whose chunks and words are counted only once."""
    _REMEMBERED[twin := copy(corpus)] = LRUCache(8)
    return twin


def count_words(corpus: Corpus, pipeline: Pipeline, progress: Progress = silently) -> Counted:
    """The normalized and pre-tokenized words, in the order first seen."""
    return _once(corpus, pipeline, lambda: _count_words(corpus, pipeline, progress))


def _once(corpus: Corpus, pipeline: Pipeline | None, count: Callable[[], Counted]) -> Counted:
    """No pipeline stands for the chunks."""
    known = _REMEMBERED.get(corpus, LRUCache(1))
    if pipeline not in known:
        known[pipeline] = count()
    return known[pipeline]


def _count_words(corpus: Corpus, pipeline: Pipeline, progress: Progress) -> Counted:
    tokenizer = pipeline.stages_only()
    is_gpt2 = [(it["type"], it.get("use_regex")) for it in stages(pipeline.spec)] == [("ByteLevel", True)]
    if not (pipeline.is_preset or is_gpt2) or pipeline.spec["pre_tokenizer"]["type"] == "Sequence":
        if not _stops_at_spaces(pipeline):
            return _tally(*_distinct_texts(corpus), _library_splitter(tokenizer), progress)
        *splits, last = opened(pipeline.spec["pre_tokenizer"])
        cutting = [blank_tokenizer(pre_tokenizer=stage).pre_tokenizer for stage in splits]
        cutting += [pre_tokenizers.Split(Regex(patterns.GPT2), "isolated")] * last["use_regex"]
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(cutting)
        words = _tally(*_chunks(corpus, progress), _library_splitter(tokenizer), progress)
        return shortcuts.in_byte_symbols(words)

    chunks, counts = _chunks(corpus, progress)
    characters: set[str] = set()
    normalized = list if tokenizer.normalizer is None else shortcuts.normalizing(tokenizer.normalizer)
    for part in _parts(len(chunks), CHUNKS_AT_ONCE, N_("Normalizing"), progress):
        chunks[part] = normalized(chunks[part])
        characters |= shortcuts.characters_in("".join(chunks[part]))
    words = _tally(chunks, counts, shortcuts.splitter(tokenizer.pre_tokenizer, characters), progress)
    return shortcuts.in_byte_symbols(words) if pipeline.notation.byte_level else words


def _stops_at_spaces(pipeline: Pipeline) -> bool:
    """Whether it splits by a well-known pattern and then spells bytes, with no stage that looks across a space."""
    found = [stage for stage in stages(pipeline.spec) if stage["type"] not in ("NFC", "Digits")]
    if any(stage["type"] not in ("Split", "ByteLevel") or stage.get("add_prefix_space") for stage in found):
        return False
    types = [stage["type"] for stage in opened(pipeline.spec["pre_tokenizer"])]
    if types[-1:] != ["ByteLevel"] or sum(stage["type"] == "ByteLevel" for stage in found) > 1:
        return False
    used = [patterns.GPT2 for stage in found if stage.get("use_regex")]
    for stage in (stage for stage in found if stage["type"] == "Split"):
        keeps_matches = (stage["behavior"], stage["invert"]) in (("Isolated", False), ("Removed", True))
        used.append(stage["pattern"].get("Regex") if keeps_matches else "")
    return len(used) == 1 and used[0] in patterns.STOP_AT_SPACES


def _distinct_texts(corpus: Corpus) -> tuple[list[str], list[int]]:
    if corpus.counts is not None:
        return list(corpus.texts), corpus.counts
    texts = Counter(corpus.texts)
    return list(texts), list(texts.values())


def _chunks(corpus: Corpus, progress: Progress) -> tuple[list[str], list[int]]:
    if corpus.counts is not None:
        return _distinct_texts(corpus)

    def count() -> Counted:
        chunks: Counter[bytes] = Counter()
        for part in _parts(len(corpus.texts), TEXTS_AT_ONCE, N_("Reading texts"), progress):
            chunks.update(_in_chunks(corpus.texts[part]))
        return Counted(SEAM.join(chunks), np.fromiter(chunks.values(), np.int64))

    counted = _once(corpus, None, count)
    return list(counted), counted.counts.tolist()


def _in_chunks(texts: list[str]) -> list[bytes]:
    """Put a seam between the texts, and before each space but those that follow whitespace."""
    stretches = SPACE_AFTER_WHITESPACE.split(DECODED_SEAM.join(texts))
    seamed = (each.encode(errors="surrogateescape").replace(b" ", SEAM + b" ") for each in stretches)
    return b" ".join(seamed).split(SEAM)


def _library_splitter(tokenizer: Tokenizer) -> shortcuts.SplitChunk:
    normalizer, pre_tokenizer = tokenizer.normalizer, tokenizer.pre_tokenizer

    def split(text: str) -> list[str]:
        if normalizer is not None:
            text = normalizer.normalize_str(text)
        try:
            return [word for word, _ in pre_tokenizer.pre_tokenize_str(text)] if pre_tokenizer else [text]
        except BaseException as error:
            if "retry-limit" not in str(error):  # the library panics when its engine gives up
                raise
            raise TokvizError(
                "The pattern takes too long on this corpus. Use one without nested repeats."
            ) from error

    return split


def _tally(chunks: list[str], counts: list[int], split: shortcuts.SplitChunk, progress: Progress) -> Counted:
    words: dict[str, int] = {}
    for part in _parts(len(chunks), CHUNKS_AT_ONCE, N_("Splitting words"), progress):
        for found, count in zip(map(split, chunks[part]), counts[part], strict=True):
            for word in found:
                words[word] = words.get(word, 0) + count
    words.pop("", None)
    return Counted.of(words)


def _parts(size: int, at_once: int, stage: str, progress: Progress) -> Iterator[slice]:
    for start in range(0, size, at_once):
        progress(stage, start, size)
        yield slice(start, start + at_once)
