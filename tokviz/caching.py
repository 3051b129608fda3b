"""Results that are worked out once for all visitors."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import ParamSpec, TypeVar, cast
from weakref import WeakKeyDictionary

from cachetools.func import lru_cache

from tokviz.wording import language

Owner = TypeVar("Owner")
T = TypeVar("T")
Arguments = ParamSpec("Arguments")


def once(function: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """As `functools.cache`, but visitors who ask together wait for the first, and do not all do the work."""
    return cast(Callable[Arguments, T], lru_cache(maxsize=None)(function))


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
    by_language = once(lambda code: once_for_each(function))
    return lambda owner: by_language(language())(owner)
