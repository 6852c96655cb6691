"""The look of a plane in space: its tint, and the soft shadows on it."""

import math

import numpy as np

from hatspace.drawing.marks import Arrow, Balls, Plane, Polygons, Solids
from hatspace.maths.arrays import Floats

_DIMMING = 0.5
"""The opacity of the paper that lies between the viewer and whatever is behind the plane."""
_TINT_ABOVE, _TINT_BELOW = 0.14, 0.26
_DARKNESS = 0.22
_BLURS = np.linspace(0.25, 1.0, 6)
"""A shadow is so many outlines, one inside the other."""
_SPREAD = 0.075
"""How much wider a shadow is for each unit of height."""
_HALF_TURN = np.linspace(-math.pi / 2, math.pi / 2, 7)
_HALF_CIRCLE = np.stack([np.cos(_HALF_TURN), np.sin(_HALF_TURN)], axis=1)


def plane_marks(solids: Solids, from_above: bool) -> tuple[Polygons, Polygons]:
    """The plane as two layers: paper that dims what is behind it, and its tint."""
    plane = solids.plane
    assert plane is not None
    outline = solids.projection.to_page(plane.outline)[None]
    tint = _TINT_ABOVE if from_above else _TINT_BELOW
    return Polygons(outline, "paper", _DIMMING * plane.opacity), Polygons(
        outline, plane.role, tint * plane.opacity
    )


def shadow_marks(solids: Solids) -> list[Polygons]:
    """The shadows on the plane. Each widens with the height of what casts it."""
    plane, projection = solids.plane, solids.projection
    assert plane is not None
    pixel = 1 / (projection.unit * projection.camera.zoom)
    marks = []
    for thing in solids.things:
        if isinstance(thing, Arrow) and thing.shadow:
            ends, widths, blurs = np.array([[thing.tail, thing.tip]]), np.array([thing.width]), _BLURS
        elif isinstance(thing, Balls) and thing.shadow:
            ends, blurs = np.repeat(thing.xyz[:, None], 2, axis=1), _BLURS[1::2]
            widths = np.broadcast_to(0.6 * thing.size, len(ends))
        else:
            continue
        opacity = _DARKNESS / len(blurs) * thing.shadow * thing.opacity * plane.opacity
        if opacity and len(ends):
            outlines = _outlines(plane, ends, widths * pixel, blurs, _SPREAD / (1 if blurs is _BLURS else 5))
            marks.append(Polygons(projection.to_page(outlines), "shade", opacity))
    return marks


def _outlines(plane: Plane, ends: Floats, widths: Floats, blurs: Floats, spread: float) -> Floats:
    """For each of K rods and each blur, a convex outline in the plane: shape (K·blurs, corners, 3)."""
    normal = plane.normal
    light = normal if plane.light is None else plane.light
    heights = (ends - plane.outline[0]) @ normal
    feet = ends - heights[..., None] * (light / (light @ normal))
    along = feet[:, 1] - feet[:, 0]
    # Where the shadow has no length, any direction in the plane will do.
    along += 1e-9 * (plane.outline[1] - plane.outline[0])
    along /= np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-300)
    (a, b, c), axes = normal.tolist(), np.empty((len(ends), 2, 3))
    axes[:, 0], axes[:, 1] = along, along @ np.array([[0, c, -b], [-c, 0, a], [b, -a, 0]])
    cap = _HALF_CIRCLE @ axes
    radii = (widths[:, None] + spread * np.abs(heights))[:, None, :] * blurs[:, None]
    caps = np.stack([-cap, cap], axis=1)
    outlines = feet[:, None, :, None] + radii[..., None, None] * caps[:, None]
    return outlines.reshape(len(ends) * len(blurs), -1, 3)
