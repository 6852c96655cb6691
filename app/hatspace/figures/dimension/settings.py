"""The controls of the dimension figure."""

from hatspace.figures.settings import Answer, Option, Slider, Span, Toggle
from hatspace.figures.shared.lab.answers import (
    APPROXIMATE,
    BIAS,
    EXACT,
    VARIANCE,
)
from hatspace.figures.shared.lab.inputs import DROP, INPUTS, PREDICTORS, dropping
from hatspace.figures.shared.lab.settings import NOISE, SIZE, TRIALS
from hatspace.figures.shared.resampling import RESAMPLE
from hatspace.lesson.scene import Scene

NAME = "dimension"


NEIGHBOURS = Toggle(
    "Compare with k-NN",
    "k-NN on the same inputs, when only the first of them matters",
    Option(NAME, "knn", True),
    applies=lambda scene: not dropping(scene),
)
K = Slider(
    "Neighbours k",
    "How many points k-NN averages",
    Option(NAME, "k", 1),
    Span(1, 30, whole=True),
    applies=lambda scene: bool(NEIGHBOURS.amount(scene)),
)
LOGARITHMIC = Toggle(
    "Log scale",
    "Shows small and large errors together",
    Option(NAME, "log", True),
    applies=lambda scene: not dropping(scene) and scene.experiment.noise**2 > 1e-12,
)
DECAY = Slider(
    "Coefficient ratio",
    "The first true coefficient is 1, and each is this fraction of the one before",
    Option(NAME, "decay", 0.7),
    Span(0.2, 1),
    applies=dropping,
)
SIMULATED = Answer(
    "Simulated error", "The error of least squares in the trials", Option(NAME, "simulated", True)
)
NEIGHBOURS_ERROR = Answer(
    "Error of k-NN", "What the other inputs cost k-NN", Option(NAME, "knn-error", True), applies=K.applies
)
BEST = Answer(
    "Best p", "Where the exact error is least", Option(NAME, "best", True), applies=dropping, after=(EXACT,)
)
ANSWERS = (
    SIMULATED,
    EXACT,
    APPROXIMATE.where(lambda scene: not dropping(scene)),
    NEIGHBOURS_ERROR,
    BIAS.where(dropping),
    VARIANCE.where(dropping),
    BEST,
)


def coefficients_of(scene: Scene) -> tuple[float, ...]:
    """The true coefficients when predictors are dropped; none while every model is true."""
    return tuple(DECAY.get(scene) ** j for j in range(PREDICTORS.get(scene))) if dropping(scene) else ()


SETTINGS = INPUTS, NEIGHBOURS, K, LOGARITHMIC, DROP, PREDICTORS, DECAY, NOISE, SIZE, TRIALS, RESAMPLE
