"""The number of inputs p of the linear experiment, and the settings that limit it."""

from hatspace.figures.registry import shared_option
from hatspace.figures.settings import Slider, Span, Toggle
from hatspace.lesson.scene import Scene

MOST_INPUTS = 50
DROP = Toggle(
    "Drop true predictors",
    "Every input matters, each less than the last, and the model keeps only the first p",
    shared_option("drop", False),
)


def dropping(scene: Scene) -> bool:
    return DROP.amount(scene) >= 0.5


INPUTS = Slider(
    "Inputs p",
    "How many inputs the model has",
    shared_option("p", 10, (1, MOST_INPUTS)),
    lambda scene: Span(1, most_inputs_of(scene), whole=True),
)
PREDICTORS = Slider(
    "True predictors",
    "How many inputs y depends on",
    shared_option("predictors", 20),
    Span(2, MOST_INPUTS, whole=True),
    applies=dropping,
)


def most_inputs_of(scene: Scene) -> int:
    return int(min(scene.experiment.n, PREDICTORS.get(scene) if dropping(scene) else MOST_INPUTS))


def inputs_of(scene: Scene) -> int:
    return int(min(INPUTS.get(scene), most_inputs_of(scene)))
