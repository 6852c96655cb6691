"""The fit of the smaller model of a test, and each sample that is drawn from it."""

import numpy as np

from hatspace.drawing.geometry import clip_segments
from hatspace.drawing.marks import Curves, Points, Role
from hatspace.drawing.plot.points import point_size
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.hypothesis import LEVEL, hypothesis_test, is_testing
from hatspace.figures.shared.hypothesis_words import REJECTION, SMALLER
from hatspace.figures.shared.null_sampling import Drawn, drawn_samples
from hatspace.figures.shared.results import is_fit_over_x
from hatspace.maths.arrays import Floats

SMALLER_MODEL = Toggle(
    "Smaller model",
    "The fit without the tested terms, and the samples that are drawn from it",
    Option(NAME, "smaller", True),
    applies=lambda scene: is_testing(scene) and is_fit_over_x(scene) and not scene.model.ridge,
)


def _traces(plot: PlotContext, coordinates: Floats) -> Floats:
    """The curve with these coordinates on `fit.q`, for each group over its own x: shape (K, M, 2)."""
    fit = plot.fit
    is_straight = fit.layout.degree <= 1 and fit.layout.rbf_width is None
    x = plot.across[[0, -1]] if is_straight else plot.across
    if fit.x.shape[1] == 1:
        inputs = x[None, :, None]
    else:
        own = (fit.x[fit.x[:, 1] == level] for level in fit.layout.inputs[-1].levels or ())
        inputs = np.array([np.linspace(rows.min(axis=0), rows.max(axis=0), len(x)) for rows in own])
    with np.errstate(all="ignore"):
        heights = (fit.basis_at(np.concatenate(inputs)) @ coordinates).reshape(len(inputs), -1)
    return (plot.axes.to_page if is_straight else plot.curve)(inputs[..., 0], heights)


def _draw(plot: PlotContext) -> None:
    opacity = SMALLER_MODEL.amount(plot.scene) * plot.fit_shown
    if not opacity or not (test := hypothesis_test(plot.scene)).extra:
        return
    plot.other_lines = max(plot.other_lines, opacity)
    smaller = plot.fit.coordinates - test.gain
    # Groups have all the colours.
    role: Role = SMALLER if plot.rows.groups is None else "ink"
    for index, trace in enumerate(_traces(plot, smaller)):
        seen = clip_segments(trace[None], plot.axes.rect) if len(trace) == 2 else trace[None]
        plot.stroke(seen, role, 4, opacity, 14, "" if index else "smaller model")
    if drawn := drawn_samples(plot.scene, plot):
        _draw_samples(plot, drawn, smaller, opacity)


def _draw_samples(plot: PlotContext, drawn: Drawn, smaller: Floats, opacity: float) -> None:
    """Draws the latest sample with its fit and, for a single curve, the fits to all before it."""
    fit, samples, sketch = plot.fit, drawn.samples, plot.sketch
    assert fit.residual_sd is not None
    fits = smaller + fit.residual_sd * samples.coordinates[: drawn.number]
    rejected = samples.rejected(LEVEL.get(plot.scene))[: drawn.number]
    if fit.x.shape[1] == 1:
        x = plot.across[[0, -1]] if fit.line else plot.across[::4]
        with np.errstate(all="ignore"):
            fan = (plot.axes.to_page if fit.line else plot.curve)(x, fits @ fit.basis_at(x).T)
        sketch.add(
            Curves(fan[~rejected], "sky", 1.5, 0.5 * opacity),
            Curves(fan[rejected], REJECTION, 3, opacity),
            depth=DataDepth.AREAS,
        )
    if not (opacity := opacity * drawn.latest_shown):
        return
    role: Role = REJECTION if rejected[-1] else "sky"
    sketch.add(Curves(_traces(plot, fits[-1]), role, 5, opacity), depth=DataDepth.LINES)
    if samples.noise is not None:
        y = fit.unweighted(fit.q @ smaller + fit.residual_sd * samples.noise[drawn.number - 1])
        xy = plot.axes.to_page(plot.rows.x, y)
        sketch.add(Points(xy, role, point_size(fit.n), "diamond", opacity), depth=DataDepth.MARKERS)


LAYER = Layer(_draw, (SMALLER_MODEL,))
