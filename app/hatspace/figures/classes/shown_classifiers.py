"""The rules that are on show, for the sample of this moment of the animation."""

from dataclasses import dataclass, replace

from hatspace.drawing.picture import DrawContext
from hatspace.figures.classes import classifiers, resamples, settings
from hatspace.figures.classes.boundaries import Rule
from hatspace.figures.classes.classifiers import MOST_VOTERS, Grid
from hatspace.figures.classes.points import touched_row
from hatspace.figures.classes.sample import Sample
from hatspace.lesson.scene import Scene
from hatspace.tasks.jobs import Outcome


@dataclass(frozen=True)
class Contest:
    sample: Sample
    line: Rule
    vote: Rule
    best: Rule
    resampled: int
    """Which of the animation's samples this is, from 1; 0 for the points themselves."""
    pending: Outcome[object] | None

    @property
    def shown(self) -> list[Rule]:
        return [rule for rule in (self.line, self.vote, self.best) if rule.opacity]


def contest_of(scene: Scene, context: DrawContext, sample: Sample, grid: Grid) -> Contest:
    n = len(sample.rows)
    k = min(settings.K.get(scene), n)
    line = Rule("least squares", "fit", 5, settings.linear_amount(scene))
    vote = Rule(f"{k}-NN", "guess", 4.5, settings.NEIGHBOURS.amount(scene) * (n <= MOST_VOTERS))
    best = Rule("Bayes", "ink", 3.5, settings.BAYES.amount(scene), dash=14)
    units = (
        classifiers.standard_units(sample.data) if settings.STANDARDISE.amount(scene) >= 0.5 else (1.0, 1.0)
    )

    others: tuple[resamples.Resample, ...] = ()
    reached = 0
    pending: Outcome[object] | None = None
    if (progress := context.during(settings.RESAMPLING.name)) is not None:
        voters = k if vote.opacity else 0
        job = context.jobs.get(resamples.resamples, sample, units, grid, voters, scene.experiment.seed)
        reached = int(progress * (resamples.COUNT + 2))
        others = (job.value or ())[:reached]
        if len(others) < min(reached, resamples.COUNT):
            pending = Outcome(others, job.fraction)
    line = replace(line, ghosts=tuple(each.linear for each in others))
    vote = replace(vote, ghosts=tuple(each.neighbours for each in others))
    # The animation ends on the points it began with, among the boundaries of all the others.
    resampled = len(others) if reached <= resamples.COUNT else 0
    if resampled:
        sample = others[-1].sample
        line, vote = replace(line, verdict=others[-1].linear), replace(vote, verdict=others[-1].neighbours)
    else:
        if line.opacity:
            line = replace(line, verdict=classifiers.linear(sample, grid))
        if vote.opacity:
            dragged = touched_row(scene, context, sample) if context.dragged else None
            outcome = classifiers.neighbours(sample, units, grid, k, context.jobs, dragged)
            vote = replace(vote, verdict=outcome.value)
            if not outcome.done:
                pending = Outcome(None, outcome.fraction)
    if best.opacity:
        best = replace(best, verdict=classifiers.bayes(sample, grid))
    return Contest(sample, line, vote, best, resampled, pending)
