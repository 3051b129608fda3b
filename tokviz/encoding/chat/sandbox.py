"""A program that fills in a chat template. The template is someone else's code, so it gets a process of its own.

JSON comes in on standard input and leaves on standard output. It imports nothing of tokviz, so that it starts quickly.
"""

import json
import re
import sys
from contextlib import suppress
from datetime import datetime
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any, NoReturn

from jinja2 import Template, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

OPEN, CLOSE = "\ufdd0", "\ufdd1"  # Unicode keeps these two for a program's own use


def compiled(source: str) -> Template:
    """With the settings and helpers that transformers gives a template."""

    def refuse(message: str) -> NoReturn:
        raise TemplateError(message)

    def to_json(value: object, ensure_ascii: bool = False, **options: Any) -> str:
        return json.dumps(value, ensure_ascii=ensure_ascii, **options)

    jinja = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    jinja.filters["tojson"] = to_json
    jinja.globals |= {"raise_exception": refuse, "strftime_now": datetime.now().strftime}
    # A generation block only marks the assistant's part for training, so any block that does nothing can stand in.
    return jinja.from_string(re.sub(r"(\{%[-+]?\s*(?:end)?)generation\b", r"\1with", source))


def rendered(template: Template, values: dict[str, Any], most: int) -> str:
    text = ""
    for part in template.generate(values):
        if len(text := text + part) > most:
            raise MemoryError
    return text


def marked(value: Any) -> Any:
    """A message's content between two marks. Each line opens again, since a template may keep only the last."""
    if isinstance(value, list):
        return [each | {"text": marked(each["text"])} if "text" in each else each for each in value]
    return (
        OPEN + re.sub(r"\n(?=[^\n])", "\n" + OPEN, value) + CLOSE
        if isinstance(value, str) and value
        else value
    )


def owners(text: str, with_marks: str) -> list[bool]:
    """For each character of the text, whether it came from a message."""
    plain, typed, inside = "", list[bool](), False
    for part in re.split(f"([{OPEN}{CLOSE}])", with_marks):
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


def answer(request: dict[str, Any]) -> dict[str, Any]:
    values, most = request["values"], request["characters"]
    try:
        template = compiled(request["template"])
        text = rendered(template, values, most)
        messages = [
            each | {"content": marked(each["content"])} if "content" in each else each
            for each in values["messages"]
        ]
        return {
            "text": text,
            "typed": owners(text, rendered(template, values | {"messages": messages}, 3 * most)),
        }
    except MemoryError:
        return {}
    except Exception as error:
        return {"error": str(error)[:300]}


if __name__ == "__main__":
    asked = json.load(sys.stdin)
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS refuses it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (asked["bytes"], asked["bytes"]))
    json.dump(answer(asked), sys.stdout)
