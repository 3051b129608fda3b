"""The usual mistakes, each as the pairs that a student who makes it would think best."""

from collections.abc import Iterator, Sequence

from tokviz.classroom.homework.answers import Pair
from tokviz.training.merging.scores import Number, Score, frequency, likelihood
from tokviz.training.merging.textbook import Words, pair_counts
from tokviz.wording import N_

ADVICE = {
    "missing": N_("The answer ends before this merge."),
    "not-adjacent": N_("These two tokens stand side by side in no word at this point."),
    "ignored-word-counts": N_(
        "It wins only if each word counts once. Multiply by how often the word occurs."
    ),
    "stale-counts": N_("It was next on an earlier table. Count again after every merge."),
    "other-score": N_("It wins by the other score, not by the one asked for."),
    "lower-score": N_("Another pair scores higher."),
    "wrong-tie": N_("It ties for the best score, but the tie rule picks another."),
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
