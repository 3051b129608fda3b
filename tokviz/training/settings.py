"""What a training was asked to do, checked and with every default filled in."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from tokviz import limits
from tokviz.corpus.corpus import SURROGATE
from tokviz.errors import TokvizError
from tokviz.training.kinds import KINDS, UNICODE_FORMS
from tokviz.training.pipeline import Pipeline
from tokviz.training.scores import SCORES
from tokviz.training.ties import TIES
from tokviz.wording import listed

DEFAULT_MERGES = 1000
UNKNOWN_TOKENS = ("[UNK]", "<unk>")


@dataclass(frozen=True)
class Settings:
    kind: str
    pipeline: Pipeline
    vocab_size: int | None  # one of these two is set
    merges: int | None
    score: str
    ties: str
    min_frequency: int
    special_tokens: tuple[str, ...]
    limit_alphabet: int | None
    initial_alphabet: tuple[str, ...]


def settings_for(
    kind: str,
    *,
    vocab_size: int | None = None,
    merges: int | None = None,
    score: str = "frequency",
    ties: str = "ids",
    min_frequency: int = 2,
    special_tokens: Iterable[str] | None = None,
    limit_alphabet: int | None = None,
    initial_alphabet: Iterable[str] | None = None,
    **options: Any,
) -> Settings:
    """The arguments are those of `tokviz.train`."""
    preset = KINDS[_choice("kind", kind, KINDS)]
    if vocab_size is not None and merges is not None:
        raise TokvizError("vocab_size and merges both say when to stop. Give only one of them.")
    if vocab_size is None and merges is None:
        merges = DEFAULT_MERGES
    if isinstance(special_tokens, str):
        raise TokvizError(f"special_tokens takes a list. Pass [{special_tokens!r}].")
    specials = _strings("special_tokens", special_tokens, preset.special_tokens)
    alphabet = _strings("initial_alphabet", initial_alphabet, preset.initial_alphabet)
    most = limits.VOCABULARY_ENTRIES
    return Settings(
        kind=kind,
        pipeline=_pipeline(kind, options, specials),
        vocab_size=None if vocab_size is None else whole_number("vocab_size", vocab_size, most),
        merges=None if merges is None else whole_number("merges", merges, most),
        score=_choice("score", score, SCORES),
        ties=_choice("tie rule", ties, TIES),
        min_frequency=whole_number("min_frequency", min_frequency),
        special_tokens=specials,
        limit_alphabet=None if limit_alphabet is None else whole_number("limit_alphabet", limit_alphabet),
        initial_alphabet=tuple(entry[0] for entry in alphabet),  # as the library does
    )


def whole_number(name: str, value: object, most: int = limits.WEIGHTED_CHARACTERS) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) <= most:
        raise TokvizError(f"{name} is {listed([value])}. Give a whole number from 0 to {most:,}.")
    return int(value)


def _pipeline(kind: str, options: dict[str, Any], special_tokens: tuple[str, ...]) -> Pipeline:
    given = {name: _option(kind, name, value) for name, value in options.items() if value is not None}
    spec = json.loads(KINDS[kind].build(**given).to_str())
    model = spec["model"]
    if model["unk_token"] not in special_tokens:
        # BPE can do without an unknown token, by dropping what it does not know. WordPiece cannot.
        otherwise = model["unk_token"] if kind == "wordpiece" else None
        model["unk_token"] = next((token for token in special_tokens if token in UNKNOWN_TOKENS), otherwise)
    return Pipeline(json.dumps(spec))


def _option(kind: str, name: str, value: object) -> object:
    if name not in KINDS[kind].options:
        owners = [other for other, preset in KINDS.items() if name in preset.options]
        raise TokvizError(
            f"The kind {kind!r} has no option {name}; it takes {listed(KINDS[kind].options)}. "
            + (
                f"Leave it out, or choose a kind that has it: {listed(owners)}."
                if owners
                else "Leave it out."
            )
        )
    if name == "unicode_normalizer":
        return _choice(name, str(value).lower(), UNICODE_FORMS)
    if name == "end_of_word":
        if not _is_text(value) or len(str(value)) != 1 or str(value).isspace():
            raise TokvizError(f"end_of_word is {listed([value])}. Give one visible character, such as '_'.")
    elif name in ("wordpieces_prefix", "suffix"):
        if not _is_text(value):
            raise TokvizError(f"{name} is {listed([value])}. Give a string.")
    elif not isinstance(value, bool):
        raise TokvizError(f"{name} is {listed([value])}. Give True or False.")
    return value


def _choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise TokvizError(f"There is no {name} {listed([value])}. Choose from {listed(choices)}.")
    return value


def _strings(name: str, values: Iterable[str] | None, default: tuple[str, ...]) -> tuple[str, ...]:
    if values is None:
        return default
    strings = list(values) if isinstance(values, Iterable) else None
    if strings is None or not all(_is_text(string) and string for string in strings):
        raise TokvizError(f"{name} is {listed([strings or values])}. Give a list of strings, none empty.")
    return tuple(dict.fromkeys(strings))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not SURROGATE.search(value)
