"""Marking one student's worksheet. Its merges and its word's tokens are marked separately."""

import re
from dataclasses import dataclass

from tokviz.homework.answers import Reading, UnclearError, check_length, read_merges, unclear
from tokviz.homework.marking import Marking, mark_reading
from tokviz.homework.splits import Split, read_split
from tokviz.homework.typed_text import Pair
from tokviz.homework.worksheets import MERGES, Sheet, encoded
from tokviz.wording import _, joined

OUT_OF = MERGES + 1
LONGEST_ANSWER = 2000  # characters
LABEL = re.compile(r"(?i)(merges|tokens|encoding|병합|토큰) ?:")  # of a part, in a box that has both
GIVING_UP = re.compile(
    r"(?i)\W*(idk|n/?a|none|skip|dunno|no idea|not sure|(i )?(do not|don.?t) know|(잘 )?(모르|몰라|모름)\w*|없음)\W*"
)


@dataclass(frozen=True)
class SheetMarks:
    """A part that has no single reading is None, and the feedback gives the reason."""

    merges: Marking | None
    tokens: list[str] | None
    encoding_mark: int | None
    feedback: str

    @property
    def marks(self) -> int | None:
        if self.merges is None or self.encoding_mark is None:
            return None
        return self.merges.marks + self.encoding_mark


def mark_sheet(sheet: Sheet, merges: str | Reading, encoding: str | Split) -> SheetMarks:
    """Each part is free text, or a reading of it."""
    try:
        reading = merges if isinstance(merges, Reading) else merges_on(sheet, merges)
        check_length(reading.pairs, MERGES)
        marking = mark_reading(sheet.run, reading)
        on_merges = _on_merges(marking)
    except UnclearError as error:
        marking, on_merges = None, error.args[0]
    split = encoding if isinstance(encoding, Split) else split_on(sheet, encoding)
    encoding_mark, on_tokens = _mark_split(sheet, split, marking)
    is_read = split.is_certain or encoding_mark == 1
    return SheetMarks(
        marking, split.tokens if is_read else None, encoding_mark, joined([on_merges, on_tokens])
    )


def merges_on(sheet: Sheet, text: str) -> Reading:
    if len(text) > LONGEST_ANSWER:
        raise unclear(_("The answer has more than {limit:,} characters.", limit=LONGEST_ANSWER))
    reading = read_merges("" if GIVING_UP.fullmatch(text) else LABEL.sub("", text), sheet.run, MERGES)
    if not reading.doubt and not could_be_on(sheet, reading.pairs):
        raise UnclearError("This answer does not match this sheet. It may be another student's.")
    return reading


def is_plain_list(sheet: Sheet, text: str) -> bool:
    try:
        return not merges_on(sheet, text).doubt
    except UnclearError:
        return False


def split_on(sheet: Sheet, text: str) -> Split:
    if len(text) > LONGEST_ANSWER:
        return Split([], is_certain=False)
    return read_split("" if GIVING_UP.fullmatch(text) else text, sheet.word)


def could_be_on(sheet: Sheet, pairs: list[Pair]) -> bool:
    """Whether the pairs have only the sheet's letters, and at least one occurs in its words."""
    made, words = list(map("".join, pairs)), " ".join(sheet.counts)
    return not pairs or (set("".join(made)) <= set(words) and any(token in words for token in made))


def _on_merges(marking: Marking) -> str:
    wrong = [str(step) for step, right in enumerate(marking.right[: len(marking.merges)], 1) if not right]
    if not wrong[1:]:
        return marking.feedback
    later = _(
        "These merges are also wrong, even if we continue from your own earlier merges: {steps}.",
        steps=", ".join(wrong[1:]),
    )
    return joined([marking.feedback, later])


def _mark_split(sheet: Sheet, split: Split, marking: Marking | None) -> tuple[int | None, str]:
    """The tokens are correct if they follow either the correct merges or the student's own."""
    word, own = sheet.word, list(encoded(sheet.word, marking.merges if marking else ()))
    has_own = marking is not None and marking.merges != [] and own != sheet.tokens
    if split.tokens == sheet.tokens or (has_own and split.tokens == own):
        return 1, _("The word's tokens are correct.")
    if not split.is_certain:
        return None, _(
            "It is not clear how the answer splits {word}. Write only its tokens, with spaces between them.",
            word=word,
        )
    if not split.tokens:
        return 0, _("The word's tokens are missing.")
    if marking is None:
        return None, _("The mark for the word's tokens depends on the merges.")
    if has_own:
        return 0, _(
            "Your merges, applied in order, split {word} into {tokens}.", word=word, tokens=" | ".join(own)
        )
    right = " | ".join(sheet.tokens)
    return 0, _("The correct merges, applied in order, split {word} into {tokens}.", word=word, tokens=right)
