"""Least squares and ridge as estimators: MSE = trace(Var) + ‖bias‖², and where the biased one wins."""

import math
from collections.abc import Generator
from dataclasses import replace

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label, Role
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.heading import ROW, below_heading
from hatspace.drawing.plot.readout_table import TextCell, write_cells
from hatspace.drawing.plot.status import show_progress
from hatspace.drawing.sketch import MARGIN, Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number, significant
from hatspace.figures.base import Animation
from hatspace.figures.estimator import estimates
from hatspace.figures.estimator.penalty_plot import BIAS2, LAMBDA, TRACE, draw_penalty, top_of
from hatspace.figures.estimator.settings import (
    BEST,
    MSE,
    PENALTIES,
    PENALTY,
    PLOTS,
    RIDGE,
    SETTINGS,
    TOP,
    problem_of,
)
from hatspace.figures.shared.lab import wording
from hatspace.figures.shared.lab.answers import BIAS, VARIANCE
from hatspace.figures.shared.lab.base import LabFigure
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.lab.shrinkage import RidgeProblem, projected_noise

_SIDE_BY_SIDE = 1.2
_ROOM_FOR_TABLE = 1060
_ROOM_ACROSS, _ROOM_DOWN = 1200, 1000
"""The width that two plots need side by side, and the height for one above the other."""


def _projections(n: int, trials: int, seed: int) -> Generator[tuple[float, Floats], None, None]:
    for rows in projected_noise(n, trials, seed):
        yield len(rows) / trials, rows


def _simulated(problem: RidgeProblem, projections: Floats, penalty: float) -> float | None:
    if not len(projections):
        return None
    return float(((problem.estimates(projections, penalty) - problem.beta) ** 2).sum(axis=1).mean())


def _row(
    scene: Scene, name: str, role: Role, penalty: float, simulated: float | None, fixed_width: bool
) -> list[TextCell]:
    problem = problem_of(scene)
    values = problem.variance(penalty), problem.bias2(penalty), problem.mse(penalty), simulated
    # Without noise, all that least squares misses by is rounding.
    texts = [
        "–" if value is None else wording.in_table(float(value), fixed_width) if value > 1e-25 else "0"
        for value in values
    ]
    if BIAS.amount(scene) < 1 and texts[1] == "0":  # So narrow a blank would give the 0 away.
        texts[1] = "0".center(15, "\u00a0")
    answers = zip((VARIANCE, BIAS, MSE, MSE), texts, strict=True)
    return [(name, role), *((answer.text(scene, text), role) for answer, text in answers)]


def _conclusion(problem: RidgeProblem) -> str:
    if not problem.break_even:
        return "Without noise there is no variance to trade, so ridge never wins."
    reach = (
        f"0 < {LAMBDA} < {significant(problem.break_even, 3)}"
        if problem.break_even < math.inf
        else f"every {LAMBDA} > 0"
    )
    best = f", most at {LAMBDA} = {significant(problem.best, 3)}" if problem.best < math.inf else ""
    return f"Ridge wins for {reach}{best}."


def _areas(scene: Scene, area: Rect) -> tuple[Rect | None, Rect | None]:
    """The rectangles of the cloud of estimates and of the error curve; None for one that is left out."""
    plots = PLOTS.get(scene) if RIDGE.amount(scene) else "cloud"
    wide = area.width > _SIDE_BY_SIDE * area.height
    if plots == "both" and (area.width < _ROOM_ACROSS if wide else area.height < _ROOM_DOWN):
        plots = "cloud"
    if plots != "both":
        return (area, None) if plots == "cloud" else (None, area)
    if wide:
        middle = area.centre[0]
        return area._replace(right=middle - 8), area._replace(left=middle + 8)
    middle = area.top + 0.58 * area.height
    return area._replace(bottom=middle), area._replace(top=middle + 8)


def _draw(scene: Scene, context: DrawContext) -> Picture:
    experiment, problem, penalty = scene.experiment, problem_of(scene), PENALTY.get(scene)
    outcome = context.jobs.get(_projections, experiment.n, experiment.trials, experiment.seed)
    projections = np.empty((0, 2)) if outcome.value is None else outcome.value
    simulated = _simulated(problem, projections, penalty)

    heading, area = Sketch(context), below_heading(context, 3)
    size = wording.size_name(context.notation, problem.n)
    setting = f"{rich('*ρ*')} = {number(round(problem.correlation, 2))}, {size}"
    rows: list[list[TextCell]] = [
        [
            (setting, "muted"),
            (TRACE, "sky"),
            (f"+ {BIAS2}", "accent"),
            ("= MSE", "ink"),
            ("simulated", "error"),
        ],
        _row(scene, "least squares", "fit", 0, _simulated(problem, projections, 0), context.fixed_width),
        [("", "ink")] * 5,
    ]
    description = f"Estimates of two coefficients. Least squares has the MSE {rows[1][3][0]}."
    if RIDGE.amount(scene):
        name = f"ridge, {LAMBDA} = {significant(penalty, 3)}"
        rows[2] = _row(scene, name, "guess", penalty, simulated, context.fixed_width)
        conclusion = Label(
            (context.width / 2, context.height - 30),
            _conclusion(problem),
            align=0.5,
            opacity=BEST.amount(scene),
        )
        heading.write(conclusion, context.width - 2 * MARGIN)
        area = area._replace(bottom=area.bottom - ROW - 8)
        description += f" {conclusion.text}" if conclusion.opacity else ""
    half = min(context.width / 2 - MARGIN, 620)
    table = Rect(context.width / 2 - half, MARGIN, context.width / 2 + half, MARGIN + 3 * ROW)
    # A narrow panel leaves the simulation to the cloud.
    shares = (1.5, 1.1, 1.1, 1, 1.05)[: 5 if context.width > _ROOM_FOR_TABLE else 4]
    write_cells(heading, table, shares, [row[: len(shares)] for row in rows])

    sketches, navigator = [heading], None
    for_cloud, for_error = _areas(scene, area)
    if for_cloud:
        sketch, navigator = estimates.draw_cloud(scene, context, for_cloud, projections)
        sketches.insert(0, sketch)
    if for_error:
        sketches.insert(-1, draw_penalty(scene, context, for_error, simulated))
    show_progress(sketches[0], sketches[0].area, outcome)
    pictures = [sketch.picture(description) for sketch in sketches]
    marks = tuple(mark for picture in pictures for mark in picture.marks)
    handles = tuple(handle for picture in pictures for handle in picture.handles)
    regions = tuple(region for picture in pictures for region in picture.regions)
    return replace(pictures[-1], marks=marks, handles=handles, navigator=navigator, regions=regions)


FIGURE = LabFigure(
    _draw,
    SETTINGS,
    (
        Animation(
            "shrink",
            "Shrink towards 0",
            8.0,
            prepare=lambda scene: RIDGE.set(scene, True),
            at=lambda scene, progress: PENALTY.set(scene, PENALTIES.value(progress)),
        ),
    ),
    initial_view=lambda scene: TOP.set(estimates.initial_view(scene), top_of(scene)),
    view_options=(TOP,),
    refit_view=lambda scene: TOP.set(estimates.refit_view(scene), top_of(scene)),
)
