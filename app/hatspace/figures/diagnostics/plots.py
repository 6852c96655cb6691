"""The four plots: what each has on its axes, its range, and what dragging a point in it does."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from hatspace.drawing.picture import Move
from hatspace.drawing.plot.axes import Axes, span_of
from hatspace.figures.shared.residual_plots import moved_cell, residual_span
from hatspace.figures.shared.results import fit_of, rows_of
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.diagnostics import rise_to_studentized, studentized_residuals
from hatspace.maths.fit import Fit
from hatspace.maths.lowess import lowess
from hatspace.maths.normal_plot import envelope, scores_of

Quantity = Literal["fitted", "residual", "studentized", "root", "score", "leverage", "cook"]
_TREND_FROM = 10
"""The fewest points that have a trend. That of fewer only joins them up."""


class Plot(NamedTuple):
    """One diagnostic plot, with the quantities on its axes and the one by which a point is extreme."""

    name: str
    title: str
    across: Quantity
    up: Quantity
    extreme: Quantity


RESIDUALS = Plot("fitted", "Residuals against fitted", "fitted", "residual", "residual")
NORMAL = Plot("qq", "Normal Q-Q", "score", "studentized", "studentized")
SCALE = Plot("scale", "Scale-location", "fitted", "root", "studentized")
INFLUENCE = Plot("leverage", "Residuals against leverage", "leverage", "studentized", "cook")
PLOTS = RESIDUALS, NORMAL, SCALE, INFLUENCE


class Quantities:
    """Each `Quantity` of a fit's rows, worked out when it is first plotted. NaN where it is undefined."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self.fitted, self.leverage = fit.fitted, fit.leverage
        self.residual, self.studentized = fit.weighted(fit.residuals), studentized_residuals(fit)
        self.defined = ~np.isnan(self.studentized)
        self._trends: dict[Plot, tuple[Floats, Floats]] = {}

    def __getitem__(self, quantity: Quantity) -> Floats:
        values: Floats = getattr(self, quantity)
        return values

    @cached_property
    def root(self) -> Floats:
        return np.sqrt(np.abs(self.studentized))

    @cached_property
    def score(self) -> Floats:
        return scores_of(self.studentized)

    @cached_property
    def cook(self) -> Floats:
        return self._fit.cooks_distance

    def trend(self, plot: Plot) -> tuple[Floats, Floats]:
        """The lowess curve through a plot's points, which is empty where they have none."""
        if plot not in self._trends:
            x, y = self[plot.across], self[plot.up]
            if plot is not RESIDUALS and not self.defined.all():
                x, y = x[self.defined], y[self.defined]
            has_one = plot is not NORMAL and len(x) >= _TREND_FROM and not self._fit.perfect
            self._trends[plot] = lowess(x, y) if has_one else (x[:0], y[:0])
        return self._trends[plot]


quantities_of = lru_cache(maxsize=2)(Quantities)


def choose_ranges(scene: Scene) -> list[Bounds]:
    """A range for each of `PLOTS`. Studentized residuals have room to be dragged out to 3."""
    fit = fit_of(scene)
    of = quantities_of(fit)
    fitted, score = span_of(of.fitted, 0.09), 1.2 * float(np.abs(of.score[of.defined]).max(initial=1.0))
    largest = float(np.abs(of.studentized[of.defined]).max(initial=2.5))
    reach = 1.2 * max(largest, float(envelope(fit).high[-1]) if of.defined.any() else 0.0)
    leverage = 1.15 * float(of.leverage[of.defined].max(initial=0.0)) or 1.0
    return [
        Bounds(*fitted, *residual_span(scene, of.residual)),
        Bounds(-score, score, -reach, reach),
        Bounds(*fitted, -0.07, 1.15 * largest**0.5),
        Bounds(-0.03 * leverage, min(leverage, 1.06), -1.2 * largest, 1.2 * largest),
    ]


def studentized_move(plot: Plot, axes: Axes, fit: Fit) -> Callable[[Scene, Move], Scene] | None:
    """What dragging does where the height is r or √|r|: y changes so that the point follows the pointer.

    None where y cannot be solved for: under ridge, and where every r is ±1.
    """

    def move_to(scene: Scene, move: Move) -> Scene:
        fit, index = fit_of(scene), rows_of(scene.data).index(move.item)
        if index is None or not move.by[1]:
            return scene
        of = quantities_of(fit)
        wanted = float(of[plot.up][index]) + move.by[1] / axes.y_scale
        if plot.up == "root":
            wanted = max(wanted, 0.0) ** 2 * (-1 if of.studentized[index] < 0 else 1)
        if not (rise := rise_to_studentized(fit, index, wanted)):
            return scene
        return moved_cell(scene, move, scene.data.y_column, move.by[1], move.by[1] / rise, 0.0)

    return None if fit.ridge or fit.dof <= 1 else move_to
