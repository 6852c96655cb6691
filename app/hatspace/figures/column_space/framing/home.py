"""The home view: the direction from which no arrow points at the viewer or hides another."""

import itertools

import numpy as np

from hatspace.drawing.camera import rotation
from hatspace.maths.arrays import Floats

USUAL_HOME = 15.0, 25.0
"""The azimuth and elevation at which h points right and a little towards the viewer."""

_AZIMUTHS, _ELEVATIONS = (
    each.ravel() for each in np.meshgrid(np.arange(-45.0, 46, 5), np.arange(19.0, 38, 3))
)
_LEAST_SEEN, _LEAST_SEEN_OF_Y = 0.62, 0.92
"""The parts of their lengths below which an arrow, and y, count as foreshortened."""
_CLEAR_ANGLE = np.radians(18)


def home_angles(arrows: Floats, pivot: Floats, heading: float, distance: float) -> tuple[float, float]:
    """The best azimuth and elevation for arrows from the origin, shape (K, 3), in the world. y is the first.

    Arrows that are close in space need only keep most of their angle on the page.
    """
    lengths = np.linalg.norm(arrows, axis=1)
    if not (lengths > 1e-6).any():
        return USUAL_HOME
    wanted = np.array([_LEAST_SEEN_OF_Y] + [_LEAST_SEEN] * (len(arrows) - 1))
    weights = np.array([25.0] + [5.0] * (len(arrows) - 1))
    arrows, lengths, wanted, weights = (each[lengths > 1e-6] for each in (arrows, lengths, wanted, weights))
    places = _on_page(np.vstack([np.zeros(3), arrows]) - pivot, heading, distance)
    seen = places[1:] - places[0]
    cost = weights @ np.maximum(wanted[:, None] - np.abs(seen) / lengths[:, None], 0)
    for first, second in itertools.combinations(range(len(arrows)), 2):
        cosine = arrows[first] @ arrows[second] / (lengths[first] * lengths[second])
        if (clear := min(_CLEAR_ANGLE, 0.7 * np.arccos(np.clip(cosine, -1, 1)))) > 1e-3:
            apart = np.abs(np.angle(seen[first] * seen[second].conj()))
            cost += 4 * np.maximum(1 - apart / clear, 0) ** 2
    cost += np.abs(_AZIMUTHS - USUAL_HOME[0]) / 250 + np.abs(_ELEVATIONS - USUAL_HOME[1]) / 60
    best = cost.argmin()
    return float(_AZIMUTHS[best]), float(_ELEVATIONS[best])


def _on_page(points: Floats, heading: float, distance: float) -> np.ndarray:
    """Each point from each candidate direction, as a complex number: shape (K, candidates)."""
    right, down, towards = points @ rotation(heading + _AZIMUTHS, _ELEVATIONS)
    return (right - 1j * down) / (1 - towards / distance)
