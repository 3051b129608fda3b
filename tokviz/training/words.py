"""Training never looks at the corpus again once it has its distinct words and their counts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from tokenizers import Regex, Tokenizer, pre_tokenizers

from tokviz.caching import once_for_each
from tokviz.corpus.corpus import Corpus
from tokviz.errors import TokvizError
from tokviz.training import shortcuts
from tokviz.training.pipeline import patterns
from tokviz.training.pipeline.pipeline import Pipeline, blank_tokenizer, opened, stages
from tokviz.training.progress import Progress, silently
from tokviz.wording import N_

# A chunk ends where a space follows something other than whitespace. No preset's normalizer or
# pre-tokenizer reaches across such a place, so a chunk that occurs a thousand times is split once.
# `str.split` would not do: it also cuts at characters that BERT deletes and that SentencePiece keeps.
CHUNK = re.compile(r"\s*\S+(?:[^\S ]\s*\S*)*|\s+")
BATCH = 2000


def count_words(corpus: Corpus, pipeline: Pipeline, progress: Progress = silently) -> dict[str, int]:
    """The normalized and pre-tokenized words, in the order first seen."""
    tokenizer = pipeline.stages_only()
    is_gpt2 = [(it["type"], it.get("use_regex")) for it in stages(pipeline.spec)] == [("ByteLevel", True)]
    if not (pipeline.is_preset or is_gpt2) or pipeline.spec["pre_tokenizer"]["type"] == "Sequence":
        if not _stops_at_spaces(pipeline):
            return _tally(*_count_chunks(corpus, iter, progress), _library_splitter(tokenizer), progress)
        *splits, last = opened(pipeline.spec["pre_tokenizer"])
        cutting = [blank_tokenizer(pre_tokenizer=stage).pre_tokenizer for stage in splits]
        cutting += [pre_tokenizers.Split(Regex(patterns.GPT2), "isolated")] * last["use_regex"]
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(cutting)
        return _as_bytes(
            _tally(*_count_chunks(corpus, _with_spaces, progress), _library_splitter(tokenizer), progress)
        )

    keeps_spaces = pipeline.spec["pre_tokenizer"]["type"] in ("Metaspace", "ByteLevel")
    chunks, counts = _count_chunks(corpus, _with_spaces if keeps_spaces else _between_spaces, progress)
    characters: set[str] = set()
    normalized = list if tokenizer.normalizer is None else shortcuts.normalizing(tokenizer.normalizer)
    for part in _parts(len(chunks), N_("Normalizing"), progress):
        chunks[part] = normalized(chunks[part])
        characters |= shortcuts.characters_in("".join(chunks[part]))
    words = _tally(chunks, counts, shortcuts.splitter(tokenizer.pre_tokenizer, characters), progress)
    del chunks, counts
    return _as_bytes(words) if pipeline.notation.byte_level else words


@once_for_each
def in_chunks(corpus: Corpus) -> Corpus:
    """Each distinct chunk with its count. The library's four kinds learn the same from it, and need not count again."""
    chunks, counts = _count_chunks(corpus, _with_spaces, silently)
    return replace(corpus, texts=chunks, counts=counts)


def _as_bytes(words: dict[str, int]) -> dict[str, int]:
    return dict(zip(shortcuts.in_byte_symbols(words), words.values(), strict=True)) if words else words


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
        try:
            return [word for word, _ in pre_tokenizer.pre_tokenize_str(text)] if pre_tokenizer else [text]
        except BaseException as error:
            if "retry-limit" not in str(error):  # the library panics when its engine gives up
                raise
            raise TokvizError(
                "The pattern takes too long on this corpus. Use one without nested repeats."
            ) from error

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
