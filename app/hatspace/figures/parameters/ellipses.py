"""The ellipse's three meanings: the axes of XᵀX, the confidence region, and the scatter of resampled fits."""

import math

import numpy as np

from hatspace.drawing.easing import ease
from hatspace.drawing.labels.obstacles import FAINT
from hatspace.drawing.labels.spots import around, outside_from_top
from hatspace.drawing.marks import Curves, Points, Polygons, Role, Segments
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.base import Animation
from hatspace.figures.parameters.context import ParametersContext, ParametersDepth
from hatspace.figures.parameters.settings import (
    CONFIDENCE,
    COVERAGE,
    EIGENVALUES,
    EIGENVECTORS,
    EQUAL,
    STANDARDISE,
    descent_amount,
)
from hatspace.figures.parameters.views import contour_step
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.linked_layers import ORIGIN_AT_MEAN
from hatspace.figures.shared.resampling import resampled, truth_of
from hatspace.figures.shared.results import fit_of, is_straight, moments_of
from hatspace.figures.shared.wording import gram_name
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.distributions import LEVEL, confidence_radius


def _uncentred(scene: Scene) -> Scene:
    scene = STANDARDISE.set(scene, False) if STANDARDISE.get(scene) else scene
    return EIGENVECTORS.set(ORIGIN_AT_MEAN.set(FIT.set(scene, True), False), True)


CENTRING = Animation(
    "centring",
    "Centre x: the ellipse turns upright",
    4.0,
    prepare=_uncentred,
    at=lambda scene, progress: ORIGIN_AT_MEAN.set(scene, ease(progress)),
    applies=lambda scene: is_straight(scene) and moments_of(scene.data).sxx > 0,
)

_SHORTEST_ARROW = 64


def draw_eigenvectors(context: ParametersContext) -> None:
    sketch, bowl, rect = context.sketch, context.bowl, context.axes.rect
    opacity = EIGENVECTORS.amount(context.scene) * context.fit_shown
    if not opacity:
        return
    roots, vectors = bowl.eigen
    roots = roots * (1, bowl.unique)
    values = [
        rich(f"*λ*_{{{k + 1}}} = ")
        + EIGENVALUES.text(context.scene, number(root * root, context.fixed_width))
        for k, root in enumerate(roots.tolist())
    ]
    context.heading.write_if_free(1, f"{_gram(context)}:  {'   '.join(values)}", "ink", opacity)
    middle = context.page(bowl.bottom)
    if not rect.contains(middle):
        return
    for k, (root, vector) in enumerate(zip(roots.tolist(), vectors, strict=True)):
        direction = vector * context.scale
        per_unit = math.hypot(*direction)
        # Each reaches the third contour, if that makes an arrow that can be seen and fits.
        length = 3 * contour_step(context.scene) / root * per_unit if root else math.inf
        tip = middle + direction / per_unit * min(
            max(length, _SHORTEST_ARROW), 0.42 * min(rect.width, rect.height)
        )
        sketch.add(Segments(context.axes.line(tuple(bowl.bottom), tuple(vector)), "ink", 1.5, 0.6 * opacity))
        sketch.add(*flat_arrow(middle, tip, "ink", 4.5, opacity), depth=ParametersDepth.ARROWS)
        sketch.avoid_segments(np.array([[middle, tip]]))
        context.label(rich(f"**v**_{{{k + 1}}}"), around(tip), opacity=opacity)
    if not EQUAL.get(context.scene) and not descent_amount(context.scene):
        sketch.note("Their right angle shows only on equal scales.", "muted")


def _gram(context: ParametersContext) -> str:
    """The name of XᵀX, which says so if x is centred or shifted."""
    plane, gram = context.plane, gram_name(context.fit)
    if not plane.is_line:
        return f"{gram} (centred)" if context.scene.model.intercept else gram
    if plane.unit != 1:
        return f"{gram} (standardised)"
    if plane.shift == 1:
        return f"{gram} of {rich('*x*′')}"
    return f"{gram} of shifted {rich('*x*')}" if plane.origin[0] else gram


def _outline(
    context: ParametersContext, middle: Floats, radius: float, role: Role, name: str, opacity: float
) -> None:
    curve, context.tinted = context.ellipse(middle, radius), True
    context.sketch.add(Polygons(curve[None, ::2], role, 0.12 * opacity), depth=ParametersDepth.CONTOURS)
    context.sketch.add(Curves(curve[None], role, 4, opacity), depth=ParametersDepth.ELLIPSES)
    spots = outside_from_top(curve, context.page(middle), context.axes.rect)
    context.label(name, spots, role, gap=8, opacity=opacity)


def draw_confidence(context: ParametersContext) -> None:
    fit, opacity = fit_of(context.scene), CONFIDENCE.amount(context.scene) * context.fit_shown
    if not opacity or not context.bowl.unique:
        return
    if fit.residual_sd:
        radius = fit.residual_sd * confidence_radius(LEVEL, fit.dof)
        _outline(context, context.bowl.bottom, radius, "fit", f"{LEVEL:.0%} confidence", opacity)
    else:
        context.heading.write_if_free(1, "No confidence ellipse: there are no residuals to go by.")


def draw_cloud(context: ParametersContext) -> None:
    scene, sketch, plane = context.scene, context.sketch, context.plane
    truth, samples = truth_of(scene), resampled(scene)
    # The first true line is the fit itself, so it would give that away.
    if truth is None or samples is None or not context.fit_shown:
        return
    middle, opacity = plane.place(truth), context.fit_shown
    at = context.page(middle)
    sketch.add(Points(at[None], "ink", 26, "cross", opacity), depth=ParametersDepth.MARKERS + 0.2)
    context.name(at, "truth", "ink", plane.fit, opacity)
    if samples.coefficients is None:
        return
    coefficients = samples.coefficients
    places = plane.places(np.pad(coefficients, ((0, 0), (2 - coefficients.shape[1], 0))))
    sketch.add(
        Points(context.page(places), "sky", 11, opacity=0.9 * opacity, rim=False), depth=ParametersDepth.DOTS
    )
    sketch.avoid_points(context.page(places), FAINT)
    radius = scene.model.truth_noise * confidence_radius(LEVEL, math.inf)
    if not radius or not context.bowl.unique:
        return
    _outline(
        context,
        middle,
        radius,
        "sky",
        rich("*σ*^{2}") + f"({gram_name(context.fit)}){rich('^{−1}')}",
        opacity,
    )
    inside = np.count_nonzero(context.bowl.radius(places - middle + context.bowl.bottom) <= radius)
    inside_text = COVERAGE.text(scene, str(inside))
    whose = "least squares'" if plane.constrained else "the"
    context.heading.write_if_free(
        1, f"{inside_text} of {len(places)} refits lie in {whose} {LEVEL:.0%} ellipse.", "sky", opacity
    )
