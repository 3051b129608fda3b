"""Answers as people type them, read against the corpus that they are about.

The corpus's letters say what can be a token, so everything else (bullets, counts, arrows, punctuation) only
separates tokens. An answer that leaves a token unexplained is refused, since any mark for it would be a guess.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import chain, pairwise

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
NUMBER = re.compile(r"[\d.:/-]+")  # of a merge, or its count
LONGEST_LINE = 10**5


def read_merges(text: str, run: Run) -> list[Pair]:
    """Typed merges (`e s`, `e+s`, `1. (e, s) -> es`), or a program's merges.txt."""
    reader = _Reader(run)
    merges, without_prose = [], []
    lines = split_text(text, "line")
    for number, line in enumerate(lines, 1):
        if not line.strip() or (number == 1 and line.startswith("#version")):
            continue
        if (pairs := reader.pairs_in(line)) is None:
            raise _unreadable(line, number if lines[1:] else None)
        merges += pairs
        without_prose += pairs if any(map(reader.could_be_token, chain(*pairs))) else []
        for pair in pairs:
            reader.vocabulary.add_merge(*pair)
    if not merges and any(map(str.isalnum, text.removeprefix("#version: 0.2"))):
        raise _unreadable(text)
    return without_prose if len(without_prose) >= len(run.steps) else merges  # "Thank you" looks like a pair


def read_tokens(text: str, word: str) -> list[str] | None:
    """The tokens into which an answer splits the word, or None if it cannot be told."""
    typed = [_without_particle(token, word) for token in regex.findall(f"[{LETTERS}]+", _tidied(text))]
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
    remedy = _("Write each merge as its two tokens, as in: e + s, es + t")
    return TokvizError(joined([fault, remedy]))


class _Reader:
    def __init__(self, run: Run) -> None:
        self.notation = notation = run.pipeline.notation
        self.vocabulary = Vocabulary(run.tokens[: run.base_size], notation)  # it grows with the answer
        self.words = "\n".join(run.words)
        # Where digits or punctuation are tokens, a line is read with them and then, if that fails, without.
        self.alphabet = set("".join(self.vocabulary.tokens)) - SIGNS
        markers = set(notation.prefix + notation.suffix + "▁") & self.alphabet
        self.patterns = [_token_pattern(characters) for characters in (self.alphabet, markers)]

    def pairs_in(self, line: str) -> list[Pair] | None:
        listing = re.fullmatch(r"([^ ]+) ([^ ]+)(?: \d+)?", line)
        listed_pair = [(listing[1], listing[2])] if listing else None
        if (listed_pair and self._exist(listed_pair)) or len(line) > LONGEST_LINE:
            return listed_pair
        scans = [self._scan(line, pattern) for pattern in self.patterns]
        readings = [pairs for scan in scans for pairs in self._by_joiner(*scan)]
        readings = readings or [pairs for scan in scans for pairs in self._two_by_two(*scan)]
        plus_signs = _tidied(re.sub(QUOTED, "", line)).count("+")  # each is a merge, and none may go unread
        return max((pairs for pairs in readings if len(pairs) >= plus_signs), key=self._exist, default=None)

    def could_be_token(self, token: str) -> bool:
        bare = token.removeprefix(self.notation.prefix).removesuffix(self.notation.suffix)
        return token in self.vocabulary.ids or (bare != "" and bare in self.words)

    def _scan(self, line: str, pattern: regex.Pattern[str]) -> tuple[list[str], list[str]]:
        """What may be tokens, and the sign that stands between each and the next."""
        found = list(pattern.finditer(re.sub("-+>|=>", "→", line)))
        gaps = (each.string[each.end() : following.start()] for each, following in pairwise(found))
        return [self._spelled(each[1] or each[0]) for each in found], [_tidied(gap).strip() for gap in gaps]

    def _by_joiner(self, tokens: list[str], gaps: list[str]) -> Iterator[list[Pair]]:
        """For each sign that could be what joins a pair, the pairs. Any other token is a pair's result, or a number."""
        for joiner in ["+"] if "+" in gaps else dict.fromkeys(gaps[:8]):
            pairs = {at: (tokens[at], tokens[at + 1]) for at, gap in enumerate(gaps) if gap == joiner}
            results = {self.notation.joined(*pair) for pair in pairs.values()}
            others = (token for at, token in enumerate(tokens) if at not in pairs and at - 1 not in pairs)
            is_chain = any(at + 1 in pairs for at in pairs)  # then the sign stands between pairs too
            if not is_chain and all(
                token in results or (joiner and NUMBER.fullmatch(token)) or not self.could_be_token(token)
                for token in others
            ):
                yield list(pairs.values())

    def _two_by_two(self, tokens: list[str], gaps: list[str]) -> Iterator[list[Pair]]:
        """If no one sign groups the tokens, they go in order, as long as no sign or token speaks against that."""
        places = [at for at, token in enumerate(tokens) if self.could_be_token(token)]
        pairs = [
            (tokens[left], tokens[right]) for left, right in zip(places[::2], places[1::2], strict=False)
        ]
        signs = ["".join(gaps[left:right]) for left, right in pairwise(places)]
        inside, between = set(signs[::2]), set(signs[1::2])
        if (
            len(places) % 2 == 0
            and self._exist(pairs)
            and (inside.isdisjoint(between) or len(inside | between) == 1)
        ):
            yield pairs

    def _spelled(self, token: str) -> str:
        """As typed, unless only its tidied form is in the corpus."""
        tidied = _without_particle(_tidied(token).rstrip("."), self.alphabet)
        return tidied if not self.could_be_token(token) and self.could_be_token(tidied) else token

    def _exist(self, pairs: list[Pair]) -> bool:
        """Whether each pair is of tokens that the answer has by then."""
        made: set[str] = set()
        for pair in pairs:
            if not all(token in self.vocabulary.ids or token in made for token in pair):
                return False
            made.add(self.notation.joined(*pair))
        return True


def _without_particle(token: str, alphabet: Collection[str]) -> str:
    """Korean attaches its particles and endings: `t와`, `u입니다`. One begins at a syllable that no token has."""
    return next(
        (token[:at] for at, each in enumerate(token) if at and "가" <= each <= "힣" and each not in alphabet),
        token,
    )


def _token_pattern(characters: set[str]) -> regex.Pattern[str]:
    others = "".join(sorted(each for each in characters if not each.isalpha() and not each.isspace()))
    return regex.compile(f"{QUOTED}|[{LETTERS}{regex.escape(others)}]+")
