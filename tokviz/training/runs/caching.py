"""Results that depend on a run alone."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar
from weakref import WeakKeyDictionary

from tokviz.training.runs.run import Run

T = TypeVar("T")


def once_per_run(function: Callable[[Run], T]) -> Callable[[Run], T]:
    """Keep the result for as long as the run lives. The result must not refer to the run."""
    results: WeakKeyDictionary[Run, T] = WeakKeyDictionary()
    turns: WeakKeyDictionary[Run, Lock] = WeakKeyDictionary()  # visitors who ask together wait for the first

    @wraps(function)
    def remembered(run: Run) -> T:
        with turns.setdefault(run, Lock()):
            if run not in results:
                results[run] = function(run)
        return results[run]

    return remembered
