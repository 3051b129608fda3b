"""Other people's tokenizers, from the hub or from their files."""

import os
import re
import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from cachetools.func import lru_cache
from tokenizers import Tokenizer

from tokviz.encoding.encoder import Encoder, encoder_owning
from tokviz.encoding.loading.folders import files_at
from tokviz.encoding.loading.hub import fetch, stored_whole
from tokviz.encoding.loading.model_folder import auto_tokenizer
from tokviz.encoding.loading.recognising import Loaded, from_files
from tokviz.encoding.origin import ORIGINS
from tokviz.encoding.short_list import NAMED, on_the_hub
from tokviz.errors import TokvizError
from tokviz.wording import _

ONLY_A_PATH = re.compile(r"^[./~]|\\|\.(?:json|txt|model|tiktoken|zip)$")


def pretrained(
    source: str | os.PathLike[str],
    *,
    pattern: str | None = None,
    special_tokens: Mapping[str, int] | None = None,
) -> Tokenizer:
    """Load a tokenizer. A warning says if its pipeline was guessed, or if a `Tokenizer` cannot follow its file exactly.

    Args:
        source: A name on the Hugging Face hub, a file, or a folder or zip archive. The files may be a
            tokenizer.json, a SentencePiece model, tiktoken's ranks, a vocab.txt, or vocab.json with merges.txt.
        pattern: For tiktoken's ranks, the regular expression that splits a text. Well-known files need none.
        special_tokens: For tiktoken's ranks, each special token with its id.
    """
    if not isinstance(source, str | os.PathLike):
        raise TokvizError(
            "A value of type {type} does not name a tokenizer. Give a hub name or a path.",
            type=type(source).__name__,
        )
    if name := hub_name(source):
        tokenizer, origin = _fetched(name, pattern, special_tokens)
    else:
        tokenizer, origin = from_files(files_at(Path(source).expanduser()), pattern, special_tokens)
    for note in (*origin.notes, *origin.differences):
        warnings.warn(str(note), stacklevel=2)
    ORIGINS[tokenizer] = origin
    return tokenizer


def hub_name(source: str | os.PathLike[str]) -> str | None:
    """None for a path. A label of the short list, such as GPT-2, stands for its name."""
    if os.path.exists(Path(source).expanduser()):  # noqa: PTH110 - unlike Path.exists, it accepts any string
        return None
    if isinstance(source, str) and not ONLY_A_PATH.search(source):
        return on_the_hub(source)
    raise TokvizError("There is no {path}. Check the path.", path=repr(str(source)))


def from_hub(name: str) -> Encoder:
    """By its label or its name. It is made ready once, and those who ask together wait for the first."""
    return _from_hub(on_the_hub(name))


@lru_cache(maxsize=len(NAMED) + 2)
def _from_hub(name: str) -> Encoder:
    return encoder_owning(*_fetched(name))


def _fetched(
    name: str, pattern: str | None = None, special_tokens: Mapping[str, int] | None = None
) -> Loaded:
    folder = fetch(name)
    by_name = partial(auto_tokenizer, name, folder.name)
    tokenizer, origin = from_files(files_at(folder), pattern, special_tokens, by_name)
    if folder == stored_whole(name):
        return tokenizer, origin
    note = _(
        "tokviz could not check that this copy of {name} is whole, so its settings or its chat template may be "
        "missing. Run `tokviz fetch {name}` when the hub can be reached.",
        name=name,
    )
    return tokenizer, replace(origin, notes=(*origin.notes, note))
