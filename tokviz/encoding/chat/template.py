"""A chat template turns a list of messages into one text."""

import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from tokviz import limits
from tokviz.encoding.loading.config import Config
from tokviz.errors import TokvizError

Messages = Sequence[Mapping[str, Any]]

# The ChatML format, for a tokenizer that has no template of its own.
CHATML = Config(
    {
        "chat_template": (
            "{% for each in messages %}{{ start_token + each.role + '\n' + each.content + end_token + '\n' }}"
            "{% endfor %}{% if add_generation_prompt %}{{ start_token + 'assistant\n' }}{% endif %}"
        ),
        "start_token": "<|im_start|>",
        "end_token": "<|im_end|>",
    }
)


def filled(config: Config, messages: Messages, add_generation_prompt: bool) -> tuple[str, list[bool]]:
    """The text, and for each of its characters whether it came from a message."""
    values = config.roles | {"add_generation_prompt": add_generation_prompt, "tools": None, "documents": None}
    bounds = {"characters": limits.CHAT_CHARACTERS, "bytes": limits.CHAT_BYTES}
    try:
        request = json.dumps(
            {"template": config.chat_template, "values": values | {"messages": _checked(messages)}} | bounds
        )
        answer = _answer(request)
    except (TypeError, ValueError) as error:
        raise TokvizError(
            "A message contains something other than text, numbers and lists. Remove it."
        ) from error
    except subprocess.TimeoutExpired as error:
        raise TokvizError(
            "The chat template did not finish in {seconds} seconds. Use another model's template.",
            seconds=limits.CHAT_SECONDS,
        ) from error
    if "error" in answer:
        raise TokvizError(
            "The chat template stopped with this message: {reason}. Change the conversation, or use another model.",
            reason=answer["error"].rstrip(".!"),
        )
    if "text" not in answer:
        raise TokvizError(
            "The chat template made more than {most:,} characters. Shorten the conversation, or use another model.",
            most=limits.CHAT_CHARACTERS,
        )
    return answer["text"], answer["typed"]


def _checked(messages: Messages) -> list[dict[str, Any]]:
    if (
        not isinstance(messages, list | tuple)
        or not messages
        or not all(isinstance(each, Mapping) and isinstance(each.get("role"), str) for each in messages)
    ):
        raise TokvizError(
            "Give the conversation as a list of messages, such as [{'role': 'user', 'content': 'Hello'}]."
        )
    return [{key: value for key, value in each.items() if value is not None} for each in messages]


@lru_cache(maxsize=32)
def _answer(request: str) -> dict[str, Any]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("sandbox.py"))]
    done = subprocess.run(command, input=request, capture_output=True, text=True, timeout=limits.CHAT_SECONDS)
    return dict(json.loads(done.stdout or "{}"))
