"""Cameras and seeded things in space, for the tests of the 3D renderers."""

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import CIRCLE
from hatspace.drawing.marks import Arrow, Balls, Faces, Lines, Plane, Solids
from hatspace.lesson.scene import Camera

SIZE = 640, 520
DIRECTIONS = [(20, 25), (75, 12), (130, 50), (200, 30), (290, 75), (0, 90), (40, 0), (-30, -25), (110, -60)]
FLOOR = Plane(np.pad(CIRCLE[:-1], ((0, 0), (0, 1))), np.array([0, 0, 1.0]), "slate")


def vector(*coordinates):
    return np.array(coordinates, dtype=float)


def seen_from(azimuth, elevation, distance=5.0):
    return Projection("", Camera(azimuth, elevation), (320, 260), np.zeros(3), 230.0, distance=distance)


def seeded_solids(seed, projection):
    """Arrows above, through and below the floor, with balls, lines and a face. None touches another."""
    random = np.random.default_rng(seed)
    turns = random.uniform(0, 6) + np.arange(3) * 2.1
    feet = np.stack([np.cos(turns), np.sin(turns), np.zeros(3)], axis=1)
    heights = [(0.1, 0.6), (-0.3, 0.4), (-0.1, -0.6)]
    arrows = [
        Arrow(0.3 * foot + (0, 0, low), 0.8 * foot + (0, 0, high), role, 12, shadow=1)
        for foot, (low, high), role in zip(feet, heights, ("data", "fit", "error"), strict=True)
    ]
    balls = Balls(-0.7 * feet + np.outer(random.uniform(-0.5, 0.5, 3), (0, 0, 1)), "guess", 26, shadow=1)
    lines = Lines(np.array([[(0, 0, -0.7), (0, 0, 0.7)], [(-1, 0, 0), (1, 0, 0)]]), "ink", 3, dash=10)
    face = Faces(np.array([[(0, 0, 0), (0.4, 0, 0), (0.4, 0, 0.4)]]), "data")
    return Solids(projection, (face, lines, *arrows, balls), FLOOR)
