"""The light that falls from above y and casts h as its shadow."""

import math

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import segments
from hatspace.drawing.marks import Faces, Lines
from hatspace.drawing.text.markup import rich
from hatspace.figures.column_space.context import ColumnSpaceContext
from hatspace.figures.column_space.views import floor_axes
from hatspace.figures.shared.guessing import ERROR_DROPS, LIGHT_FALLS, SHADOW_GROWS

_RAYS = np.linspace(-0.125, 1.125, 16)
_CLEARANCE = 0.22


def draw_light(context: ColumnSpaceContext) -> None:
    playing = context.playing
    if playing is None:
        return
    opacity = phase(playing, -0.04, 0.06) * (1 - phase(playing, ERROR_DROPS[1] - 0.08, 1)) * context.h_shown
    if not opacity:
        return
    y, h = context.y, context.h
    up = np.array([0, 0, math.copysign(1, y[2])])
    height, reach = abs(y[2]), math.hypot(*h)
    # With h = 0 the light is as wide as for a short h, and nothing is in its way.
    run = h if reach > 0.05 else 0.3 * floor_axes(context.camera)[0]
    # Over a tall y the lamp hangs lower, to keep clear of the heading.
    lamp = max(min(height + _CLEARANCE, 0.96), height + _CLEARANCE / 3, 0.55)
    front = lamp * (1 - phase(playing, *LIGHT_FALLS))

    def at(along: float | np.ndarray, level: float | np.ndarray) -> np.ndarray:
        return np.multiply.outer(along, run) + np.multiply.outer(level, up)

    blocked = height * (reach > 0.05)
    stops = np.maximum(front, np.where((_RAYS > 0) & (_RAYS <= 1), _RAYS * blocked, 0))
    rays = segments(at(_RAYS, np.full(len(_RAYS), lamp)), at(_RAYS, stops))
    # The beam is cut where its front meets y, into pieces that are each convex.
    meets = min(1.0, front / blocked) if blocked else 1.0
    pieces = [
        (_RAYS[0], meets, front, front),
        (meets, 1, front, max(front, blocked)),
        (1, _RAYS[-1], front, front),
    ]
    beam = [at(np.array([a, b, b, a]), np.array([lamp, lamp, low_b, low_a])) for a, b, low_a, low_b in pieces]
    bar = at(_RAYS[[0, -1]], np.array([lamp, lamp]))
    context.things += [
        Faces(np.array(beam), "accent", 0.13 * opacity),
        Lines(rays, "accent", 2.2, 0.75 * opacity),
    ]
    context.lines(bar[None], "accent", 9, opacity)
    if playing < SHADOW_GROWS[0]:
        context.sketch.note(rich("Light falls straight onto the plane, from above **y**."))
    elif playing < ERROR_DROPS[0]:
        context.sketch.note(rich("The shadow of **y** is **h** = **Hy**."), "fit")
    elif not context.fit.perfect:
        context.sketch.note(
            rich("The error **e** = **y** − **h** meets the plane at a right angle."), "error"
        )
