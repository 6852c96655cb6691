"""Exact coordinates for vectors of ℝᴺ that span at most three dimensions."""

import math
from dataclasses import dataclass

import numpy as np

from hatspace.maths.arrays import Floats


@dataclass(frozen=True, eq=False)
class Space:
    """Coordinates in an orthonormal frame: along the first column, along what the second adds, and up.

    The first two axes are the floor. Each column has a positive coordinate on its own
    axis and y is never below the floor, so nothing flips while the data move.
    """

    columns: Floats
    """Shape (K, 3), for K of 1 or 2."""
    y: Floats
    floor: tuple[Floats, ...]
    """The floor's axes in ℝᴺ; as many as the columns' rank."""
    rest: Floats
    """The part of y that is perpendicular to the floor."""

    @property
    def rank(self) -> int:
        return len(self.floor)

    def coordinates(self, vectors: Floats) -> Floats:
        """Projects other vectors, (T, N), into the frame: (T, 3)."""
        axes = np.zeros((3, len(self.rest)))
        axes[: self.rank] = np.reshape(self.floor, (self.rank, len(self.rest)))
        if self.y[2]:
            axes[2] = self.rest / self.y[2]
        return vectors @ axes.T


def space_of(columns: list[Floats], y: Floats, rank: int, perfect: bool) -> Space:
    """The frame of one or two columns, of which `rank` are independent.

    `perfect` says that y lies in their span but for rounding.
    """
    floor: list[Floats] = []
    coordinates = np.zeros((len(columns), 3))
    for column, place in zip(columns, coordinates, strict=True):
        rest = _split(column, floor, place)
        if len(floor) < rank and (length := math.sqrt(rest @ rest)):
            place[len(floor)] = length
            floor.append(rest / length)
    at_y = np.zeros(3)
    rest = _split(y, floor, at_y)
    at_y[2] = 0.0 if perfect else math.sqrt(rest @ rest)
    return Space(coordinates, at_y, tuple(floor), rest)


def _split(vector: Floats, axes: list[Floats], coordinates: Floats) -> Floats:
    """Adds up the vector's coordinates on the axes and returns the rest."""
    for _ in range(2 if axes else 0):
        for k, axis in enumerate(axes):
            along = vector @ axis
            coordinates[k] += along
            part = axis * -along
            vector = np.add(part, vector, out=part)
        # Only a rest that is small beside the vector, as under a large mean, has rounding to take off.
        if vector @ vector > 1e-4 * (coordinates @ coordinates):
            break
    return vector


def angle_between(first: Floats, second: Floats) -> float | None:
    """The angle in degrees, accurate also when small; None if either vector is zero."""
    first_length, second_length = math.hypot(*first), math.hypot(*second)
    if not first_length or not second_length:
        return None
    u, v = first / first_length, second / second_length
    return math.degrees(2 * math.atan2(math.hypot(*(u - v)), math.hypot(*(u + v))))
