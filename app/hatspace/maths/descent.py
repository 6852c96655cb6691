"""Gradient descent on a bowl, β ← β − η∇E, with a fixed learning rate η.

E is quadratic, with the Hessian 2XᵀX. Along an eigenvector with the eigenvalue λ of that Hessian, each step
multiplies the distance from the bottom by 1 − ηλ, so any step is known without taking those before it.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.bowl import Bowl

CONVERGED = 1e-6
"""The part of the start's excess over the least E that may be left."""
MOST_COUNTED = 10**12
# At the limit to within rounding, the steps neither shrink nor grow.
_AT_LIMIT = 1e-12


def rate_limit(bowl: Bowl) -> float:
    """2/λmax of the Hessian. Descent converges only for a smaller rate."""
    return float(bowl.eigen[0][0] ** -2)


def condition_number(bowl: Bowl) -> float:
    """λmax/λmin, the square of a contour's length over its width. Needs a unique bottom."""
    steep, level = bowl.eigen[0].tolist()
    return (steep / level) * (steep / level)


def best_rate(bowl: Bowl) -> float:
    """2/(λmax + λmin), at which the slowest direction shrinks fastest."""
    return rate_limit(bowl) / (1 + 1 / condition_number(bowl))


@dataclass(frozen=True, eq=False)
class Descent:
    """The steps from `start` down a bowl that has a unique bottom."""

    bowl: Bowl
    start: Floats
    rate: float

    @cached_property
    def share(self) -> float:
        """The rate over its limit. Beyond 10¹², one step is already out of sight."""
        share = min(self.rate / rate_limit(self.bowl), 1e12)
        return 1.0 if abs(share - 1) < _AT_LIMIT else share

    @cached_property
    def _factors(self) -> Floats:
        """1 − ηλ for each eigenvector, the steeper first."""
        return 1 - 2 * self.share / np.array([1, condition_number(self.bowl)])

    @cached_property
    def _offsets(self) -> Floats:
        """From the bottom to the start, along each eigenvector."""
        return self.bowl.eigen[1] @ (self.start - self.bowl.bottom)

    def path(self, steps: int) -> Floats:
        """The start and the place after each step, shape (steps + 1, 2)."""
        left = self._factors ** np.arange(steps + 1)[:, None]
        return self.start + ((left - 1) * self._offsets) @ self.bowl.eigen[1]

    @cached_property
    def steps_to_converge(self) -> int | None:
        """The fewest steps that leave `CONVERGED` of the excess, up to `MOST_COUNTED`; None if none do."""
        parts = np.abs(self.bowl.eigen[0] * self._offsets)
        if not parts.any():
            return 0
        if self.share >= 1:
            return None
        (steep, level), (first, second) = (parts / np.hypot(*parts)).tolist(), self._factors.tolist()

        def is_done(steps: int) -> bool:
            return (steep * first**steps) ** 2 + (level * second**steps) ** 2 <= CONVERGED

        # Not `bisect`, whose indices have 32 bits in a browser.
        low, high = 0, MOST_COUNTED
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if is_done(middle) else (middle + 1, high)
        return low

    def steps_to_grow(self, factor: float) -> float:
        """The steps in which the distance across the valley grows by this factor; inf if it does not grow."""
        return math.log(factor) / math.log(2 * self.share - 1) if self.share > 1 else math.inf
