"""Other people's tokenizers, from the hub or from their files."""

import json
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from weakref import WeakKeyDictionary

from tokenizers import Tokenizer

from tokviz.encoding.loading.config import Config
from tokviz.encoding.loading.folders import Files, files_at
from tokviz.encoding.loading.hub import fetch
from tokviz.encoding.loading.recognising import config_in, from_files
from tokviz.errors import TokvizError
from tokviz.training.runs.run import Run

# A tokenizer has no place for its settings. For one from the hub, they are fetched only when they are wanted.
_ORIGINS: WeakKeyDictionary[Tokenizer, Config | str | os.PathLike[str]] = WeakKeyDictionary()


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
    _ORIGINS[loaded.tokenizer] = source if _is_name(source) else loaded.config
    return loaded.tokenizer


def config_of(tokenizer: object) -> Config:
    """The settings that came with a tokenizer of `pretrained` or of transformers, or with the base of a run."""
    if isinstance(tokenizer, Run):
        return Config(json.loads(tokenizer.pipeline.config or "{}"))
    origin = _ORIGINS.get(tokenizer) if isinstance(tokenizer, Tokenizer) else None
    if origin is None:
        return Config(
            {
                "chat_template": getattr(tokenizer, "chat_template", None),
                **getattr(tokenizer, "special_tokens_map", {}),
            }
        )
    return origin if isinstance(origin, Config) else config_in(files_of(origin, for_chat=True))


def _is_name(source: str | os.PathLike[str]) -> bool:
    return not os.path.exists(Path(source).expanduser())  # noqa: PTH110 - unlike Path.exists, it accepts any string


def files_of(source: str | os.PathLike[str], for_chat: bool = False) -> Files:
    if not isinstance(source, str | os.PathLike):
        raise TokvizError(
            "A value of type {type} does not name a tokenizer. Give a hub name or a path.",
            type=type(source).__name__,
        )
    if not _is_name(source):
        return files_at(Path(source).expanduser())
    if isinstance(source, str) and not source.endswith((".json", ".txt", ".model", ".tiktoken", ".zip")):
        return fetch(source, for_chat)
    raise TokvizError("There is no {path}. Check the path.", path=repr(str(source)))
