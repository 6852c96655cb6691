"""The guess line and the hiding of the fit: settings and animations that the figures of the fit share."""

import cmath
import math

from hatspace.drawing.easing import phase
from hatspace.drawing.plot.ticks import round_step
from hatspace.figures.base import Animation
from hatspace.figures.settings import Derived, SceneField, Slider, Span, Toggle
from hatspace.figures.shared.results import (
    fit_of,
    is_least_squares,
    is_plain_line,
    is_straight,
    moments_of,
    rows_of,
)
from hatspace.figures.shared.time_units import sliders_in_time_units
from hatspace.lesson.scene import Line, Scene

_TURNS = 1.25


def guess_of(scene: Scene) -> Line | None:
    """The guess, while it is on show."""
    return scene.model.guess if GUESS.amount(scene) else None


def guess_error(scene: Scene, guess: Line) -> float:
    """E for the guess, from sums that are centred, so that a large mean costs no digits."""
    rows, sums = rows_of(scene.data), moments_of(scene.data)
    errors = (rows.y - sums.mean_y) - guess.slope * (rows.x - sums.mean_x)
    miss = guess.slope * sums.mean_x + guess.intercept - sums.mean_y
    weighted = errors if rows.weights is None else errors * rows.weights
    return float(weighted @ errors + sums.total * miss**2)


def natural_steps(scene: Scene) -> tuple[float, float]:
    """A natural step for the line's height, and one for its slope."""
    sums = moments_of(scene.data)
    height = sums.sd_y or abs(sums.mean_y) or 1.0
    return height, height / (sums.sd_x or abs(sums.mean_x) or 1.0)


def _first_guess(scene: Scene) -> Line:
    """A level line a little above the mean, which is plainly wrong and no hint at the answer."""
    height = natural_steps(scene)[0]
    step = round_step(height / 5)
    return Line(0.0, step * round((moments_of(scene.data).mean_y + height / 2) / step))


def with_guess(scene: Scene) -> Scene:
    """The scene with the guess shown, and with a first one if it had none."""
    return scene.with_model(guess=scene.model.guess or _first_guess(scene), guess_shown=1.0)


def _show_guess(scene: Scene, shown: bool) -> Scene:
    return with_guess(scene) if shown else scene.with_model(guess_shown=0.0, guess=None)


def _ready_to_descend(scene: Scene) -> Scene:
    scene = with_guess(scene)
    guess = scene.model.guess
    if guess and guess_error(scene, guess) <= 1.001 * fit_of(scene).sse:
        return scene.with_model(guess=_first_guess(scene))
    return scene


def _descend(scene: Scene, progress: float) -> Scene:
    """The scene with the guess on a spiral about h in the plane, along which the error only shortens."""
    guess, best, sums = scene.model.guess, fit_of(scene).line, moments_of(scene.data)
    if guess is None or best is None or progress <= 0:
        return scene
    # It sets off gently, and draws in early, so that its first turn stays in view.
    slope, t = guess.slope - best[0], progress**2 * (2 - progress)
    height = slope * sums.mean_x + guess.intercept - best[1]
    offset = complex(height * math.sqrt(sums.total), slope * sums.length_x)
    offset *= (1 - t) ** 2 * cmath.exp(2j * math.pi * _TURNS * t)
    slope, height = offset.imag / sums.length_x, offset.real / math.sqrt(sums.total)
    return scene.with_model(guess=Line(best[0] + slope, best[1] + height - slope * sums.mean_x))


def _guess_or_first(scene: Scene) -> Line:
    return scene.model.guess or _first_guess(scene)


def _height(scene: Scene) -> float:
    guess = _guess_or_first(scene)
    return guess.slope * moments_of(scene.data).mean_x + guess.intercept


def _with_line(scene: Scene, slope: float, height: float) -> Scene:
    return scene.with_model(guess=Line(slope, height - slope * moments_of(scene.data).mean_x))


def slope_span(scene: Scene) -> Span:
    reach = round_step(1.5 * natural_steps(scene)[1])
    return Span(-reach, reach)


def height_span(scene: Scene, centre: float) -> Span:
    reach = 2.5 * natural_steps(scene)[0]
    return Span(centre - reach, centre + reach)


FIT = Toggle(
    "Fit",
    "Hide the fit, its numbers and [[projection]], so that the class can guess first",
    SceneField("model", "fit_shown"),
    key="F",
)
GUESS = Toggle(
    "Guess line",
    "A line of your own, with its own [[cost]]; drag it in any figure",
    Derived(lambda scene: scene.model.guess_shown if scene.model.guess else 0.0, _show_guess),
    name="guess",
    key="G",
    applies=is_straight,
)
GUESS_SLIDERS = sliders_in_time_units(
    Slider(
        "Guess: slope",
        "Turns the guess about its height at the mean of x",
        Derived(
            lambda scene: _guess_or_first(scene).slope, lambda scene, m: _with_line(scene, m, _height(scene))
        ),
        slope_span,
        applies=lambda scene: guess_of(scene) is not None,
    ),
    Slider(
        "Guess: height",
        "The height of the guess at the mean of x",
        Derived(_height, lambda scene, height: _with_line(scene, _guess_or_first(scene).slope, height)),
        lambda scene: height_span(scene, moments_of(scene.data).mean_y),
        applies=lambda scene: guess_of(scene) is not None,
    ),
)

PROJECTION = Animation(
    "projection",
    "Project y onto the plane",
    5.0,
    prepare=lambda scene: scene.with_model(fit_shown=1.0),
    applies=lambda scene: not scene.model.ridge and is_least_squares(scene),
    is_default=True,
)
LIGHT_FALLS, SHADOW_GROWS, ERROR_DROPS = (0.0, 0.3), (0.28, 0.62), (0.62, 0.88)
"""The phases of the projection animation, which every figure keeps time with."""

DESCENT = Animation(
    "guess",
    "Move the guess until its error is shortest",
    7.0,
    prepare=_ready_to_descend,
    at=_descend,
    applies=lambda scene: is_plain_line(scene) and fit_of(scene).line is not None,
)


def light_shown(playing: float | None) -> float:
    """The light's opacity at this progress of the projection."""
    return phase(playing, -0.04, 0.06) * (1 - phase(playing, ERROR_DROPS[1] - 0.08, 1))
