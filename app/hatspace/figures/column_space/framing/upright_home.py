"""The direction from which the upright picture is clearest."""

import math

import numpy as np

from hatspace.drawing.camera import rotation
from hatspace.maths.arrays import Floats

_AZIMUTHS, _ELEVATIONS = (
    each.ravel() for each in np.meshgrid(np.arange(0.0, 360, 4), np.arange(12.0, 45, 4))
)
_USUAL_ELEVATION = 22
_WEIGHTS = np.array([1.5, 1.3, 0.7, 0.7, 1.2, 1.2, 1.2, 1.4])
"""How much it matters to see y, h, the two columns, the three axes and e."""
_PAIRS = np.triu_indices(7, 1)
_APART = math.radians(26)
"""The angle on the page at which two arrows no longer crowd each other."""


def clearest_view(tips: Floats, normal: Floats) -> tuple[float, float]:
    """The azimuth and elevation from which no arrow or axis points at the viewer or hides another.

    `tips` are y, h and the columns in ℝ³. `normal` points to y's side of the plane, and is 0 without one.
    """
    right, down, eye = rotation(_AZIMUTHS, _ELEVATIONS).transpose(0, 2, 1)
    arrows = np.vstack([tips, np.eye(3), tips[0] - tips[1]])
    lengths = np.linalg.norm(arrows, axis=1)
    arrows, weights = arrows / np.maximum(lengths, 1e-9)[:, None], _WEIGHTS * (lengths > 0.02)
    seen = right @ arrows.T - 1j * (down @ arrows.T)
    costs = 14 * np.maximum(0, 0.72 - abs(seen)) ** 2 @ weights
    # Arrows from the origin should be as far apart on the page as they are in space, up to a point.
    first, second = _PAIRS
    wanted = np.minimum(_APART, np.arccos(np.clip(np.vecdot(arrows[first], arrows[second]), -1, 1)))
    apart = abs(np.angle(seen[:, first] * seen[:, second].conj()))
    hidden = np.maximum(0, 0.33 * wanted - apart) / (0.33 * wanted + 1e-3)
    costs += ((np.maximum(0, wanted - apart) / _APART) ** 2 + 4 * hidden) @ (weights[first] * weights[second])
    # The level axes should not line up with each other or with y₃, on either side of the origin.
    costs += 8 * np.maximum(0, 0.5 - abs(np.sin(2 * np.radians(_AZIMUTHS)))) ** 2
    costs += 2.5 * np.maximum(0, 0.65 - abs(np.sin(np.angle(seen[:, 4] / seen[:, 5]))))
    if normal.any():
        # The plane is open and does not dim y, and the right angle is seen from its side.
        facing = eye @ normal
        costs += 20 * np.maximum(0, 0.3 - abs(facing)) ** 2 + 0.9 * (facing < 0)
        costs += 0.8 * weights[1] * weights[7] * (1 - abs(eye @ np.cross(arrows[1], normal))) ** 2
    # The level axes come towards the viewer, as in a textbook, and so keep their markers out of the arrows.
    costs += ((_ELEVATIONS - _USUAL_ELEVATION) / 40) ** 2 - 1.5 * (eye[:, 0] + eye[:, 1])
    best = costs.argmin()
    return float(_AZIMUTHS[best]), float(_ELEVATIONS[best])
