"""Other people's tokenizers, from the hub or from their files."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path

from tokenizers import Tokenizer

from tokviz.encoding.loading.folders import Files, files_at
from tokviz.encoding.loading.hub import fetch
from tokviz.encoding.loading.recognising import from_files
from tokviz.errors import TokvizError


def pretrained(
    source: str | os.PathLike[str],
    *,
    pattern: str | None = None,
    special_tokens: Mapping[str, int] | None = None,
) -> Tokenizer:
    """Load a tokenizer. Where its files do not record its pipeline, a warning says which was guessed.

    Args:
        source: A name on the Hugging Face hub, a file, or a folder or zip archive. The files may be a
            tokenizer.json, a SentencePiece model, tiktoken's ranks, a vocab.txt, or vocab.json with merges.txt.
        pattern: For tiktoken's ranks, the regular expression that splits a text. Well-known files need none.
        special_tokens: For tiktoken's ranks, each special token with its id.
    """
    loaded = from_files(files_of(source), pattern, special_tokens)
    for note in loaded.notes:
        warnings.warn(str(note), stacklevel=2)
    return loaded.tokenizer


def files_of(source: str | os.PathLike[str], for_chat: bool = False) -> Files:
    if not isinstance(source, str | os.PathLike):
        raise TokvizError(
            "A value of type {type} does not name a tokenizer. Give a hub name or a path.",
            type=type(source).__name__,
        )
    path = Path(source).expanduser()
    if os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it accepts any string
        return files_at(path)
    if isinstance(source, str) and not source.endswith((".json", ".txt", ".model", ".tiktoken", ".zip")):
        return fetch(source, for_chat)
    raise TokvizError("There is no {path}. Check the path.", path=repr(str(source)))
