"""The picture's size and place on the page: as large as it can be, and turn without being cut off."""

import math
from functools import lru_cache

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import CIRCLE, Point, Rect
from hatspace.lesson.scene import Camera, FixedExtents
from hatspace.maths.arrays import Floats

EYE_DISTANCE = 5.0
FLAT_CIRCLE = np.pad(CIRCLE, ((0, 0), (0, 1)))
"""The unit circle in the plane, as a closed curve."""

Rings = tuple[tuple[float, float], ...]
"""Level circles about the upright line through the pivot, each as a radius and a height over it."""

_WORDS = 104
_HEADROOM = 96
"""The least room under the top of the panel, into which y can grow while the camera holds still in a drag."""
_HALF_CIRCLE = FLAT_CIRCLE[18:55:2]


def outline_of(extents: FixedExtents, side: float) -> Floats:
    """Points that bound the disc, and the room for the tip of y on this side of it, on the plane's axes."""
    centre = np.array([extents.centre_1, extents.centre_2, 0])
    top = np.array([extents.centre_1, extents.centre_2, side * extents.height])
    return np.vstack([centre + extents.radius * FLAT_CIRCLE[:-1:3], top + extents.reach * FLAT_CIRCLE[:-1:3]])


def swept(points: Floats, centre: Floats) -> tuple[Floats, Rings]:
    """A pivot on the upright through `centre`, and the circles that points of the world sweep about it."""
    pivot = np.array([centre[0], centre[1], (points[:, 2].min() + points[:, 2].max()) / 2])
    x, y, z = (points - pivot).T
    return pivot, tuple(sorted(set(zip(np.hypot(x, y).round(9).tolist(), z.round(9).tolist(), strict=True))))


@lru_cache(maxsize=4)
def fitted(rings: Rings, area: Rect, elevation: float, home_elevation: float) -> tuple[Point, float]:
    """The pivot's place on the page, and the layout units for one of the world.

    Neither depends on the azimuth. The picture is largest at home, and draws back as far as a steeper
    view needs.
    """
    area = area._replace(top=max(area.top, _HEADROOM))
    top, bottom = _top_and_bottom(rings, elevation)
    home_top, home_bottom = _top_and_bottom(rings, home_elevation)
    depth = max(bottom - top, home_bottom - home_top)
    unit = max(1.0, min(area.width / _width(rings), area.height / depth))
    # Spare height goes below first, where the words are.
    spare = area.height - unit * (bottom - top)
    return (area.centre[0], area.top + 0.5 * max(0.0, spare - _WORDS) - unit * top), unit


def windowed(extents: FixedExtents, heading: float, area: Rect) -> tuple[Floats, Point, float]:
    """The pivot, its place on the page and the unit that fit the camera's own rectangle into an area."""
    across, up = max(1.0, extents.right - extents.left), max(1.0, extents.top - extents.bottom)
    unit = min(area.width / across, area.height / up)
    centre = area.centre[0], area.top + unit * up / 2 + 0.3 * (area.height - unit * up)
    turn, reach = math.radians(heading + 15), (extents.left + extents.right) / 2
    height = (extents.bottom + extents.top) / 2 / math.cos(math.radians(25))
    return np.array([reach * math.cos(turn), reach * math.sin(turn), height]), centre, unit


def _width(rings: Rings) -> float:
    """The greatest width from any side, with perspective at its strongest."""
    return 2 * max(
        radius / math.sqrt(max(0.1, (1 - abs(height) / EYE_DISTANCE / 2) ** 2 - (radius / EYE_DISTANCE) ** 2))
        for radius, height in rings
    )


@lru_cache(maxsize=4)
def _top_and_bottom(rings: Rings, elevation: float) -> tuple[float, float]:
    radii, heights = np.array(rings).T
    points = radii[:, None, None] * _HALF_CIRCLE
    points[..., 2] = heights[:, None]
    down = Projection("", Camera(0, elevation), (0, 0), np.zeros(3), 1, None, EYE_DISTANCE).to_page(points)[
        ..., 1
    ]
    return float(down.min()), float(down.max())
