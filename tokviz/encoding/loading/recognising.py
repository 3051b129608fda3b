"""A tokenizer's files are told apart by what they hold, since downloads get renamed."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tokenizers import Tokenizer

from tokviz.corpus.reading.decoding import decode
from tokviz.corpus.reading.signatures import SAVED_RUN
from tokviz.encoding.loading import model_folder, sentencepiece_model, tiktoken_ranks
from tokviz.encoding.loading.folders import Files, unzipped
from tokviz.encoding.loading.vocabulary_files import from_bpe, from_wordpiece
from tokviz.encoding.origin import Origin, settings_of
from tokviz.errors import TokvizError
from tokviz.training.pipeline.checks import checked
from tokviz.wording import _, joined, listed

Loaded = tuple[Tokenizer, Origin]

JSON_OPENING = re.compile(r'\s*\{\s*("|\}|$)')
FAILED_DOWNLOAD = rb"(?i)\s*(<!doctype html|<html[ >]|version https://git-lfs|\Z)"
WHOLE_TOKENIZER = re.compile(r'"model"\s*:\s*\{')
ANY_CLASS = "PreTrainedTokenizerFast"  # it takes its pipeline from a tokenizer.json


def from_files(
    files: Files,
    pattern: str | None = None,
    special_tokens: Mapping[str, int] | None = None,
    by_name: Callable[[], Any] | None = None,
) -> Loaded:
    """`by_name` asks transformers for a model of the hub, since it knows some of them by their names."""
    files = unzipped(files)
    try:
        settings = {name: _parsed(name, files[name]) for name in model_folder.settings_among(files)}
        vocabulary = _by_usual_names({name: files[name] for name in files if name not in settings} or files)
        if pattern is None and special_tokens is None:
            loaded = _of_model(vocabulary, settings, by_name) if settings else _alone(vocabulary, {})
        elif ranks := vocabulary.get("tiktoken.model"):
            loaded = tiktoken_ranks.from_ranks(ranks.decode(), pattern, special_tokens)
        else:
            raise TokvizError(
                "pattern and special_tokens are only for a file of tiktoken's ranks. Leave them out."
            )
        checked(loaded[0])
    except (TokvizError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # the libraries raise Exception, or panic
        raise TokvizError(
            "Hugging Face tokenizers cannot load {files}: {reason}. Export it again.",
            files=listed(files),
            reason=str(error)[:300],
        ) from error
    return loaded


def _of_model(vocabulary: Files, settings: dict[str, Any], by_name: Callable[[], Any] | None) -> Loaded:
    wrapped = None
    if "tiktoken.model" not in vocabulary:  # transformers would take GPT-4's pattern for any ranks
        with suppress(Exception):  # the settings name no class, or one that is the repository's own code
            wrapped = by_name() if by_name else model_folder.wrapped(vocabulary, settings)
    if wrapped is not None and not hasattr(wrapped, "backend_tokenizer"):
        raise _only_in_python(type(wrapped).__name__)
    # A class that does not find its own kind of file makes a tokenizer of only its special tokens.
    if wrapped is not None and wrapped.vocab_size > len(wrapped.all_special_tokens) + 1:
        return _unwrapped(wrapped, Origin())

    options = settings.get(model_folder.SETTINGS, {})
    if "auto_map" in options and vocabulary.keys().isdisjoint(("tokenizer.json", "tiktoken.model")):
        raise _only_in_python(options.get("tokenizer_class"))
    tokenizer, origin = _alone(vocabulary, options)
    options = {name: value for name, value in options.items() if name != "auto_map"}
    settings = settings | {
        model_folder.SETTINGS: options | {"tokenizer_class": ANY_CLASS},
        model_folder.MODEL: {},
    }
    wrapped = model_folder.wrapped({"tokenizer.json": tokenizer.to_str().encode()}, settings)
    return _unwrapped(wrapped, origin)


def _unwrapped(wrapped: Any, origin: Origin) -> Loaded:
    tokenizer = wrapped.backend_tokenizer
    tokenizer.no_padding()  # as a call of transformers' tokenizer does, whatever the file stores
    tokenizer.no_truncation()
    return tokenizer, replace(origin, settings=settings_of(wrapped))


def _only_in_python(name: object) -> TokvizError:
    return TokvizError(
        "This model's tokenizer, {name}, is a Python program, so tokviz cannot follow its steps. To see its "
        "vocabulary anyway, copy that file to an empty folder and open it there.",
        name=listed([name]),
    )


def _alone(vocabulary: Files, options: dict[str, Any]) -> Loaded:
    if data := vocabulary.get("tokenizer.json"):
        return Tokenizer.from_buffer(data), Origin()
    if data := vocabulary.get("tokenizer.model"):
        return sentencepiece_model.from_model(data)
    if data := vocabulary.get("tiktoken.model"):
        return tiktoken_ranks.from_ranks(data.decode(), None, None)
    if "merges.txt" in vocabulary:
        return from_bpe(json.loads(vocabulary["vocab.json"]), vocabulary["merges.txt"].decode(), options)
    return from_wordpiece(vocabulary["vocab.txt"].decode(), options)


def _by_usual_names(files: Files) -> Files:
    """One vocabulary's files. Text is then UTF-8 with plain line ends, whatever program saved it last."""
    found: dict[str, bytes] = {}
    lists = []
    for name, data in files.items():
        if sentencepiece_model.OPENING.match(data):
            found["tokenizer.model"] = data
            continue
        data = (text := _text(name, data)).encode()
        if tiktoken_ranks.OPENING.match(data):
            found["tiktoken.model"] = data
        elif not name.lower().endswith(".json") and not JSON_OPENING.match(text):
            lists.append(data)
        elif WHOLE_TOKENIZER.search(text):
            return {"tokenizer.json": data}
        elif (content := _json(name, text)) and all(type(id_) is int for id_ in content.values()):
            found["vocab.json"] = data
    if len(lists) == 1:
        found["merges.txt" if "vocab.json" in found else "vocab.txt"] = lists[0]
    if found.keys() <= {"vocab.json"}:
        problem = _("There is no tokenizer in this folder.")
        if files:
            problem = _("There is no tokenizer in {files}.", files=listed(files))
        remedy = _(
            "Give a tokenizer.json, a SentencePiece .model, a tiktoken file, a vocab.txt, or a vocab.json "
            "together with its merges.txt."
        )
        raise TokvizError(joined([problem, remedy]))
    return found


def _parsed(name: str, data: bytes) -> Any:
    return _json(name, _text(name, data)) if name.endswith(".json") else _text(name, data)


def _text(name: str, data: bytes) -> str:
    if re.match(SAVED_RUN, data):
        raise TokvizError(
            "{name} is a saved run. Open it with tokviz.load, or upload it in the app's sidebar.", name=name
        )
    if data.startswith(b"minbpe v1"):
        raise TokvizError(
            "{name} is a model of minbpe. To check its merges, use Check my BPE in the app, or tokviz.diagnose.",
            name=name,
        )
    if re.match(FAILED_DOWNLOAD, data) and not name.endswith("merges.txt"):  # a tokenizer may have no merges
        raise TokvizError(
            "{name} is empty, a web page or a Git LFS pointer. Download the file itself.", name=name
        )
    return decode(name, data, None)[0].replace("\r\n", "\n")


def _json(name: str, text: str) -> dict[str, Any]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise TokvizError(
            "{name} is not valid JSON: {reason}. Download or export it again.", name=name, reason=str(error)
        ) from error
    return content if isinstance(content, dict) else {}
