"""The look of a plane in space: its tint, and the soft shadows on it."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from hatspace.drawing.marks import Arrow, Balls, Plane, Polygons, Solids
from hatspace.maths.arrays import Floats

_DIMMING = 0.5
"""The opacity of the paper that lies between the viewer and whatever is behind the plane."""
_TINT_ABOVE, _TINT_BELOW = 0.14, 0.26
_DARKNESS = 0.24
_ROD_SPREAD, _BALL_SPREAD = 0.075, 0.02
"""How much wider a shadow is for each unit of height."""
_HALF_TURN = np.linspace(-math.pi / 2, math.pi / 2, 9)
_HALF_CIRCLE = np.stack([np.cos(_HALF_TURN), np.sin(_HALF_TURN)], axis=1)
_MOST_OUTLINES = 400


class Shadows(NamedTuple):
    """The shadows of K rods or balls. At t radii from its middle line, each is opacity × (1 − t²)² dark."""

    feet: Floats
    """The ends of each middle line, shape (K, 2, 3)."""
    radii: Floats
    """At either end, shape (K, 2)."""
    axes: Floats
    """Unit vectors along and across each, shape (K, 2, 3)."""
    opacities: Floats


def plane_marks(solids: Solids, from_above: bool) -> tuple[Polygons, Polygons]:
    """The plane as two layers: paper that dims what is behind it, and its tint."""
    plane = solids.plane
    assert plane is not None
    outline = solids.projection.to_page(plane.outline)[None]
    tint = _TINT_ABOVE if from_above else _TINT_BELOW
    paper = Polygons(outline, "paper", _DIMMING * plane.opacity)
    return paper, Polygons(outline, plane.role, tint * plane.opacity)


def shadows_of(solids: Solids) -> Shadows | None:
    """The shadows on the plane. Each widens with the height of what casts it, and ends at the edge."""
    plane, projection = solids.plane, solids.projection
    if plane is None or plane.opacity <= 0:
        return None
    blocks = []
    for thing in solids.things:
        if isinstance(thing, Arrow | Balls) and (opacity := thing.shadow * thing.opacity) > 0:
            if isinstance(thing, Arrow):
                block = np.array([[*thing.tail, *thing.tip, thing.width, _ROD_SPREAD, opacity]])
            else:
                block = np.empty((len(thing.xyz), 9))
                block[:, :3] = block[:, 3:6] = thing.xyz
                block[:, 6], block[:, 7:] = 0.7 * thing.size, (_BALL_SPREAD, opacity)
            blocks.append(block)
    normal = plane.normal
    light = normal if plane.light is None else plane.light
    if not blocks or not abs(slant := float(light @ normal)) > 1e-9:
        return None
    rows = np.concatenate(blocks)
    ends = rows[:, :6].reshape(-1, 2, 3)
    heights = (ends - plane.outline[0]) @ normal
    feet = ends - heights[..., None] * (light / slant)
    a, b, c = normal.tolist()
    quarter_turn = np.array([[0, c, -b], [-c, 0, a], [b, -a, 0]])
    pixel = 1 / (projection.unit * projection.camera.zoom)
    kept = _within(plane, feet, quarter_turn, pixel)
    on_plane = kept[:, 0] <= kept[:, 1]
    if not on_plane.any():
        return None
    along = feet[:, 1] - feet[:, 0]
    feet = feet[:, :1] + kept[..., None] * along[:, None]
    heights = heights[:, :1] + kept * (heights[:, 1:] - heights[:, :1])
    radii = rows[:, 6:7] * pixel + rows[:, 7:8] * np.abs(heights)
    # Where the shadow has no length, any direction in the plane will do.
    along = along / pixel + 1e-6 * quarter_turn[np.abs(normal).argmin()]
    axes = np.empty_like(feet)
    axes[:, 0] = along / np.sqrt(np.vecdot(along, along))[:, None]
    axes[:, 1] = axes[:, 0] @ quarter_turn
    opacities = _DARKNESS * plane.opacity * rows[:, 8]
    return Shadows(feet[on_plane], radii[on_plane], axes[on_plane], opacities[on_plane])


def _within(plane: Plane, ends: Floats, quarter_turn: Floats, pixel: float) -> Floats:
    """Where each segment in the plane enters and leaves its outline, from 0 to 1: shape (K, 2)."""
    corners = (plane.outline - plane.outline[0]) / pixel
    inwards = (np.concatenate([corners[1:], corners[:1]]) - corners) @ quarter_turn
    levels = np.vecdot(inwards, corners)
    # The sum of the levels is −2 × the area, if the corners go round the way that makes these point inwards.
    depths = ((ends - plane.outline[0]) / pixel @ inwards.T - levels) * -np.sign(levels.sum()) + 1e-3
    first, last = depths[:, 0], depths[:, 1]
    crossing = first / np.where(first == last, -1e-12, first - last)
    kept = np.empty((len(ends), 2))
    kept[:, 0] = np.where(first < 0, np.where(last < 0, 2, crossing), 0).max(axis=1)
    kept[:, 1] = np.where(last < 0, crossing, 1).min(axis=1)
    return kept.clip(-1, 2)


def shadow_marks(solids: Solids) -> list[Polygons]:
    """The shadows as faint outlines, one inside the other."""
    shadows = shadows_of(solids)
    if shadows is None:
        return []
    feet, radii, axes, opacities = shadows
    layers = min(10, max(2, _MOST_OUTLINES // len(feet)))
    cap = _HALF_CIRCLE @ axes
    reaches = radii[:, None, :] * _blurs(layers)[:, None]
    outlines = feet[:, None, :, None] + reaches[..., None, None] * np.stack([-cap, cap], axis=1)[:, None]
    corners = 2 * len(_HALF_CIRCLE)
    on_page = solids.projection.to_page(outlines)
    return [
        Polygons(on_page[opacities == opacity].reshape(-1, corners, 2), "shadow", opacity / layers)
        for opacity in sorted(set(opacities.tolist()))
    ]


@cache
def _blurs(layers: int) -> Floats:
    """The radii at which a shadow's darkness falls by equal steps."""
    return np.sqrt(1 - np.sqrt((np.arange(layers) + 0.5) / layers))
