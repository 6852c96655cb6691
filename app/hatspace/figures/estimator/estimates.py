"""The estimates of many trials in the plane of the two coefficients."""

import math
from functools import partial

import numpy as np

from hatspace.drawing.geometry import CIRCLE, Rect
from hatspace.drawing.labels.spots import around, beside, outside_facing
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, Curves, Points, Role, Shape
from hatspace.drawing.picture import DrawContext, Handle, Move
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.plot.axes import Axes, axes_in, backdrop, bounds_in, bounds_of, in_view
from hatspace.drawing.sketch import Sketch
from hatspace.figures.estimator.settings import (
    BETAS,
    COEFFICIENTS,
    NAME,
    PENALTY,
    RIDGE,
    problem_of,
)
from hatspace.figures.shared.lab.answers import BIAS
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.distributions import LEVEL, confidence_radius
from hatspace.maths.lab.shrinkage import RidgeProblem

_MOST_POINTS = 1000
_OUTLINE = confidence_radius(LEVEL, math.inf) * CIRCLE
"""The circle that holds `LEVEL` of a standard normal pair."""
_PATH = np.concatenate([[0], np.geomspace(1e-4, 1e3, 50)])


def _subject(scene: Scene) -> Floats:
    return np.concatenate([problem_of(scene).estimates(_OUTLINE, 0), [(0, 0)]])


def initial_view(scene: Scene) -> Scene:
    subject = _subject(scene)
    centre, reach = (subject.min(axis=0) + subject.max(axis=0)) / 2, np.ptp(subject, axis=0).max() / 2 or 1.0
    return scene.with_view(
        NAME, bounds_of(centre[0] + (-reach, reach), centre[1] + (-reach, reach), 0.07, 0.07)
    )


def refit_view(scene: Scene) -> Scene:
    return scene if in_view(bounds_in(NAME, scene), np.array(problem_of(scene).beta)) else initial_view(scene)


def _move(axes: Axes, scene: Scene, move: Move) -> Scene:
    for slider, by, scale in zip(BETAS, move.by, (axes.x_scale, axes.y_scale), strict=True):
        if by:
            value = slider.get(scene) + (math.copysign(0.01, by / scale) if move.nudge else by / scale)
            scene = slider.set(scene, round(min(max(value, COEFFICIENTS.low), COEFFICIENTS.high), 3))
    return scene


def _add_cloud(
    sketch: Sketch,
    axes: Axes,
    problem: RidgeProblem,
    penalty: float,
    projections: Floats,
    style: tuple[str, Role, Shape, float],
) -> None:
    name, role, shape, opacity = style
    xy = axes.to_page(*problem.estimates(projections[:_MOST_POINTS], penalty).T)
    ink = min(0.8, 9 / math.sqrt(len(xy) or 1))
    ellipse = axes.to_page(*problem.estimates(_OUTLINE, penalty).T)
    sketch.add(Points(xy, role, 9 if len(xy) > 100 else 12, shape, ink * opacity, rim=False))
    sketch.add(Curves(ellipse[None], role, 4, opacity), depth=1)
    sketch.avoid_points(ellipse)
    sketch.avoid_points(xy[:100])
    # Least squares is named on the side away from the origin, which ridge moves towards.
    centre = ellipse[:-1].mean(axis=0)
    outward = np.subtract(axes.point(*problem.beta), axes.point(0, 0)) * (1 if role == "fit" else -1)
    spots = outside_facing(ellipse, outward)
    size = LABEL_SIZE if axes.rect.width > 450 else NOTE_SIZE
    sketch.label(
        name, spots or around(centre), role, size=size, gap=16, opacity=opacity, optional=True, leader=True
    )


def draw_cloud(scene: Scene, context: DrawContext, area: Rect, projections: Floats) -> tuple[Sketch, Axes]:
    bounds, problem = bounds_in(NAME, scene), problem_of(scene)
    axes = axes_in(area, bounds, context.measure, NAME).equal()
    sketch = Sketch(context, axes.rect, axes.rect)
    sketch.regions.append(axes.region("estimates"))
    write = context.notation.rich
    sketch.under(backdrop(axes, write("[[coefficient]]_{1}"), write("[[coefficient]]_{2}"), context.measure))

    truth = axes.to_page(*problem.beta)
    sketch.add(Points(truth[None], "ink", 22 if context.touches("β") is None else 30, "diamond"), depth=4)
    sketch.handles.append(Handle("β", truth[None], partial(_move, axes), keep_in=axes.rect))
    if axes.rect.contains(truth):
        # Away from the origin, which is where the arrow of the bias points.
        across, down = np.where(truth < axes.point(0, 0), -1.0, 1.0).tolist()
        spots = [(truth, way) for way in ((across, down), (across, 0.0), (0.0, down))]
        sketch.label(write("true [[coefficient]]"), spots, gap=20, backed=True)
    _add_cloud(sketch, axes, problem, 0, projections, ("least squares", "fit", "disc", 1.0))
    if shown := RIDGE.amount(scene):
        penalty = PENALTY.get(scene)
        _add_cloud(sketch, axes, problem, penalty, projections, ("ridge", "guess", "triangle", shown))
        path, mean = axes.to_page(*problem.mean(problem.n * _PATH).T), axes.to_page(*problem.mean(penalty))
        shown *= BIAS.amount(scene)
        sketch.add(Curves(path[None], "slate", 2.5, shown, dash=7), depth=2)
        sketch.avoid_points(path)
        sketch.add(*flat_arrow(truth, mean, "ink", 4, shown), depth=3)
        if math.dist(truth, mean) > 150:
            sketch.label(
                "bias",
                beside(truth, mean),
                size=NOTE_SIZE,
                backed=True,
                opacity=shown,
                optional=True,
                leader=True,
            )
    return sketch, axes
