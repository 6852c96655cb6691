"""The experiment's learner, fitted to the points of the data figure."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hatspace.drawing.marks import Curves
from hatspace.drawing.text.numbers import number
from hatspace.errors import InputError
from hatspace.figures.data.context import DataDepth, Layer, PlotContext
from hatspace.figures.registry import is_offered
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.lab import wording
from hatspace.figures.shared.lab.answers import (
    TRAINING_ERROR,
)
from hatspace.figures.shared.lab.settings import LEARNER, learner_of, learner_settings
from hatspace.figures.shared.results import is_least_squares, rows_of
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.tally import mean_square
from hatspace.tasks.schedulers import Scheduler

_SAMPLES = 601
_QUICK_UP_TO = 20_000


class CurveRequest(NamedTuple):
    """All that a learner's curve depends on: the points, the learner and the range of x."""

    data: Data
    learner: Learner
    complexity: float
    seed: int
    left: float
    right: float


class LearnerCurve(NamedTuple):
    """A learner's fitted curve and its training error."""

    request: CurveRequest
    x: Floats
    y: Floats
    train_error: float


@lru_cache(maxsize=2)
def _curve(request: CurveRequest) -> LearnerCurve:
    rows, x = request.data.points(), np.linspace(request.left, request.right, _SAMPLES)
    y = request.learner.predict(rows.x, rows.y, request.complexity, np.concatenate([x, rows.x]), request.seed)
    residuals = rows.y - y[_SAMPLES:]
    perfect = np.abs(residuals).max() <= 1e-12 * np.ptp(rows.y) + 2 * np.spacing(np.abs(rows.y).max())
    return LearnerCurve(request, x, y[:_SAMPLES], 0.0 if perfect else float(mean_square(residuals)))


def _job(request: CurveRequest) -> Generator[tuple[float, LearnerCurve], None, None]:
    yield 1.0, _curve(request)


@dataclass
class _LatestCurve:
    """The last slow fit to have finished. In a drag, one fit at a time is run to its end and then shown."""

    awaited: CurveRequest | None = None
    shown: LearnerCurve | None = None

    def latest(self, jobs: Scheduler, request: CurveRequest) -> LearnerCurve | None:
        earlier, self.awaited = self.awaited, None
        for wanted in dict.fromkeys([earlier or request, request]):
            outcome = jobs.get(_job, wanted, quick=False)
            if not outcome.done:
                self.awaited = wanted
                break
            self.shown = outcome.value
        if self.shown and self.shown.request.data.table is not request.data.table:
            self.shown = None
        return self.shown


def _draw(plot: PlotContext) -> None:
    scene, sketch, bounds = plot.scene, plot.sketch, plot.axes.bounds
    opacity = FIT.amount(scene)
    if is_least_squares(scene) or not len(plot.rows) or not opacity:
        return
    learner = learner_of(scene).with_executor(plot.jobs.executor)
    complexity = learner.nearest(scene.experiment.complexity, len(plot.rows))
    request = CurveRequest(scene.data, learner, complexity, scene.experiment.seed, bounds.left, bounds.right)
    plot.heading.write(0, wording.model_name(learner, complexity), "fit", opacity)
    try:
        if learner.uses_sklearn or len(plot.rows) > _QUICK_UP_TO:
            curve = plot.jobs.kept(_LatestCurve).latest(plot.jobs, request)
        else:
            curve = _curve(request)
    except InputError as error:
        sketch.note(f"{error}.")
        return
    is_current = curve is not None and curve.request == request
    error_text = (
        f"training error = {TRAINING_ERROR.text(scene, number(curve.train_error, plot.fixed_width))}"
        if curve and is_current
        else "Fitting…"
    )
    plot.heading.write(1, error_text, "fit", opacity)
    if curve:
        xy = plot.axes.curve(curve.x, curve.y)
        sketch.add(Curves(xy[None], "fit", 6, opacity * (1 if is_current else 0.6)), depth=DataDepth.LINES)
        sketch.avoid_points(xy[::9])


def _needs_controls(scene: Scene) -> bool:
    """Whether the learner is in use, and no other figure offers its controls."""
    return not is_least_squares(scene) and not is_offered(scene, LEARNER)


_SETTINGS = learner_settings(_needs_controls, lambda scene: len(rows_of(scene.data)))
LAYER = Layer(_draw, (*_SETTINGS, TRAINING_ERROR.where(lambda scene: not is_least_squares(scene))))
