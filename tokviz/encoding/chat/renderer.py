"""transformers fills in a chat template, and we find which characters came from the messages."""

import json
import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate
from typing import Any

from tokenizers import Tokenizer, models

from tokviz.encoding.loading.model_folder import transformers

OPEN, CLOSE = "\ufdd0", "\ufdd1"  # Unicode keeps these two for a program's own use
STRUCTURE = ("role", "type", "id", "tool_call_id")  # a template tests these values, so they get no marks


def marked(value: Any, is_arguments: bool = False) -> Any:
    """Every text of a message between two marks. Each line opens again, since a template may keep only the last."""
    if isinstance(value, list):
        return [marked(each, is_arguments) for each in value]
    if isinstance(value, dict) and is_arguments:  # of a tool's call, whose keys are the message's too
        return {marked(key): marked(each, True) for key, each in value.items()}
    if isinstance(value, dict):
        return {
            key: each if key in STRUCTURE else marked(each, key == "arguments") for key, each in value.items()
        }
    if is_arguments and not isinstance(value, str):  # a number, true, false or null
        return OPEN + json.dumps(value) + CLOSE
    if isinstance(value, str) and value:
        return OPEN + re.sub(r"\n(?=[^\n])", "\n" + OPEN, value) + CLOSE
    return value


def owners(text: str, with_marks: str) -> list[bool]:
    """For each character of the text, whether it came from a message."""
    plain, typed, inside = "", list[bool](), False
    for part in re.split(f"([{OPEN}{CLOSE}])", with_marks.replace("\\ufdd0", OPEN).replace("\\ufdd1", CLOSE)):
        if part in (OPEN, CLOSE):
            inside = part == OPEN
        else:
            plain += part
            typed += [inside] * len(part)
    if plain == text:
        return typed
    # The marks have changed what the template does, as when it trims a message. So match the two, word by word.
    old, new = (re.findall(r"\w+|\W", each) for each in (plain, text))
    old_at, new_at = ([0, *accumulate(map(len, words))] for words in (old, new))
    result = [False] * len(text)
    for a, b, size in SequenceMatcher(None, old, new).get_matching_blocks():
        result[new_at[b] : new_at[b + size]] = typed[old_at[a] : old_at[a + size]]
    return result


def prepare(settings: str, vocabulary: str | None) -> None:
    _tokenizer(settings, vocabulary)


def answer(settings: str, vocabulary: str | None, request: str, longest: int) -> dict[str, Any]:
    """The `text`, whether each of its characters was `typed`, and with a vocabulary the `ids`."""
    apply, (messages, options) = _tokenizer(settings, vocabulary).apply_chat_template, json.loads(request)
    text = apply(messages, tokenize=False, **options)
    if len(text) > longest:
        raise MemoryError
    typed = owners(text, apply(marked(messages), tokenize=False, **options))
    return {"text": text, "typed": typed, "ids": vocabulary and apply(messages, return_dict=False, **options)}


@lru_cache(maxsize=1)
def _tokenizer(settings: str, vocabulary: str | None) -> Any:
    backend = Tokenizer.from_str(vocabulary) if vocabulary else Tokenizer(models.BPE())
    with transformers() as library:
        library.logging.set_verbosity_error()
        return library.PreTrainedTokenizerFast(tokenizer_object=backend, **json.loads(settings))
