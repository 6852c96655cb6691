"""Which setting of the model is validated, its values along the axis, and their scores."""

import math
from collections.abc import Generator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from hatspace.drawing.picture import DrawContext
from hatspace.drawing.plot.setting_axis import SettingAxis
from hatspace.figures.settings import Choice, Derived, Option
from hatspace.figures.shared.folds import fold_count
from hatspace.figures.shared.groups import groups_of, usual_weight
from hatspace.figures.shared.modelling import adapt_views
from hatspace.figures.shared.results import fit_of, has_one_predictor, is_least_squares, lines_of, rows_of
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Model, Scene
from hatspace.maths.arrays import Ints
from hatspace.maths.fit import most_terms
from hatspace.maths.lab.learners import LEARNERS, Learner
from hatspace.maths.validation.folds import assign_folds
from hatspace.maths.validation.paths import DegreePath, NeighbourPath, Path, PenaltyPath, Sample
from hatspace.maths.validation.scores import Scores, cross_validate, scores_of
from hatspace.tasks.jobs import Outcome

NAME = "validation"
PENALISED = Option(NAME, "penalty", False)
"""Whether λ is validated where the degree could be."""

_HIGHEST_DEGREE = 12
_COUNTS = 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000
_QUICK_WORK = 6_000_000
"""Up to this many rows × terms² × fits, the scores take less than a frame."""


def _varied(scene: Scene) -> str:
    if not is_least_squares(scene):
        return "k"
    has_degree = has_one_predictor(scene) and scene.model.features == "polynomial"
    return "degree" if has_degree and not PENALISED.get(scene) else "penalty"


def _with_varied(scene: Scene, varied: str) -> Scene:
    """The scene with a model that has this setting."""
    if varied == "k":
        if scene.experiment.learner != "knn":
            scene = scene.with_experiment(learner="knn", complexity=LEARNERS["knn"].default)
        scene = scene.with_model(features="learner")
    else:
        if varied == "degree" or scene.model.features == "learner":
            scene = scene.with_model(features="polynomial")
        scene = PENALISED.set(scene, varied == "penalty")
    return adapt_views(scene.with_view(NAME, None))


VARIED = Choice(
    "Validate",
    "The setting along the axis. The model's other settings stay as they are",
    Derived(_varied, _with_varied),
    {"degree": "Degree", "penalty": "Ridge λ", "k": "Neighbours k"},
    name="against",
    applies=has_one_predictor,
)


def learner_like(scene: Scene) -> Learner:
    """The lab's learner that has the same setting, for its wording."""
    return LEARNERS[{"degree": "polynomial", "penalty": "ridge", "k": "knn"}[_varied(scene)]]


def setting_of(scene: Scene) -> float:
    if (varied := _varied(scene)) == "k":
        return LEARNERS["knn"].nearest(scene.experiment.complexity, len(rows_of(scene.data)))
    return scene.model.degree if varied == "degree" else scene.model.ridge


def with_setting(scene: Scene, value: float) -> Scene:
    if (varied := _varied(scene)) == "k":
        return scene.with_experiment(complexity=value)
    if varied == "penalty":
        return scene.with_model(ridge=float(value))
    return scene if value == scene.model.degree else adapt_views(scene.with_model(degree=int(value)))


def training_size(scene: Scene) -> int:
    """How many points the largest fold leaves."""
    n = len(rows_of(scene.data))
    return n - math.ceil(n / fold_count(scene))


def axis_of(scene: Scene) -> SettingAxis:
    """The settings from stiff to flexible. They depend on no value of a point, so a drag leaves them be."""
    varied, n = _varied(scene), len(rows_of(scene.data))
    if varied == "k":
        counts = tuple(k for k in _COUNTS if k <= max(2, training_size(scene)))
        return SettingAxis(varied, counts[::-1], True)
    if varied == "degree":
        curves = 1 if lines_of(scene) == "one" else len(groups_of(scene.data))
        most = min(most_terms(n), training_size(scene))
        highest = most // curves - 1 if lines_of(scene) == "separate" else most - curves
        return SettingAxis(varied, tuple(range(min(max(highest, 1), _HIGHEST_DEGREE) + 1)), False)
    # A standardised feature has d² near Σw. Powers and bumps have far weaker directions too.
    top = min(max(math.ceil(math.log10(5 * n * usual_weight(scene.data))), -200), 200)
    is_curved = has_one_predictor(scene) and (scene.model.features == "rbf" or scene.model.degree > 1)
    decades, digits = (7, (3, 1)) if is_curved else (5, (5, 2, 1))
    lower = (float(f"{digit}e{top - down}") for down in range(1, decades + 1) for digit in digits)
    return SettingAxis(varied, (float(f"1e{top}"), *lower, 0.0), True)


@dataclass(frozen=True)
class Request:
    """All that the scores depend on, which the setting at the marker is not."""

    data: Data
    model: Model
    varied: str
    settings: tuple[float, ...]
    folds: int
    seed: int
    sample: Sample = field(compare=False)
    """It follows from the data and the model."""

    @staticmethod
    def of(scene: Scene, settings: tuple[float, ...]) -> "Request":
        fit, old, varied = fit_of(scene), scene.model, _varied(scene)
        degree, ridge = (0, old.ridge) if varied == "degree" else (old.degree, 0.0)
        model = Model(degree, old.intercept, old.features, old.rbf_width, ridge, lines=old.lines)
        sample = Sample(fit.x, fit.y, fit.precisions, fit.layout)
        return Request(scene.data, model, varied, settings, fold_count(scene), scene.experiment.seed, sample)

    @property
    def is_quick(self) -> bool:
        n, layout = len(self.sample.y), self.sample.layout
        terms = max(len(self.settings), len(layout.names) if self.varied == "penalty" else 0, 8)
        if self.varied == "degree" and layout.lines != "one":
            groups = len(layout.inputs[-1].levels or ())
            terms = terms * groups if layout.lines == "separate" else terms + groups
        return n * terms**2 * (2 if self.folds == n else self.folds + 1) <= _QUICK_WORK

    def arguments(self) -> tuple[Path, Ints]:
        """Those of `cross_validate`."""
        folds = assign_folds(len(self.sample.y), self.folds, self.seed)
        if self.varied == "degree":
            return DegreePath(self.sample, self.settings, self.model.ridge), folds
        return (NeighbourPath if self.varied == "k" else PenaltyPath)(self.sample, self.settings), folds


@lru_cache(maxsize=4)
def quick_scores(request: Request) -> Scores:
    return scores_of(*request.arguments())


def _job(request: Request) -> Generator[tuple[float, Scores], None, None]:
    yield from cross_validate(*request.arguments())


def outcome_of(request: Request, context: DrawContext) -> Outcome[Scores]:
    """The scores at once or, from a job, so far."""
    if request.is_quick:
        return Outcome(quick_scores(request), 1.0, True)
    return context.jobs.get(_job, request, debounce=context.editing and len(request.sample.y) > 5000)


@dataclass
class LatestScores:
    """The last scores that a job has finished, which stand in while a point is dragged."""

    request: Request | None = None
    scores: Scores | None = None

    def standing_in(self, request: Request, outcome: Outcome[Scores]) -> Scores | None:
        if outcome.done:
            self.request, self.scores = request, outcome.value
        elif self.request and self.request.data.table is request.data.table:
            return self.scores if replace(self.request, data=request.data) == request else None
        return None
