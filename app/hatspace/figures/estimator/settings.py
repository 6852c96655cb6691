"""The controls of the estimator figure."""

from functools import lru_cache

from hatspace.figures.settings import Answer, Choice, FramingOption, Option, Slider, Span, Toggle
from hatspace.figures.shared.lab.answers import BIAS, VARIANCE
from hatspace.figures.shared.lab.settings import NOISE, SECTION, SIZE, TRIALS
from hatspace.figures.shared.resampling import RESAMPLE
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.shrinkage import RidgeProblem

NAME = "estimator"
PENALTIES = Span(0.01, 1000, log=True, zero=True)
COEFFICIENTS = Span(-3, 3)

RIDGE = Toggle("Ridge", "The biased estimator, beside least squares", Option(NAME, "ridge", True))
PENALTY = Slider(
    "Penalty λ",
    "How hard ridge pulls its estimate towards 0",
    Option(NAME, "penalty", 3.0),
    PENALTIES,
    applies=lambda scene: bool(RIDGE.get(scene)),
)
CORRELATION = Slider(
    "Correlation ρ",
    "Of the two predictors: the nearer to ±1, the longer the cloud",
    Option(NAME, "correlation", 0.9),
    Span(-0.99, 0.99),
)
BETAS = tuple(
    Slider(
        f"True [[coefficient]]{subscript}",
        "Or drag [[coefficient]] in the figure",
        Option(NAME, f"beta{index}", default),
        COEFFICIENTS,
        section=SECTION,
    )
    for index, subscript, default in ((1, "₁", 0.55), (2, "₂", 0.25))
)
PLOTS = Choice(
    "Plots",
    "The estimates themselves, their error against λ, or both",
    Option(NAME, "plots", "both"),
    {"both": "Both, given room", "cloud": "Cloud", "error": "Error against λ"},
    applies=PENALTY.applies,
)
TOP = FramingOption(NAME, "error_top", 0.0, (1e-100, 1e100))
"""The top of the axis of errors, kept so that it holds still under a slider; 0 until there is a view."""
MSE = Answer("Mean squared error", "Of each estimator, by formula and simulated", Option(NAME, "mse", True))
BEST = Answer(
    "Where ridge wins",
    "The range of λ that beats least squares, and the best λ",
    Option(NAME, "best", True),
    applies=PENALTY.applies,
    after=(MSE,),
)
ANSWERS = VARIANCE, BIAS, MSE, BEST
SETTINGS = RIDGE, PENALTY, CORRELATION, PLOTS, NOISE, SIZE, *BETAS, TRIALS, RESAMPLE, *ANSWERS

_problem = lru_cache(maxsize=2)(RidgeProblem)


def problem_of(scene: Scene) -> RidgeProblem:
    beta = BETAS[0].get(scene), BETAS[1].get(scene)
    return _problem(scene.experiment.n, scene.experiment.noise, CORRELATION.get(scene), beta)
