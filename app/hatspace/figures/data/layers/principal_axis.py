"""Three lines through the mean, each best for its own residuals, and the ellipse of the covariance."""

import math

import numpy as np

from hatspace.drawing.geometry import CIRCLE, Point, segments
from hatspace.drawing.labels.spots import around, beside
from hatspace.drawing.marks import Curves, Polygons, Role
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.data.context import NAME, DataDepth, Layer, PlotContext
from hatspace.figures.data.residuals import RESIDUALS, draw_residuals, sampled_rows
from hatspace.figures.settings import Answer, Choice, Option, Toggle
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
)
from hatspace.figures.shared.results import is_plain_line, is_weighted, moments_of
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.moments import PrincipalAxes, principal_axes

_SECTION = "Eigen-space"


def _prepare_scene(scene: Scene) -> Scene:
    """The scene without its view, and without residuals if the layer is on: it brings its own."""
    return (RESIDUALS.set(scene, False) if PRINCIPAL.get(scene) else scene).with_view(NAME, None)


PRINCIPAL: Toggle = Toggle(
    "Principal axis",
    "y on x, x on y and the line of least perpendicular distance, on equal scales",
    Option(NAME, "principal", False),
    key="E",
    applies=lambda scene: is_plain_line(scene) and not is_weighted(scene),
    section=_SECTION,
    then=_prepare_scene,
)
DISTANCES = Choice(
    "Residuals of",
    "Whose residuals are drawn",
    Option(NAME, "distances", "all"),
    {
        "all": "All three lines",
        "vertical": "y on x (vertical)",
        "horizontal": "x on y (horizontal)",
        "perpendicular": "The principal axis (perpendicular)",
        "none": "None",
    },
    applies=lambda scene: bool(PRINCIPAL.amount(scene)),
    section=_SECTION,
)
ELLIPSE = Toggle(
    "Covariance ellipse",
    "The eigenvectors, two standard deviations long, and their ellipse",
    Option(NAME, "ellipse", True),
    applies=DISTANCES.applies,
    section=_SECTION,
)
SLOPES = Answer(
    "The other two slopes",
    "Of x on y and of the principal axis",
    Option(NAME, "slopes", True),
    applies=PRINCIPAL.is_on,
)
VARIANCES = Answer(
    "Variances along the axes",
    "The eigenvalues of the covariance",
    Option(NAME, "variances", True),
    applies=ELLIPSE.is_on,
)

_REACH = 2.0
_WIDE = 1300
_CORNER, _CORNERS_UP_TO = 11.0, 16
_Y_ON_X, _X_ON_Y = rich("*y* on *x*"), rich("*x* on *y*")


def with_ellipse(scene: Scene, bounds: Bounds) -> Bounds:
    """The range, widened to hold the covariance ellipse if the layer is on."""
    sums = moments_of(scene.data)
    if not PRINCIPAL.amount(scene) or sums.n < 2:
        return bounds
    across, up = (1.08 * _REACH * math.sqrt(squares / (sums.n - 1)) for squares in (sums.sxx, sums.syy))
    return Bounds(
        min(bounds.left, sums.mean_x - across),
        max(bounds.right, sums.mean_x + across),
        min(bounds.bottom, sums.mean_y - up),
        max(bounds.top, sums.mean_y + up),
    )


def _draw(plot: PlotContext) -> None:
    amount, sums = PRINCIPAL.amount(plot.scene), plot.sums
    if not amount or not plot.fit_shown:
        return
    if not (sums.sxx or sums.syy):
        plot.heading.append(amount, ("A principal axis needs two different points", "accent"))
        return
    opacity, principal = amount * plot.fit_shown, principal_axes(sums)
    plot.other_lines = max(plot.other_lines, 2 * amount)
    lines: list[tuple[str, Role, Point | None, str]] = [
        ("principal axis", "accent", principal.direction, "perpendicular"),
        (_X_ON_Y, "sky", (sums.sxy / sums.syy, 1.0) if sums.syy else None, "horizontal"),
        (_Y_ON_X, "fit", (1.0, sums.sxy / sums.sxx) if sums.sxx else None, "vertical"),
    ]
    slopes: list[tuple[str, Role]] = []
    for name, role, direction, distance in lines:
        slope = (COEFFICIENTS if role == "fit" else SLOPES).text(plot.scene, _slope(plot, direction))
        slopes.insert(0, (f"{name}: {slope}", role))
        if direction is None:
            continue
        ends = plot.axes.line((sums.mean_x, sums.mean_y), direction)
        if role != "fit":
            plot.stroke(ends, role, 5, opacity)
        for segment in ends:
            # The principal axis runs between the other two, where only a name on the line is plainly its own.
            plot.name(segment[np.argsort(segment[:, 0])], name, role, opacity, side=int(role != "accent"))
        if DISTANCES.get(plot.scene) in ("all", distance):
            _draw_distances(plot, direction, distance, "error" if role == "fit" else role, opacity)
    # The heading's first line has the slope of y on x too.
    plot.heading.append(amount, ("Slope of", "ink"), *slopes[: plot.width > _WIDE], slopes[2], slopes[1])
    if principal.direction is None:
        plot.sketch.note("The eigenvalues are equal, so every direction is a principal axis.")
    if shown := ELLIPSE.amount(plot.scene):
        _draw_ellipse(plot, principal, opacity * shown)


def _slope(plot: PlotContext, direction: Point | None) -> str:
    if direction is None:
        return "not unique"
    return plot.equations.slope(direction[1] / direction[0], plot.editing) if direction[0] else "vertical"


def _draw_distances(plot: PlotContext, direction: Point, distance: str, role: Role, opacity: float) -> None:
    part = sampled_rows(
        plot, 1000, "Residuals" if DISTANCES.get(plot.scene) == distance or role == "accent" else ""
    )
    dx, dy = plot.rows.x[part] - plot.sums.mean_x, plot.rows.y[part] - plot.sums.mean_y
    along = {"vertical": dx, "horizontal": dy}.get(distance, dx * direction[0] + dy * direction[1])
    feet = plot.axes.to_page(plot.sums.mean_x + along * direction[0], plot.sums.mean_y + along * direction[1])
    xy = plot.xy[part]
    if distance == "vertical":
        feet[:, 0] = xy[:, 0]
    elif distance == "horizontal":
        feet[:, 1] = xy[:, 1]
    draw_residuals(plot, segments(xy, feet), role, opacity)
    if distance == "perpendicular" and len(xy) <= _CORNERS_UP_TO:
        plot.sketch.add(Curves(_corners(xy, feet), role, 2, opacity**4), depth=DataDepth.RESIDUALS)


def _corners(xy: Floats, feet: Floats) -> Floats:
    lengths = np.hypot(*(xy - feet).T)
    roomy = lengths > 2.5 * _CORNER
    out = (xy - feet)[roomy] * (_CORNER / lengths[roomy, None])
    along = out[:, ::-1] * (1, -1)
    return feet[roomy, None] + np.stack([out, out + along, along], axis=1)


def _draw_ellipse(plot: PlotContext, principal: PrincipalAxes, opacity: float) -> None:
    across, up = principal.direction or (1.0, 0.0)
    radii = _REACH * np.sqrt(principal.variances)
    arms = np.array([(across, up), (-up, across)]) * radii[:, None] * (plot.axes.x_scale, plot.axes.y_scale)
    centre = np.array(plot.axes.point(plot.sums.mean_x, plot.sums.mean_y))
    outline = (centre + CIRCLE @ arms)[None]
    plot.sketch.add(
        Polygons(outline, "accent", 0.08 * opacity),
        Curves(outline, "slate", 1.5, opacity),
        depth=DataDepth.AREAS,
    )
    for index, (arm, variance) in enumerate(zip(arms, principal.variances, strict=True)):
        tip = centre + arm
        if principal.direction:
            plot.sketch.add(*flat_arrow(centre, tip, "ink", 3, opacity), depth=DataDepth.LINES + 0.5)
        if plot.axes.rect.contains(tip):
            text = rich(f"*λ*_{{{index + 1}}} = ") + VARIANCES.text(
                plot.scene, number(variance, plot.editing)
            )
            outwards = tuple(arm) if math.hypot(*arm) >= 1 else (-up, -across)
            spots = [(tip, outwards), *around(tip), *beside(centre, tip, -1, (1.2, 0.8))]
            plot.sketch.avoid_segments(np.array([[centre, tip]]))
            plot.sketch.label(text, spots, backed=True, opacity=opacity, optional=True, leader=True)


LAYER = Layer(_draw, (PRINCIPAL, DISTANCES, ELLIPSE, SLOPES, VARIANCES), readouts=(PRINCIPAL,))
