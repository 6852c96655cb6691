"""Easing and interpolation, for animations and transitions."""


def ease(progress: float) -> float:
    """The smoothstep of a progress from 0 to 1, which starts and ends at rest."""
    t = min(1.0, max(0.0, progress))
    return t * t * (3 - 2 * t)


def phase(progress: float | None, start: float, end: float) -> float:
    """The eased progress of one part of an animation; 1 when it is not playing."""
    return 1.0 if progress is None else ease((progress - start) / (end - start))


def mix(first: float, second: float, amount: float) -> float:
    """The linear interpolation of two numbers, exact at both ends."""
    return first if first == second else first * (1 - amount) + second * amount
