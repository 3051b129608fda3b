"""A typed text, taken apart into pairs of tokens and what stands around them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from tokviz.training.runs.run import Run

Pair = tuple[str, str]
Match = regex.Match[str]

SIGNS = set(",;+()[]=→")  # typed between tokens, even where the corpus has them too
QUOTED = r"""["'“‘](\S+?)["'”’]"""
PLUS = re.compile(r"(?<!\d)\+|\+(?!\d)")  # but not that of a sum, as in 7+17
ITEM_LETTERS = ("abcdefghi", "가나다라마바사아자")


def tidied(text: str) -> str:
    """Phones add capitals, Macs take Hangul apart, and Korean keyboards have wide forms of letters and signs."""
    return unicodedata.normalize("NFKC", text).lower()


def word_pattern(alphabet: Iterable[str]) -> regex.Pattern[str]:
    """Korean attaches its particles, as in `t와` and `가를`. So a token ends at a syllable that no token has."""
    own = regex.escape("".join(sorted(set(alphabet) - SIGNS - set(" \t\r\n"))) or "a")
    return regex.compile(rf"{QUOTED}|[{own}]++(?=[가-힣])|[\p{{L}}\p{{M}}{own}]+")


@dataclass(frozen=True)
class Typed:
    pairs: list[Pair]
    joiners: list[str]  # what stands inside each pair, such as "+"
    around: list[str]  # before the first pair, between each two, and after the last


class Reader:
    """The run's corpus says what can be a token."""

    def __init__(self, run: Run) -> None:
        self.notation = run.pipeline.notation
        self.corpus = "\n".join(run.words)
        self.pattern = word_pattern(self.corpus + self.notation.prefix + self.notation.suffix)

    def taken_apart(self, text: str) -> Typed:
        text = _with_item_numbers(re.sub("-++>|=>", "→", re.sub("\r\n?", "\n", text)))
        lines = (self.pattern.finditer(text, *line.span()) for line in re.finditer(".+", text))
        joins = [join for words in lines for join in self._joins(list(words))]
        starts = [0, *(right.end() for _left, right in joins)]
        ends = [*(left.start() for left, _right in joins), len(text)]
        return Typed(
            [(self._spelled(left), self._spelled(right)) for left, right in joins],
            [sign_between(*join) for join in joins],
            [text[start:end] for start, end in zip(starts, ends, strict=True)],
        )

    def words(self, text: str) -> list[str]:
        return list(map(self._spelled, self.pattern.finditer(text)))

    def could_be_token(self, word: str) -> bool:
        return self.notation.bare(word) in self.corpus

    def _spelled(self, found: Match) -> str:
        word = found[1] or found[0]
        return word if self.could_be_token(word) else tidied(word).removesuffix(".")

    def _joins(self, line: list[Match]) -> Iterator[tuple[Match, Match]]:
        """In a line, one sign joins all pairs: a plus, or else what stands between its first two tokens."""
        joins = [join for join in pairwise(line) if PLUS.search(sign_between(*join))]
        if not joins:
            neighbours = list(pairwise(word for word in line if self.could_be_token(self._spelled(word))))
            joins = [join for join in neighbours if sign_between(*join) == sign_between(*neighbours[0])]
        taken = None
        for left, right in joins:
            if left is not taken:
                taken = right
                yield left, right


def sign_between(left: Match, right: Match) -> str:
    return tidied(left.string[left.end() : right.start()]).replace(" ", "")


def _with_item_numbers(text: str) -> str:
    """A list that begins with `a)` or `가.` counts its items in letters, which are then no tokens."""
    for letters in ITEM_LETTERS:
        if re.match(rf"(?i)\s*+\(?{letters[0]}[.)]", text):
            for number, letter in enumerate(letters, 1):
                item = rf"(?i)(^\s*+|[^+\s]\s++|[,;])\(?{letter}[.)](?=\s*+[\w(])"
                text = re.sub(item, rf"\g<1>({number})", text, count=1)
    return text
