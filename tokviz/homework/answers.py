"""Merges as people type them. A wrong mark is worse than none, so free text follows three rules.

1. Every word that could be a token belongs to a pair, or is the result of the pair beside it. If the pairs are
   numbered, the numbers are in order. Otherwise the text is refused.
2. A list has one reading. The same words and signs stand with each of its pairs, such as "count" or an arrow.
3. Anything else may change what the pairs mean: "not t + u", or "t + u comes last". The reading then has a `doubt`,
   and counts only if it is right in full.
"""

import re
from dataclasses import dataclass

from tokviz.errors import TokvizError
from tokviz.homework.typed_text import PLUS, Pair, Reader, Typed, tidied
from tokviz.training.runs.run import Run
from tokviz.wording import N_, _, joined, listed

NUMBER = re.compile(r"[\d.:/-]*")  # of a merge, or its count. In some corpora it could be a token too
TELLING_SIGN = re.compile("[<>←?]")  # it may compare two pairs, or stand for a missing one
LISTED = re.compile(r"([^ ]+) ([^ ]+)(?: \d+)?")  # a line of a merges.txt
REMEDY = N_("Write only the merges, in order, as in “e + s, es + t”.")


class UnclearError(TokvizError):
    """An answer that has no reading, or more than one."""


@dataclass(frozen=True)
class Reading:
    pairs: list[Pair]
    doubt: str = ""  # why the text may mean something else
    is_typed: bool = False  # then a token may end in a particle
    given_as: type = str  # or `bytes`, which have no other spelling, or `int`, for minbpe's ids


def read_merges(text: str, run: Run, most: int | None = None) -> Reading:
    """A program's merges.txt of any length, or up to `most` typed merges: `e s`, `e+s`, `1. (e, s) -> es`."""
    if (listing := _listing(text, run)) is not None:
        return Reading(listing)
    typed = (reader := Reader(run)).taken_apart(text)
    if not typed.pairs or any(PLUS.search(tidied(each).replace(" ", "")) for each in typed.around):
        raise unclear(_("{text} cannot be read as merges.", text=listed([" ".join(text.split())])))
    check_length(typed.pairs, most)
    _check_numbers(typed)
    return Reading(typed.pairs, _doubt(typed, reader), is_typed=True)


def _doubt(typed: Typed, reader: Reader) -> str:
    first, *between, last = (_dress(typed, at, reader) for at in range(len(typed.around)))
    # One or two pairs cannot show that several words are only labels.
    is_too_short = len(typed.pairs) < 3 and len(first | last) > 1
    if is_too_short or any(dress != first | last for dress in between or [set()]):
        return _("The pairs are not a plain list, and the text around them may change their meaning.")
    separators = {each.replace(" ", "") for each in typed.around[1:-1]}
    if typed.joiners[0] != "+" and separators <= set(typed.joiners):
        return _("Without plus signs, it is not clear which tokens form a pair.")
    return ""


def check_length(pairs: list[Pair], most: int | None) -> None:
    if most is not None and len(pairs) > most:
        raise unclear(
            _("The answer has {n:,} pairs, but the question asks for {most:,}.", n=len(pairs), most=most)
        )


def unclear(reason: str) -> UnclearError:
    return UnclearError(joined([reason, REMEDY]))


def written(pairs: list[Pair]) -> str:
    return ", ".join(f"{left} + {right}" for left, right in pairs)


def are_made_in_turn(pairs: list[Pair], run: Run) -> bool:
    """Whether each pair is of symbols of the alphabet, or of tokens that earlier pairs have made."""
    tokens = set(run.tokens[: run.base_size])
    for pair in pairs:
        if not tokens.issuperset(pair):
            return False
        tokens.add(run.pipeline.notation.joined(*pair))
    return True


def _dress(typed: Typed, at: int, reader: Reader) -> set[str]:
    """The words and telling signs before the pair at this place. The result of a merge counts as "="."""
    results = [reader.notation.joined(*pair) for pair in typed.pairs[max(at - 1, 0) : at + 1]]
    dress = set(TELLING_SIGN.findall(tidied(typed.around[at])))
    for word in reader.words(typed.around[at]):
        if word in results:
            dress.add("=")
        elif NUMBER.fullmatch(word):
            continue
        elif reader.could_be_token(word):
            raise unclear(_("{word} could be a token, but it is in no pair.", word=listed([word])))
        else:
            dress.add(word)
    return dress


def _check_numbers(typed: Typed) -> None:
    """The pairs are numbered if a single digit stands before each."""
    digits = [re.findall(r"(?<!\d)[1-9](?!\d)", tidied(each)) for each in typed.around[:-1]]
    if all(digits) and len(digits) < 10 and any(str(n) not in each for n, each in enumerate(digits, 1)):
        raise unclear(_("The merges are not numbered in order, or one is left out."))


def _listing(text: str, run: Run) -> list[Pair] | None:
    """The pairs of a merges.txt. A blank, a dash or a question mark is an empty one."""
    lines = [line for line in re.split("[\r\n]+", text) if line.strip()]
    has_version = text.lstrip().startswith("#version")
    found = [LISTED.fullmatch(line) for line in (lines[1:] if has_version else lines)]
    pairs = [(each[1], each[2]) for each in found if each]
    if len(pairs) == len(found) and (has_version or are_made_in_turn(pairs, run)):
        return pairs
    return None if any(map(str.isalnum, text)) else []
