"""What a lesson is, and how `lessons` declares one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tokviz.corpus.corpus import Corpus, from_counts
from tokviz.corpus.samples import sample
from tokviz.training.runs.run import Run
from tokviz.training.train import train


@dataclass(frozen=True, eq=False)
class Lesson:
    page: str
    belief: str
    source: str | dict[str, int]  # a sample, or word counts
    arguments: dict[str, Any]  # of `train`
    sentence: str
    observe: Callable[["Lesson"], str]  # two sentences on what to notice
    controls: dict[str, Any] = field(default_factory=dict)  # of the page

    @property
    def corpus(self) -> Corpus:
        return sample(self.source) if isinstance(self.source, str) else from_counts(self.source)

    def run(self, **changes: Any) -> Run:
        arguments: dict[str, Any] = {"min_frequency": 1} | self.arguments | changes
        return train(self.corpus, show_progress=False, **arguments)


LESSONS: list[Lesson] = []
Observe = Callable[[Lesson], str]


def lesson(
    page: str,
    belief: str,
    source: str | dict[str, int],
    arguments: dict[str, Any],
    sentence: str,
    **controls: Any,
) -> Callable[[Observe], Observe]:
    def register(observe: Observe) -> Observe:
        LESSONS.append(Lesson(page, belief, source, arguments, sentence, observe, controls))
        return observe

    return register
