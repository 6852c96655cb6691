"""Gradient descent from the guess: its learning rate, how many steps are taken, and their animation."""

import math

from hatspace.drawing.easing import ease
from hatspace.figures.base import Animation
from hatspace.figures.parameters.coefficient_plane import CoefficientPlane, plane_of
from hatspace.figures.parameters.settings import NAME, START, is_descending
from hatspace.figures.settings import Derived, Option, Slider, Span, Toggle
from hatspace.figures.shared.guessing import DESCENT
from hatspace.figures.shared.time_units import changing_time_units, in_time_units, sliders_in_time_units
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.descent import Descent, best_rate, rate_limit

FIXED_RATE = Option(NAME, "rate", 0.0, (1e-300, 1e300))
"""The learning rate; 0 lets it follow the bowl."""

# At the best rate itself, the zigzag across a narrow valley would never be seen to die down.
_OF_THE_BEST = 0.95
_OUT_OF_SIGHT = 1000
_ONE_BY_ONE = 8


def _plane(scene: Scene) -> CoefficientPlane | None:
    return plane_of(in_time_units(scene)) if DESCENT.applies(scene) else None


def _rate_on(plane: CoefficientPlane | None, scene: Scene) -> float:
    return FIXED_RATE.get(scene) or (_OF_THE_BEST * best_rate(plane.bowl) if plane else 1.0)


def _rate(scene: Scene) -> float:
    return _rate_on(_plane(scene), scene)


def _rates(scene: Scene) -> Span:
    limit = rate_limit(plane.bowl) if (plane := _plane(scene)) else 1.0
    return Span(0.01 * limit, 1.2 * limit)


(RATE,) = sliders_in_time_units(
    Slider(
        "Learning rate η",
        "Each step is −η times the gradient. The last sixth of the slider is past the limit, and diverges",
        Derived(_rate, FIXED_RATE.set),
        _rates,
        name=FIXED_RATE.name,
        applies=is_descending,
    )
)
AUTOMATIC = Toggle(
    "Automatic η",
    "Keeps the learning rate just below the best one for the bowl, as points move or x is centred",
    Derived(
        lambda scene: not FIXED_RATE.get(scene),
        lambda scene, on: FIXED_RATE.set(scene, 0.0 if on else float(f"{_rate(scene):.4g}")),
    ),
    name="automatic-rate",
    applies=is_descending,
)
STEPS = Slider(
    "Steps",
    "The most steps that are taken. Descent stops sooner if it has converged",
    Option(NAME, "steps", 30),
    Span(1, 1000, whole=True, log=True),
    applies=is_descending,
)


def descent_from(start: Line, plane: CoefficientPlane, scene: Scene) -> Descent:
    return Descent(plane.bowl, plane.place(start), _rate_on(plane, scene))


def steps_taken(scene: Scene, descent: Descent) -> int:
    """The steps that were asked for, or fewer if descent has converged or has long left the picture."""
    needed = descent.steps_to_converge
    ends = descent.steps_to_grow(_OUT_OF_SIGHT) if needed is None else needed
    return math.ceil(min(STEPS.get(scene), ends))


def path_so_far(descent: Descent, steps: int, progress: float) -> Floats:
    """The path at a progress of the animation, which ends within a step. The first steps are the slowest."""
    slow = min(steps, _ONE_BY_ONE)
    time = slow * progress + (steps - slow) * progress ** max(3.0, math.log(steps or 1))
    begun = min(math.ceil(time), steps)
    path = descent.path(begun)
    if begun:
        # It rests after each step, so that they can be counted.
        path[-1] += (1 - ease(min(1.0, 1.5 * (time - begun + 1)))) * (path[-2] - path[-1])
    return path


@changing_time_units
def _step(scene: Scene, progress: float) -> Scene:
    guess, plane = scene.model.guess, plane_of(scene)
    if guess is None or plane is None:
        return scene
    descent = descent_from(guess, plane, scene)
    place = path_so_far(descent, steps_taken(scene, descent), progress)[-1]
    return START.set(scene, (guess.slope, guess.intercept)).with_model(guess=plane.line(place))


STEP_BY_STEP = Animation(
    "descent",
    "Gradient descent, step by step",
    10.0,
    at=_step,
    applies=is_descending,
    is_default=True,
)
