"""Where a student's own BPE trainer goes wrong: the first difference, and the usual cause that reproduces it."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any

from tokviz import limits
from tokviz.corpus.corpus import Corpus
from tokviz.corpus.reading.decoding import decode
from tokviz.errors import TokvizError, unreadable
from tokviz.homework.answers import Reading, UnclearError, are_made_in_turn
from tokviz.homework.marking import Answer, mark_reading, read_answer
from tokviz.homework.typed_text import Pair
from tokviz.training.arguments import choice, whole_number
from tokviz.training.merging.scores import PairCounts
from tokviz.training.merging.settings import Settings, settings_for
from tokviz.training.pipeline import patterns
from tokviz.training.pipeline.byte_symbols import symbols_of
from tokviz.training.recording import record
from tokviz.training.runs.run import Run
from tokviz.training.specials import first_written
from tokviz.wording import N_, Message, _, counted, joined, ngettext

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
ONLY_TIES = N_("Each of your merges ties for the highest count. Only your tie rule differs.")
UNCERTAIN = N_("It is not certain how this list writes its tokens.")
EXAMPLE = N_(
    "Paste pairs of bytes, as print(merges) writes them: [(b' ', b't'), (b'h', b'e'), (b' t', b'he')]"
)
CARRIAGE_RETURN = symbols_of(b"\r")
LINE_END = re.compile(r"\r\n?")
VISIBLE = str.maketrans(" \n\t\r", "␣↵⇥␍")

Train = Callable[[Corpus, Settings], Run]
# A cause, its sentence, and what to train on and with.
Variation = tuple[str, Message, Corpus, dict[str, Any]]


@dataclass(frozen=True)
class Diagnosis:
    run: Run = field(repr=False)  # the assignment's right answer
    merges: list[Pair] = field(repr=False)  # the student's
    first_difference: int | None = None  # from 1
    cause: str | None = None  # "length", "ties", "pattern", "special-tokens", "line-ends" or "overlaps"
    difference: str = ""
    explanation: str = ""
    compared: str = ""  # which text, and how many merges

    @property
    def feedback(self) -> str:
        equal = ngettext(
            "The one merge equals the assignment's.",
            "All {n:,} merges equal the assignment's.",
            len(self.merges),
        )
        return str(joined([self.difference or equal, self.explanation, self.compared]))


def diagnose(
    text: str | os.PathLike[str], merges: Answer, assignment: str = "cs336", *, expected: int | None = None
) -> Diagnosis:
    """Compare the merges of your own byte-level BPE with an assignment's, and look for the cause of a difference.

    Args:
        text: What your program was trained on, or the `Path` of that file.
        merges: As for `mark`.
        assignment: "cs336", "minbpe-basic" or "minbpe-regex".
        expected: How many merges your program was asked for. By default, as many as it gave.
    """
    is_name = isinstance(text, str) and os.path.isfile(text)  # noqa: PTH113 - it accepts text of any length
    if is_name or not isinstance(text, str | os.PathLike):
        raise TokvizError("Give the training text exactly as your program read it, or the Path of its file.")
    if expected is not None:
        whole_number("expected", expected, limits.VOCABULARY_ENTRIES, least=1)
    name: str = _("your text")
    if isinstance(text, os.PathLike):
        try:
            name, text = (
                Path(text).name,
                decode(Path(text).name, Path(text).expanduser().read_bytes(), None)[0],
            )
        except OSError as error:
            raise unreadable(text, error) from error
    return diagnosis_of(Corpus([text], name=name), merges, assignment, expected, record)


def diagnosis_of(
    corpus: Corpus, answer: Answer, assignment: str, expected: int | None, train: Train
) -> Diagnosis:
    rules = ASSIGNMENTS[choice("assignment", assignment, ASSIGNMENTS)][1] | {"min_frequency": 1}
    whole_text = train(corpus, settings_for("byte", merges=0, pattern="none"))
    merges = _certain_merges(answer, whole_text, corpus.name)
    rules["merges"] = expected or len(merges)
    # minbpe opens its file as text, which turns every line end into \n. A program that keeps them is right too.
    as_text = [LINE_END.sub("\n", text) for text in corpus.texts]
    is_changed = assignment.startswith("minbpe") and as_text != corpus.texts
    readings = [replace(corpus, texts=as_text), corpus] if is_changed else [corpus]
    runs = {reading: train(reading, settings_for("byte", **rules)) for reading in readings}
    read = max(runs, key=lambda reading: _agreeing(runs[reading], merges))
    found = _compared(read, runs[read], merges, rules, train)
    return replace(found, compared=_what_was_compared(corpus, rules["merges"], is_given=expected is not None))


def _certain_merges(answer: Answer, whole_text: Run, name: str) -> list[Pair]:
    """A list that we may have misread is refused. Any BPE merges tokens that it has, and starts with a real pair."""
    uncertain = TokvizError(joined([UNCERTAIN, EXAMPLE]))
    try:
        reading = read_answer(answer, whole_text)
    except UnclearError as error:
        raise uncertain from error
    if not reading.pairs:
        raise TokvizError("There are no merges to check. Paste what your program prints.")
    text = "".join(whole_text.words).replace(CARRIAGE_RETURN, "")
    do_occur = all("".join(pair).replace(CARRIAGE_RETURN, "") in text for pair in reading.pairs)
    if reading.doubt or (
        reading.given_as is str and not (do_occur and are_made_in_turn(reading.pairs, whole_text))
    ):
        raise uncertain
    if reading.given_as is not bytes and reading.pairs[0] not in whole_text.state(0).pairs:
        fault = _(
            "The first merge reads as {pair}, which never occurs in {name}. "
            "Check that this is the text that your program was trained on.",
            pair=_written(whole_text, reading.pairs[0]),
            name=name,
        )
        raise TokvizError(joined([fault, EXAMPLE]))
    return reading.pairs


def _what_was_compared(corpus: Corpus, merges: int, is_given: bool) -> Message:
    text = _(
        "Compared on {name} ({characters}).",
        name=corpus.name,
        characters=counted(sum(map(len, corpus.texts)), "character"),
    )
    if is_given:
        return joined([text, _("Expected {merges}.", merges=counted(merges, "merge"))])
    own = _("Expected {merges}, only because your list has that many.", merges=counted(merges, "merge"))
    return joined([text, own])


def _compared(corpus: Corpus, run: Run, merges: list[Pair], rules: dict[str, Any], train: Train) -> Diagnosis:
    if (same := _agreeing(run, merges)) == len(merges) == len(run.steps):
        return Diagnosis(run, merges)
    if same in (len(merges), rules["merges"]):
        length = _(
            "Your list has {yours}, but it should have {right}. The first {same:,} are correct.",
            yours=counted(len(merges), "merge"),
            right=counted(len(run.steps), "merge"),
            same=same,
        )
        return Diagnosis(run, merges, same + 1, "length", length)
    rules = rules | {"merges": len(merges)}
    found = Diagnosis(run, merges, same + 1, difference=_difference(run, merges[same], same))
    if same == len(run.steps):
        return found
    are_ties = all(mark_reading(run, Reading(merges)).right[: len(merges)])
    found = replace(
        found,
        explanation=_(
            "None of the usual causes gives your list. Check how you update the counts after a merge."
        ),
    )
    if are_ties:
        found = replace(
            found,
            cause="ties",
            explanation=ONLY_TIES,
        )
    for cause, sentence, texts, changes in variations(corpus, rules):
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
        if agreeing > same and not are_ties:
            partly = _(
                "That would explain your first {merges}, but something else differs too.",
                merges=counted(agreeing, "merge"),
            )
            same, found = agreeing, replace(found, cause=cause, explanation=joined([sentence, partly]))
    return found


def variations(corpus: Corpus, rules: dict[str, Any]) -> Iterator[Variation]:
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
        if is_split:
            parts = [part for text in corpus.texts for part in re.split(f"({re.escape(END)})", text)]
            as_word = {
                "pattern": f"{re.escape(END)}|{patterns.NAMED[rules['pattern']]}",
                "split_special": False,
            }
            keeps = _("Your program keeps the special token as a word, and learns merges inside it.")
            yield "special-tokens", keeps, replace(corpus, texts=parts), as_word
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


def _written(run: Run, pair: Pair) -> str:
    return " + ".join(f"'{run.pipeline.notation.readable(token)}'".translate(VISIBLE) for token in pair)


def _difference(run: Run, yours: Pair, step: int) -> Message:
    if step == len(run.steps):
        return _(
            "The corpus has no pair left after {merges}, but your list goes on.",
            merges=counted(step, "merge"),
        )
    return _(
        "Merge {step:,} is the first to differ. Yours is {yours}, with count {count:,}. The assignment's is {right}, "
        "with count {right_count:,}.",
        step=step + 1,
        yours=_written(run, yours),
        count=run.state(step).pairs.get(yours, 0),
        right=_written(run, run.merges[step]),
        right_count=run.steps[step].count,
    )
