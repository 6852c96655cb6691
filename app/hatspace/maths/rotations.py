"""Rotations of ℝ³, as matrices."""

import math

import numpy as np

from hatspace.maths.arrays import Floats


def about_axis(axis: Floats, angle: float) -> Floats:
    """The right-handed rotation by an angle in radians about a unit vector (Rodrigues)."""
    x, y, z = axis.tolist()
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * (cross @ cross)


def part_way(start: Floats, end: Floats, amount: float) -> Floats:
    """The rotation so far along the shortest turn between two others."""
    if amount in (0, 1):
        return end if amount else start
    turn = end @ start.T
    # The axis is the eigenvector of the symmetric part, which also finds that of a half turn.
    axis = np.linalg.eigh(turn + turn.T)[1][:, -1]
    sine = axis @ (turn - turn.T)[(2, 0, 1), (1, 2, 0)] / 2
    return about_axis(axis, amount * math.atan2(sine, (np.trace(turn) - 1) / 2)) @ start
