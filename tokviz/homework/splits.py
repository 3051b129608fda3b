"""A word's tokens as people type them. As with merges, a reading that is in doubt counts only if it is right."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from tokviz.homework.typed_text import Match, sign_between, tidied, word_pattern

NEXT_STAGE = re.compile("[>→=]")


@dataclass(frozen=True)
class Split:
    tokens: list[str]
    is_certain: bool = True


def read_split(text: str, word: str) -> Split:
    """The tokens into which an answer splits the word. They are certain if it has nothing else, but the word itself."""
    # Of several stages, the last is the result.
    stages = [_spellings(_words(stage, word), word) for stage in NEXT_STAGE.split(text)]
    spellings = next(filter(None, reversed(stages)), [])
    if len(spellings) > 1:
        return Split([], is_certain=False)
    typed = [each for each in _words(text, word) if _text(each) != word]
    tokens = list(map(_text, spellings[0] if spellings else typed))
    is_all = len(tokens) == len(typed) and not Counter("".join(tokens)) - Counter(word)
    has_one_sign = len({sign_between(*neighbours) for neighbours in pairwise(typed)}) <= 1
    return Split(tokens, is_all and has_one_sign)


def splits_the_word(text: str, word: str) -> bool:
    return any(len(tokens) < len(word) for tokens in _spellings(_words(text, word), word))


def has_some_of(text: str, word: str) -> bool:
    """Whether the text has two of the word's letters in a row, in words that have no other letters."""
    own = "".join(part for part in map(_text, _words(text, word)) if set(part) <= set(word))
    return any(left + right in own for left, right in pairwise(word))


def parted(text: str, word: str) -> tuple[str, str]:
    """For one box that has both parts of an answer: the merges, and the splits of the word at its end.

    A split's tokens follow one another. Other words may stand only between two splits.
    """
    tidy, cut, spelled = tidied(text), None, ""
    for part in reversed(_words(text, word)):
        if spelled or _text(part) in word:
            spelled = _text(part) + spelled
        if spelled == word and not tidy[: part.start()].rstrip().endswith("+"):
            cut, spelled = part.start(), ""
    return (text, "") if cut is None else (tidy[:cut], tidy[cut:])


def is_cleanly_parted(merges: str, splits: str) -> bool:
    """Whether `parted` took at most one line, from its start or its label. Otherwise it may have taken a merge."""
    return not splits or ("\n" not in splits.strip() and merges.rstrip(" ")[-1:] in ("", "\n", ":"))


def _spellings(found: list[Match], word: str) -> list[list[Match]]:
    """Each run of two or more tokens that spells the word."""
    parts = [each for each in found if _text(each) in word]
    return [
        parts[start:end]
        for start in range(len(parts))
        for end in range(start + 2, min(start + len(word), len(parts)) + 1)
        if "".join(map(_text, parts[start:end])) == word
    ]


def _words(text: str, word: str) -> list[Match]:
    return list(word_pattern(word).finditer(tidied(text)))


def _text(found: Match) -> str:
    return found[1] or found[0]
