"""Turns things in space into the vertices that their OpenGL programs read."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.camera import Projection
from hatspace.drawing.marks import DASH_GAP, Arrow, Balls, Lines
from hatspace.drawing.solids.arrow import seen_arrow
from hatspace.drawing.theme import Theme
from hatspace.maths.arrays import Floats
from hatspace.render.gl.geometry import in_pixels, quads, rgba
from hatspace.render.gl.solid_shaders import BALL, CROWD, HEAD, LINE, SHAFT

_LIFT = 0.3
"""Layout units by which each thing is nearer than the one before: of two in one place, the later shows."""
_CROWD = 150
_LARGEST_IN_CROWD = 30
"""A radius in pixels that any driver can draw as a point."""


class Run(NamedTuple):
    """Consecutive vertices that one program draws."""

    kind: str
    first: int
    vertices: int
    any_opaque: bool


def solid_vertices(
    things: Iterable[Arrow | Balls | Lines], projection: Projection, scale: float, theme: Theme
) -> tuple[NDArray[np.float32], list[Run]]:
    """The vertices, (K, 16) in pixels, and their runs."""
    balls, lines, arrows = [], [], []
    for index, thing in enumerate(things):
        colour, lift = rgba(theme, thing.role, thing.opacity), index * _LIFT
        if isinstance(thing, Balls):
            balls.append(_balls(thing, projection, lift, colour))
        elif isinstance(thing, Lines):
            lines.append(_lines(thing, projection, scale, lift, colour))
        elif seen := seen_arrow(thing, projection):
            (x0, y0, z0), (x1, y1, z1), (x2, y2, _) = seen[:3]
            # A shaft of no length would lose the direction of its head.
            x0, y0 = x0 - 0.01 * (x2 - x1), y0 - 0.01 * (y2 - y1)
            ends = x0, y0, z0 + lift, seen.tail_radius, x1, y1, z1 + lift, seen.neck_radius
            head = seen.head_radius * scale, 0, seen.head_length * scale, seen.towards
            arrows.append((*ends, *head, *colour))
    heads = [row for row in arrows if row[8]]
    blocks, runs, first = [np.empty((0, 16), np.float32)], [], 0
    for kind, parts in ((BALL, balls), (LINE, lines), (SHAFT, [arrows]), (HEAD, [heads])):
        if parts and len(rows := np.concatenate(parts)):
            if kind == BALL:
                rows = rows.take(rows[:, 2].argsort(), axis=0)
            opaque = rows[:, 15] == 1
            small = kind == BALL and rows[:, 3].max() * scale <= _LARGEST_IN_CROWD
            crowd = small and len(rows) > _CROWD and opaque.all()
            vertices = in_pixels(rows, scale) if crowd else quads(rows, scale).reshape(-1, 16)
            runs.append(Run(CROWD if crowd else kind, first, len(vertices), bool(opaque.any())))
            blocks.append(vertices)
            first += len(vertices)
    return np.concatenate(blocks), runs


def _balls(balls: Balls, projection: Projection, lift: float, colour: tuple[float, ...]) -> Floats:
    seen = projection.with_depth(balls.xyz)
    seen[:, 2] += lift
    seen[:, 3] *= balls.size / 2
    block = np.empty((len(seen), 16))
    block[:, :4] = block[:, 4:8] = seen
    block[:, 8:] = 0, 0, 0, 0, *colour
    return block


def _lines(
    lines: Lines, projection: Projection, scale: float, lift: float, colour: tuple[float, ...]
) -> Floats:
    block, dash = np.empty((len(lines.ends), 16)), lines.dash * scale
    block[:, :8] = projection.with_depth(lines.ends).reshape(-1, 8)
    block[:, 2:7:4] += lift
    block[:, 3:8:4], block[:, 8:] = lines.width / 2, (0, 0, dash, dash * (1 + DASH_GAP), *colour)
    return block
