"""The ellipse's three meanings: the axes of XᵀX, the confidence region, and the scatter of resampled fits."""

import math

import numpy as np

from hatspace.drawing.easing import ease
from hatspace.drawing.marks import Curves, Points, Polygons, Role, Segments
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.sketch import FAINT, around
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.base import Animation
from hatspace.figures.data.context import ORIGIN
from hatspace.figures.parameters.context import Chart, Depth
from hatspace.figures.parameters.settings import CONFIDENCE, EIGENVECTORS, EQUAL
from hatspace.figures.parameters.views import contour_step
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.resampling import resampled, truth_of
from hatspace.figures.shared.results import fit_of, is_straight, moments_of
from hatspace.maths.arrays import Floats
from hatspace.maths.bands import LEVEL, confidence_radius

CENTRING = Animation(
    "centring",
    "Centre x: the ellipse turns upright",
    4.0,
    prepare=lambda scene: EIGENVECTORS.set(ORIGIN.set(FIT.set(scene, True), False), True),
    at=lambda scene, progress: ORIGIN.set(scene, ease(progress)),
    applies=lambda scene: is_straight(scene) and moments_of(scene.data).sxx > 0,
)

_GRAM = rich("**X**^{T}**X**")
_SHORTEST_ARROW = 64


def draw_eigenvectors(chart: Chart) -> None:
    sketch, bowl, rect = chart.sketch, chart.bowl, chart.axes.rect
    opacity = EIGENVECTORS.amount(chart.scene) * chart.reveal
    if not opacity:
        return
    roots, vectors = bowl.eigen
    roots = roots * (1, bowl.unique)
    values = [
        f"{rich(f'*λ*_{{{k + 1}}}')} = {number(root * root, chart.view.fixed_width)}"
        for k, root in enumerate(roots.tolist())
    ]
    chart.say(f"{_gram(chart)}:  {'   '.join(values)}", "ink", opacity)
    middle = chart.page(bowl.bottom)
    if not rect.contains(middle):
        return
    for k, (root, vector) in enumerate(zip(roots.tolist(), vectors, strict=True)):
        direction = vector * chart.scale
        per_unit = math.hypot(*direction)
        # Each reaches the third contour, if that makes an arrow that can be seen and fits.
        length = 3 * contour_step(chart.scene) / root * per_unit if root else math.inf
        tip = middle + direction / per_unit * min(
            max(length, _SHORTEST_ARROW), 0.42 * min(rect.width, rect.height)
        )
        sketch.add(Segments(chart.axes.line(tuple(bowl.bottom), tuple(vector)), "ink", 1.5, 0.6 * opacity))
        sketch.add(*flat_arrow(middle, tip, "ink", 4.5, opacity), depth=Depth.ARROWS)
        sketch.avoid_segments(np.array([[middle, tip]]))
        chart.label(rich(f"**v**_{{{k + 1}}}"), around(tip), opacity=opacity)
    if not EQUAL.get(chart.scene):
        sketch.note("Their right angle shows only on equal scales.", "muted")


def _gram(chart: Chart) -> str:
    """The name of XᵀX, which must own up to an x that is not the table's."""
    plane = chart.plane
    if not plane.is_line:
        return f"{_GRAM} (centred)" if chart.scene.model.intercept else _GRAM
    if plane.shift == 1:
        return f"{_GRAM} of {rich('*x*′')}"
    return f"{_GRAM} of shifted {rich('*x*')}" if plane.origin[0] else _GRAM


def _outline(chart: Chart, middle: Floats, radius: float, role: Role, name: str, opacity: float) -> None:
    curve, chart.tinted = chart.ellipse(middle, radius), True
    chart.sketch.add(Polygons(curve[None, ::2], role, 0.12 * opacity), depth=Depth.CONTOURS)
    chart.sketch.add(Curves(curve[None], role, 4, opacity), depth=Depth.ELLIPSES)
    spots = chart.along(curve, chart.page(middle))
    chart.label(name, spots, role, gap=8, opacity=opacity)


def draw_confidence(chart: Chart) -> None:
    fit, opacity = fit_of(chart.scene), CONFIDENCE.amount(chart.scene) * chart.reveal
    if not opacity or not chart.bowl.unique:
        return
    if fit.residual_sd:
        radius = fit.residual_sd * confidence_radius(LEVEL, fit.dof)
        _outline(chart, chart.bowl.bottom, radius, "fit", f"{LEVEL:.0%} confidence", opacity)
    else:
        chart.say("No confidence ellipse: there are no residuals to go by.")


def draw_cloud(chart: Chart) -> None:
    scene, sketch, plane = chart.scene, chart.sketch, chart.plane
    truth, samples = truth_of(scene), resampled(scene)
    # The first true line is the fit itself, so it would give that away.
    if truth is None or samples is None or not chart.reveal:
        return
    middle, opacity = plane.place(truth), chart.reveal
    at = chart.page(middle)
    sketch.add(Points(at[None], "ink", 26, "cross", opacity), depth=Depth.MARKERS + 0.2)
    chart.name(at, "truth", "ink", plane.fit)
    if samples.coefficients is None:
        return
    coefficients = samples.coefficients
    places = plane.places(np.pad(coefficients, ((0, 0), (2 - coefficients.shape[1], 0))))
    sketch.add(Points(chart.page(places), "sky", 11, opacity=0.9 * opacity, rim=False), depth=Depth.DOTS)
    sketch.avoid_points(chart.page(places), FAINT)
    radius = scene.model.truth_noise * confidence_radius(LEVEL, math.inf)
    if not radius or not chart.bowl.unique:
        return
    _outline(chart, middle, radius, "sky", rich("*σ*^{2}") + f"({_GRAM}){rich('^{−1}')}", opacity)
    inside = np.count_nonzero(chart.bowl.radius(places - middle + chart.bowl.bottom) <= radius)
    whose = "least squares'" if plane.constrained else "the"
    chart.say(f"{inside} of {len(places)} refits lie in {whose} {LEVEL:.0%} ellipse.", "sky", opacity)
