"""The way from the raw scatter to the two remainders: the timing, the ranges, and the axes of each moment."""

from dataclasses import astuple, replace
from typing import NamedTuple

import numpy as np

from hatspace.drawing.easing import mix, phase
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Group, Label, Mark
from hatspace.drawing.plot.axes import Axes, Times, axes_in, backdrop, bounds_of, span_of
from hatspace.drawing.text.markup import Measure
from hatspace.lesson.scene import Bounds
from hatspace.maths.added_variable import AddedVariable
from hatspace.maths.arrays import Floats

_Y, _X, _ZOOM = (0.16, 0.38), (0.5, 0.72), (0.82, 0.96)
_LEAD = 0.04
"""How long the words of a phase come before its motion."""


class Stage(NamedTuple):
    """A moment of the animation."""

    x: float
    y: float
    """How far the other terms have been taken out of each, from 0 to 1."""
    zoom: float
    """From the scale of the raw scatter, on which the points are seen to close up, to that of the result."""
    phase: int
    """0 for the raw scatter, 1 and 2 while y and x change, and 3 for the result."""

    @staticmethod
    def at(progress: float | None) -> "Stage":
        begun = sum(progress is None or progress >= start - _LEAD for start, _ in (_Y, _X, _ZOOM))
        return Stage(phase(progress, *_X), phase(progress, *_Y), phase(progress, *_ZOOM), begun)

    def places(self, added: AddedVariable) -> tuple[Floats, Floats]:
        return _between(added.x, added.x_left, self.x), _between(added.design.y, added.y_left, self.y)


def _between(start: Floats, end: Floats, amount: float) -> Floats:
    return end if amount == 1 else start * (1 - amount) + end * amount


def ranges_for(added: AddedVariable) -> list[Bounds]:
    """The ranges of the remainders, of the raw scatter, and of that moved so that its mean is at 0."""
    x, y = added.centred(added.x), added.centred(added.design.y)
    centred = bounds_of(np.append(x, added.x_left), np.append(y, added.y_left))
    mean_x, mean_y = added.x[0] - x[0], added.design.y[0] - y[0]
    raw = bounds_of(
        np.append(added.x, added.x_left + mean_x), np.append(added.design.y, added.y_left + mean_y)
    )
    across = span_of(np.append(added.x_left, 0), 0.1) if added.x_left.any() else (centred.left, centred.right)
    # Points with no slope stand in a line down the middle, and must leave room for the reason.
    margin = 0.15 if added.x_left.any() else 0.7
    up = span_of(np.append(added.y_left, 0), margin) if added.y_left.any() else (centred.bottom, centred.top)
    return [Bounds(*across, *up), raw, centred]


def axes_at(
    stage: Stage, ranges: tuple[Bounds, ...], area: Rect, times: Times, measure: Measure
) -> tuple[Axes, Axes]:
    """The axes that place the points, and those whose ticks are shown. `times` are the raw columns'."""
    (final, raw, centred), gap = ranges, min(80.0, area.height / 8)
    if stage.zoom == 1:
        return (axes := axes_in(area, final, measure, y_tick_gap=gap)), axes

    def bounds(x: float, y: float) -> Bounds:
        ends = zip(astuple(raw), astuple(centred), astuple(final), (x, x, y, y), strict=True)
        return Bounds(*(mix(mix(first, second, t), last, stage.zoom) for first, second, last, t in ends))

    # On the way, the values mean nothing, so an axis has the ticks of the nearer end.
    ticked = bounds(round(stage.x), round(stage.y))
    shown = None if round(stage.x) else times[0], None if round(stage.y) else times[1]
    start, middle, end, now = (
        axes_in(area, each, measure, "", of, gap).rect
        for each, of in ((raw, times), (centred, (None, None)), (final, (None, None)), (ticked, shown))
    )
    rect = now._replace(left=max(now.left, mix(max(start.left, middle.left), end.left, stage.zoom)))
    return Axes(rect, bounds(stage.x, stage.y)), Axes(rect, ticked, times=shown, y_tick_gap=gap)


def backdrop_at(stage: Stage, axes: Axes, titles: tuple[str, str], measure: Measure) -> Group:
    """The backdrop, in which an axis's numbers and title fade out and in while the points move along it."""
    still, rect = backdrop(axes, *titles, measure), axes.rect
    across, up = (max(0.0, 4 * abs(t - 0.5) - 1) for t in (stage.x, stage.y))
    if across == up == 1:
        return still

    def faded(mark: Mark) -> Mark:
        if not isinstance(mark, Label):
            return mark
        return replace(mark, opacity=across if mark.at[1] > rect.bottom + 1 else up)

    return Group(tuple(map(faded, still.marks)))
