"""Reports of how far a piece of work has come."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""Called with the fraction done. It cancels the work by raising."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage, which fills `start` to `end` of the whole."""
    return lambda fraction: progress(start + (end - start) * min(fraction, 1.0))
