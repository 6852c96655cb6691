"""Jobs: computations that take longer than a frame, and the cache of their results.

A job is a generator function with hashable arguments. It yields (fraction done, result so far) often,
and touches only numpy. Export waits for the last result; the window draws whatever there is.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Generator, Hashable
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Job = Callable[..., Generator[tuple[float, T], None, None]]

_CACHE_SIZE = 24


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """How far a job has come, and its result so far."""

    value: T | None = None
    fraction: float = 0.0
    done: bool = False


_cache: OrderedDict[Hashable, Outcome[Any]] = OrderedDict()
"""Shared by all schedulers, so that a copy or an export reuses what the window has computed."""
_cache_lock = threading.Lock()


def cached_outcome(work: Job[T], arguments: tuple[Hashable, ...]) -> Outcome[T] | None:
    """The last outcome of a job that has lately run to its end, else None."""
    key = work, arguments
    with _cache_lock:
        if key in _cache:
            _cache.move_to_end(key)
        return _cache.get(key)


def outcomes_of(work: Job[T], arguments: tuple[Hashable, ...]) -> Generator[Outcome[T], None, None]:
    """Runs a job, and yields its outcome after each step. The last one is done, and is cached."""
    value = None
    with closing(work(*arguments)) as steps:
        for fraction, value in steps:
            yield Outcome(value, fraction)
    outcome = Outcome(value, 1.0, True)
    with _cache_lock:
        _cache[work, arguments] = outcome
        if len(_cache) > _CACHE_SIZE:
            _cache.popitem(last=False)
    yield outcome
