"""Which learners the trials figure shows side by side."""

from hatspace.figures.settings import Action, Choice, Option
from hatspace.figures.shared.lab.settings import complexity_of, learner_of
from hatspace.lesson.scene import KeptLearners, Scene
from hatspace.maths.lab.learners import LEARNERS, Learner, learner_named
from hatspace.maths.lab.sampling import MAX_N

Case = tuple[Learner, float]

_MOST_KEPT = 3

KEPT = Option("trials", "kept", KeptLearners())
COMPARE: Choice = Choice(
    "Side by side",
    "Small multiples, all on the same training sets",
    Option("trials", "compare", "none"),
    {"none": "Nothing", "range": "Stiff to flexible", "bagging": "Tree and bagging", "kept": "Kept settings"},
    then=lambda scene: _on_trees(scene) if COMPARE.get(scene) == "bagging" else scene,
)


def _on_trees(scene: Scene) -> Scene:
    """The scene with a tree as its learner, so that the depth slider is there to move."""
    if learner_of(scene).parameter == "depth":
        return scene
    return scene.with_experiment(learner="tree", complexity=6)


def kept_cases(scene: Scene) -> list[Case]:
    cases = [(learner_named(name), value) for name, value in KEPT.get(scene).learners]
    return [(learner, learner.checked(value, MAX_N)) for learner, value in cases[-_MOST_KEPT:]]


def _keep(scene: Scene) -> Scene:
    earlier = kept_cases(scene) if COMPARE.get(scene) == "kept" else []
    cases = [*earlier, (learner_of(scene), complexity_of(scene))][-_MOST_KEPT:]
    kept = KeptLearners(tuple((learner.name, float(value)) for learner, value in cases))
    return COMPARE.set(KEPT.set(scene, kept), "kept")


KEEP = Action("Keep this setting", "Leaves it on show beside the next ones, up to three", _keep, name="keep")


def cases_of(scene: Scene) -> list[Case]:
    learner, mode = learner_of(scene), COMPARE.get(scene)
    cases = [(learner, complexity_of(scene))]
    if mode == "range":
        cases = list(
            dict.fromkeys((learner, learner.nearest(c, scene.experiment.n)) for c in learner.examples)
        )
    elif mode == "bagging":
        depth = complexity_of(scene) if learner.parameter == "depth" else 6
        cases = [(LEARNERS[name], depth) for name in ("tree", "bagging")]
    elif mode == "kept":
        cases = kept_cases(scene) + cases
    return [(learner, learner.nearest(value, scene.experiment.n)) for learner, value in cases]
