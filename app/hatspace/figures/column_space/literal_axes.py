"""The axes y₁, y₂ and y₃, which can be drawn when there are three points and the space is ℝ³ itself."""

import math

import numpy as np

from hatspace.figures.column_space.vectors import Vectors
from hatspace.maths.arrays import Floats

# 1, and two fixed directions perpendicular to it, from which the plane's tilt about 1 is counted.
_FIXED = np.array([[1, 1, 1], [-1, 0, 1], [1, -2, 1]]) / np.sqrt([[3], [2], [6]])


def tilt_of(vectors: Vectors) -> float:
    """How far the plane is turned about 1, in radians."""
    if vectors.space.rank == 2:
        _, second, third = _FIXED @ vectors.space.floor[1]
        return math.atan2(third, second)
    _, second, third = _FIXED @ vectors.space.rest
    return math.atan2(-second, third) if vectors.y[2] else 0.0


def axes_of(vectors: Vectors) -> Floats:
    """The unit vectors y₁, y₂ and y₃ as rows, on the plane's axes, with a fixed sense for the third."""
    return axes_at(tilt_of(vectors))


def axes_at(tilt: float) -> Floats:
    """The same for a plane that is turned so far about 1."""
    return (turn_about_ones(-tilt) @ _FIXED).T


def side_of(vectors: Vectors) -> float:
    """The side of the plane that y is on: +1 or −1."""
    return 1.0 if vectors.space.rest @ axes_of(vectors)[:, 2] >= 0 else -1.0


def turn_about_ones(angle: float) -> Floats:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])
