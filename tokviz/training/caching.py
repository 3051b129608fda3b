"""Results that depend on a run alone."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from tokviz.training.run import Run

T = TypeVar("T")


def once_per_run(function: Callable[[Run], T]) -> Callable[[Run], T]:
    """Keep the result for as long as the run lives. The result must not refer to the run."""
    results: WeakKeyDictionary[Run, T] = WeakKeyDictionary()

    @wraps(function)
    def remembered(run: Run) -> T:
        if run not in results:
            results[run] = function(run)
        return results[run]

    return remembered
