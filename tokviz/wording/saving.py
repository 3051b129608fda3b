"""A message as JSON and back, so that it can be said in another language after it was saved."""

from numbers import Integral
from string import Formatter
from typing import Any

from tokviz.wording.messages import Message

SAVED_SPECS = ("", ",")


def as_data(value: object) -> object:
    """
    >>> as_data(Message(("{n:,} row", "{n:,} rows"), {"n": 2}))
    {'english': ['{n:,} row', '{n:,} rows'], 'values': {'n': 2}}
    """
    if isinstance(value, Message) and (not value.values or all(map(_is_plain, value.forms))):
        values = {name: as_data(each) for name, each in value.values.items()}
        return {"english": list(value.forms), "values": values}
    return int(value) if isinstance(value, Integral) else str(value)


def from_data(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    values = {name: from_data(each) for name, each in data["values"].items()}
    if values and not all(map(_is_plain, data["english"])):
        raise ValueError("not a message of tokviz")
    return Message(tuple(data["english"]), values)


def _is_plain(english: str) -> bool:
    """Anyone can write a file. So its message may only put each value in once, and cannot grow beyond the file."""
    fields = [(name, spec) for _, name, spec, _ in Formatter().parse(english) if name is not None]
    names = {name for name, spec in fields if name.isidentifier() and spec in SAVED_SPECS}
    return len(names) == len(fields)
