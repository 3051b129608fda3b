"""A tokenizer's files are told apart by what they hold, since downloads get renamed."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tokenizers import Tokenizer

from tokviz.corpus.reading.decoding import decode
from tokviz.corpus.reading.formats.plain import split_text
from tokviz.corpus.reading.signatures import SAVED_RUN
from tokviz.encoding.loading import config, sentencepiece_model, tiktoken_ranks
from tokviz.encoding.loading.config import Config
from tokviz.encoding.loading.folders import OPENING_BYTES, Files, unzipped
from tokviz.encoding.loading.vocabulary_files import from_bpe, from_wordpiece
from tokviz.errors import TokvizError
from tokviz.training.pipeline.checks import checked
from tokviz.wording import _, joined, listed

JSON_OPENING = re.compile(r'\s*\{\s*("|\}|$)')
FAILED_DOWNLOAD = rb"(?i)\s*(<!doctype html|<html[ >]|version https://git-lfs|\Z)"
WHOLE_TOKENIZER = re.compile(r'"model"\s*:\s*\{')


@dataclass(frozen=True)
class Loaded:
    tokenizer: Tokenizer
    config: Config
    notes: tuple[str, ...] = ()  # on what was guessed


def from_files(
    files: Files, pattern: str | None = None, special_tokens: Mapping[str, int] | None = None
) -> Loaded:
    files = unzipped(files)
    try:
        settings = config_in(files)
        rest = {name: data for name, data in files.items() if name not in config.FILES}
        loaded = _loaded(rest, settings, pattern, special_tokens)
        checked(loaded.tokenizer)
    except (TokvizError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the library raises Exception, or panics
        raise TokvizError(
            "Hugging Face tokenizers cannot load {files}: {reason}. Export it again.",
            files=listed(files),
            reason=str(error),
        ) from error
    return loaded


def config_in(files: Files) -> Config:
    return Config.of({name: _parsed(name, files[name]) for name in config.FILES if name in files})


def _loaded(
    files: Files, settings: Config, pattern: str | None, special_tokens: Mapping[str, int] | None
) -> Loaded:
    binary = {name: data for name, data in files.items() if sentencepiece_model.OPENING.match(data)}
    texts = {name: _text(name, data) for name, data in files.items() if name not in binary}
    ranks = [
        name for name, text in texts.items() if tiktoken_ranks.OPENING.match(text[:OPENING_BYTES].encode())
    ]
    if not ranks and (pattern is not None or special_tokens is not None):
        raise TokvizError(
            "pattern and special_tokens are only for a file of tiktoken's ranks. Leave them out."
        )
    objects = [
        name for name, text in texts.items() if name.lower().endswith(".json") or JSON_OPENING.match(text)
    ]
    for name in objects:
        if WHOLE_TOKENIZER.search(texts[name]) and pattern is None and special_tokens is None:
            return Loaded(_whole(name, texts[name]), settings)

    vocabs = [each for name in objects if _is_vocab(each := _json(name, texts[name]))]
    lists = [(name, split_text(text, "line")) for name, text in texts.items() if name not in objects]
    guess = None
    if binary:
        tokenizer = sentencepiece_model.from_model(*binary.popitem())
    elif ranks:
        tokenizer = tiktoken_ranks.from_ranks(ranks[0], texts[ranks[0]], pattern, special_tokens)
    elif len(lists) == 1:
        tokenizer, guess = (
            from_bpe(vocabs[0], *lists[0], settings) if vocabs else from_wordpiece(*lists[0], settings)
        )
    else:
        problem = _("There is no tokenizer in this folder.")
        if files:
            problem = _("There is no tokenizer in {files}.", files=listed(files))
        remedy = _(
            "Give a tokenizer.json, a SentencePiece .model, a tiktoken file, a vocab.txt, or a vocab.json "
            "together with its merges.txt."
        )
        raise TokvizError(joined([problem, remedy]))
    settings.add_tokens(tokenizer)
    settings.add_template(tokenizer)
    note = _(
        "A file such as {name} does not record how a text is normalized and split, so tokviz guessed the "
        "pipeline of {kind}. To be sure of the tokens, use a tokenizer.json.",
        name=lists[0][0] if lists else "",
        kind=guess,
    )
    return Loaded(tokenizer, settings, (note,) if guess else ())


def _whole(name: str, text: str) -> Tokenizer:
    try:
        return Tokenizer.from_str(text)
    except Exception:
        _json(name, text)  # if it is not even JSON, that is the clearer thing to say
        raise


def _is_vocab(content: dict[str, Any]) -> bool:
    return bool(content) and all(type(id_) is int for id_ in content.values())


def _parsed(name: str, data: bytes) -> Any:
    return (
        _json(name, _text(name, data)) if name.endswith(".json") else _text(name, data).replace("\r\n", "\n")
    )


def _text(name: str, data: bytes) -> str:
    if re.match(SAVED_RUN, data):
        raise TokvizError(
            "{name} is a saved run. Open it with tokviz.load, or upload it in the app's sidebar.", name=name
        )
    if re.match(FAILED_DOWNLOAD, data) and name != "merges.txt":  # a tokenizer may have no merges
        raise TokvizError(
            "{name} is empty, a web page or a Git LFS pointer. Download the file itself.", name=name
        )
    return decode(name, data, None)[0]


def _json(name: str, text: str) -> dict[str, Any]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise TokvizError(
            "{name} is not valid JSON: {reason}. Download or export it again.", name=name, reason=str(error)
        ) from error
    return content if isinstance(content, dict) else {}
