"""Turns things in space into the vertices that their OpenGL program reads."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.camera import Projection
from hatspace.drawing.marks import DASH_GAP, Arrow, Balls, Lines
from hatspace.drawing.solids.arrow import seen_arrow
from hatspace.drawing.theme import Theme
from hatspace.maths.arrays import Floats
from hatspace.render.gl.geometry import quads
from hatspace.render.gl.solid_shaders import CONE, LINE, ROD
from hatspace.render.qt.colours import qcolour

_LIFT = 0.3
"""Layout units by which each thing is nearer than the one before: of two in one place, the later shows."""


def solid_vertices(
    things: Iterable[Arrow | Balls | Lines], projection: Projection, scale: float, theme: Theme
) -> NDArray[np.float32]:
    """The vertices, (K, 6, 16), in pixels."""
    blocks = [np.empty((0, 16))]
    for index, thing in enumerate(things):
        block = (
            _arrow(thing, projection, scale)
            if isinstance(thing, Arrow)
            else _others(thing, projection, scale)
        )
        block[:, 2:7:4] += index * _LIFT
        block[:, 12:] = np.array(qcolour(theme, thing.role, thing.opacity).getRgbF())
        blocks.append(block)
    return quads(np.concatenate(blocks), scale)


def _arrow(arrow: Arrow, projection: Projection, scale: float) -> Floats:
    seen = seen_arrow(arrow, projection)
    if seen is None:
        return np.empty((0, 16))
    shaft = *seen.tail, seen.tail_radius, *seen.neck, seen.neck_radius, ROD, 0, 0, 0
    head = *seen.neck, seen.head_radius, *seen.tip, 0, CONE, 0, seen.head_length * scale, seen.towards
    return np.array([(*shaft, 0, 0, 0, 0), (*head, 0, 0, 0, 0)])


def _others(thing: Balls | Lines, projection: Projection, scale: float) -> Floats:
    if isinstance(thing, Balls):
        seen = projection.project(thing.xyz)
        seen[:, 3] *= thing.size / 2
        block = np.zeros((len(seen), 16))
        block[:, :4] = block[:, 4:8] = seen[np.argsort(seen[:, 2])]
        block[:, 8] = ROD
        return block
    block, dash = np.zeros((len(thing.ends), 16)), thing.dash * scale
    block[:, :8] = projection.project(thing.ends).reshape(-1, 8)
    block[:, 3:8:4], block[:, 8:12] = thing.width / 2, (LINE, 0, dash, dash * (1 + DASH_GAP))
    return block
