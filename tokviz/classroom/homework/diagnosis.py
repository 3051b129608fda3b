"""Where a student's own BPE trainer goes wrong: the first difference, and the usual cause that reproduces it."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any

from tokviz.classroom.homework.answers import Pair
from tokviz.classroom.homework.marking import Answer, mark, read_answer
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.reading.decoding import decode
from tokviz.errors import TokvizError, unreadable
from tokviz.training.arguments import choice
from tokviz.training.merging.scores import PairCounts
from tokviz.training.recording import record
from tokviz.training.runs.run import Run
from tokviz.training.settings import Settings, settings_for
from tokviz.training.specials import first_written
from tokviz.wording import N_, Message, _, counted, joined

END = "<|endoftext|>"
# Each reads its file as one text, and merges even a pair that occurs once.
ASSIGNMENTS: dict[str, tuple[str, dict[str, Any]]] = {
    "cs336": (
        "Stanford CS336",
        {"pattern": "gpt2", "ties": "greatest", "special_tokens": [END], "split_special": True},
    ),
    "minbpe-basic": ("minbpe, BasicTokenizer", {"pattern": "none", "ties": "first"}),
    "minbpe-regex": ("minbpe, RegexTokenizer", {"pattern": "gpt4", "ties": "first"}),
}
TIE_RULES = {
    "greatest": N_("In a tie, your program takes the pair whose bytes sort last."),
    "first": N_("In a tie, your program takes the pair that it saw first."),
    "ids": N_("In a tie, your program takes the pair with the lowest ids, as Hugging Face does."),
}
PATTERNS = {
    "gpt2": N_("Your program splits the text with GPT-2's pattern."),
    "gpt4": N_("Your program splits the text with GPT-4's pattern."),
    r"\S+|\s": N_("Your program splits the text at whitespace, and drops the whitespace."),
    "none": N_("Your program does not split the text into words."),
}
VISIBLE = str.maketrans(" \n\t\r", "␣↵⇥␍")

Train = Callable[[Corpus, Settings], Run]
# A cause, its sentence, and what to train on and with.
Variation = tuple[str, Message, Corpus, dict[str, Any]]


@dataclass(frozen=True)
class Diagnosis:
    run: Run = field(repr=False)  # the assignment's right answer
    merges: list[Pair] = field(repr=False)  # the student's
    first_difference: int | None = None  # from 1
    cause: str | None = None  # "ties", "pattern", "special-tokens", "line-ends" or "overlaps"
    difference: str = ""
    explanation: str = ""

    @property
    def feedback(self) -> str:
        if self.first_difference is None:
            return str(_("All {merges} equal the assignment's.", merges=counted(len(self.merges), "merge")))
        return str(joined([self.difference, self.explanation]))


def diagnose(text: str | os.PathLike[str], merges: Answer, assignment: str = "cs336") -> Diagnosis:
    """Compare the merges of your own byte-level BPE with an assignment's, and look for the cause of a difference.

    Args:
        text: What your program was trained on, or the `Path` of that file.
        merges: As for `mark`.
        assignment: "cs336", "minbpe-basic" or "minbpe-regex".
    """
    is_name = isinstance(text, str) and os.path.isfile(text)  # noqa: PTH113 - it accepts text of any length
    if is_name or not isinstance(text, str | os.PathLike):
        raise TokvizError("Give the training text exactly as your program read it, or the Path of its file.")
    if isinstance(text, os.PathLike):
        try:
            text = decode(Path(text).name, Path(text).expanduser().read_bytes(), None)[0]
        except OSError as error:
            raise unreadable(text, error) from error
    return diagnosis_of(Corpus([text]), merges, assignment, record)


def diagnosis_of(corpus: Corpus, answer: Answer, assignment: str, train: Train) -> Diagnosis:
    rules = ASSIGNMENTS[choice("assignment", assignment, ASSIGNMENTS)][1] | {"min_frequency": 1}
    if not (merges := read_answer(answer, train(corpus, settings_for("byte", merges=0, **rules)))):
        raise TokvizError("There are no merges to check. Paste what your program prints.")
    rules["merges"] = len(merges)
    run = train(corpus, settings_for("byte", **rules))
    if (same := _agreeing(run, merges)) == len(merges):
        return Diagnosis(run, merges)
    found = Diagnosis(run, merges, same + 1, difference=_difference(run, merges[same], same))
    if same == len(run.steps):
        return found
    marking = mark(run, merges)
    found = replace(
        found,
        explanation=_(
            "None of the usual causes gives your list. Check how you update the counts after a merge."
        ),
    )
    if all(marking.right):
        found = replace(
            found,
            cause="ties",
            explanation=_("Each of your merges ties for the highest count. Only your tie rule differs."),
        )
    for cause, sentence, texts, changes in _variations(corpus, rules):
        try:
            agreeing = _agreeing(train(texts, settings_for("byte", **rules | changes)), merges)
        except TokvizError:  # it is too large to try
            continue
        if agreeing == len(merges):
            return replace(
                found,
                cause=cause,
                explanation=joined([sentence, _("With that change, tokviz gets exactly your list.")]),
            )
        if agreeing > same and not all(marking.right):
            partly = _(
                "That would explain your first {merges}, but something else differs too.",
                merges=counted(agreeing, "merge"),
            )
            same, found = agreeing, replace(found, cause=cause, explanation=joined([sentence, partly]))
    return found


def _variations(corpus: Corpus, rules: dict[str, Any]) -> Iterator[Variation]:
    for name, cause, sentences in (("ties", "ties", TIE_RULES), ("pattern", "pattern", PATTERNS)):
        yield from (
            (cause, said, corpus, {name: value}) for value, said in sentences.items() if value != rules[name]
        )
    if first_written(corpus.texts, [END]):
        is_split = rules.get("split_special", False)
        learns, splits = (
            _("Your program learns from the letters of the special token."),
            _("Your program splits the text at the special token."),
        )
        yield (
            "special-tokens",
            learns if is_split else splits,
            corpus,
            {"special_tokens": [END], "split_special": not is_split},
        )
        deleted = replace(corpus, texts=[text.replace(END, "") for text in corpus.texts])
        yield (
            "special-tokens",
            _("Your program deletes the special token, and joins the text around it."),
            deleted,
            {},
        )
    readings: dict[Message, Callable[[str], list[str]]] = {
        _("Your program turns Windows line ends into plain ones, as open() does."): lambda text: [
            text.replace("\r\n", "\n")
        ],
        _("Your program reads line by line, and drops the line ends."): lambda text: text.replace(
            "\r\n", "\n"
        ).split("\n"),
        _("Your program reads line by line, so no word reaches across a line end."): lambda text: (
            text.splitlines(True)
        ),
    }
    for sentence, read in readings.items() if corpus.counts is None else ():
        if (texts := [part for text in corpus.texts for part in read(text)]) != corpus.texts:
            yield "line-ends", sentence, replace(corpus, texts=texts), {}
    overlaps = _("Your program does not count pairs that overlap: it finds one a + a in aaa, and not two.")
    yield "overlaps", overlaps, corpus, {"score": without_overlaps}


def without_overlaps(pair: PairCounts) -> int:
    return pair.saved


def _agreeing(run: Run, merges: list[Pair]) -> int:
    return sum(takewhile(bool, map(eq, run.merges, merges)))


def _difference(run: Run, yours: Pair, step: int) -> Message:
    def written(pair: Pair) -> str:
        return " + ".join(f"'{run.pipeline.notation.readable(token)}'".translate(VISIBLE) for token in pair)

    if step == len(run.steps):
        return _(
            "The corpus has no pair left after {merges}, but your list goes on.",
            merges=counted(step, "merge"),
        )
    return _(
        "Merge {step:,} is the first to differ. Yours is {yours}, with count {count:,}. The assignment's is {right}, "
        "with count {right_count:,}.",
        step=step + 1,
        yours=written(yours),
        count=run.state(step).pairs.get(yours, 0),
        right=written(run.merges[step]),
        right_count=run.steps[step].count,
    )
