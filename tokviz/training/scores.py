"""How good is a pair? BPE and WordPiece, as the textbooks tell them, differ in this answer alone."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction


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


SCORES: dict[str, Score] = {"frequency": frequency, "likelihood": likelihood}
