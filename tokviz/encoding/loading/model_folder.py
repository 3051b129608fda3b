"""What a model's folder means is for transformers to say. It is imported only here, and only when it is needed."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from tokviz.training.pipeline.pipeline import Spec

SETTINGS, MODEL = "tokenizer_config.json", "config.json"
TEMPLATES = "additional_chat_templates"
FILES = (SETTINGS, MODEL, "special_tokens_map.json", "added_tokens.json", "chat_template.jinja")
NAMED_TEMPLATE = re.compile(rf"{TEMPLATES}/[\w-]+\.jinja")
_ONE_AT_A_TIME = Lock()  # transformers imports its own parts late, which two threads cannot do together


def settings_among(names: Iterable[str]) -> list[str]:
    return [name for name in names if name in FILES or NAMED_TEMPLATE.fullmatch(name)]


@contextmanager
def transformers() -> Iterator[Any]:
    os.environ.setdefault("TRANSFORMERS_NO_ADVISORY_WARNINGS", "1")  # it would say that torch is missing
    with _ONE_AT_A_TIME:
        import transformers

        yield transformers


def auto_tokenizer(source: str, revision: str | None = None) -> Any:
    """Of a folder, or of a name that is in the hub's cache. A repository's own code is never run."""
    with transformers() as library:
        return library.AutoTokenizer.from_pretrained(
            source, revision=revision, local_files_only=True, trust_remote_code=False
        )


def wrapped(vocabulary: Mapping[str, bytes], settings: Mapping[str, Any]) -> Any:
    """`settings` are the parsed contents of the files that `settings_among` picks."""
    with TemporaryDirectory() as folder:
        Path(folder, TEMPLATES).mkdir()
        for name, data in vocabulary.items():
            Path(folder, name).write_bytes(data)
        for name, content in settings.items():
            text = json.dumps(_harmless(name, content)) if name.endswith(".json") else content
            Path(folder, name).write_text(text, "utf-8")
        return auto_tokenizer(folder)


def _harmless(name: str, content: Spec) -> Spec:
    """The files may be a visitor's. No setting may lead transformers to another file of this computer, or the hub."""
    if name == MODEL:
        return {
            key: content[key] for key in ("model_type", "model_name", "tokenizer_class") if key in content
        }
    is_text = ("_token", "_tokens", "_tokens_decoder", "chat_template")
    return {key: value for key, value in content.items() if key.endswith(is_text) or not _names_a_file(value)}


def _names_a_file(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_names_a_file, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and ("/" in value or "\\" in value or os.path.exists(value))  # noqa: PTH110
