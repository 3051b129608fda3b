"""Testing a student's own `train`, `encode` and `decode`. It runs their code, so the app never calls it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile
from operator import eq
from typing import Any

from tokviz.display import views
from tokviz.errors import TokvizError
from tokviz.homework.diagnosis import ASSIGNMENTS
from tokviz.lab.tasks import Cause, Decoding, Encoding, Task, Training
from tokviz.lab.trying import Case, Raised, is_unwritten, mismatch, outcome, smallest, unwritten
from tokviz.training.arguments import choice
from tokviz.training.runs.run import Run
from tokviz.wording import Message, _, joined

Function = Callable[..., Any]


@dataclass(frozen=True, repr=False)
class Check:
    """Made by `tokviz.check`."""

    passed: bool
    words: Message
    cause: str | None = None
    run: Run | None = field(default=None, compare=False)  # the right training on the text that fails,
    step: int = 0  # and its first merge that differs
    is_started: bool = True

    @property
    def feedback(self) -> str:
        return str(self.words)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.feedback

    def _repr_html_(self) -> str:
        return str(views().html(self))

    def _ipython_display_(self) -> None:
        from IPython.display import display  # only IPython calls this

        display({"text/html": self._repr_html_(), "text/plain": self.feedback}, raw=True)  # type: ignore[no-untyped-call]
        if self.run:
            display(self.run.show(step=self.step))  # type: ignore[no-untyped-call]


def check(
    *,
    train: Function | None = None,
    encode: Function | None = None,
    decode: Function | None = None,
    assignment: str = "cs336",
) -> Check:
    """Test your own byte-level BPE. Give any of the three functions.

    Args:
        train: `train(text, number_of_merges)` returns pairs of bytes, and fewer if the pairs run out.
        encode: `encode(text, merges)` returns ids: the 256 bytes, and then each merge in order.
        decode: `decode(ids, merges)` returns text, with \ufffd for an incomplete character.
        assignment: "cs336", "minbpe-basic" or "minbpe-regex". It decides the pattern and the tie rule.
    """
    choice("assignment", assignment, ASSIGNMENTS)
    tasks: dict[str, tuple[Function | None, Task]] = {
        "train": (train, Training(assignment)),
        "encode": (encode, Encoding(assignment)),
        "decode": (decode, Decoding(assignment)),
    }
    given = {name: (function, task) for name, (function, task) in tasks.items() if function is not None}
    if not given or not all(callable(function) for function, _task in given.values()):
        raise TokvizError("Give your functions themselves, with no brackets, as in check(train=train).")
    results = [_checked(name, function, task) for name, (function, task) in given.items()]
    first = next((each for each in results if not each.passed), results[0])
    words = joined([each.words for each in results], "\n\n")
    return Check(first.passed, words, first.cause, first.run, first.step, first.is_started)


def _checked(name: str, function: Function, task: Task) -> Check:
    def result_of(arguments: tuple[Any, ...]) -> Any:
        return task.plain(outcome(function, *arguments))

    def fails(case: Case) -> bool:
        arguments = task.arguments(case)
        return arguments is not None and result_of(arguments) != task.right(*arguments)

    cases = list(task.cases())
    failing = list(filter(fails, cases))
    if not failing:
        return Check(True, _("{name} is right on all {n:,} inputs.", name=name, n=len(cases)))
    arguments = task.arguments(smallest(min(failing, key=lambda case: sum(map(len, case))), fails))
    assert arguments
    result, right = result_of(arguments), task.right(*arguments)
    if is_unwritten(result):
        return Check(False, unwritten(name), is_started=False)
    if isinstance(result, Raised):
        cause = task.other_cause(result, *arguments)
    else:
        results = [(it, result_of(it)) for case in cases if (it := task.arguments(case))]
        cause = _cause(task, results) or _shared_cause(task, results)
    words = joined([mismatch(name, arguments, right, result), *(cause or ())[1:]], "\n")
    if isinstance(task, Training) and right and isinstance(result, list):
        same = sum(takewhile(bool, map(eq, right, result)))
        return Check(False, words, cause and cause[0], task.run_on(*arguments), same + 1)
    return Check(False, words, cause and cause[0])


def _cause(task: Task, results: list[tuple[tuple[Any, ...], Any]]) -> Cause | None:
    """A small input fits many mistakes. One is named only if it gives the student's result on every input."""
    if any(isinstance(result, Raised) for _arguments, result in results):
        return None
    rights = [task.right(*arguments) for arguments, _result in results]
    mistakes = [task.mistakes(*arguments) for arguments, _result in results]
    for cause in dict.fromkeys(cause for each in mistakes for cause in each):
        would_give = [each.get(cause, right) for each, right in zip(mistakes, rights, strict=True)]
        if would_give == [result for _arguments, result in results]:
            return cause
    return None


def _shared_cause(task: Task, results: list[tuple[tuple[Any, ...], Any]]) -> Cause | None:
    """What every wrong result has in common, if none of the mistakes gives them."""
    wrong = [(arguments, result) for arguments, result in results if result != task.right(*arguments)]
    causes = {task.other_cause(result, *arguments) for arguments, result in wrong}
    return causes.pop() if len(causes) == 1 else None
