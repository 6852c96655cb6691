"""Draws the steps of gradient descent, each at right angles to a contour, and says how it ends."""

import math

import numpy as np

from hatspace.drawing.geometry import Rect, clip_segments, segments
from hatspace.drawing.labels.obstacles import STROKE
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Curves, Points, Role, Segments
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import exact_number, number, power_of_ten
from hatspace.figures.parameters.context import ParametersContext, ParametersDepth
from hatspace.figures.parameters.guess import add_handle
from hatspace.figures.parameters.settings import (
    CONDITION,
    LIMIT,
    NEEDED,
    START,
    STEPPING,
    descent_amount,
)
from hatspace.figures.parameters.stepping import (
    AUTOMATIC,
    STEP_BY_STEP,
    descent_from,
    path_so_far,
    steps_taken,
)
from hatspace.figures.shared.guessing import DESCENT, guess_of
from hatspace.figures.shared.results import is_plain_line
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.descent import MOST_COUNTED, Descent, condition_number, rate_limit

_ROOM_FOR_ONE_ROW = 1500
_MOST_ARROWS, _SHORTEST_ARROW = 12, 56
_MOST_CORNERS, _CORNER = 4, 20
_BOLD_STEPS = 60
_NARROW = 100


def heading_rows(scene: Scene, context: DrawContext) -> float:
    """How many sliding lines of the heading descent takes."""
    return descent_amount(scene) * (1 if context.width >= _ROOM_FOR_ONE_ROW else 2)


def draw_descent(context: ParametersContext) -> None:
    scene, guess, opacity = context.scene, guess_of(context.scene), descent_amount(context.scene)
    if guess is None or not opacity:
        if STEPPING.is_on(scene):
            context.sketch.note(_why_not(context))
        return
    # An animation has moved the guess on from its start.
    start = START.get(scene) if context.animation else ()
    descent = descent_from(Line(*start) if len(start) == 2 else guess, context.plane, scene)
    steps, playing = steps_taken(scene, descent), context.during(STEP_BY_STEP.name)
    path = descent.path(steps) if playing is None else path_so_far(descent, steps, playing)
    xy = context.page(path)
    _write_numbers(context, descent, opacity)
    _explain(context, descent, steps)
    _draw_steps(context, xy, opacity)
    _draw_right_angles(context, path, opacity * context.fit_shown)
    if playing is not None and context.axes.rect.contains(xy[0]):
        context.sketch.add(Points(xy[:1], "guess", 24, "ring", opacity), depth=ParametersDepth.MARKERS)
        add_handle(context, descent.start)
    if (taken := len(path) - 1) and context.axes.rect.contains(xy[-1]):
        count = NEEDED.text(scene, f"{taken:,}") if taken == descent.steps_to_converge else f"{taken:,}"
        context.label(f"step {count}", around(xy[-1]), "guess", gap=22, opacity=opacity)


def _why_not(context: ParametersContext) -> str:
    if DESCENT.applies(context.scene):
        return "Gradient descent starts from the guess, which is hidden."
    if is_plain_line(context.scene):
        return "No gradient descent: the bowl has no single bottom."
    return "Gradient descent is drawn for one line, with an intercept and no penalty."


def _rate_text(rate: float, fixed_width: bool) -> str:
    return number(rate, fixed_width, 2e-4 * rate * fixed_width)


def _write_numbers(context: ParametersContext, descent: Descent, opacity: float) -> None:
    scene, bowl, fixed_width = context.scene, context.bowl, context.editing
    limit = LIMIT.text(scene, _rate_text(rate_limit(bowl), fixed_width))
    condition = CONDITION.text(scene, number(condition_number(bowl), fixed_width))
    # An automatic rate is near the limit, and so is held back with it.
    rate, needed = _rate_text(descent.rate, fixed_width), descent.steps_to_converge
    count = (
        "never" if needed is None else f"over {power_of_ten(12)}" if needed == MOST_COUNTED else f"{needed:,}"
    )
    parts: list[tuple[str, Role]] = [
        (rich("*η* = ") + (LIMIT.text(scene, rate) if AUTOMATIC.get(scene) else rate), "guess"),
        (context.notation.rich("limit 2/*λ*_{max}(∇^{2}[[cost]]) = ") + limit, "ink"),
        (f"condition number {condition}", "ink"),
        (f"steps to converge: {NEEDED.text(scene, count)}", "guess"),
    ]
    for row in [parts] if context.width >= _ROOM_FOR_ONE_ROW else [parts[:2], parts[2:]]:
        context.heading.append(opacity, *row)


def _explain(context: ParametersContext, descent: Descent, steps: int) -> None:
    plane, note = context.plane, context.sketch.note
    if descent.steps_to_converge is None and NEEDED.amount(context.scene):
        if descent.share > 1:
            growth = number(2 * descent.share - 1, context.editing)
            note(f"Diverges: each step crosses the valley, and lands {growth} times as far out.")
        else:
            note("At the limit, the steps cross the valley for ever.")
    start, end, bottom = context.page(np.array([descent.start, descent.path(steps)[-1], plane.bowl.bottom]))
    for x, y in start, bottom:
        context.sketch.keep_notes_off(Rect(x, y, x, y).inset(-_SHORTEST_ARROW))
    if math.dist(start, end) < _SHORTEST_ARROW < math.dist(start, bottom) / 4 and descent.share < 1:
        advice = f": zoom in, or {'standardise' if plane.shift else 'centre'} {rich('*x*')}"
        is_narrow = condition_number(plane.bowl) > _NARROW and CONDITION.is_on(context.scene)
        note(f"Tiny steps{advice * is_narrow}.")
    if plane.origin[0] and not plane.shift:
        note(f"These are the steps with {rich('*x*')} counted from {exact_number(plane.origin[0])}.", "muted")


def _draw_steps(context: ParametersContext, xy: Floats, opacity: float) -> None:
    sketch, rect, depth = context.sketch, context.axes.rect, ParametersDepth.ARROWS
    ends = segments(xy[:-1], xy[1:])
    # Late steps, and those that start far outside, would run together.
    is_bold = rect.holds(xy[:-1]) & (np.arange(len(ends)) < _BOLD_STEPS)
    for part, width in (ends[is_bold], 5), (ends[~is_bold], 1.5):
        sketch.add(Segments(clip_segments(part, rect), "guess", width, opacity), depth=depth)
    for tail, tip in ends[:_MOST_ARROWS]:
        if rect.contains(tip) and (length := np.hypot(*(tip - tail))) > _SHORTEST_ARROW:
            sketch.add(*flat_arrow(tip - (tip - tail) * 40 / length, tip, "guess", 5, opacity), depth=depth)
    seen = xy[1:][rect.holds(xy[1:])]
    sketch.add(Points(seen, "guess", 12, opacity=opacity, rim=False), depth=depth)
    sketch.avoid_segments(clip_segments(ends[:_BOLD_STEPS], rect))
    sketch.avoid_points(seen, 5 * STROKE)


def _draw_right_angles(context: ParametersContext, path: Floats, opacity: float) -> None:
    """Draws the contour that each of the first steps leaves, and marks the right angle between them."""
    xy = context.page(path[: _MOST_CORNERS + 1])
    _draw_contour(context, path[0], opacity)
    for index, (at, step) in enumerate(zip(xy, np.diff(xy, axis=0), strict=False)):
        if (length := np.hypot(*step)) < _SHORTEST_ARROW or not context.axes.rect.contains(at):
            return
        along = _CORNER * step / length
        across = np.array([-along[1], along[0]])
        across *= 1 if across @ (context.page(context.bowl.bottom) - at) > 0 else -1
        corner = at + np.array([along, along + across, across])
        context.sketch.add(Curves(corner[None], "ink", 2.5, opacity), depth=ParametersDepth.ARROWS)
        if index:
            _draw_contour(context, path[index], opacity)


def _draw_contour(context: ParametersContext, through: Floats, opacity: float) -> None:
    contour = context.ellipse(context.bowl.bottom, float(context.bowl.radius(through)))
    ends = clip_segments(segments(contour[:-1], contour[1:]), context.axes.rect)
    context.sketch.add(Segments(ends, "error", 2.6, opacity), depth=ParametersDepth.ELLIPSES)
