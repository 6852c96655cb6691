"""The contexts that the parts of the data figure draw on, and `Layer`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from hatspace.drawing.geometry import Point
from hatspace.drawing.labels.spots import Spot, along, beside
from hatspace.drawing.marks import Curves, Role, Segments
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.axes import Axes
from hatspace.figures.base import Animation
from hatspace.figures.settings import Setting, Toggle
from hatspace.figures.shared.context import FigureContext
from hatspace.figures.shared.equations import Equations, Variable
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.lines import at, fits_drawn
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN
from hatspace.figures.shared.results import (
    is_least_squares,
)
from hatspace.figures.shared.time_units import x_and_y_scales
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit

NAME = "data"
_CROWD = 60


_ENDS_FIRST = 0.86, 0.14, 0.94, 0.06, 0.72, 0.28


class DataDepth(IntEnum):
    """The order in which the data figure's marks are painted."""

    PAIRS = 0
    AREAS = 1
    GUIDES = 2
    RESIDUALS = 3
    LINES = 4
    POINTS = 5
    MARKERS = 6


class DataContext(FigureContext):
    """The data figure's context for any number of predictors."""

    @cached_property
    def fit_shown(self) -> float:
        """The opacity of the least-squares fit: also 0 without points, and for another learner."""
        return FIT.amount(self.scene) if len(self.rows) and is_least_squares(self.scene) else 0.0

    @cached_property
    def residuals(self) -> Floats:
        """The residuals as they are drawn, which during a glide are from the lines on their way."""
        (first, share), *others = fits_drawn(self.scene)
        return share * first.residuals + (1 - share) * others[0][0].residuals if others else first.residuals


class PlotContext(DataContext):
    """The data figure's context for y against one predictor, which its layers draw on."""

    def __init__(
        self, scene: Scene, context: DrawContext, axes: Axes, sliding_rows: float, variable: Variable
    ) -> None:
        super().__init__(scene, context, sliding_rows)
        self.axes = axes
        self.sketch.confine(axes.rect)
        self.xy = axes.to_page(self.rows.x, self.rows.y)
        self.shift = ORIGIN_AT_MEAN.amount(scene)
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
        """The opacity of further lines and bands, for which the pairwise lines fade."""

    @property
    def resolution(self) -> Point:
        """About a tenth of a pixel, in the units of x and of y."""
        # On equal scales, a whole column can lie within less.
        across, up = 0.1 / self.axes.x_scale, -0.1 / self.axes.y_scale
        return min(across, self.sums.sd_x or across), min(up, self.sums.sd_y or up)

    @property
    def is_linear(self) -> bool:
        """Whether the model's curves are straight."""
        return self.scene.model.features == "polynomial" and self.scene.model.degree <= 1

    @cached_property
    def across(self) -> Floats:
        """Values of x at which to draw a curve."""
        return np.linspace(self.axes.bounds.left, self.axes.bounds.right, 201)

    def segment(self, line: Line) -> Floats:
        """The part of a line that is in view, shape (1, 2, 2) or (0, 2, 2)."""
        x = self.axes.to_data(self.axes.rect.centre)[0]
        return self.axes.line((x, line.slope * x + line.intercept), (1, line.slope))

    def curve(self, x: Floats, y: Floats) -> Floats:
        """A curve on the page. A high degree is steep where it leaves the plot, so it is clipped far out."""
        return self.axes.curve(x, y, reach=8)

    def trace(self, fit: Fit, group: float | None = None) -> Floats:
        """A fit's line or curve for a group, shape (1, M, 2); (0, 2, 2) if there is none to see."""
        if fit.line:
            return self.segment(Line(*fit.line))
        if not fit.n or not (fit.unique or fit.rank > 1):
            return np.empty((0, 2, 2))
        # Through the data's own x, so that the curve meets its residuals however steep it is.
        x = np.union1d(self.across, self.rows.x) if len(self.rows) <= 60 else self.across
        return self.curve(x, fit.predict(at(fit, x, group)))[None]

    def stroke(
        self, trace: Floats, role: Role, width: float, opacity: float, dash: float = 0.0, name: str = ""
    ) -> None:
        """Draws a `trace` or a `segment`, and names it in place."""
        if not len(trace) or opacity <= 0:
            return
        # A few points sit on their line; a crowd of them would bury it.
        depth = DataDepth.LINES if len(self.rows) <= _CROWD else DataDepth.POINTS + 0.5
        if trace.shape[1] == 2:
            self.sketch.add(Segments(trace, role, width, opacity, dash), depth=depth)
            self.sketch.avoid_segments(trace)
        else:
            self.sketch.add(Curves(trace, role, width, opacity, dash), depth=depth)
            self.sketch.avoid_points(trace[0, ::4])
        if name:
            self.name(trace[0], name, role, opacity)

    def name(self, curve: Floats, text: str, role: Role, opacity: float, side: int = 1) -> None:
        """Labels a segment or a curve near an end. Side 0 puts the label on the line itself."""
        spots: list[Spot] = []
        if len(curve) == 2:
            spots = beside(curve[0], curve[1], side, _ENDS_FIRST)
        elif len(seen := np.flatnonzero(self.axes.rect.holds(curve[:-1]))):
            spots = along(curve, (seen[int(part * len(seen))] for part in _ENDS_FIRST), (side,), (0, 1))
        self.sketch.label(text, spots, role, backed=True, opacity=opacity, optional=True, leader=True)


@dataclass(frozen=True)
class Layer:
    """One part of the plot of a single predictor: how it is drawn, and the settings that it brings."""

    draw: Callable[[PlotContext], None]
    settings: tuple[Setting, ...] = ()
    animations: tuple[Animation, ...] = ()
    readouts: Sequence[Toggle] = ()
    """Toggles that each open a line of the heading. Nothing else may, or a click would move the axes."""
