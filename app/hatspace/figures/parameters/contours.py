"""The contours of E, the fit, and whatever keeps the fit from the bottom."""

import numpy as np

from hatspace.drawing.geometry import CIRCLE, clip_segments, segments
from hatspace.drawing.labels.spots import beside, outside_from_top
from hatspace.drawing.marks import TICK_SIZE, Curves, Points, Polygons, Segments
from hatspace.drawing.regions import Anchor
from hatspace.figures.parameters.context import ParametersContext, ParametersDepth, near_ends
from hatspace.figures.parameters.settings import count_slopes, descent_amount
from hatspace.figures.parameters.views import contour_step
from hatspace.figures.shared.answers import (
    COST,
)
from hatspace.figures.shared.resampling import truth_of
from hatspace.figures.shared.results import design_of
from hatspace.figures.shared.wording import error_readout
from hatspace.maths.arrays import Floats

_RINGS = 12
_LABELLED = (2, 4)
_SMALL = 500
_STROKES = (2.4, 0.75), (1.5, 0.6), (1.5, 0.3)
"""The width and opacity of the inner, middle and outer contours."""


def draw_contours(context: ParametersContext) -> None:
    if not context.fit_shown:
        return
    if not context.bowl.unique:
        _draw_trough(context)
        return
    sketch, bowl, rect, step = context.sketch, context.bowl, context.axes.rect, contour_step(context.scene)
    middle = context.page(bowl.bottom)
    ring = context.ellipse(bowl.bottom, step) - middle
    # Far from the bottom, the contours that are drawn are those about the middle of the view.
    here = float(bowl.radius(np.array(context.axes.to_data(rect.centre)))) / step
    first = max(1.0, np.floor(here) - _RINGS // 2)
    rings = middle + (first + np.arange(_RINGS))[:, None, None] * ring
    # Behind an ellipse of uncertainty, or the contours that descent steps from, they step back.
    ink = context.fit_shown * (0.45 if context.tinted else 1 - 0.4 * descent_amount(context.scene))
    for group, (width, opacity) in zip(rings.reshape(3, -1, *ring.shape), _STROKES, strict=True):
        # Wide strokes are slow, and small rings need fewer of them.
        group = group[:, ::2] if width > 2 and np.ptp(group[-1], axis=0).max() < _SMALL else group
        seen = rect.inset(-np.abs(group[-1, 1:] - group[-1, :-1]).max()).holds(group[:, 1:])
        ends = segments(group[:, :-1][seen], group[:, 1:][seen])
        sketch.add(Segments(ends, "error", width, opacity * ink), depth=ParametersDepth.CONTOURS)
    if first == 1 and not context.tinted and rect.inset(-rect.height).holds(rings[1]).all():
        sketch.add(
            Polygons(rings[:2, ::2], "error", 0.07 * context.fit_shown), depth=ParametersDepth.CONTOURS
        )
    for count in () if context.tinted or descent_amount(context.scene) else _LABELLED:
        # The levels are the least error plus round squares, so they wait for it.
        height = bowl.floor + ((first + count - 1) * step) ** 2
        level = error_readout(context.notation, height, context.editing, COST.amount(context.scene))
        spots = [(at, (0.0, 0.0)) for at, _ in outside_from_top(rings[count - 1], middle, rect)]
        context.label(level, spots, "error", gap=0, size=TICK_SIZE, opacity=context.fit_shown, leader=False)


def _draw_trough(context: ParametersContext) -> None:
    """Draws the contours of a fit that is not unique, which are parallel lines."""
    bowl, step = context.bowl, contour_step(context.scene)
    roots, (steep, level) = bowl.eigen
    places = bowl.bottom + np.arange(-_RINGS, _RINGS + 1)[:, None] * (step / roots[0] * steep)
    lines = [context.axes.line(tuple(place), tuple(level)) for place in places]
    floor = lines.pop(_RINGS)
    context.sketch.add(
        Segments(np.concatenate(lines), "error", 1.6, 0.6 * context.fit_shown), depth=ParametersDepth.CONTOURS
    )
    context.sketch.add(Segments(floor, "fit", 6, context.bottom_shown), depth=ParametersDepth.ELLIPSES)
    for ends in floor:
        context.label("all of these tie", beside(*ends), "fit", opacity=context.bottom_shown)


def draw_fit(context: ParametersContext) -> None:
    sketch, plane, opacity = context.sketch, context.plane, context.bottom_shown
    if plane.fit is None or not opacity:
        return
    at = context.page(plane.fit)
    context.sketch.anchors.append(Anchor("fit", at[None], opacity))
    sketch.add(Points(at[None], "fit", 26, "diamond", opacity), depth=ParametersDepth.MARKERS)
    truth = truth_of(context.scene) if plane.is_line else None
    other = plane.place(truth) if truth else context.bowl.bottom
    context.name(at, "ridge" if context.scene.model.ridge else "fit", "fit", other, opacity)
    if not plane.constrained or not context.bowl.unique:
        return
    bottom = context.page(context.bowl.bottom)
    sketch.add(Points(bottom[None], "ink", 22, "ring", opacity), depth=ParametersDepth.MARKERS)
    context.name(bottom, context.notation.rich("least [[cost]]"), "ink", plane.fit, opacity)
    if count_slopes(context.scene) <= 2:
        touching = context.ellipse(context.bowl.bottom, float(context.bowl.radius(plane.fit)))
        sketch.add(Curves(touching[None], "error", 3, opacity), depth=ParametersDepth.ELLIPSES)
        _draw_constraint(context, plane.fit)


def _draw_constraint(context: ParametersContext, fit: Floats) -> None:
    """Draws the coefficients that are allowed, or equally penalised. A contour touches them."""
    axes, model = context.axes, context.scene.model
    if not context.plane.is_line:
        predictors = design_of(context.scene).matrix[:, model.intercept :]
        scales = predictors.std(axis=0) if model.intercept else np.sqrt((predictors**2).mean(axis=0))
        curve = context.page(CIRCLE * np.hypot.reduce(fit * scales) / scales)
        ends = clip_segments(segments(curve[:-1], curve[1:]), axes.rect)
        name, spots = "equal penalty", outside_from_top(curve, context.page(np.zeros(2)), axes.rect)
        context.heading.write_if_free(1, "Ridge stops where a contour touches the penalty.")
    elif model.intercept:
        ends = axes.line(tuple(fit), (0, 1))
        name, spots = "equal penalty", near_ends(ends)
        context.heading.write_if_free(
            1, context.notation.rich("Ridge pulls [[slope]] towards 0, and leaves [[intercept]] free.")
        )
    else:
        ends = axes.line(tuple(fit), (1, context.plane.origin[0]))
        name, spots = context.notation.rich("[[intercept]] = 0"), near_ends(ends)
        context.heading.write_if_free(1, f"Without an intercept, the fit must keep to {name}.")
    context.sketch.add(Segments(ends, "ink", 3, context.bottom_shown), depth=ParametersDepth.ELLIPSES)
    context.label(name, spots, opacity=context.bottom_shown)
