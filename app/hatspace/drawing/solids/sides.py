"""Things in space sorted by the side of the plane that they are on."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hatspace.drawing.marks import Arrow, Balls, Faces, Lines, Solid, Solids
from hatspace.drawing.solids.arrow import ArrowPart
from hatspace.maths.arrays import Floats

_IN_PLANE = 0.5
"""Layout units from the plane within which a thing counts as lying in it."""


class Sides(NamedTuple):
    """The things behind the plane, in it and before it, as the viewer sees them."""

    behind: list[Solid]
    lying: list[Solid]
    before: list[Solid]
    from_above: bool


def sides_of(solids: Solids) -> Sides:
    """Sorts the visible things. A line that crosses the plane is cut there, and so is an arrow's shaft."""
    things = [thing for thing in solids.things if thing.opacity > 0 and not _is_empty(thing)]
    plane, projection = solids.plane, solids.projection
    if plane is None:
        return Sides([], [], things, True)
    from_above = bool(projection.towards_eye(plane.outline[0]) @ plane.normal >= -1e-9)
    normal = plane.normal * (projection.unit * projection.camera.zoom * (1 if from_above else -1))
    level = float(plane.outline[0] @ normal)
    sides = Sides([], [], [], from_above)

    def height(points: Floats) -> Floats:
        heights = points @ normal - level
        return np.where(np.abs(heights) < _IN_PLANE, 0.0, heights)

    for thing in things:
        if isinstance(thing, Arrow):
            heights = (float(end @ normal) - level for end in (thing.tail, thing.tip))
            tail, tip = (0.0 if abs(each) < _IN_PLANE else each for each in heights)
            _sort_arrow(thing, tail, tip, sides)
        elif isinstance(thing, Lines):
            _sort_lines(thing, height(thing.ends), sides)
        elif isinstance(thing, Balls):
            for side, chosen in _by_sign(height(thing.xyz), sides):
                size = thing.size[chosen] if isinstance(thing.size, np.ndarray) else thing.size
                side.append(replace(thing, xyz=thing.xyz.compress(chosen, axis=0), size=size))
        elif isinstance(thing, Faces):
            for side, chosen in _by_sign(height(thing.corners).sum(axis=1), sides):
                side.append(replace(thing, corners=thing.corners[chosen]))
    return sides


def _is_empty(thing: Solid) -> bool:
    if isinstance(thing, Arrow):
        return False
    return not len(
        thing.xyz if isinstance(thing, Balls) else thing.ends if isinstance(thing, Lines) else thing.corners
    )


def _by_sign(heights: Floats, sides: Sides) -> list[tuple[list[Solid], np.ndarray]]:
    choices = zip(sides[:3], (heights < 0, heights == 0, heights > 0), strict=True)
    return [(side, chosen) for side, chosen in choices if chosen.any()]


def _sort_arrow(arrow: Arrow, tail: float, tip: float, sides: Sides) -> None:
    if tail * tip < 0:
        crossing = tail / (tail - tip)
        whole = arrow.tail, arrow.tip, arrow.role, arrow.width, arrow.opacity
        (sides.before if tail > 0 else sides.behind).append(ArrowPart(*whole, end=crossing))
        arrow, tail = ArrowPart(*whole, start=crossing), 0.0
    (sides.before if tail + tip > 0 else sides.behind if tail + tip < 0 else sides.lying).append(arrow)


def _sort_lines(lines: Lines, heights: Floats, sides: Sides) -> None:
    ends, (first, last) = lines.ends, heights.T
    if not heights.any():
        sides.lying.append(lines)
        return
    sums, crosses = first + last, first * last < 0
    if crosses.any():
        start, end = ends[crosses, 0], ends[crosses, 1]
        crossing = start + (end - start) * (first[crosses] / (first[crosses] - last[crosses]))[:, None]
        ends = np.concatenate([ends[~crosses], np.stack([start, crossing], 1), np.stack([crossing, end], 1)])
        sums = np.concatenate([sums[~crosses], first[crosses], last[crosses]])
    for side, chosen in _by_sign(sums, sides):
        side.append(replace(lines, ends=ends[chosen]))
