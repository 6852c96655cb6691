"""The light that falls from above y and casts h as its shadow."""

import math

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import segments
from hatspace.drawing.marks import Faces, Lines
from hatspace.drawing.text.markup import rich
from hatspace.figures.column_space.context import ColumnSpaceContext
from hatspace.figures.shared.guessing import ERROR_DROPS, LIGHT_FALLS, SHADOW_GROWS, light_shown
from hatspace.maths.arrays import Floats

_RAYS = np.linspace(-1 / 14, 15 / 14, 17)
_CLEARANCE = 0.16
_BAR = 9


def draw_light(context: ColumnSpaceContext) -> None:
    playing = context.playing
    if playing is None:
        return
    opacity = light_shown(playing) * context.h_shown
    if not opacity:
        return
    y, h = context.y, context.h
    up = np.array([0, 0, math.copysign(1, y[2])])
    height, reach = abs(y[2]), math.hypot(*h)
    # With h = 0 the light is as wide as for a short h, and nothing is in its way.
    heading = math.radians(context.camera.heading)
    run = h if reach > 0.05 else 0.3 * np.array([math.cos(heading), -math.sin(heading), 0])
    ends = np.outer(_RAYS[[0, -1]], run)
    first, last = (_lamp_height(context, end, up, max(height + _CLEARANCE, 0.5)) for end in ends)
    last = max(last, height + 0.02)
    front = max(first, last) * (1 - phase(playing, *LIGHT_FALLS))

    def lamp(along: Floats) -> Floats:
        return np.interp(along, _RAYS[[0, -1]], (first, last))

    def at(along: Floats, level: Floats | float) -> Floats:
        return np.outer(along, run) + np.outer(np.minimum(level, lamp(along)), up)

    blocked = height * (reach > 0.05)
    stops = np.maximum(front, np.where((_RAYS > 0) & (_RAYS <= 1), _RAYS * blocked, 0))
    rays = segments(at(_RAYS, math.inf), at(_RAYS, stops))
    # The beam is cut where its front meets y, into pieces that are each convex.
    meets = min(1.0, front / blocked) if blocked else 1.0
    pieces = [
        (_RAYS[0], meets, front, front),
        (meets, 1, front, max(front, blocked)),
        (1, _RAYS[-1], front, front),
    ]
    beam = [
        at(np.array([a, b, b, a]), np.array([math.inf, math.inf, low_b, low_a]))
        for a, b, low_a, low_b in pieces
    ]
    bar = at(_RAYS[[0, -1]], math.inf)
    context.things += [
        Faces(np.array(beam), "accent", 0.13 * opacity),
        Lines(rays, "accent", 2.2, 0.75 * opacity),
    ]
    context.lines(bar[None], "accent", _BAR, opacity)
    if playing < SHADOW_GROWS[0]:
        context.sketch.note(rich("Light falls straight onto the plane, from above **y**."))
    elif playing < ERROR_DROPS[0]:
        context.sketch.note(context.notation.rich("The shadow of **y** is [[projection]] = **Hy**."), "fit")
    elif not context.fit.perfect:
        context.sketch.note(
            context.notation.rich(
                "The error **e** = **y** − [[projection]] meets the plane at a right angle."
            ),
            "error",
        )


def _lamp_height(context: ColumnSpaceContext, foot: Floats, up: Floats, wanted: float) -> float:
    """How high an end of the lamp hangs: lower than wanted, where it would reach the lengths or the edge."""
    heights = np.linspace(0, wanted, 60)
    inside = context.sketch.area.inset(_BAR / 2).holds(
        context.projection.to_page(foot + np.outer(heights, up))
    )
    return float(heights[inside].max()) if inside.any() else wanted
