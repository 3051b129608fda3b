"""The model's size and how it is trained."""

from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any

from tokviz import limits
from tokviz.errors import TokvizError
from tokviz.training.arguments import whole_number
from tokviz.wording import listed

SEGMENTS = 2  # BERT can be told which of two sentences a token belongs to

# The least and the most of each whole number.
RANGES = {
    "hidden_size": (1, 4096),
    "layers": (1, 48),
    "heads": (1, 64),
    "intermediate_size": (1, 16_384),
    "positions": (3, 8192),
    "max_length": (3, 8192),
    "batch_size": (1, 4096),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Recipe:
    """The optimizer is AdamW. Its rate rises in a line during the warm-up, and then falls in a line to zero."""

    hidden_size: int = 256
    layers: int = 4
    heads: int = 4
    intermediate_size: int = 1024
    positions: int = 512  # the longest input that the model has room for
    max_length: int = 128  # the longest that it is trained on
    mask_rate: float = 0.15
    batch_size: int = 16
    learning_rate: float = 5e-4
    warm_up: float = 0.1  # a share of the steps
    dropout: float = 0.1
    seed: int = 0

    def __post_init__(self) -> None:
        for name, (least, most) in RANGES.items():
            object.__setattr__(self, name, whole_number(name, getattr(self, name), most, least))
        for name in ("mask_rate", "learning_rate", "warm_up", "dropout"):
            value, may_be_zero = getattr(self, name), name in ("warm_up", "dropout")
            if not isinstance(value, Real) or not (0 < float(value) < 1 or (value == 0 and may_be_zero)):
                raise TokvizError(
                    "{name} is {value}. Give a number between 0 and 1, such as {usual}.",
                    name=name,
                    value=listed([value]),
                    usual=getattr(Recipe, name),
                )
        if self.hidden_size % self.heads:
            raise TokvizError(
                "A hidden size of {hidden_size} cannot be divided equally among {heads} heads. "
                "Make hidden_size a multiple of heads.",
                heads=self.heads,
                hidden_size=self.hidden_size,
            )
        if self.max_length > self.positions:
            raise TokvizError(
                "Texts of {max_length:,} tokens do not fit in {positions:,} positions. "
                "Lower max_length, or raise positions.",
                max_length=self.max_length,
                positions=self.positions,
            )

    def parameters(self, vocab_size: int) -> dict[str, int]:
        """How many numbers each part learns, by its id. The output shares the vocabulary's embeddings."""
        hidden, inner = self.hidden_size, self.intermediate_size
        norm = 2 * hidden
        attention = 4 * _dense(hidden, hidden) + norm  # query, key, value and output
        feed_forward = _dense(hidden, inner) + _dense(inner, hidden) + norm
        return {
            "vocabulary": vocab_size * (hidden + 1),  # an embedding and a bias for each entry
            "positions": (self.positions + SEGMENTS) * hidden + norm,
            "layers": self.layers * (attention + feed_forward),
            "output": _dense(hidden, hidden) + norm,
        }

    def size(self, vocab_size: int) -> int:
        return sum(self.parameters(vocab_size).values())

    def rate_at(self, step: int, steps: int) -> float:
        """The learning rate for one of the steps, counted from 1."""
        rising = max(round(self.warm_up * steps), 1)
        return self.learning_rate * min(step / rising, (steps + 1 - step) / (steps + 1 - rising))

    def check_size(self, vocab_size: int, most: int = limits.PARAMETERS) -> None:
        if (total := self.size(vocab_size)) > most:
            raise TokvizError(
                "This model would have {total:,} parameters, and the limit is {most:,}. "
                "Choose a smaller hidden size or vocabulary, or fewer layers.",
                total=total,
                most=most,
            )


def recipe_for(**choices: Any) -> Recipe:
    """The arguments are those of `tokviz.pretrain`."""
    names = [field.name for field in fields(Recipe)]
    if unknown := choices.keys() - set(names):
        raise TokvizError(
            "pretrain has no option {unknown}. It takes {names}.",
            unknown=listed(sorted(unknown)),
            names=listed(names),
        )
    given = {name: value for name, value in choices.items() if value is not None}
    if isinstance(hidden := given.get("hidden_size"), Integral):
        given.setdefault("intermediate_size", 4 * int(hidden))
    return Recipe(**given)


def _dense(inputs: int, outputs: int) -> int:
    return (inputs + 1) * outputs
