"""Everything that can stand for a corpus in a call."""

import os
import warnings
from collections.abc import Iterable, Mapping

from tokviz.corpus.corpus import Corpus, from_counts, from_texts
from tokviz.corpus.reading.formats.plain import from_text
from tokviz.corpus.reading.read import read_corpus
from tokviz.errors import TokvizError
from tokviz.wording import N_, listed

CorpusLike = Corpus | Mapping[str, int] | Iterable[str] | os.PathLike[str] | str


def as_corpus(source: CorpusLike) -> Corpus:
    if isinstance(source, Corpus):
        return source
    if isinstance(source, os.PathLike):
        return read_corpus(source)
    if isinstance(source, str):
        if os.path.isfile(source):  # noqa: PTH113 - unlike Path.is_file, it accepts text of any length
            raise TokvizError(
                "{source!r} is the name of a file, but a str is read as the text itself. Pass "
                "tokviz.read_corpus({source!r}) to read the file, or [{source!r}] for these "
                "characters.",
                source=source,
            )
        return from_text(source)
    if isinstance(source, Mapping):
        return from_counts(source)
    if hasattr(source, "columns"):  # iterating over a data frame gives the names of its columns
        raise TokvizError(
            "This is a whole table. Pass one of its columns: {columns}.", columns=listed(source.columns)
        )
    if not isinstance(source, Iterable):
        raise TokvizError(
            "A value of type {type} is not a corpus. Pass texts, word counts or a Path.",
            type=type(source).__name__,
        )
    return from_texts(source, N_("the corpus"))


def unseen_notes(source: CorpusLike, read: Corpus) -> list[str]:
    """The caller never sees a corpus that `as_corpus` read for it, so its guesses must not go unsaid."""
    return [] if isinstance(source, Corpus | str) else list(read.notes)


def with_warnings(source: CorpusLike) -> Corpus:
    """`as_corpus`, for a public function whose result has no `notes`."""
    for note in unseen_notes(source, read := as_corpus(source)):
        warnings.warn(str(note), stacklevel=3)
    return read
