"""A strip over a plot, in which the bumps of a radial-basis fit stand on its constant and add up to it.

It has a scale of its own, because wide bumps are many times taller than the fit that is left of them.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import (
    NOTE_SIZE,
    TICK_SIZE,
    Curves,
    Group,
    Label,
    Mark,
    Points,
    Polygons,
    Role,
    Segments,
)
from hatspace.drawing.plot.axes import Axes, span_of
from hatspace.drawing.plot.ticks import linear_ticks
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import size_to_fit
from hatspace.drawing.text.numbers import number
from hatspace.maths.arrays import Floats
from hatspace.maths.bumps import Bumps

TITLE, TIP = (
    "Bumps",
    "Each Gaussian bump times its coefficient, standing on the constant: their sum is the fit",
)

_SHARE, _WORDS, _GAP = 0.42, 42, 20
_CANCELLING = 4


def below_strip(area: Rect, amount: float) -> Rect:
    """What is left of an area for the plot, when the strip is open by `amount`."""
    return area._replace(top=area.top + amount * _SHARE * area.height)


def _extremes(bumps: Bumps) -> Floats:
    total, tips = bumps.total, bumps.constant + bumps.heights
    return np.array([bumps.constant, total.min(), total.max(), tips.min(), tips.max()])


def draw_strip(
    sketch: Sketch,
    plot: Axes,
    top: float,
    bumps: Bumps,
    name: str,
    opacity: float,
    tick_room: float,
    others: Sequence[Bumps] = (),
) -> None:
    """Draws the strip from `top` down to the plot. Its range also holds the `others`, and so holds still."""
    rect = plot.rect._replace(top=top + _WORDS, bottom=plot.rect.top - _GAP)
    if rect.height < 20 or not opacity or not np.isfinite(bumps.total).all():
        return
    low, high = span_of([_extremes(each) for each in (bumps, *others)], 0.06)
    axes = Axes(rect, replace(plot.bounds, bottom=low, top=high))
    base, peaks = np.full(len(bumps.x), bumps.constant), bumps.constant + bumps.coefficients
    marks: tuple[Mark, ...] = (
        *(Polygons(axes.band(bumps.x, base, base + each), "slate", 0.1 * opacity) for each in bumps.heights),
        Curves(axes.curve(bumps.x, base + bumps.heights), "slate", 2.5, opacity),
        Segments(axes.line((bumps.x[0], bumps.constant), (1, 0)), "ink", 3, opacity),
        Points(axes.curve(bumps.centres, peaks), "slate", 14, opacity=opacity),
        Curves(axes.curve(bumps.x, bumps.total)[None], "fit", 5, opacity),
    )
    sketch.under(Curves(rect.corners[None, [0, 3, 2]], "muted", 2, opacity), Group(marks, rect))
    _write_ticks(sketch, axes, tick_room, opacity)
    _write_sum(sketch, rect, bumps, name, opacity)


def _write_ticks(sketch: Sketch, axes: Axes, room: float, opacity: float) -> None:
    low, high = axes.bounds.bottom, axes.bounds.top
    ticks = linear_ticks(low, high, min(5.0, axes.rect.height / 32))
    left, last = axes.rect.left, np.inf
    for value in ticks.values:
        y = axes.point(0, value)[1]
        if last - y >= TICK_SIZE + 4 and y < axes.rect.bottom - 8:
            sketch.under(Segments(np.array([[[left - 6, y], [left, y]]]), "muted", 2, opacity))
            text = number(value, resolution=(high - low) / 100)
            sketch.write(Label((left - 10, y), text, "muted", TICK_SIZE, 1, opacity=opacity), room - 14)
            last = y


def _write_sum(sketch: Sketch, rect: Rect, bumps: Bumps, name: str, opacity: float) -> None:
    """Writes the sum over the strip, in the colours of its parts."""
    parts: list[tuple[str, Role]] = [("constant +", "ink")] * bool(bumps.constant)
    is_wide = rect.width > 22 * NOTE_SIZE
    parts += [(f"{len(bumps.heights)} " * is_wide + "bumps", "slate"), (f"= {name}", "fit")]
    if is_wide and np.abs(bumps.heights).max() > _CANCELLING * np.ptp(bumps.total):
        parts.append((" (they nearly cancel)", "muted"))
    size = size_to_fit(" ".join(text for text, _ in parts), rect.width + 12, NOTE_SIZE, sketch.measure)
    x = rect.left
    for text, role in parts:
        x += sketch.write(Label((x, rect.top - _WORDS / 2 - 2), text, role, size, opacity=opacity)) + size / 4
