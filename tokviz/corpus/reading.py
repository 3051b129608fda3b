"""A file goes in; a corpus comes out."""

import os
from pathlib import Path
from typing import BinaryIO

from tokviz import limits
from tokviz.corpus.corpus import Corpus, too_large
from tokviz.corpus.plain import Unit, from_text
from tokviz.errors import TokvizError


def read_corpus(source: str | os.PathLike[str] | BinaryIO, *, unit: Unit = "line") -> Corpus:
    """Read a UTF-8 text file, given as a path or open in binary mode. Each `unit` of it is one text."""
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                return read_corpus(file, unit=unit)
        except OSError as error:
            raise TokvizError(f"Cannot read {source}: {error.strerror}. Check the path.") from error
    name = Path(str(getattr(source, "name", "the file"))).name
    if source.seek(0, os.SEEK_END) > limits.CORPUS_BYTES:
        raise too_large(name, limits.CORPUS_BYTES)
    source.seek(0)
    try:
        text = source.read().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise TokvizError(f"{name} is not UTF-8 text. Save it again as UTF-8.") from error
    if "\0" in text:
        raise TokvizError(f"{name} is binary or UTF-16, not UTF-8 text. Save it again as UTF-8.")
    return from_text(text, name, unit)
