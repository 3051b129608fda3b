"""Answers as people type them, read against the corpus that they are about.

The corpus's letters say what can be a token, so everything else (bullets, counts, arrows, punctuation) only
separates tokens. An answer that leaves a token unexplained is refused, since any mark for it would be a guess.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import regex

from tokviz.corpus.reading.formats.plain import split_text
from tokviz.errors import TokvizError
from tokviz.training.pipeline.vocabulary import Vocabulary
from tokviz.training.runs.run import Run
from tokviz.wording import _, joined, listed

Pair = tuple[str, str]

LETTERS = r"\p{L}\p{M}"
SIGNS = set(",;+()[]=→")  # typed between tokens, even where the corpus has them too
QUOTED = r"""["'“‘](\S+?)["'”’]"""
LONGEST_LINE = 10**5


def read_merges(text: str, run: Run) -> list[Pair]:
    """Typed merges (`e s`, `e+s`, `1. (e, s) -> es`), or a program's merges.txt."""
    reader = _Reader(run)
    merges = []
    lines = split_text(text, "line")
    for number, line in enumerate(lines, 1):
        if not line.strip() or (number == 1 and line.startswith("#version")):
            continue
        if (pairs := reader.pairs_in(line)) is None:
            raise _unreadable(line, number if lines[1:] else None)
        for pair in pairs:
            reader.vocabulary.add_merge(*pair)
        merges += pairs
    if not merges and any(map(str.isalnum, text.removeprefix("#version: 0.2"))):
        raise _unreadable(text)
    return merges


def read_tokens(text: str, word: str) -> list[str] | None:
    """The tokens into which an answer splits the word, or None if it cannot be told."""
    typed = regex.findall(f"[{LETTERS}]+", _tidied(text))
    parts = [token for token in typed if token in word]
    spellings = [
        parts[start:end]
        for start in range(len(parts))
        for end in range(start + 1, min(start + len(word), len(parts)) + 1)
        if "".join(parts[start:end]) == word
    ]
    if spellings:
        # With the whole word or the working beside it, the result is the split that has merged most.
        return min(spellings, key=lambda tokens: (len(tokens) == 1, len(tokens)))
    is_blank = not any(map(str.isalnum, text))
    return typed if is_blank or (typed and set("".join(typed)) <= set(word)) else None


def _tidied(text: str) -> str:
    """Phones add capitals, Macs take Hangul apart, and Korean keyboards have wide forms of letters and signs."""
    return unicodedata.normalize("NFKC", text).lower()


def _unreadable(text: str, line: int | None = None) -> TokvizError:
    if line is None:
        fault = _("{text} cannot be read as merges.", text=listed([text]))
    else:
        fault = _("Line {line:,} has {text}, which cannot be read as merges.", line=line, text=listed([text]))
    return TokvizError(joined([fault, _("Write each as its two tokens, as in: e + s, es + t")]))


class _Reader:
    def __init__(self, run: Run) -> None:
        notation = run.pipeline.notation
        self.vocabulary = Vocabulary(run.tokens[: run.base_size], notation)  # it grows with the answer
        self.words = "\n".join(run.words)
        # Where digits or punctuation are tokens, a line is read with them and then, if that fails, without.
        alphabet = set("".join(self.vocabulary.tokens)) - SIGNS
        markers = set(notation.prefix + notation.suffix + "▁") & alphabet
        self.patterns = [_token_pattern(characters) for characters in (alphabet, markers)]

    def pairs_in(self, line: str) -> list[Pair] | None:
        listing = re.fullmatch(r"([^ ]+) ([^ ]+)(?: \d+)?", line)
        listed_pair = [(listing[1], listing[2])] if listing else None
        if (listed_pair and self._exist(listed_pair)) or len(line) > LONGEST_LINE:
            return listed_pair
        scans = [self._scan(line, pattern) for pattern in self.patterns]
        readings = [pairs for tokens, gaps in scans for pairs in self._by_joiner(tokens, gaps)]
        if readings:
            return max(readings, key=self._exist)
        # With no sign that groups them, the tokens go two by two, but only if every such merge could be made.
        tokens = list(filter(self._could_be_token, scans[-1][0]))
        pairs = list(zip(tokens[::2], tokens[1::2], strict=False))
        return pairs if len(tokens) % 2 == 0 and self._exist(pairs) else None

    def _scan(self, line: str, pattern: regex.Pattern[str]) -> tuple[list[str], list[str]]:
        """What may be tokens, and the sign that stands between each and the next."""
        found = list(pattern.finditer(re.sub("-+>|=>", "→", line)))
        gaps = (each.string[each.end() : following.start()] for each, following in pairwise(found))
        return [self._spelled(each[1] or each[0]) for each in found], [_tidied(gap).strip() for gap in gaps]

    def _by_joiner(self, tokens: list[str], gaps: list[str]) -> Iterator[list[Pair]]:
        """For each sign that could be what joins a pair, the pairs. Any other token must be a pair's result."""
        for joiner in dict.fromkeys(gaps[:8]):
            starts = [at for at, gap in enumerate(gaps) if gap == joiner]
            if any(later - at == 1 for at, later in pairwise(starts)):
                continue  # it also stands between pairs
            pairs = {at: (tokens[at], tokens[at + 1]) for at in starts}
            explained = {place for at in starts for place in (at, at + 1)}
            for at, pair in pairs.items():
                result = self.vocabulary.notation.joined(*pair)
                explained |= {place for place in (at - 1, at + 2) if tokens[place : place + 1] == [result]}
            if not any(self._could_be_token(token) for at, token in enumerate(tokens) if at not in explained):
                yield list(pairs.values())

    def _spelled(self, token: str) -> str:
        """As typed, unless only its tidied form is in the corpus."""
        tidied = _tidied(token).rstrip(".")
        return (
            tidied if tidied and not self._could_be_token(token) and self._could_be_token(tidied) else token
        )

    def _could_be_token(self, token: str) -> bool:
        return token in self.vocabulary.ids or token in self.words

    def _exist(self, pairs: list[Pair]) -> bool:
        """Whether each pair is of tokens that the answer has by then."""
        made: set[str] = set()
        for pair in pairs:
            if not all(token in self.vocabulary.ids or token in made for token in pair):
                return False
            made.add(self.vocabulary.notation.joined(*pair))
        return True


def _token_pattern(characters: set[str]) -> regex.Pattern[str]:
    others = regex.escape(
        "".join(sorted(each for each in characters if not each.isalpha() and not each.isspace()))
    )
    return regex.compile(f"{QUOTED}|[{LETTERS}{others}]+")
