"""What the layers of the data figure draw on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.marks import LABEL_SIZE, Curves, Label, Role, Segments
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.sketch import MARGIN, ROW, Sketch, Spot, below_heading, beside
from hatspace.figures.base import Animation
from hatspace.figures.settings import Option, Setting, Toggle
from hatspace.figures.shared.equations import Equations, Variable
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.results import (
    fit_of,
    is_least_squares,
    is_straight,
    moments_of,
    rows_of,
    selected,
)
from hatspace.figures.shared.time_units import x_and_y_scales
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit

NAME = "data"
_CROWD = 60

ORIGIN = Toggle(
    "Origin at the mean",
    "Moves the origin to (μx, μy), where the intercept becomes 0",
    Option(NAME, "origin", False),
    key="O",
    applies=is_straight,
)

_ENDS_FIRST = 0.86, 0.14, 0.94, 0.06, 0.72, 0.28


class Depth(IntEnum):
    """The order of painting."""

    PAIRS = 0
    AREAS = 1
    GUIDES = 2
    RESIDUALS = 3
    LINES = 4
    POINTS = 5
    MARKERS = 6


def _pitch(view: DrawContext, readouts: float) -> float:
    """However many readouts are open, most of the panel is left to the picture."""
    return min(ROW, 0.27 * view.height / max(readouts, 1))


def below_readouts(view: DrawContext, readouts: float) -> Rect:
    """What is left by the fit's two lines and by the layers' readouts, which slide open."""
    area = below_heading(view, 2)
    return area._replace(top=area.top + readouts * _pitch(view, readouts) + 8 * min(1, readouts))


class Sheet:
    """What the figure has for any number of predictors."""

    def __init__(self, scene: Scene, view: DrawContext, sketch: Sketch, readouts: float) -> None:
        self.scene, self.view, self.sketch = scene, view, sketch
        self.rows, self.fit, self.selected = rows_of(scene.data), fit_of(scene), selected(scene)
        self.reveal = FIT.amount(scene) if len(self.rows) and is_least_squares(scene) else 0.0
        """How visible the least-squares fit is, with all that would give it away."""
        self._pitch, self._readouts = _pitch(view, readouts), 0.0

    def readout(self, amount: float, *parts: tuple[str, Role]) -> None:
        """The next line of the heading, for a toggle in its layer's `readouts` that is open this far."""
        y = MARGIN + 2 * ROW + (self._readouts + amount - 0.6) * self._pitch
        self._readouts += amount
        size = min(LABEL_SIZE, int(self._pitch / 1.3))
        natural = sum(self.view.measure(text, size).width + size for text, _ in parts) - size
        size = min(size, int(size * (self.view.width - 2 * MARGIN) / natural))
        left = float(MARGIN)
        for text, role in parts:
            left += size + self.sketch.write(
                Label((left, y), text, role, size, opacity=max(0, 3 * amount - 2))
            )


class Plot(Sheet):
    """y against one predictor."""

    def __init__(
        self, scene: Scene, view: DrawContext, axes: Axes, readouts: float, variable: Variable
    ) -> None:
        super().__init__(scene, view, Sketch(view, axes.rect, axes.rect), readouts)
        self.axes, self.sums = axes, moments_of(scene.data)
        self.xy = axes.to_page(self.rows.x, self.rows.y)
        self.shift = ORIGIN.amount(scene)
        self.origin: Point = self.shift * self.sums.mean_x, self.shift * self.sums.mean_y
        self.variable, self.times = variable, x_and_y_scales(scene.data)
        left, right, bottom, top = axes.bounds.left, axes.bounds.right, axes.bounds.bottom, axes.bounds.top
        self.equations = Equations(
            scene.data,
            variable,
            (left, right),
            (bottom, top),
            -1 / axes.y_scale,
            self.origin if self.shift else None,
        )
        self.other_lines = 0.0
        """How visible further lines and bands are, for which the pairwise lines step back."""

    @property
    def resolution(self) -> Point:
        """About a tenth of a pixel, in the units of x and of y."""
        # On equal scales, a whole column can lie within less.
        across, up = 0.1 / self.axes.x_scale, -0.1 / self.axes.y_scale
        return min(across, self.sums.sd_x or across), min(up, self.sums.sd_y or up)

    @cached_property
    def across(self) -> Floats:
        """Values of x at which to draw a curve."""
        return np.linspace(self.axes.bounds.left, self.axes.bounds.right, 201)

    def segment(self, line: Line) -> Floats:
        x = self.axes.to_data(self.axes.rect.centre)[0]
        return self.axes.line((x, line.slope * x + line.intercept), (1, line.slope))

    def curve(self, x: Floats, y: Floats) -> Floats:
        """A curve on the page. A high degree is steep where it leaves the plot, so it is clipped far out."""
        return self.axes.curve(x, y, reach=8)

    def trace(self, fit: Fit) -> Floats:
        """A fit's line or curve, shape (1, M, 2); (0, 2, 2) if there is none to see."""
        if fit.line:
            return self.segment(Line(*fit.line))
        if not fit.n or not (fit.unique or fit.rank > 1):
            return np.empty((0, 2, 2))
        # Through the data's own x, so that the curve meets its residuals however steep it is.
        x = np.union1d(self.across, self.rows.x) if len(self.rows) <= 60 else self.across
        return self.curve(x, fit.predict(x))[None]

    def stroke(
        self, trace: Floats, role: Role, width: float, opacity: float, dash: float = 0.0, name: str = ""
    ) -> None:
        """Draws a `trace` or a `segment`, and names it in place."""
        if not len(trace) or opacity <= 0:
            return
        # A few points sit on their line; a crowd of them would bury it.
        depth = Depth.LINES if len(self.rows) <= _CROWD else Depth.POINTS + 0.5
        if trace.shape[1] == 2:
            self.sketch.add(Segments(trace, role, width, opacity, dash), depth=depth)
            self.sketch.avoid_segments(trace)
        else:
            self.sketch.add(Curves(trace, role, width, opacity, dash), depth=depth)
            self.sketch.avoid_points(trace[0, ::4])
        if name:
            self.name(trace[0], name, role, opacity)

    def name(self, curve: Floats, text: str, role: Role, opacity: float, side: int = 1) -> None:
        """Side 0 puts the name on the line itself."""
        spots: list[Spot] = []
        if len(curve) == 2:
            spots = beside(curve[0], curve[1], side, _ENDS_FIRST)
        elif len(seen := np.flatnonzero(self.axes.rect.holds(curve[:-1]))):
            for index in (seen[int(part * len(seen))] for part in _ENDS_FIRST):
                spots.append(beside(curve[index], curve[index + 1], side, (0,))[0])
        self.sketch.label(text, spots, role, backed=True, opacity=opacity, optional=True)


@dataclass(frozen=True)
class Layer:
    draw: Callable[[Plot], None]
    settings: tuple[Setting, ...] = ()
    animations: tuple[Animation, ...] = ()
    readouts: Sequence[Toggle] = ()
    """Toggles that each open a line of the heading. Nothing else may, or a click would move the axes."""
