"""Results that depend on one unchanging object, such as a run or a corpus."""

from collections.abc import Callable
from functools import cache, wraps
from threading import Lock
from typing import TypeVar
from weakref import WeakKeyDictionary

from tokviz.wording import language

Owner = TypeVar("Owner")
T = TypeVar("T")


def once_for_each(function: Callable[[Owner], T]) -> Callable[[Owner], T]:
    """Keep the result for as long as the object lives. The result must not refer to the object."""
    results: WeakKeyDictionary[Owner, T] = WeakKeyDictionary()
    # Visitors who ask together wait for the first.
    turns: WeakKeyDictionary[Owner, Lock] = WeakKeyDictionary()

    @wraps(function)
    def remembered(owner: Owner) -> T:
        with turns.setdefault(owner, Lock()):
            if owner not in results:
                results[owner] = function(owner)
        return results[owner]

    return remembered


def once_for_each_and_language(function: Callable[[Owner], T]) -> Callable[[Owner], T]:
    """For a result that holds words."""
    by_language = cache(lambda code: once_for_each(function))
    return lambda owner: by_language(language())(owner)
