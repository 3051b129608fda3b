"""What a training was asked to do, checked and with every default filled in."""

import json
import re
from dataclasses import dataclass, fields, replace
from functools import partial
from numbers import Real
from typing import Any, cast

from tokenizers import Tokenizer

from tokviz import limits
from tokviz.errors import TokvizError
from tokviz.training.arguments import checked_pairs, choice, is_text, strings, switch, whole_number
from tokviz.training.merging.scores import SCORES, Number, PairCounts, Score
from tokviz.training.merging.ties import TIES
from tokviz.training.pipeline.custom import kind_of
from tokviz.training.pipeline.kinds import KINDS, UNICODE_FORMS, Kind
from tokviz.training.pipeline.pipeline import UNKNOWN_TOKENS, Pipeline, template_tokens
from tokviz.wording import N_, _, joined, listed

DEFAULT_MERGES = 1000
RESERVED = re.compile(r"<[\w/|]+>|\[[\w/]+\]")


@dataclass(frozen=True)
class Settings:
    """After `pipeline` come the arguments of `tokviz.train`, which takes its defaults from here."""

    kind: str  # "custom" for a user's tokenizer, and "extended" where training goes on from a pretrained one
    pipeline: Pipeline
    vocab_size: int | None = None  # one of these two is set
    merges: int | None = None
    score: str | Score = "frequency"
    ties: str = "ids"
    min_frequency: int = 2
    special_tokens: tuple[str, ...] = ()
    limit_alphabet: int | None = None
    initial_alphabet: tuple[str, ...] = ()
    first_merges: tuple[tuple[str, str], ...] = ()
    split_special: bool = False
    max_token_length: int | None = None

    @property
    def whole_tokens(self) -> tuple[str, ...]:
        """Those at which `split_special` splits a text."""
        if not self.pipeline.is_pretrained:
            return self.special_tokens
        # SentencePiece keeps <s> and <0x41> among its ordinary tokens, and no merge may spell one.
        reserved = (
            filter(RESERVED.fullmatch, self.pipeline.given_tokens)
            if self.pipeline.notation.byte_fallback
            else ()
        )
        return (*(added["content"] for added in self.pipeline.spec["added_tokens"]), *reserved)

    @property
    def score_name(self) -> str:
        return self.score if isinstance(self.score, str) else getattr(self.score, "__name__", N_("your own"))

    @property
    def score_function(self) -> Score:
        return SCORES[self.score] if isinstance(self.score, str) else partial(_own_score, self.score)


ARGUMENTS = [field.name for field in fields(Settings) if field.name not in ("kind", "pipeline")]


def _own_score(score: Score, pair: PairCounts) -> Number:
    try:
        value = score(pair)
    except TokvizError:  # a loaded run has only a stand-in for its score, which says so
        raise
    except Exception as error:
        raise TokvizError(
            "Your score raised {error} on {pair}. Make it accept every such pair.",
            error=repr(error),
            pair=pair,
        ) from error
    if not isinstance(value, Real) or value != value:
        raise TokvizError(
            "Your score gave {value} for {pair}. Make it return a number.", value=listed([value]), pair=pair
        )
    return cast(Number, value)


def settings_for(kind: str | Tokenizer, **arguments: Any) -> Settings:
    """The arguments are those of `tokviz.train`: any of `ARGUMENTS`, and the kind's options."""
    preset = KINDS[choice("kind", kind, KINDS)] if isinstance(kind, str) else kind_of(kind)
    kind_name = kind if isinstance(kind, str) else "custom"
    given = {name: value for name, value in arguments.items() if name in ARGUMENTS}
    options = {name: value for name, value in arguments.items() if name not in ARGUMENTS}
    if given.get("vocab_size") is not None and given.get("merges") is not None:
        raise TokvizError("vocab_size and merges both say when to stop. Give only one of them.")
    if given.get("vocab_size") is None and given.get("merges") is None:
        given["merges"] = DEFAULT_MERGES
    specials = strings("special_tokens", given.get("special_tokens"), preset.special_tokens)
    alphabet = strings("initial_alphabet", given.get("initial_alphabet"), preset.initial_alphabet)
    asked = Settings(kind_name, _pipeline(kind_name, preset, options, specials), **given)
    return replace(
        asked,
        vocab_size=_size("vocab_size", asked.vocab_size, limits.VOCABULARY_ENTRIES),
        merges=_size("merges", asked.merges, limits.VOCABULARY_ENTRIES),
        score=asked.score if callable(asked.score) else choice("score", asked.score, SCORES),
        ties=choice(_("tie rule"), asked.ties, TIES),
        min_frequency=whole_number("min_frequency", asked.min_frequency),
        special_tokens=specials,
        limit_alphabet=_size("limit_alphabet", asked.limit_alphabet, limits.WEIGHTED_CHARACTERS),
        initial_alphabet=tuple(entry[0] for entry in alphabet),  # as the library does
        first_merges=checked_pairs("first_merges", asked.first_merges),
        split_special=switch("split_special", asked.split_special),
        max_token_length=_size("max_token_length", asked.max_token_length, limits.WEIGHTED_CHARACTERS),
    )


def _size(name: str, value: object, most: int) -> int | None:
    return None if value is None else whole_number(name, value, most)


def _pipeline(kind: str, preset: Kind, options: dict[str, Any], special_tokens: tuple[str, ...]) -> Pipeline:
    given = {name: _option(kind, preset, name, value) for name, value in options.items() if value is not None}
    spec = json.loads(preset.build(**given).to_str())
    if missing := [token for token in template_tokens(spec) if token not in special_tokens]:
        raise TokvizError(
            "This tokenizer's template or padding uses {tokens}. Add each to special_tokens.",
            tokens=listed(missing),
        )
    model = spec["model"]
    if model["unk_token"] not in special_tokens:
        # BPE can do without an unknown token, by dropping what it does not know. WordPiece cannot.
        otherwise = model["unk_token"] if model["type"] == "WordPiece" else None
        model["unk_token"] = next((token for token in special_tokens if token in UNKNOWN_TOKENS), otherwise)
    return Pipeline(json.dumps(spec), is_preset=kind in KINDS)


def _option(kind: str, preset: Kind, name: str, value: object) -> object:
    if name not in preset.options:
        fault = _("The kind {kind!r} has no option {name}; it takes none.", kind=kind, name=name)
        if preset.options:
            fault = _(
                "The kind {kind!r} has no option {name}; it takes {options}.",
                kind=kind,
                name=name,
                options=listed(preset.options),
            )
        remedy = _("Leave it out.")
        if kinds := [other for other in KINDS if name in KINDS[other].options]:
            remedy = _("Leave it out, or choose a kind that has it: {kinds}.", kinds=listed(kinds))
        raise TokvizError(joined([fault, remedy]))
    if name == "unicode_normalizer":
        return choice(name, str(value).lower(), UNICODE_FORMS)
    if name == "end_of_word":
        if not is_text(value) or len(str(value)) != 1 or str(value).isspace():
            raise TokvizError(
                "end_of_word is {value}. Give one visible character, such as '_'.", value=listed([value])
            )
    elif name in ("wordpieces_prefix", "suffix", "pattern"):
        if not is_text(value):
            raise TokvizError("{name} is {value}. Give a string.", name=name, value=listed([value]))
    else:
        switch(name, value)
    return value
