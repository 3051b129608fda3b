"""The usual mistakes, each as the pairs that a student who makes it would think best."""

from collections.abc import Iterator, Sequence

from tokviz.classroom.homework.answers import Pair
from tokviz.training.merging.scores import Number, Score, frequency, likelihood
from tokviz.training.merging.textbook import Words, pair_counts
from tokviz.wording import N_

ADVICE = {
    "missing": N_("The answer ends before this merge."),
    "not-adjacent": N_("At this step, no word has these two tokens next to each other."),
    "ignored-word-counts": N_(
        "This pair is best only if each word is counted once. Multiply by how often the word occurs."
    ),
    "stale-counts": N_(
        "This pair is best only by the counts of an earlier step. Count again after every merge."
    ),
    "other-score": N_("This pair is best by the other score, but not by the score in the question."),
    "lower-score": N_("Another pair has a higher score."),
    "wrong-tie": N_("This pair ties for the best score, but the tie rule chooses another pair."),
}


class Tally:
    """The words at one step, with their pairs counted once."""

    def __init__(self, words: Words) -> None:
        self.words, self.pairs = words, pair_counts(words)

    def scores(self, score: Score, min_frequency: int = 1) -> dict[Pair, Number]:
        return {(pair.left, pair.right): score(pair) for pair in self.pairs if pair.count >= min_frequency}


def best_of(scores: dict[Pair, Number]) -> list[Pair]:
    top = max(scores.values(), default=0)
    return [pair for pair, score in scores.items() if score == top]


def mistaken_choices(
    now: Tally, earlier: Sequence[Tally], score: Score, min_frequency: int = 1
) -> Iterator[tuple[str, list[Pair]]]:
    """Each mistake with its choices now, in the order that marking tries them. `earlier` are past steps'."""
    yield "ignored-word-counts", best_of(Tally(dict.fromkeys(now.words, 1)).scores(score))
    present = now.scores(frequency)
    for old in earlier:
        table = old.scores(score, min_frequency)
        yield "stale-counts", best_of({pair: value for pair, value in table.items() if pair in present})
    for other in (frequency, likelihood):
        if other is not score:
            yield "other-score", best_of(now.scores(other, min_frequency))
