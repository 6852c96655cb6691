"""The controls of the dimension figure."""

from hatspace.figures.settings import Option, Slider, Span, Toggle
from hatspace.figures.shared.lab.settings import NOISE, SIZE, TRIALS
from hatspace.figures.shared.resampling import RESAMPLE
from hatspace.lesson.scene import Scene

NAME = "dimension"
MOST_INPUTS = 50

DROP = Toggle(
    "Drop true predictors",
    "Every input matters, each less than the last, and the model keeps only the first p",
    Option(NAME, "drop", False),
)


def dropping(scene: Scene) -> bool:
    return DROP.amount(scene) >= 0.5


INPUTS = Slider(
    "Inputs p",
    "How many inputs the model has",
    Option(NAME, "p", 10),
    lambda scene: Span(1, widest_of(scene), whole=True),
)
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
PREDICTORS = Slider(
    "True predictors",
    "How many inputs y depends on",
    Option(NAME, "predictors", 20),
    Span(2, MOST_INPUTS, whole=True),
    applies=dropping,
)
DECAY = Slider(
    "Coefficient ratio",
    "The first true coefficient is 1, and each is this fraction of the one before",
    Option(NAME, "decay", 0.7),
    Span(0.2, 1),
    applies=dropping,
)


def widest_of(scene: Scene) -> int:
    return int(min(scene.experiment.n, PREDICTORS.get(scene) if dropping(scene) else MOST_INPUTS))


def inputs_of(scene: Scene) -> int:
    return int(min(INPUTS.get(scene), widest_of(scene)))


def coefficients_of(scene: Scene) -> tuple[float, ...]:
    """Of the truth that predictors are dropped from; none while every model is true."""
    return tuple(DECAY.get(scene) ** j for j in range(PREDICTORS.get(scene))) if dropping(scene) else ()


SETTINGS = INPUTS, NEIGHBOURS, K, LOGARITHMIC, DROP, PREDICTORS, DECAY, NOISE, SIZE, TRIALS, RESAMPLE
