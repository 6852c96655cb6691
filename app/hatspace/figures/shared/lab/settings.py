"""The controls of the experiment, which every figure of the lab shares."""

from collections.abc import Callable
from functools import partial

from hatspace.figures.settings import Choice, Derived, SceneField, Setting, Slider, Span
from hatspace.figures.shared.resampling import RESAMPLE
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.learners import LEARNERS, Learner
from hatspace.maths.lab.truths import DEFAULT_KNOTS

SECTION = "Experiment"


def learner_of(scene: Scene) -> Learner:
    return LEARNERS[scene.experiment.learner]


def complexity_of(scene: Scene) -> float:
    """The learner's complexity in force: a small N limits it, but the chosen one is kept."""
    return learner_of(scene).nearest(scene.experiment.complexity, scene.experiment.n)


def _with_learner(scene: Scene, name: str) -> Scene:
    before, after = learner_of(scene), LEARNERS[name]
    complexity = scene.experiment.complexity if before.parameter == after.parameter else after.default
    return scene.with_experiment(learner=name, complexity=complexity)


def _span(learner: Learner, size: Callable[[Scene], int], scene: Scene) -> Span:
    low, high = learner.steps[0], min(learner.steps[-1], learner.largest(size(scene)))
    return Span(low, max(low, high), whole=learner.whole, log=learner.logarithmic)


def learner_settings(applies: Callable[[Scene], bool], size: Callable[[Scene], int]) -> tuple[Setting, ...]:
    """The choice of learner, and a slider for each kind of complexity, for training sets of `size`."""

    def slider(learner: Learner) -> Slider:
        word = learner.parameter
        return Slider(
            {"k": "Neighbours k", "λ": "Penalty λ"}.get(word, word.capitalize()),
            f"The learner's complexity: higher is {'stiffer' if learner.stiffens else 'more flexible'}",
            Derived(
                lambda scene: learner.nearest(scene.experiment.complexity, max(1, size(scene))),
                lambda scene, value: scene.with_experiment(complexity=value),
            ),
            partial(_span, learner, size),
            name={"λ": "penalty"}.get(word, word),
            applies=lambda scene: applies(scene) and learner_of(scene).parameter == word,
        )

    choice = Choice(
        "Learner",
        "What is fitted to each training set",
        Derived(lambda scene: scene.experiment.learner, _with_learner),
        {name: learner.title for name, learner in LEARNERS.items()},
        applies=applies,
    )
    return choice, *map(slider, {learner.parameter: learner for learner in LEARNERS.values()}.values())


def with_knot(index: int, scene: Scene, height: float) -> Scene:
    knots = scene.experiment.knots
    return scene.with_experiment(knots=(*knots[:index], height, *knots[index + 1 :]))


def _knot_slider(index: int) -> Slider:
    def exists(scene: Scene) -> bool:
        return index < len(scene.experiment.knots)

    return Slider(
        f"Knot {index + 1}",
        "The height of the truth here",
        Derived(
            lambda scene: scene.experiment.knots[index] if exists(scene) else 0.0, partial(with_knot, index)
        ),
        Span(-2, 2),
        applies=lambda scene: scene.experiment.truth == "knots" and exists(scene),
        section="Knots",
    )


TRUTH = Choice(
    "Truth",
    "The function that the data come from",
    SceneField("experiment", "truth"),
    {"line": "Line", "sine": "Sine", "dip": "Central dip", "step": "Step", "knots": "Draggable knots"},
    section=SECTION,
)
NOISE = Slider(
    "Noise σ", "The standard deviation of y about the truth", SceneField("experiment", "noise"), Span(0, 1)
)
SIZE = Slider(
    "Points [[count]]",
    "The size of a training set",
    SceneField("experiment", "n"),
    Span(3, 500, whole=True, log=True),
)
DESIGN = Choice(
    "Training x",
    "The same evenly spaced x in every trial, or new ones each time",
    SceneField("experiment", "design"),
    {"fixed": "Fixed", "random": "Random"},
    section=SECTION,
)
TRIALS = Slider(
    "Trials",
    "How many training sets are drawn",
    SceneField("experiment", "trials"),
    Span(20, 5000, whole=True, log=True),
    section=SECTION,
)
# Hundredths are the places at which a run keeps its predictions.
X0 = Slider(
    "Test point x₀",
    "Where the error is taken apart",
    Derived(lambda scene: scene.experiment.x0, lambda scene, x0: scene.with_experiment(x0=round(x0, 2))),
    Span(0, 1),
    name="x0",
)
LEARNING = learner_settings(lambda scene: True, lambda scene: scene.experiment.n)
LEARNER = LEARNING[0]
KNOTS = tuple(map(_knot_slider, range(len(DEFAULT_KNOTS))))
EXPERIMENT = (*LEARNING, NOISE, SIZE, TRUTH, DESIGN, TRIALS, RESAMPLE, *KNOTS)
