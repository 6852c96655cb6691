"""What holds still behind the points: each plot's place, axes, title, reference line and Cook's contours."""

from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Curves, Group, Label, Mark, Segments
from hatspace.drawing.notation import Notation
from hatspace.drawing.plot.axes import Axes, Times, axes_in, backdrop, x_labels
from hatspace.drawing.plot.ticks import Ticks, linear_ticks
from hatspace.drawing.text.markup import Measure, rich, size_to_fit
from hatspace.drawing.text.numbers import number
from hatspace.figures.diagnostics.plots import INFLUENCE, NORMAL, SCALE, Plot, Quantity
from hatspace.lesson.scene import Bounds
from hatspace.maths.arrays import Floats
from hatspace.maths.diagnostics import cook_contour

_TITLE_ROOM, _GUTTER = 46, 14
_TITLED_FROM = 330
"""The least height of one of four plots that has room for a title."""
_USUAL_DISTANCES = 1.0, 0.5
_DISTANCES = *_USUAL_DISTANCES, *(factor / 10**power for power in range(1, 9) for factor in (2, 1, 0.5))


class Wording(NamedTuple):
    """The titles that depend on the data. Each is the forms that it can take, the longest first."""

    fitted: tuple[str, ...]
    residual: tuple[str, ...]
    notation: Notation

    def title(self, quantity: Quantity, room: float, measure: Measure) -> str:
        forms = {"fitted": self.fitted, "residual": self.residual}.get(quantity) or [
            self.notation.rich(each) for each in _TITLES[quantity]
        ]
        return next((each for each in forms if measure(each, LABEL_SIZE).width <= room), forms[-1])


_TITLES = {
    "studentized": ("studentized residual *r*", "studentized *r*", "*r*"),
    "root": ("√|studentized residual|", "√|*r*|"),
    "score": ("normal quantile", "quantile"),
    "leverage": ("leverage [[leverage]]", "[[leverage]]"),
}


class Contour(NamedTuple):
    """One of Cook's contours: its name, its points in view, and the places on it for that name."""

    name: str
    points: Floats
    places: Floats


class Place(NamedTuple):
    """A plot with its axes, and what its labels should keep off."""

    plot: Plot
    axes: Axes
    lines: Floats
    """Shape (K, 2, 2)."""
    contours: tuple[Contour, ...]


@lru_cache(maxsize=4)
def lay_out(
    area: Rect,
    plots: tuple[tuple[Plot, Bounds], ...],
    wording: Wording,
    times: Times,
    rank: int,
    opacities: tuple[float, float],
    measure: Measure,
) -> tuple[tuple[Place, ...], Group]:
    """The plots' places, and all their backdrops as one group, which costs a frame only one copy of pixels.

    `times` is for the plots against fitted values. The opacities are those of the fit and of the contours.
    """
    columns = len(plots) if len(plots) == 1 or area.width > 3 * area.height else 2
    rows = len(plots) // columns
    width, height = (area.width + _GUTTER) / columns, (area.height + _GUTTER) / rows
    is_titled = len(plots) > 1 and height >= _TITLED_FROM
    # Even a low plot needs a tick on each side of 0.
    tick_gap = min(80.0, max(30.0, (height - 140) / 5.5))
    all_axes = []
    for index, (plot, bounds) in enumerate(plots):
        left, top = area.left + index % columns * width, area.top + index // columns * height
        cell = Rect(left, top + _TITLE_ROOM * is_titled, left + width - _GUTTER, top + height - _GUTTER)
        own_times = times if plot.across == "fitted" else (None, None)
        all_axes.append(axes_in(cell, bounds, measure, "", own_times, tick_gap))
    places, marks = [], list[Mark]()
    for index, (plot, _) in enumerate(plots):
        # Plots line up with those above and below them.
        left = max(each.rect.left for each in all_axes[index % columns :: columns])
        axes = replace(all_axes[index], rect=(rect := all_axes[index].rect._replace(left=left)))
        ticks = _ticks_across(plot, axes, measure)
        room = rect.width - measure(ticks.suffix, LABEL_SIZE).width
        titles = wording.title(plot.across, room, measure), wording.title(plot.up, rect.height, measure)
        marks += backdrop(axes, *titles, measure, ticks).marks
        if is_titled:
            marks.append(_title(plot.title, rect, width - _GUTTER, measure))
        lines = axes.line((0, 0), (1, int(plot is NORMAL)))[: int(plot is not SCALE)]
        guides: list[Mark] = [Segments(lines, "fit", 4, opacities[0])]
        contours = []
        for distance, curves in _contours(axes, rank) if plot is INFLUENCE and opacities[1] else ():
            guides.append(Curves(curves, "slate", 3, opacities[1], dash=12))
            places_seen = np.concatenate([_label_places(each, rect) for each in curves[::-1]])
            contours.append(
                Contour(f"{rich('*D*')} = {number(distance)}", curves[rect.holds(curves)], places_seen)
            )
        marks.append(Group(tuple(guides), rect))
        places.append(Place(plot, axes, lines, tuple(contours)))
    return tuple(places), Group(tuple(marks), still=True)


def _ticks_across(plot: Plot, axes: Axes, measure: Measure) -> Ticks:
    """The usual ticks, or closer ones where a narrow plot would have only one, which gives no scale."""
    left, right, width, usual = axes.bounds.left, axes.bounds.right, axes.rect.width, axes.x_ticks()
    if plot is NORMAL and width < 500:  # Quantiles have short labels.
        return linear_ticks(left, right, width / 64)
    closer = (linear_ticks(left, right, most) for most in range(3, 7) if not axes.times[0])
    return next((each for each in chain([usual], closer) if len(x_labels(axes, each, measure)) > 1), usual)


def _title(text: str, rect: Rect, room: float, measure: Measure) -> Label:
    """A plot's title: centred on it or, if it is wider, ending where the plot does."""
    text = rich(f"**{text}**")
    size = size_to_fit(text, room - 20, NOTE_SIZE if rect.width > 500 else TICK_SIZE + 2, measure)
    right = min(rect.right, rect.centre[0] + measure(text, size).width / 2)
    return Label((right, rect.top - _TITLE_ROOM / 2 - 5), text, "ink", size, 1)


def _label_places(curve: Floats, rect: Rect) -> Floats:
    """A few places on a branch of a contour, from the right, that have room for a label."""
    across = np.arange(rect.right - 80, rect.left, -70)
    places = np.stack([across, np.interp(across, curve[:, 0], curve[:, 1], np.nan, np.nan)], axis=1)
    return places[rect.inset(10).holds(places)][:3]


def _contours(axes: Axes, rank: int) -> list[tuple[float, Floats]]:
    """Cook's distances with their two branches: 1 and 0.5 or, if those are out of sight, two that are not."""
    bounds = axes.bounds
    last, reach = min(bounds.right, 1.0), max(bounds.top, -bounds.bottom)
    if last <= 0 or bounds.left >= 1:
        return []
    seen = [each for each in _DISTANCES if cook_contour(each, rank, np.array(last)) < 0.8 * reach]
    found = []
    for distance in seen[:2]:
        first = max(bounds.left, distance * rank / (distance * rank + (1.05 * reach) ** 2))
        # The steps close up at both ends, where the curve can be steep.
        leverage = first + (last - first) * np.sin(np.linspace(0, np.pi / 2, 40)) ** 2
        r = cook_contour(distance, rank, leverage.clip(max=1.0))
        found.append((distance, axes.curve(leverage, np.array([r, -r]))))
    return found
