"""The mixture of the columns, and the part of the plane that it has swept out."""

from dataclasses import replace

import numpy as np

from hatspace.drawing.easing import mix, phase
from hatspace.drawing.geometry import Rect, clip_segments
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Lines
from hatspace.figures.column_space.context import ORIGIN, VECTOR_WIDTH, ColumnSpaceContext
from hatspace.figures.shared.stack.heights import Heights, mix_places
from hatspace.figures.shared.stack.timeline import Moment
from hatspace.maths.arrays import Floats

_FILLS = 0.8, 1.0
"""The part of the sweep in which the plane spreads to its rim."""
_FAR = 1e3


def draw_sweep(context: ColumnSpaceContext, heights: Heights, moment: Moment) -> None:
    """Draws the mixture, and cuts the plane that has been drawn down to the strip that it has crossed."""
    if not 0 < moment.swept < 1:
        return
    tip, opacity = (
        context.vectors.of_line(heights.mixture(moment.swept)) / context.camera.length,
        moment.mixture_shown,
    )
    if (plane := context.plane) is not None:
        scale, filled = 1 / context.camera.length, phase(moment.swept, *_FILLS)
        (least, most), across = heights.reach(moment.swept), plane.outline[:, 1]
        low = mix(scale * least, min(scale * least, across.min()), filled)
        high = mix(scale * most, max(scale * most, across.max()), filled)
        outline = _between(plane.outline, low, high)
        context.plane = replace(plane, outline=outline) if high - low > 1e-3 and len(outline) > 2 else None
        context.markings[:] = [
            replace(each, ends=_lines_between(each.ends, low, high)) if isinstance(each, Lines) else each
            for each in context.markings
        ]
        # All that a change of C can reach, with m as it is.
        if len(chord := _between(plane.outline, tip[1], tip[1])):
            ends = chord[[chord[:, 0].argmin(), chord[:, 0].argmax()]]
            context.markings.append(
                Lines(mix_places(tip, ends, phase(moment.swept, 0, 0.3))[None], "guess", 4, opacity)
            )
    ends = context.arrow(ORIGIN, tip, "guess", VECTOR_WIDTH, opacity)
    spots = [(ends[1], tuple(ends[1] - ends[0])), *around(ends[1])]
    # Counted from the means, the multiple of 1 is not C.
    name = "mixture" if heights.is_centred else context.notation.rich("[[intercept]]·**1** + [[slope]]·**x**")
    context.sketch.label(name, spots, "guess", backed=True, opacity=opacity, optional=True)


def _between(outline: Floats, low: float, high: float) -> Floats:
    """The part of a convex outline whose second coordinate is in a range (Sutherland and Hodgman)."""
    for limit, sign in ((low - 1e-9, 1), (high + 1e-9, -1)):
        inside, kept = (sign * (outline[:, 1] - limit)).tolist(), []
        for k, (before, here) in enumerate(zip([*inside[-1:], *inside], inside, strict=False)):
            if before * here < 0:
                kept.append(outline[k] + (outline[k - 1] - outline[k]) * (here / (here - before)))
            if here >= 0:
                kept.append(outline[k])
        outline = np.reshape(kept, (-1, 3))
    return outline


def _lines_between(ends: Floats, low: float, high: float) -> Floats:
    """The parts of lines in the plane whose second coordinate is in a range."""
    kept = clip_segments(ends[..., :2], Rect(-_FAR, low, _FAR, high)) if high > low else ends[:0, :, :2]
    return np.pad(kept, ((0, 0), (0, 0), (0, 1)))
