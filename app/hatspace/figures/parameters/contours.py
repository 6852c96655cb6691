"""The contours of E, the fit, and whatever keeps the fit from the bottom."""

import numpy as np

from hatspace.drawing.geometry import CIRCLE, clip_segments, segments
from hatspace.drawing.marks import TICK_SIZE, Curves, Points, Polygons, Segments
from hatspace.drawing.sketch import beside
from hatspace.drawing.text.markup import rich
from hatspace.figures.parameters.context import Chart, Depth, near_ends
from hatspace.figures.parameters.views import contour_step
from hatspace.figures.shared.resampling import truth_of
from hatspace.figures.shared.results import rows_of
from hatspace.figures.shared.wording import error_readout
from hatspace.maths.arrays import Floats

_RINGS = 12
_LABELLED = (2, 4)
_SMALL = 500
_STROKES = (2.4, 0.75), (1.5, 0.6), (1.5, 0.3)
"""The width and opacity of the inner, middle and outer contours."""


def draw_contours(chart: Chart) -> None:
    if not chart.reveal:
        return
    if not chart.bowl.unique:
        _draw_trough(chart)
        return
    sketch, bowl, rect, step = chart.sketch, chart.bowl, chart.axes.rect, contour_step(chart.scene)
    middle = chart.page(bowl.bottom)
    ring = chart.ellipse(bowl.bottom, step) - middle
    # Far from the bottom, the contours that are drawn are those about the middle of the view.
    here = float(bowl.radius(np.array(chart.axes.to_data(rect.centre)))) / step
    first = max(1.0, np.floor(here) - _RINGS // 2)
    rings = middle + (first + np.arange(_RINGS))[:, None, None] * ring
    # Behind an ellipse of uncertainty they step back.
    ink = chart.reveal * (0.45 if chart.tinted else 1)
    for group, (width, opacity) in zip(rings.reshape(3, -1, *ring.shape), _STROKES, strict=True):
        # Wide strokes are slow, and small rings need fewer of them.
        group = group[:, ::2] if width > 2 and np.ptp(group[-1], axis=0).max() < _SMALL else group
        seen = rect.inset(-np.abs(group[-1, 1:] - group[-1, :-1]).max()).holds(group[:, 1:])
        ends = segments(group[:, :-1][seen], group[:, 1:][seen])
        sketch.add(Segments(ends, "error", width, opacity * ink), depth=Depth.CONTOURS)
    if first == 1 and not chart.tinted and rect.inset(-rect.height).holds(rings[1]).all():
        sketch.add(Polygons(rings[:2, ::2], "error", 0.07 * chart.reveal), depth=Depth.CONTOURS)
    for count in () if chart.tinted else _LABELLED:
        level = error_readout(bowl.floor + ((first + count - 1) * step) ** 2, chart.view.editing)
        spots = [(at, (0.0, 0.0)) for at, _ in chart.along(rings[count - 1], middle)]
        chart.label(level, spots, "error", gap=0, size=TICK_SIZE, opacity=chart.reveal)


def _draw_trough(chart: Chart) -> None:
    """Without a unique fit the contours are parallel lines."""
    bowl, step = chart.bowl, contour_step(chart.scene)
    roots, (steep, level) = bowl.eigen
    places = bowl.bottom + np.arange(-_RINGS, _RINGS + 1)[:, None] * (step / roots[0] * steep)
    lines = [chart.axes.line(tuple(place), tuple(level)) for place in places]
    floor = lines.pop(_RINGS)
    chart.sketch.add(Segments(np.concatenate(lines), "error", 1.6, 0.6 * chart.reveal), depth=Depth.CONTOURS)
    chart.sketch.add(Segments(floor, "fit", 6, chart.reveal), depth=Depth.ELLIPSES)
    for ends in floor:
        chart.label("all of these tie", beside(*ends), "fit", opacity=chart.reveal)


def draw_fit(chart: Chart) -> None:
    sketch, plane, opacity = chart.sketch, chart.plane, chart.reveal
    if plane.fit is None or not opacity:
        return
    at = chart.page(plane.fit)
    sketch.add(Points(at[None], "fit", 26, "diamond", opacity), depth=Depth.MARKERS)
    truth = truth_of(chart.scene) if plane.is_line else None
    other = plane.place(truth) if truth else chart.bowl.bottom
    chart.name(at, "ridge" if chart.scene.model.ridge else "fit", "fit", other)
    if not plane.constrained or not chart.bowl.unique:
        return
    bottom = chart.page(chart.bowl.bottom)
    sketch.add(Points(bottom[None], "ink", 22, "ring", opacity), depth=Depth.MARKERS)
    chart.name(bottom, rich("least *E*"), "ink", plane.fit)
    if len(chart.scene.data.x_columns) <= 2:
        touching = chart.ellipse(chart.bowl.bottom, float(chart.bowl.radius(plane.fit)))
        sketch.add(Curves(touching[None], "error", 3, opacity), depth=Depth.ELLIPSES)
        _draw_constraint(chart, plane.fit)


def _draw_constraint(chart: Chart, fit: Floats) -> None:
    """The coefficients that are allowed, or that cost the same penalty; a contour touches them at the fit."""
    axes, model = chart.axes, chart.scene.model
    if not chart.plane.is_line:
        predictors = rows_of(chart.scene.data).predictors
        scales = predictors.std(axis=0) if model.intercept else np.sqrt((predictors**2).mean(axis=0))
        curve = chart.page(CIRCLE * np.hypot.reduce(fit * scales) / scales)
        ends = clip_segments(segments(curve[:-1], curve[1:]), axes.rect)
        name, spots = "equal penalty", chart.along(curve, chart.page(np.zeros(2)))
        chart.say("Ridge stops where a contour touches the penalty.")
    elif model.intercept:
        ends = axes.line(tuple(fit), (0, 1))
        name, spots = "equal penalty", near_ends(ends)
        chart.say(rich("Ridge pulls *m* towards 0, and leaves *C* free."))
    else:
        ends = axes.line(tuple(fit), (1, chart.plane.origin[0]))
        name, spots = rich("*C* = 0"), near_ends(ends)
        chart.say(rich("Without an intercept, the fit must keep to *C* = 0."))
    chart.sketch.add(Segments(ends, "ink", 3, chart.reveal), depth=Depth.ELLIPSES)
    chart.label(name, spots, opacity=chart.reveal)
