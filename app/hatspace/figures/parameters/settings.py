"""The controls of the parameters figure."""

from hatspace.figures.settings import Answer, FramingOption, Option, Toggle
from hatspace.figures.shared.guessing import DESCENT, FIT, GUESS
from hatspace.figures.shared.resampling import SECTION, truth_of
from hatspace.figures.shared.results import (
    fit_of,
    has_levels,
    has_one_predictor,
    is_least_squares,
    is_line,
    moments_of,
)
from hatspace.figures.shared.time_units import in_time_units
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import MAX_MAGNITUDE
from hatspace.maths.distributions import LEVEL

NAME = "parameters"

ON_AN_AXIS = -1e20 * MAX_MAGNITUDE, 1e20 * MAX_MAGNITUDE
"""The limits of a coordinate that can be drawn."""
PIVOT = FramingOption(NAME, "pivot", 0.0, ON_AN_AXIS)
"""The x at which the vertical axis measures a line's height; at 0 that is C."""

START = Option(NAME, "start", ())
"""The slope and intercept from which an animation has moved the guess."""

# Further from 0 than this many standard deviations, the ellipse in (m, C) is too thin to read.
_FAR = 4


def has_plane(scene: Scene) -> bool:
    return is_line(scene) or count_slopes(scene) > 1


def count_slopes(scene: Scene) -> int:
    """The terms besides the intercept, of a model with several predictors or levels; 0 for one curve."""
    if is_least_squares(scene) and has_levels(scene):
        return len(fit_of(scene).terms) - scene.model.intercept
    return 0 if has_one_predictor(scene) else len(scene.data.x_columns)


def is_far_out(scene: Scene) -> bool:
    sums = moments_of(in_time_units(scene).data)
    return is_line(scene) and sums.sxx > 0 and abs(sums.mean_x) > _FAR * sums.sd_x


def descent_amount(scene: Scene) -> float:
    """How far gradient descent is on show. It needs a guess, and a bowl whose bottom is the fit."""
    amount = STEPPING.amount(scene)
    return min(amount, GUESS.amount(scene)) if amount and DESCENT.applies(scene) else 0.0


def is_descending(scene: Scene) -> bool:
    return bool(descent_amount(scene))


def _ready_to_step(scene: Scene) -> Scene:
    is_wanted = STEPPING.get(scene) and DESCENT.applies(scene)
    return DESCENT.prepare(FIT.set(scene, True)) if is_wanted else scene


def _shows_one_sample(scene: Scene) -> bool:
    """Whether lines and dots apply. Resampled fits and steps replace them, as they would look alike."""
    return is_line(scene) and truth_of(scene) is None and not descent_amount(scene)


def _without_view(scene: Scene) -> Scene:
    return scene.with_view(NAME, None)


LINES = Toggle(
    "Points as lines",
    "All the ([[parameters]]) whose line passes through one point form a line here",
    Option(NAME, "lines", True),
    applies=_shows_one_sample,
)
DOTS = Toggle(
    "Pairs as dots",
    "Each pairwise line is a dot, sized by its weight; the fit is their weighted centroid",
    Option(NAME, "dots", True),
    applies=_shows_one_sample,
)
EQUAL = Toggle(
    "Equal scales",
    "A unit is as long across as up, so that right angles are true",
    Option(NAME, "equal", False),
    applies=lambda scene: has_plane(scene) and not descent_amount(scene),
)
STEPPING: Toggle = Toggle(
    "Gradient descent",
    "Steps downhill from the guess, with a learning rate, on equal scales",
    Option(NAME, "descent", False),
    applies=has_plane,
    then=_ready_to_step,
)
STANDARDISE = Toggle(
    "Standardise x",
    "Centres x and divides it by its standard deviation, which makes the contours circles",
    Option(NAME, "standardise", False),
    applies=is_descending,
)
EIGENVECTORS: Toggle = Toggle(
    "Eigenvectors of XᵀX",
    "The axes of the bowl, on equal scales; centring x turns them upright",
    Option(NAME, "eigenvectors", False),
    key="Q",
    applies=lambda scene: has_plane(scene) and count_slopes(scene) <= 2,
    then=lambda scene: EQUAL.set(scene, bool(EIGENVECTORS.get(scene))),
)
CONFIDENCE = Toggle(
    "Confidence ellipse",
    f"The joint {LEVEL:.0%} confidence region of the two coefficients",
    Option(NAME, "confidence", False),
    applies=lambda scene: (
        has_plane(scene)
        and bool(FIT.amount(scene))
        and not scene.model.ridge
        and (scene.model.intercept or not is_line(scene))
    ),
    section=SECTION,
    then=_without_view,
)
NEAR = Toggle(
    "Height near the data",
    "With x far from 0, plots a line's height near the data instead of [[intercept]], "
    "which makes a needle of the bowl",
    Option(NAME, "near", True),
    applies=is_far_out,
    then=_without_view,
)
EIGENVALUES = Answer(
    "Eigenvalues of XᵀX",
    "How steep the bowl is along each of its axes",
    Option(NAME, "eigenvalues", True),
    applies=EIGENVECTORS.is_on,
)
LIMIT = Answer(
    "Limit of η",
    "The learning rate from which descent no longer converges",
    Option(NAME, "limit", True),
    applies=is_descending,
)
CONDITION = Answer(
    "Condition number",
    "The larger eigenvalue of XᵀX over the smaller",
    Option(NAME, "condition", True),
    applies=is_descending,
)
NEEDED = Answer(
    "Steps to converge",
    "Until a millionth is left of the guess's excess over the least [[cost]]",
    Option(NAME, "needed", True),
    applies=is_descending,
)
COVERAGE = Answer(
    "Refits in the ellipse",
    "How many of the resampled fits it holds",
    Option(NAME, "coverage", True),
    applies=lambda scene: truth_of(scene) is not None,
)
