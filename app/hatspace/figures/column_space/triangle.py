"""y, its projection h, the error e, and the angles between them."""

import math

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.obstacles import FAINT
from hatspace.drawing.labels.spots import Spot, around
from hatspace.drawing.marks import Balls, Faces, Lines
from hatspace.drawing.regions import Anchor
from hatspace.drawing.text.markup import held_back, rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.column_space.context import ANGLE, ORIGIN, UP, VECTOR_WIDTH, ColumnSpaceContext
from hatspace.figures.column_space.vectors import NAME
from hatspace.figures.settings import Answer, Option
from hatspace.figures.shared.answers import (
    EXPLAINED,
)
from hatspace.figures.shared.explanations import explained
from hatspace.figures.shared.guessing import LIGHT_FALLS
from hatspace.figures.shared.wording import R_SQUARED
from hatspace.maths.space import angle_between

RIGHT_ANGLE = Answer(
    "The right angle",
    "The mark of the angle between e and the plane",
    Option(NAME, "right-angle", True),
    applies=lambda scene: not scene.model.ridge,
)
DEGREES = Answer(
    "The angle θ", "Its degrees, and its squared cosine", Option(NAME, "theta", True), applies=ANGLE.is_on
)

_CORNER = 0.06
_GAP = 18
_OPENING = 13.0
"""The product of the arc's radius, in lengths of y, and its angle in degrees."""
_THETA_ROOM = 44
_ARC = np.linspace(0, 1, 13)[:, None]
_THETA = rich("*θ*")


def draw_triangle(context: ColumnSpaceContext) -> None:
    y, h, sketch, vectors = context.y, context.h, context.sketch, context.vectors
    merged = context.fit.perfect and context.h_shown and context.grown == 1
    all_error = context.triangle_shown and not h.any()
    in_cone = vectors.floor == "nested"

    def explain(name: str, meaning: str) -> str:
        is_itself = not (merged or all_error or vectors.centring)
        return explained(context.scene, name, meaning) if is_itself else name

    error_name = vectors.scaled(rich("**e**"))
    if y.any():
        # The shadow of y is h, so there is none while h is hidden, or before the light has landed.
        shadow = context.h_shown * phase(context.playing, LIGHT_FALLS[1] - 0.06, LIGHT_FALLS[1] + 0.02)
        ends = context.arrow(ORIGIN, y, "data", VECTOR_WIDTH, context.y_shown, shadow)
        sketch.anchors.append(Anchor("y", ends, context.y_shown))
        name = vectors.y_name + (
            f" = {vectors.h_name}" if merged else f" = {error_name}" if all_error else ""
        )
        spots = context.beside(ends, h if y[2] else -UP, (0.55, 0.7, 0.4, 0.85), above=True)
        sketch.label(
            explain(name, "data"),
            spots + around(ends[0]),
            "data",
            gap=_GAP + context.y_name_gap,
            backed=in_cone and context.crowded,
            opacity=context.y_shown,
        )
    if not context.h_shown:
        return
    if h.any() and context.grown:
        # Where h is y, it is a clear sleeve, so that both show.
        width, opacity = VECTOR_WIDTH + 10 * merged, context.h_shown * (0.4 if merged else 1)
        ends = context.arrow(ORIGIN, context.grown * h, "fit", width, opacity)
        sketch.anchors.append(Anchor("h", ends, context.h_shown * context.grown))
        if not merged:
            name = (
                vectors.h_name
                if vectors.centring >= 0.5 or vectors.is_weighted
                else context.notation.rich("[[projection]] = **Hy**")
            )
            spots = context.beside(ends, y, (0.55 - 0.2 * vectors.ones_taken_off, 0.4, 0.7, 0.85, 0.25))
            sketch.label(
                explain(name, "fitted values"),
                # Among resamples it has paper behind it, which at the other spots would cut an arrow in two.
                spots[:1] if context.crowded else spots + around(ends[1]),
                "fit",
                gap=_GAP,
                backed=context.crowded,
                opacity=context.h_shown * context.grown,
            )
    if context.fit.perfect:
        return
    tint = 0.0 if in_cone else 0.11 * context.h_shown
    context.things.append(Faces(context.grown * np.array([[ORIGIN, h, y]]), "data", tint))
    if context.dropped:
        # e points from h to y, but it comes down from y, as the residuals do from their points.
        foot = y + context.dropped * (h - y)
        ends = context.arrow(foot, y, "error", VECTOR_WIDTH, context.h_shown)
        sketch.anchors.append(Anchor("e", ends, context.h_shown * context.dropped))
        spots = [] if all_error else context.beside(ends, ORIGIN, (0.5, 0.35, 0.65)) + around(ends[1])
        sketch.label(
            explain(error_name, "residuals"),
            spots,
            "error",
            gap=_GAP,
            backed=context.crowded,
            opacity=context.h_shown * context.dropped,
        )
    if context.fit.ridge:
        # The perpendicular, against which e is seen to lean.
        foot = y * (1, 1, 0)
        context.lines([[y, foot]], "muted", 2.5, context.triangle_shown, dash=8)
        context.things.append(Balls(foot[None], "muted", 12, context.triangle_shown))
    else:
        _draw_right_angle(context)
    _draw_angle(context)


def _draw_right_angle(context: ColumnSpaceContext) -> None:
    h, e = context.h, context.y - context.h
    h_length, e_length = math.hypot(*h), math.hypot(*e)
    if not e_length or not context.vectors.space.rank:
        return
    back = -h / h_length if h_length else np.array([1.0, 0, 0])
    side = min(_CORNER, 0.45 * e_length, 0.45 * (h_length or 1))
    up = e * (side / e_length)
    corner = np.array([h + side * back, h + side * back + up, h + up])
    opacity = context.triangle_shown * RIGHT_ANGLE.amount(context.scene)
    context.things.append(Lines(segments(corner[:-1], corner[1:]), "ink", 3, opacity))
    context.sketch.avoid_points(context.projection.to_page(corner))


def _draw_angle(context: ColumnSpaceContext) -> None:
    opacity = ANGLE.amount(context.scene) * context.triangle_shown
    if not opacity:
        return
    y, h, fixed_width = context.y, context.h, context.editing
    angle = angle_between(y, h)
    if angle is None:
        context.sketch.note(rich(f"{context.vectors.h_name} = **0**, so it makes no angle with anything."))
        return
    arc = h / math.hypot(*h) * (1 - _ARC) + y / math.hypot(*y) * _ARC
    # Far enough out for θ to fit between the shafts.
    radius = min(max(0.22, _OPENING / max(angle, 1)), 0.8 * math.hypot(*h))
    arc *= radius / np.linalg.norm(arc, axis=1, keepdims=True)
    page = context.projection.to_page(arc)
    context.things.append(Lines(segments(arc[:-1], arc[1:]), "ink", 3, opacity))
    context.sketch.avoid_points(page[::3], FAINT)
    outwards = page[6] - context.projection.origin
    outwards /= math.hypot(*outwards) or 1
    spots: list[Spot] = [(page[-1], (0, -1)), (page[-1], (-1, -1)), (page[0], (0, 1))]
    if math.dist(page[0], page[-1]) > _THETA_ROOM:
        spots[:0] = [(page[6] + along * outwards, (0, 0)) for along in (24, -24, 48)]
    context.sketch.label(_THETA, spots, gap=12, opacity=opacity)
    degrees = f"{_THETA} = {DEGREES.text(context.scene, number(angle, fixed_width).rstrip())}°"
    shown = min(DEGREES.amount(context.scene), EXPLAINED.amount(context.scene))
    squared = number(math.cos(math.radians(angle)) ** 2, fixed_width)
    cosine = f"cos{rich('^{2}')}{_THETA} = {held_back(squared, shown)}"
    if context.fit.ridge:
        context.sketch.note(f"{degrees}. Under ridge, {cosine} is not {R_SQUARED}.")
    elif context.vectors.centring == 1:
        context.sketch.note(f"Centred angle {degrees}:  {cosine} = {R_SQUARED}")
    elif not context.fit.has_intercept:
        context.sketch.note(f"{degrees}:  {cosine} = uncentred {R_SQUARED}")
    else:
        context.sketch.note(
            f"Raw angle {degrees}: " + context.notation.rich("it shrinks as [[mean_y]] leaves 0.")
        )
        context.sketch.note(f"Only the centred angle gives {R_SQUARED}.")
