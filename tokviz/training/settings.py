"""What a training was asked to do, checked and with every default filled in."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from typing import Any, cast

from tokenizers import Tokenizer

from tokviz import limits
from tokviz.corpus.corpus import SURROGATE
from tokviz.errors import TokvizError
from tokviz.training.merging.scores import SCORES, Number, PairCounts, Score
from tokviz.training.merging.ties import TIES
from tokviz.training.pipeline.custom import kind_of
from tokviz.training.pipeline.kinds import KINDS, UNICODE_FORMS, Kind
from tokviz.training.pipeline.pipeline import Pipeline, template_tokens
from tokviz.wording import listed

DEFAULT_MERGES = 1000
UNKNOWN_TOKENS = ("[UNK]", "<unk>")


@dataclass(frozen=True)
class Settings:
    kind: str  # "custom" for a user's tokenizer
    pipeline: Pipeline
    vocab_size: int | None  # one of these two is set
    merges: int | None
    score: str | Score
    ties: str
    min_frequency: int
    special_tokens: tuple[str, ...]
    limit_alphabet: int | None
    initial_alphabet: tuple[str, ...]
    first_merges: tuple[tuple[str, str], ...]

    @property
    def score_name(self) -> str:
        return self.score if isinstance(self.score, str) else getattr(self.score, "__name__", "your own")

    @property
    def score_function(self) -> Score:
        return SCORES[self.score] if isinstance(self.score, str) else partial(_own_score, self.score)


def _own_score(score: Score, pair: PairCounts) -> Number:
    try:
        value = score(pair)
    except Exception as error:
        raise TokvizError(f"Your score raised {error!r} on {pair}. Make it take any such pair.") from error
    if not isinstance(value, Real) or value != value:
        raise TokvizError(f"Your score gave {listed([value])} for {pair}. Make it return a number.")
    return cast(Number, value)


def settings_for(
    kind: str | Tokenizer,
    *,
    vocab_size: int | None = None,
    merges: int | None = None,
    score: str | Score = "frequency",
    ties: str = "ids",
    min_frequency: int = 2,
    special_tokens: Iterable[str] | None = None,
    limit_alphabet: int | None = None,
    initial_alphabet: Iterable[str] | None = None,
    first_merges: Iterable[tuple[str, str]] = (),
    **options: Any,
) -> Settings:
    """The arguments are those of `tokviz.train`."""
    preset = KINDS[choice("kind", kind, KINDS)] if isinstance(kind, str) else kind_of(kind)
    name = kind if isinstance(kind, str) else "custom"
    if vocab_size is not None and merges is not None:
        raise TokvizError("vocab_size and merges both say when to stop. Give only one of them.")
    if vocab_size is None and merges is None:
        merges = DEFAULT_MERGES
    specials = strings("special_tokens", special_tokens, preset.special_tokens)
    alphabet = strings("initial_alphabet", initial_alphabet, preset.initial_alphabet)
    most = limits.VOCABULARY_ENTRIES
    return Settings(
        kind=name,
        pipeline=_pipeline(name, preset, options, specials),
        vocab_size=None if vocab_size is None else whole_number("vocab_size", vocab_size, most),
        merges=None if merges is None else whole_number("merges", merges, most),
        score=score if callable(score) else choice("score", score, SCORES),
        ties=choice("tie rule", ties, TIES),
        min_frequency=whole_number("min_frequency", min_frequency),
        special_tokens=specials,
        limit_alphabet=None if limit_alphabet is None else whole_number("limit_alphabet", limit_alphabet),
        initial_alphabet=tuple(entry[0] for entry in alphabet),  # as the library does
        first_merges=checked_pairs("first_merges", first_merges),
    )


def whole_number(name: str, value: object, most: int = limits.WEIGHTED_CHARACTERS, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise TokvizError(f"{name} is {listed([value])}. Give a whole number from {least} to {most:,}.")
    return int(value)


def _pipeline(kind: str, preset: Kind, options: dict[str, Any], special_tokens: tuple[str, ...]) -> Pipeline:
    given = {name: _option(kind, preset, name, value) for name, value in options.items() if value is not None}
    spec = json.loads(preset.build(**given).to_str())
    if missing := [token for token in template_tokens(spec) if token not in special_tokens]:
        raise TokvizError(
            f"This tokenizer's template or padding uses {listed(missing)}. Add to special_tokens."
        )
    model = spec["model"]
    if model["unk_token"] not in special_tokens:
        # BPE can do without an unknown token, by dropping what it does not know. WordPiece cannot.
        otherwise = model["unk_token"] if model["type"] == "WordPiece" else None
        model["unk_token"] = next((token for token in special_tokens if token in UNKNOWN_TOKENS), otherwise)
    return Pipeline(json.dumps(spec), is_preset=kind in KINDS)


def checked_pairs(name: str, merges: Iterable[Any]) -> tuple[tuple[str, str], ...]:
    pairs = list(merges) if isinstance(merges, Iterable) else [merges]
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2 or not all(map(_is_text, pair)):
            raise TokvizError(f"{name} holds {listed([pair])}. Give pairs, as in [('l', 'o'), ('lo', 'w')].")
    return tuple((left, right) for left, right in pairs)


def _option(kind: str, preset: Kind, name: str, value: object) -> object:
    if name not in preset.options:
        owners = [other for other in KINDS if name in KINDS[other].options]
        raise TokvizError(
            f"The kind {kind!r} has no option {name}; it takes {listed(preset.options) or 'none'}. "
            + (
                f"Leave it out, or choose a kind that has it: {listed(owners)}."
                if owners
                else "Leave it out."
            )
        )
    if name == "unicode_normalizer":
        return choice(name, str(value).lower(), UNICODE_FORMS)
    if name == "end_of_word":
        if not _is_text(value) or len(str(value)) != 1 or str(value).isspace():
            raise TokvizError(f"end_of_word is {listed([value])}. Give one visible character, such as '_'.")
    elif name in ("wordpieces_prefix", "suffix"):
        if not _is_text(value):
            raise TokvizError(f"{name} is {listed([value])}. Give a string.")
    elif not isinstance(value, bool):
        raise TokvizError(f"{name} is {listed([value])}. Give True or False.")
    return value


def choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise TokvizError(f"There is no {name} {listed([value])}. Choose from {listed(choices)}.")
    return value


def strings(name: str, values: Iterable[str] | None, default: tuple[str, ...]) -> tuple[str, ...]:
    if values is None:
        return default
    if isinstance(values, str) and name != "initial_alphabet":
        raise TokvizError(f"{name} takes a list. Pass [{values!r}].")
    given = list(values) if isinstance(values, Iterable) else None
    if given is None or not all(_is_text(string) and string for string in given):
        raise TokvizError(f"{name} is {listed([given or values])}. Give a list of strings, none empty.")
    return tuple(dict.fromkeys(given))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not SURROGATE.search(value)
