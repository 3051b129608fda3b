"""A chat template turns a list of messages into one text. It is someone else's code, so it runs in another process.

transformers takes a second to import, so a process that has answered in time is kept for the next conversation.
"""

import json
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tokviz import limits
from tokviz.apart import Process
from tokviz.encoding.chat import renderer
from tokviz.encoding.encoder import Encoder
from tokviz.errors import TokvizError
from tokviz.training.pipeline.pipeline import Spec

Messages = Sequence[Mapping[str, Any]]

# The ChatML format, for a tokenizer that has no template of its own.
CHATML_TOKENS = ["<|im_start|>", "<|im_end|>"]
CHATML = (
    "{% for each in messages %}{{ '<|im_start|>' + each.role + '\n' + each.content + '<|im_end|>\n' }}{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}"
)
_IDLE: deque[Process] = deque(maxlen=2)


def filled(encoder: Encoder, template: str | None, messages: Messages, add_generation_prompt: bool) -> Spec:
    """The `text`, whether each of its characters was `typed`, and the `ids` if the text does not decide them."""
    if not isinstance(messages, list | tuple) or not messages or not all(map(_is_message, messages)):
        raise TokvizError(
            "Give the conversation as a list of messages, such as [{'role': 'user', 'content': 'Hello'}]."
        )
    if not isinstance(template, str | None):
        raise TokvizError("Give the template as text. For a file, use Path(name).read_text().")
    options = {"chat_template": template, "add_generation_prompt": add_generation_prompt}
    try:
        request = json.dumps([list(map(dict, messages)), options])
    except (TypeError, ValueError) as error:
        raise TokvizError(
            "A message contains something other than text, numbers and lists. Remove it."
        ) from error
    has_own_ids = encoder.settings.keys() & {"sanitize_control_tokens", "split_special_tokens"}
    return _answer(json.dumps(encoder.settings), encoder.library.to_str() if has_own_ids else None, request)


def _is_message(message: object) -> bool:
    return isinstance(message, Mapping) and isinstance(message.get("role"), str)


@lru_cache(maxsize=8)
def _answer(settings: str, vocabulary: str | None, request: str) -> Spec:
    process, most, seconds = _free_process(), limits.CHAT_CHARACTERS, limits.CHAT_SECONDS
    try:
        process.call(renderer.prepare, settings, vocabulary)  # the limits are for the template alone
        memory = process.memory + limits.CHAT_BYTES
        return process.call(
            renderer.answer, settings, vocabulary, request, most, memory=memory, seconds=seconds
        )
    except (MemoryError, ChildProcessError) as error:
        raise TokvizError(
            "The chat template made more than {most:,} characters. Shorten the conversation, or use another model.",
            most=most,
        ) from error
    except TimeoutError as error:
        raise TokvizError(
            "The chat template did not finish in {seconds} seconds. Use another template.",
            seconds=seconds,
        ) from error
    except Exception as error:
        raise TokvizError(
            "The chat template stopped with this message: {reason}. Change the conversation or the template.",
            reason=str(error)[:300].rstrip(".!"),
        ) from error
    finally:
        if process.is_running:
            _IDLE.append(process)


def _free_process() -> Process:
    with suppress(IndexError):
        process = _IDLE.pop()
        return process if process.is_running else _free_process()
    return Process()
