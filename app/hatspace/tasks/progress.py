"""Reports of how far a piece of work has come, and its cancelling."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[float], object]
"""Called with the fraction done. It cancels the work by raising."""


class Cancelled(BaseException):
    """Raised by a Progress to stop the work. Not an Exception, so that no handler takes it for a failure."""


def without_progress(function: Callable[[], T]) -> Callable[[Progress], T]:
    """A function that makes no reports, as the work of a task. It pickles if the function does."""
    return partial(_call_ignoring, function)


def _call_ignoring(function: Callable[[], T], progress: Progress) -> T:
    return function()


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage, which fills `start` to `end` of the whole."""
    return lambda fraction: progress(start + (end - start) * min(fraction, 1.0))
