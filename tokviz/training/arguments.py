"""Checks of what a caller passes. Each returns the value, or says what to give in its place."""

from collections.abc import Collection, Iterable
from numbers import Integral
from typing import Any

from tokviz import limits
from tokviz.corpus.corpus import SURROGATE
from tokviz.errors import TokvizError
from tokviz.wording import listed


def whole_number(name: str, value: object, most: int = limits.WEIGHTED_CHARACTERS, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise TokvizError(
            "{name} is {value}. Give a whole number from {least} to {most:,}.",
            name=name,
            value=listed([value]),
            least=least,
            most=most,
        )
    return int(value)


def switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TokvizError("{name} is {value}. Give True or False.", name=name, value=listed([value]))
    return value


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise TokvizError(
            "There is no {name} {value}. Choose from {choices}.",
            name=name,
            value=listed([value]),
            choices=listed(choices),
        )
    return value


def strings(name: str, values: Iterable[str] | None, default: tuple[str, ...]) -> tuple[str, ...]:
    if values is None:
        return default
    if isinstance(values, str) and name != "initial_alphabet":
        raise TokvizError("{name} takes a list. Pass [{values!r}].", name=name, values=values)
    given = list(values) if isinstance(values, Iterable) else None
    if given is None or not all(is_text(string) and string for string in given):
        raise TokvizError(
            "{name} is {value}. Give a list of strings that are not empty.",
            name=name,
            value=listed([given or values]),
        )
    return tuple(dict.fromkeys(given))


def checked_pairs(name: str, merges: Iterable[Any]) -> tuple[tuple[str, str], ...]:
    pairs = list(merges) if isinstance(merges, Iterable) else [merges]
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2 or not all(map(is_text, pair)):
            raise TokvizError(
                "{name} contains {pair}. Give pairs, as in [('l', 'o'), ('lo', 'w')].",
                name=name,
                pair=listed([pair]),
            )
    return tuple((left, right) for left, right in pairs)


def is_text(value: object) -> bool:
    return isinstance(value, str) and not SURROGATE.search(value)
