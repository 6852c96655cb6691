"""The guess as a point: its gradient, and its way downhill."""

from functools import partial

import numpy as np

from hatspace.drawing.easing import ease
from hatspace.drawing.geometry import clip_segments
from hatspace.drawing.labels.obstacles import DATUM, STROKE
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Curves, Points
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.regions import Anchor
from hatspace.drawing.text.markup import held_back
from hatspace.drawing.text.numbers import leading
from hatspace.figures.base import Animation
from hatspace.figures.parameters.coefficient_plane import plane_of
from hatspace.figures.parameters.context import ParametersContext, ParametersDepth
from hatspace.figures.parameters.settings import EIGENVECTORS, EQUAL, START, descent_amount
from hatspace.figures.parameters.stepping import STEP_BY_STEP
from hatspace.figures.parameters.views import contour_step
from hatspace.figures.shared.answers import (
    GUESS_COST,
)
from hatspace.figures.shared.guessing import DESCENT, FIT, GUESS, guess_error, guess_of
from hatspace.figures.shared.stack.timeline import guess_has_fixed_width
from hatspace.figures.shared.time_units import changing_time_units
from hatspace.figures.shared.wording import error_readout
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats

_LONGEST_ARROW = 150
_EDGE = 16


@changing_time_units
def _roll(scene: Scene, progress: float) -> Scene:
    """The scene with the guess so far along the path of gradient descent, at an even pace."""
    guess, plane = scene.model.guess, plane_of(scene)
    if guess is None or plane is None or progress <= 0:
        return scene
    path = plane.bowl.descent(plane.place(guess))
    steps = np.diff(path, axis=0) / np.hypot.reduce(plane.bowl.spread, axis=1)
    way = np.concatenate([[0], np.cumsum(np.hypot.reduce(steps, axis=1))])
    place = np.array([np.interp(ease(progress) * way[-1], way, values) for values in path.T])
    return START.set(scene, (guess.slope, guess.intercept)).with_model(guess=plane.line(place))


ROLL = Animation(
    "downhill",
    "Roll the guess downhill",
    6.0,
    prepare=lambda scene: DESCENT.prepare(FIT.set(scene, True)),
    at=_roll,
    applies=DESCENT.applies,
)


def _move(context: ParametersContext, place: Floats, scene: Scene, move: Move) -> Scene:
    return scene.with_model(guess=context.plane.line(place + move.by / context.scale))


def add_handle(context: ParametersContext, place: Floats) -> None:
    """Lets the guess be dragged from a place, ahead of any other handle."""
    at, room = context.page(place)[None], context.axes.rect.inset(_EDGE)
    context.sketch.handles.insert(0, Handle("guess point", at, partial(_move, context, place), keep_in=room))
    context.sketch.avoid_points(at, DATUM)


def draw_guess(context: ParametersContext) -> None:
    scene, sketch, bowl, fixed_width = (
        context.scene,
        context.sketch,
        context.bowl,
        guess_has_fixed_width(context),
    )
    guess = guess_of(scene)
    if guess is None:
        return
    opacity, place = GUESS.amount(scene), context.plane.place(guess)
    at, gradient = context.page(place), bowl.gradient(place)
    # Nearer the bottom than this, the gradient is rounding.
    height = float(bowl.radius(place)) / contour_step(scene)
    gradient = gradient if height > 1e-6 else np.zeros(2)
    notation = context.notation
    shown = GUESS_COST.amount(scene)
    slopes = ", ".join(
        held_back(leading(value, fixed_width), shown) for value in notation.in_order(*gradient.tolist())
    )
    # The slope runs across, so any other order than that of the axes is spelled out.
    name = notation.rich("∇[[cost]]" + "([[parameters]])" * notation.intercept_first)
    error = error_readout(notation, guess_error(scene, guess), fixed_width, shown)
    context.heading.write_if_free(
        1,
        f"guess: {error}   {name} = ({slopes})",
        "guess",
        opacity,
    )
    if context.during(ROLL.name) and len(start := START.get(scene)) == 2:
        _draw_trail(context, context.plane.place(Line(*start)), place)
    size = 26.0 if context.touches("guess point") is None else 34.0
    sketch.add(Points(at[None], "guess", size, "square", opacity), depth=ParametersDepth.MARKERS + 0.5)
    if not context.axes.rect.contains(at):
        return
    add_handle(context, place)
    sketch.anchors.append(Anchor("guess", at[None], opacity))
    if gradient.any() and not descent_amount(scene):
        downhill = -gradient / np.abs(gradient).max() * context.scale
        downhill /= np.hypot(*downhill)
        length = _LONGEST_ARROW * min(1.0, height / 3) ** 0.5
        tip = clip_segments(np.array([[at, at + length * downhill]]), context.axes.rect.inset(-1))[0, 1]
        sketch.add(*flat_arrow(at, tip, "guess", 5, opacity * shown), depth=ParametersDepth.ARROWS)
        sketch.avoid_segments(np.array([[at, tip]]))
        if length > 60:
            spots = [(tip, tuple(downhill)), *around(tip)]
            context.label(notation.rich("−∇[[cost]]"), spots, "guess", gap=8, opacity=opacity * shown)
        if context.fit_shown and shown and not EQUAL.get(scene) and not EIGENVECTORS.amount(scene):
            sketch.note("Right angles show only on equal scales.", "muted")
    if not context.during(STEP_BY_STEP.name):
        context.label("guess", around(at), "guess", gap=20, opacity=opacity)


def _draw_trail(context: ParametersContext, start: Floats, place: Floats) -> None:
    path = context.bowl.descent(start)
    context.sketch.avoid_points(context.page(path), 15 * STROKE)
    passed = path[context.bowl.radius(path) > context.bowl.radius(place)]
    trail = context.page(np.concatenate([passed[::2], [place]]))
    context.sketch.add(Curves(trail[None], "guess", 4, 0.8), depth=ParametersDepth.ELLIPSES)
    context.sketch.add(Points(context.page(start)[None], "guess", 18, "ring"), depth=ParametersDepth.ELLIPSES)
