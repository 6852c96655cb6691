"""The classifiers that are on show, fitted to the sample of this moment of the animation."""

from dataclasses import dataclass, replace

from hatspace.drawing.picture import DrawContext
from hatspace.figures.classes import classifiers, resamples, settings
from hatspace.figures.classes.boundaries import Classifier
from hatspace.figures.classes.classifiers import MOST_VOTERS, DecisionGrid
from hatspace.figures.classes.points import touched_row
from hatspace.figures.classes.sample import Sample
from hatspace.lesson.scene import Scene
from hatspace.tasks.jobs import Outcome


@dataclass(frozen=True)
class ShownClassifiers:
    """The three classifiers, the sample that they are fitted to, and any job still running."""

    sample: Sample
    linear: Classifier
    neighbours: Classifier
    bayes: Classifier
    resampled: int
    """Which of the animation's samples this is, from 1; 0 for the points themselves."""
    pending: Outcome[object] | None

    @property
    def shown(self) -> list[Classifier]:
        return [classifier for classifier in (self.linear, self.neighbours, self.bayes) if classifier.opacity]


def shown_classifiers_of(
    scene: Scene, context: DrawContext, sample: Sample, grid: DecisionGrid
) -> ShownClassifiers:
    n = len(sample.rows)
    k = min(settings.K.get(scene), n)
    by_line, by_vote, by_bayes = (answer.amount(scene) for answer in settings.BOUNDARIES)
    linear = Classifier("least squares", "fit", 5, settings.linear_amount(scene), by_line)
    neighbours = Classifier(
        f"{k}-NN", "guess", 4.5, settings.NEIGHBOURS.amount(scene) * (n <= MOST_VOTERS), by_vote
    )
    bayes = Classifier("Bayes", "ink", 3.5, settings.BAYES.amount(scene), by_bayes, dash=14)
    units = (
        classifiers.standard_units(sample.data) if settings.STANDARDISE.amount(scene) >= 0.5 else (1.0, 1.0)
    )

    others: tuple[resamples.FittedResample, ...] = ()
    reached = 0
    pending: Outcome[object] | None = None
    if (progress := context.during(settings.RESAMPLING.name)) is not None:
        voters = k if neighbours.opacity else 0
        job = context.jobs.get(resamples.resamples, sample, units, grid, voters, scene.experiment.seed)
        reached = int(progress * (resamples.COUNT + 2))
        others = (job.value or ())[:reached]
        if len(others) < min(reached, resamples.COUNT):
            pending = Outcome(others, job.fraction)
    linear = replace(linear, on_resamples=tuple(each.linear for each in others))
    neighbours = replace(neighbours, on_resamples=tuple(each.neighbours for each in others))
    # The animation ends on the points it began with, among the boundaries of all the others.
    resampled = len(others) if reached <= resamples.COUNT else 0
    if resampled:
        sample = others[-1].sample
        linear, neighbours = (
            replace(linear, prediction=others[-1].linear),
            replace(neighbours, prediction=others[-1].neighbours),
        )
    else:
        if linear.opacity:
            linear = replace(linear, prediction=classifiers.linear(sample, grid))
        if neighbours.opacity:
            dragged = touched_row(scene, context, sample) if context.dragged else None
            outcome = classifiers.neighbours(sample, units, grid, k, context.jobs, dragged)
            neighbours = replace(neighbours, prediction=outcome.value)
            if not outcome.done:
                pending = Outcome(None, outcome.fraction)
    if bayes.opacity:
        bayes = replace(bayes, prediction=classifiers.bayes(sample, grid))
    return ShownClassifiers(sample, linear, neighbours, bayes, resampled, pending)
