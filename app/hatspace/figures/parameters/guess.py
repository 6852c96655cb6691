"""The guess as a point: its gradient, and its way downhill."""

from functools import partial

import numpy as np

from hatspace.drawing.easing import ease
from hatspace.drawing.geometry import clip_segments
from hatspace.drawing.marks import Curves, Points
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.arrows import flat_arrow
from hatspace.drawing.sketch import DATUM, around
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import leading
from hatspace.figures.base import Animation
from hatspace.figures.parameters.coefficient_plane import plane_of
from hatspace.figures.parameters.context import Chart, Depth
from hatspace.figures.parameters.settings import EIGENVECTORS, EQUAL, NAME
from hatspace.figures.parameters.views import contour_step
from hatspace.figures.settings import Option
from hatspace.figures.shared.guessing import DESCENT, FIT, GUESS, guess_error, guess_of
from hatspace.figures.shared.time_units import changing_time_units
from hatspace.figures.shared.wording import error_readout
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats

START = Option(NAME, "start", ())
"""The slope and intercept from which the guess is rolling."""

_LONGEST_ARROW = 150
_EDGE = 16


@changing_time_units
def _roll(scene: Scene, progress: float) -> Scene:
    """Along the path of gradient descent, at an even pace."""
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


def _move(chart: Chart, place: Floats, scene: Scene, move: Move) -> Scene:
    return scene.with_model(guess=chart.plane.line(place + move.by / chart.scale))


def draw_guess(chart: Chart) -> None:
    scene, sketch, bowl, fixed_width = chart.scene, chart.sketch, chart.bowl, chart.view.fixed_width
    guess = guess_of(scene)
    if guess is None:
        return
    opacity, place = GUESS.amount(scene), chart.plane.place(guess)
    at, gradient = chart.page(place), bowl.gradient(place)
    # Nearer the bottom than this, the gradient is rounding.
    height = float(bowl.radius(place)) / contour_step(scene)
    gradient = gradient if height > 1e-6 else np.zeros(2)
    slopes = ", ".join(leading(value, fixed_width) for value in gradient.tolist())
    chart.say(
        f"guess: {error_readout(guess_error(scene, guess), fixed_width)}   {rich('∇*E*')} = ({slopes})",
        "guess",
        opacity,
    )
    if chart.view.during(ROLL.name) and len(start := START.get(scene)) == 2:
        _draw_trail(chart, chart.plane.place(Line(*start)), place)
    size = 26.0 if chart.view.touches("guess point") is None else 34.0
    sketch.add(Points(at[None], "guess", size, "square", opacity), depth=Depth.MARKERS + 0.5)
    if not chart.axes.rect.contains(at):
        return
    move = partial(_move, chart, place)
    sketch.handles.insert(0, Handle("guess point", at[None], move, keep_in=chart.axes.rect.inset(_EDGE)))
    sketch.avoid_points(at[None], DATUM)
    if gradient.any():
        downhill = -gradient / np.abs(gradient).max() * chart.scale
        downhill /= np.hypot(*downhill)
        length = _LONGEST_ARROW * min(1.0, height / 3) ** 0.5
        tip = clip_segments(np.array([[at, at + length * downhill]]), chart.axes.rect.inset(-1))[0, 1]
        sketch.add(*flat_arrow(at, tip, "guess", 5, opacity), depth=Depth.ARROWS)
        sketch.avoid_segments(np.array([[at, tip]]))
        if length > 60:
            spots = [(tip, tuple(downhill)), *around(tip)]
            chart.label(rich("−∇*E*"), spots, "guess", gap=8, opacity=opacity)
        if chart.reveal and not EQUAL.get(scene) and not EIGENVECTORS.amount(scene):
            sketch.note("Right angles show only on equal scales.", "muted")
    chart.label("guess", around(at), "guess", gap=20, opacity=opacity)


def _draw_trail(chart: Chart, start: Floats, place: Floats) -> None:
    path = chart.bowl.descent(start)
    chart.sketch.avoid_points(chart.page(path), DATUM)
    passed = path[chart.bowl.radius(path) > chart.bowl.radius(place)]
    trail = chart.page(np.concatenate([passed[::2], [place]]))
    chart.sketch.add(Curves(trail[None], "guess", 4, 0.8), depth=Depth.ELLIPSES)
    chart.sketch.add(Points(chart.page(start)[None], "guess", 18, "ring"), depth=Depth.ELLIPSES)
