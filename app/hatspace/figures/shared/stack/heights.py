"""The vectors that `stack` makes, as heights over the points, and the flight of those between panels."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from hatspace.drawing.easing import ease, mix, phase
from hatspace.drawing.geometry import Rect, segments
from hatspace.drawing.marks import Mark, Points, Role, Segments
from hatspace.drawing.notation import Notation
from hatspace.drawing.plot.axes import Axes, drawable, span_of
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.plot.ticks import round_step
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.registry import shared_option
from hatspace.figures.shared.results import fit_of, moments_of, rows_of
from hatspace.figures.shared.stack.timeline import BUILDS, RISE, TRAVEL, Moment
from hatspace.lesson.scene import Bounds, Camera, FixedExtents, Line, Scene
from hatspace.maths.arrays import Floats, Ints

ROLES: tuple[Role, ...] = "data", "slate", "slate"
"""The colours of y, 1 and x."""
_CENTRED = shared_option("centred", False)
_MOST_STICKS, _MOST_LISTED, _LISTED_FIRST, _LISTED_LAST = 48, 7, 4, 2
_RIM = 0.02
_PATH = (0.0, 0j), (0.16, 0.62 + 0j), (0.34, -0.15 + 0j), (0.56, 0.35 + 0.45j), (0.84, 0.35 - 0.4j)
"""The mixture at moments of the sweep, in lengths of y. Real is along 1, imaginary along the centred x."""


@dataclass(frozen=True)
class Heights:
    """The heights of y, of 1, of x and of their mixtures. In a centred picture they count from the means."""

    scene: Scene

    @cached_property
    def is_centred(self) -> bool:
        return _CENTRED.get(self.scene) >= 0.5

    @cached_property
    def origin(self) -> tuple[float, float]:
        sums = moments_of(self.scene.data)
        return (sums.mean_x, sums.mean_y) if self.is_centred else (0.0, 0.0)

    @cached_property
    def length(self) -> float:
        """The length of y; that of 1 if y is zero."""
        sums = moments_of(self.scene.data)
        root = math.sqrt(sums.n)
        return math.hypot(sums.length_y, root * (sums.mean_y - self.origin[1])) or root

    @cached_property
    def _frame(self) -> tuple[FixedExtents, float] | None:
        """The sizes of the picture in space and their unit, if it is on show."""
        view = self.scene.panel(_CENTRED.figure).view
        if (
            _CENTRED.figure in self.scene.shown
            and isinstance(view, Camera)
            and isinstance(view.box, FixedExtents)
        ):
            return view.box, view.length
        return None

    @cached_property
    def multiples(self) -> tuple[float, float]:
        """The multiples of 1 and x that are made: those that are drawn in space, or else round ones."""
        if self._frame:
            return self._frame[0].first_factor, self._frame[0].second_factor
        sums = moments_of(self.scene.data)
        root = math.sqrt(sums.n)
        lengths = root, math.hypot(sums.length_x, root * (sums.mean_x - self.origin[0]))
        first, second = (_multiple(each / self.length) for each in lengths)
        return first, second

    @cached_property
    def listed(self) -> Ints:
        """The rows that a column of numbers shows: all of a few, or else the first and the last."""
        n = len(rows_of(self.scene.data))
        return np.arange(n) if n <= _MOST_LISTED else np.r_[:_LISTED_FIRST, n - _LISTED_LAST : n]

    @cached_property
    def drawn(self) -> Ints:
        """The rows that are drawn as sticks: those listed, and evenly spaced others."""
        n = len(rows_of(self.scene.data))
        return np.union1d(self.listed, np.arange(0, n, -(-n // _MOST_STICKS)))

    def column_line(self, index: int) -> Line:
        """The line whose heights are the column 1 (index 1) or x (index 2)."""
        (x, y), (first, second) = self.origin, self.multiples
        return Line(0.0, y + first) if index == 1 else Line(second, y - second * x)

    def of(self, index: int, rows: Ints) -> Floats:
        """Entries of y, 1 or x, by that index."""
        points = rows_of(self.scene.data)
        if index == 0:
            return points.y[rows] - self.origin[1]
        if index == 1:
            return np.full(len(rows), self.multiples[0])
        return self.multiples[1] * (points.x[rows] - self.origin[0])

    def name(self, index: int, notation: Notation) -> str:
        name = rich(("**y**", "**1**", "**x**")[index])
        if self.is_centred and index != 1:
            name += notation.rich(" − [[mean_x]]·**1**" if index else " − [[mean_y]]·**1**")
        if not index or (multiple := self.multiples[index - 1]) == 1:
            return name
        return f"{number(multiple)}·{f'({name})' if ' ' in name else name}"

    @cached_property
    def _stops(self) -> list[complex]:
        """The corners of the mixture's path. It owes nothing to the fit, but keeps to the drawn plane."""
        sums, is_plane = moments_of(self.scene.data), fit_of(self.scene).rank > 1
        way = math.copysign(1, sums.mean_y - self.origin[1])
        stops = [self.length * complex(way * stop.real, is_plane * stop.imag) for _, stop in _PATH]
        if self._frame is None:
            return stops
        extents, unit = self._frame
        disc = complex(extents.centre_1, extents.centre_2)
        return [stop * _share_within(stop / unit, disc, extents.radius - _RIM) for stop in stops]

    def _place(self, swept: float) -> complex:
        for ((start, _), (end, _)), (first, second) in zip(
            pairwise(_PATH), pairwise(self._stops), strict=True
        ):
            if swept < end:
                return first + ease((swept - start) / (end - start)) * (second - first)
        return self._stops[-1]

    def reach(self, swept: float) -> tuple[float, float]:
        """The least and the most that the mixture has gone along the centred x so far."""
        passed = [stop for (start, _), stop in zip(_PATH, self._stops, strict=True) if start <= swept]
        across = [each.imag for each in (self._place(swept), *passed)]
        return min(across), max(across)

    def mixture(self, swept: float) -> Line:
        """The line whose heights sweep the plane: it rises and falls, and then it tilts."""
        sums, place = moments_of(self.scene.data), self._place(swept)
        slope = place.imag and place.imag / sums.length_x
        return Line(slope, self.origin[1] + place.real / math.sqrt(sums.n) - slope * sums.mean_x)

    def of_line(self, line: Line, rows: Ints) -> Floats:
        return line.slope * rows_of(self.scene.data).x[rows] + line.intercept - self.origin[1]

    def sticks(self, values: Floats, axes: Axes) -> Floats:
        """The heights of the drawn rows on a plot, each from its foot to its head: shape (K, 2, 2)."""
        x, zero = rows_of(self.scene.data).x[self.drawn], self.origin[1]
        return segments(axes.curve(x, np.full(len(x), zero), 0), axes.curve(x, zero + values, 0))

    def widened(self, bounds: Bounds, moment: Moment) -> Bounds:
        """A plot's range, opened for the time of the animation to hold every height from foot to head."""
        heights = np.concatenate([[0.0], *(self.of(index, self.drawn) for index in range(len(BUILDS)))])
        low, high = span_of(self.origin[1] + heights, 0.08)
        amount = phase(moment.built(0), *RISE) * (1 - moment.turned)
        bottom, top = (
            mix(bounds.bottom, min(bounds.bottom, low), amount),
            mix(bounds.top, max(bounds.top, high), amount),
        )
        wider = replace(bounds, bottom=bottom, top=top)
        return wider if drawable(wider) else bounds


def _multiple(length: float) -> float:
    """1, or a round multiple for a vector that would be far longer or shorter than y."""
    return 1.0 if length < 1e-200 or 0.2 <= length <= 1.5 else round_step(0.28 / length)


def _share_within(point: complex, centre: complex, radius: float) -> float:
    """How much of the way from the origin to a point lies within a disc about the origin."""
    if not point:
        return 1.0
    centre, radius = centre / point, radius / abs(point)
    return min(1.0, max(0.0, centre.real + math.sqrt(max(0.0, radius**2 - centre.imag**2))))


def in_flight(sticks: Floats, built: float, source: Rect, destination: Rect) -> Floats:
    """Sticks on their way from one panel to the same place in another, which keep their size.

    The panels may be in either one's layout units, and the sticks are in those of `source`.
    """
    feet = sticks[:, :1]
    landed = feet * (destination.width / source.width, 1) + destination[:2]
    return sticks - feet + mix_places(feet + source[:2], landed, phase(built, *TRAVEL))


def mix_places(first: Floats, second: Floats, amount: float | Floats) -> Floats:
    return first + amount * (second - first)


def stick_marks(sticks: Floats, role: Role, opacity: float = 1.0) -> list[Mark]:
    """Sticks with a dot at each head, thinner the more there are."""
    width = max(4.0, 9 * min(1.0, 7 / len(sticks)) ** 0.6)
    size = min(point_size(len(sticks)), 2.5 * width + 4)
    return [Segments(sticks, role, width, opacity), Points(sticks[:, 1], role, size, opacity=opacity)]
