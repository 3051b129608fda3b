"""How good is a pair? BPE and WordPiece, as the textbooks tell them, differ in this answer alone."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import log, log1p


@dataclass(frozen=True)
class PairCounts:
    """All that a score may know about two adjacent tokens."""

    left: str
    right: str
    count: int  # how often they stand side by side; "aaa" holds a + a twice
    saved: int  # how many tokens the corpus loses if they merge; "aaa" loses one
    left_count: int
    right_count: int
    total: int  # tokens in the corpus


Number = int | Fraction | float
Score = Callable[[PairCounts], Number]


def frequency(pair: PairCounts) -> int:
    """BPE's score. Hugging Face `tokenizers` uses it for WordPiece too."""
    return pair.count


def likelihood(pair: PairCounts) -> Fraction:
    """WordPiece's score in the textbooks. It is highest for tokens that are rare apart from each other."""
    return Fraction(pair.count, pair.left_count * pair.right_count)


def gain(pair: PairCounts) -> float:
    """How much the merge raises the corpus's log-likelihood, Σ c·ln(c/N), which is Σ c·ln c − N·ln N.

    Logarithms are not exact, so gains are rounded to nine places, and tie if they are then equal.
    """
    if pair.left == pair.right:
        parts = _fall(pair.left_count, 2 * pair.saved)
    else:
        parts = _fall(pair.left_count, pair.saved) + _fall(pair.right_count, pair.saved)
    return round(_fall(pair.saved, pair.saved) - parts + _fall(pair.total, pair.saved), 9)


def _fall(count: int, by: int) -> float:
    """How much c·ln c falls when c does, written so that large counts lose no precision."""
    rest = count - by
    return by * log(count) - (rest * log1p(-by / count) if rest else 0)


SCORES: dict[str, Score] = {"frequency": frequency, "likelihood": likelihood, "gain": gain}
