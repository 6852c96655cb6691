"""The guess line: two knobs turn it, and the line itself slides."""

from functools import partial

import numpy as np

from hatspace.drawing.geometry import line_across
from hatspace.drawing.labels.obstacles import DATUM
from hatspace.drawing.labels.spots import beside
from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.axes import Axes
from hatspace.drawing.regions import Anchor
from hatspace.figures.data.context import DataDepth, Layer, PlotContext
from hatspace.figures.data.fit import equation, write_heading
from hatspace.figures.shared.answers import (
    GUESS_COST,
)
from hatspace.figures.shared.guessing import DESCENT, GUESS, GUESS_SLIDERS, guess_error, guess_of
from hatspace.figures.shared.stack.timeline import guess_has_fixed_width
from hatspace.figures.shared.wording import error_readout
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats

_KNOB_INSET = 0.06
_EDGE = 16


def _turn(axes: Axes, knobs: Floats, scene: Scene, move: Move) -> Scene:
    if not move.by[1]:
        return scene
    (x1, y1), (x2, y2) = axes.to_data((knobs[move.item, 0], move.to[1])), axes.to_data(knobs[1 - move.item])
    slope = (y2 - y1) / (x2 - x1)
    return scene.with_model(guess=Line(slope, y1 - slope * x1))


def _slide(axes: Axes, guess: Line, scene: Scene, move: Move) -> Scene:
    rise = move.by[1] / axes.y_scale - guess.slope * move.by[0] / axes.x_scale
    return scene.with_model(guess=Line(guess.slope, guess.intercept + rise))


def _draw(plot: PlotContext) -> None:
    guess = guess_of(plot.scene)
    if guess is None:
        return
    sketch, axes, opacity = plot.sketch, plot.axes, GUESS.amount(plot.scene)
    fixed_width = guess_has_fixed_width(plot)
    error = error_readout(
        plot.notation, guess_error(plot.scene, guess), fixed_width, GUESS_COST.amount(plot.scene)
    )
    write_heading(
        plot,
        (equation(plot, guess, hat=False, animated=fixed_width), f"{error}  (guess)"),
        "guess",
        opacity,
        second=True,
    )
    ends = plot.segment(guess)
    if not len(ends):
        return
    width = 5 if plot.touches("guess line") is None else 8
    sketch.add(Segments(ends, "guess", width, opacity, dash=22), depth=DataDepth.LINES + 0.5)
    sketch.avoid_segments(ends)
    sketch.anchors.append(Anchor("guess", ends[0], opacity, over_x=True))
    start, end = ends[0]
    sketch.label(
        "guess",
        beside(start, end, at=(0.16, 0.84, 0.28, 0.72)),
        "guess",
        backed=True,
        opacity=opacity,
        optional=True,
        leader=True,
    )

    inner, side = axes.rect.inset(_EDGE), _KNOB_INSET * axes.rect.width
    track = inner._replace(left=inner.left + side, right=inner.right - side)
    for knobs in line_across(start, end - start, track):
        if abs(knobs[1, 0] - knobs[0, 0]) < 1:
            continue
        sizes = np.array([32.0 if plot.touches("guess") == knob else 24.0 for knob in (0, 1)])
        sketch.add(Points(knobs, "guess", sizes, "square", opacity), depth=DataDepth.MARKERS)
        sketch.avoid_points(knobs, DATUM)
        sketch.handles.insert(0, Handle("guess", knobs, partial(_turn, axes, knobs), keep_in=inner))
    slide = partial(_slide, axes, guess)
    sketch.handles.append(Handle("guess line", ends[:, 0], slide, keep_in=inner, until=ends[:, 1]))


LAYER = Layer(_draw, (GUESS, *GUESS_SLIDERS, GUESS_COST.where(GUESS.is_on)), (DESCENT,))
