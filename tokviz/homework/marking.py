"""Marking a student's merges. Each is judged from the student's own earlier ones, so one slip costs one mark."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tokviz.corpus.reading.read import read_text
from tokviz.errors import TokvizError
from tokviz.homework.answers import Reading, read_merges, unclear
from tokviz.homework.mistakes import ADVICE, Tally, is_ranking_of, mistaken_choices
from tokviz.homework.programs import printed_merges, spelled
from tokviz.homework.typed_text import Pair
from tokviz.training.arguments import checked_pairs, choice
from tokviz.training.merging.alphabet import Spelling
from tokviz.training.merging.fast.trainer import Trainer
from tokviz.training.merging.reference import Words
from tokviz.training.merging.scores import Number
from tokviz.training.merging.steps import Candidate, scored
from tokviz.training.merging.ties import TIES
from tokviz.training.pipeline.vocabulary import Vocabulary
from tokviz.training.runs.run import Run
from tokviz.training.unigram.run import UnigramRun, refuse_unigram
from tokviz.wording import _, joined, listed

Answer = Iterable[Any] | str | os.PathLike[str]
# Up to this many symbols, every earlier table is tried for stale counts. Above it, the first and the last.
SMALL = 2000
# The syllables of Korean particles that a token can have too, and a full stop.
ENDING = re.compile(r"[가나다라마고도로하니.]+")


@dataclass(frozen=True)
class Marking:
    right: list[bool]  # for each merge asked for
    merges: list[Pair]  # the answer, as it was understood
    first_wrong: int | None = None  # from 1
    cause: str | None = None
    given: Candidate | None = None  # the counts at that step of the student's pair, if it exists
    best: Candidate | None = None

    @property
    def marks(self) -> int:
        return sum(self.right)

    @property
    def feedback(self) -> str:
        if self.first_wrong is None or self.cause is None:
            return _("Every merge is correct.")
        typed = self.merges[self.first_wrong - 1 : self.first_wrong]
        yours = _counts(self.given) if self.given else " + ".join(typed[0]) if typed else None
        step = self.first_wrong
        where = _("Merge {step}: {pair}.", step=step, pair=yours) if yours else _("Merge {step}:", step=step)
        best = _("The best pair is {pair}.", pair=_counts(self.best)) if self.best else ""
        return joined([where, ADVICE[self.cause], best])


def mark(run: Run | UnigramRun, merges: Answer, *, ties: str | None = None) -> Marking:
    """Mark an answer against the run's corpus and score, for as many merges as the run has.

    Typed text that has more than one reading is refused.

    Args:
        run: The training that the student was to repeat.
        merges: Pairs of tokens, bytes or minbpe's ids; text as people type it or programs print it; or a `Path`.
        ties: Demand this tie rule. By default any tied pair is right.
    """
    refuse_unigram(run)
    if not isinstance(run, Run):
        raise TokvizError(
            "Marking needs the run whose merges the student had to find. Make it with tokviz.train."
        )
    return mark_reading(run, read_answer(merges, run, len(run.steps)), ties)


def mark_reading(run: Run, reading: Reading, ties: str | None = None) -> Marking:
    """A mark is lost only where no other reading would earn it."""
    answer = reading.pairs[: len(run.steps)]  # a program's list may go on
    settings = run.settings if ties is None else replace(run.settings, ties=choice(_("tie rule"), ties, TIES))
    trainer = Trainer(run.spelling, _base(run), settings)
    right: list[bool] = []
    mistake: Marking | None = None
    for step in range(1, len(run.steps) + 1):
        best = next(iter(trainer.ranking.best()), None)
        given = trainer.find(*answer[step - 1]) if step <= len(answer) else None
        is_tied = given is not None and best is not None and _ties(trainer, given, best)
        # Other choices among ties can use up the pairs sooner.
        right.append((is_tied and (ties is None or given == best)) or (best is None and step > len(answer)))
        if not right[-1]:
            _check_certain(reading, step, trainer, best)
        if not right[-1] and mistake is None:
            if step > len(answer):
                cause = "missing"
            elif is_tied:
                cause = "wrong-tie"
            elif len(answer) == len(run.steps) and is_ranking_of(answer, _first_scores(run)):
                cause = "stale-counts"
            else:
                cause = "not-adjacent" if given is None else _cause_of(run, answer[:step])
            mistake = Marking([], answer, step, cause, _candidate(trainer, given), _candidate(trainer, best))
        if given is not None:
            trainer.merge(given)
    return replace(mistake, right=right) if mistake else Marking(right, answer)


def _check_certain(reading: Reading, step: int, trainer: Trainer, best: int | None) -> None:
    """Before the merge at this step is marked as wrong."""
    if reading.doubt:
        raise unclear(reading.doubt)
    if not reading.is_typed or best is None or step > len(reading.pairs):
        return
    left, right = reading.pairs[step - 1]
    for token in (right[:at] for at in range(1, len(right)) if ENDING.fullmatch(right[at:])):
        if (rival := trainer.find(left, token)) is not None and _ties(trainer, rival, best):
            raise unclear(
                _(
                    "{word} may be one token, or the token {token} with an ending.",
                    word=listed([right]),
                    token=listed([token]),
                )
            )


def _first_scores(run: Run) -> Mapping[Pair, Number]:
    return Tally(run.state(0).words).scores(run.settings.score_function, run.settings.min_frequency)


def _ties(trainer: Trainer, given: int, best: int) -> bool:
    is_candidate = trainer.pairs.counts[given] >= trainer.settings.min_frequency
    return is_candidate and trainer.score(given) == trainer.score(best)


def _cause_of(run: Run, answer: list[Pair]) -> str:
    """Why the last of these merges was chosen. All before it were right."""
    *before, last = answer
    trainer, tables = Trainer(run.spelling, _base(run), run.settings), []
    for step in range(len(answer)):
        if len(run.spelling.symbols) <= SMALL or step == 0 or step >= len(before) - 1:
            tables.append(Tally(_words(trainer, run)))
        if step < len(before) and (pair := trainer.find(*before[step])) is not None:
            trainer.merge(pair)
    mistakes = mistaken_choices(
        tables[-1], tables[:-1], run.settings.score_function, run.settings.min_frequency
    )
    return next((cause for cause, choices in mistakes if last in choices), "lower-score")


def _words(trainer: Trainer, run: Run) -> Words:
    chain = trainer.pairs.chain
    return Spelling(chain.token[chain.joins() == 0], run.spelling.counts).words(trainer.vocabulary.tokens)


def _base(run: Run) -> Vocabulary:
    return Vocabulary(run.tokens[: run.base_size], run.pipeline.notation)


def read_answer(merges: Answer, run: Run, most: int | None = None) -> Reading:
    """`most` limits typed text, in which a pair too many may be one that the student only mentions."""

    def of_text(text: str) -> Reading:
        if (printed := printed_merges(text)) is None:
            return read_merges(text, run, most)
        return of_pairs(printed)

    def of_pairs(pairs: Iterable[Any]) -> Reading:
        merges = _with_spaces(spelled(pairs, run), run)
        return Reading(merges, given_as=next((type(left) for left, _right in pairs), str))

    if isinstance(merges, os.PathLike):
        return of_text(read_text(Path(merges)))
    if isinstance(merges, str):
        if os.path.isfile(merges):  # noqa: PTH113 - unlike Path.is_file, it accepts text of any length
            raise TokvizError(
                "{merges!r} is the name of a file, but a str is read as the answer itself. "
                "Pass Path({merges!r}).",
                merges=merges,
            )
        return of_text(merges)
    entries = list(merges) if isinstance(merges, Iterable) else [merges]
    if entries and all(isinstance(entry, str) for entry in entries):
        return of_text("\n".join(str(entry).rstrip("\r\n") for entry in entries))
    return of_pairs(merges if isinstance(merges, Mapping) else entries)


def _with_spaces(pairs: list[Any], run: Run) -> list[Pair]:
    """A literal space is the kind's own sign for one."""
    space = "▁" if "▁" in run.tokens[: run.base_size] and " " not in run.tokens[: run.base_size] else " "
    return [(a.replace(" ", space), b.replace(" ", space)) for a, b in checked_pairs(_("The answer"), pairs)]


def _candidate(trainer: Trainer, pair: int | None) -> Candidate | None:
    if pair is None:
        return None
    return scored(trainer.pairs.counts_of(pair, trainer.vocabulary.tokens), trainer.settings.score_function)


def _counts(pair: Candidate) -> str:
    tokens = f"{pair.left} + {pair.right}"
    if pair.score == pair.count:
        return _("{pair} (count {count:,})", pair=tokens, count=pair.count)
    score = f"{pair.score:.6g}" if isinstance(pair.score, float) else str(pair.score)
    return _("{pair} (count {count:,}, score {score})", pair=tokens, count=pair.count, score=score)
