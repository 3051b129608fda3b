"""Special tokens that are written in a corpus, such as <|endoftext|> between its documents."""

import re
from collections.abc import Collection, Iterable

from tokviz.corpus.corpus import Corpus
from tokviz.errors import TokvizError


def first_written(texts: Iterable[str], tokens: Collection[str]) -> str | None:
    found = next(filter(None, map(_any_of(tokens).search, texts)), None) if tokens else None
    return found[0] if found else None


def first_undeclared(text: str, tokens: Collection[str]) -> str | None:
    """One that is written as LLMs write theirs, but is not among these."""
    return next((token for token in re.findall(r"<\|\w{1,40}\|>", text) if token not in tokens), None)


def split_at(corpus: Corpus, tokens: Collection[str]) -> Corpus:
    if first_written(corpus.texts, tokens) is None:
        return corpus
    counted = zip(map(_any_of(tokens).split, corpus.texts), corpus.weights, strict=True)
    parts = [(part, count) for parts, count in counted for part in parts if part]
    if not any(part.strip() for part, _count in parts):
        raise TokvizError("{name} has only special tokens. Use another text.", name=corpus.name)
    texts, counts = map(list, zip(*parts, strict=True))
    return Corpus(texts, name=corpus.name, counts=corpus.counts and counts)


def _any_of(tokens: Collection[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(tokens, key=len, reverse=True))))
