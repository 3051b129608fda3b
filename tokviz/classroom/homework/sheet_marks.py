"""Marking one student's worksheet."""

from dataclasses import dataclass

from tokviz.classroom.homework.answers import Pair, read_merges, read_tokens
from tokviz.classroom.homework.marking import Marking, mark
from tokviz.classroom.homework.worksheets import MERGES, Sheet, encoded
from tokviz.errors import TokvizError
from tokviz.wording import _, joined, listed

OUT_OF = MERGES + 1
LONGEST_ANSWER = 2000  # characters


class MisfitError(TokvizError):
    """The answer is written as merges, but of some other corpus."""


@dataclass(frozen=True)
class SheetMarks:
    merges: Marking
    encoding_is_right: bool
    feedback: str

    @property
    def marks(self) -> int:
        return self.merges.marks + self.encoding_is_right


def mark_sheet(sheet: Sheet, merges: str, encoding: str) -> SheetMarks:
    """The encoding is correct if it follows either the correct merges or the student's own."""
    marking = mark(sheet.run, merges_on(sheet, merges))
    if len(encoding) > LONGEST_ANSWER or (tokens := read_tokens(encoding, sheet.word)) is None:
        raise TokvizError(
            "{encoding} cannot be read as tokens of {word}. Write them with spaces between them.",
            encoding=listed([encoding]),
            word=sheet.word,
        )
    own = list(encoded(sheet.word, marking.merges))
    accepted = [sheet.tokens, own] if len(own) < len(sheet.word) and own != sheet.tokens else [sheet.tokens]
    feedback = [marking.feedback]
    if later := [str(step) for step, right in enumerate(marking.right, 1) if not right][1:]:
        feedback.append(
            _(
                "These merges are also wrong, even if we continue from your own earlier merges: {steps}.",
                steps=", ".join(later),
            )
        )
    if not tokens:
        feedback.append(_("The word's tokens are missing."))
    word, split = sheet.word, " | ".join(accepted[-1])
    if tokens in accepted:
        feedback.append(_("The word's tokens are correct."))
    elif accepted[1:]:
        feedback.append(
            _("Your merges, applied in order, split {word} into {tokens}.", word=word, tokens=split)
        )
    else:
        feedback.append(
            _("The correct merges, applied in order, split {word} into {tokens}.", word=word, tokens=split)
        )
    return SheetMarks(marking, tokens in accepted, joined(feedback))


def merges_on(sheet: Sheet, text: str) -> list[Pair]:
    """The merges in the text. They must be of the sheet's letters, and at least one must occur in its words."""
    if len(text) > LONGEST_ANSWER:
        raise TokvizError(
            "The answer has more than {limit:,} characters. Give only the merges.", limit=LONGEST_ANSWER
        )
    merges = read_merges(text, sheet.run)
    made, words = list(map("".join, merges)), " ".join(sheet.counts)
    if merges and not (set("".join(made)) <= set(words) and any(token in words for token in made)):
        failure = MisfitError if len(merges) > 2 else TokvizError  # a few words of prose make a pair or two
        raise failure(
            _(
                "This answer does not match this sheet. The sheet's words are {words}.",
                words=listed(sheet.counts),
            )
        )
    return merges
