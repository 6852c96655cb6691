"""The lab's simulations as jobs."""

from collections.abc import Generator
from dataclasses import replace
from typing import TypeVar

from hatspace.drawing.picture import DrawContext
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.like_for_like import comparable_sweep, learning_curve
from hatspace.maths.lab.sampling import MAX_N, Sampling
from hatspace.maths.lab.simulation import PROBES, Trials, run_trials
from hatspace.maths.lab.tally import Errors
from hatspace.tasks.jobs import Job, Outcome

T = TypeVar("T")
_PartialResults = Generator[tuple[float, T | None], None, None]

# Up to this many nominal microseconds a run is made within the frame, so that a slider never flickers.
_WITHIN_A_FRAME = 80_000


def _trials(sampling: Sampling, learner: Learner, complexity: float, x0: float) -> _PartialResults[Trials]:
    for trials in run_trials(sampling, learner, complexity, x0):
        yield trials.errors.trials / sampling.trials, trials


def _rows(
    sampling: Sampling, learner: Learner, complexities: tuple[float, ...], sizes: tuple[int, ...]
) -> _PartialResults[list[Errors]]:
    run = (
        learning_curve(sampling, learner, complexities[0], sizes)
        if sizes
        else comparable_sweep(sampling, learner, complexities)
    )
    for rows in run:
        yield sum(row.trials for row in rows) / len(sizes or complexities) / sampling.trials, rows or None


def _get(
    context: DrawContext, cost: float, work: Job[T], sampling: Sampling, learner: Learner, *more: object
) -> Outcome[T]:
    if learner.uses_sklearn:
        learner = learner.with_executor(context.jobs.executor)
        return context.jobs.get(work, sampling, learner, *more, quick=False, debounce=True)
    if cost * sampling.trials <= _WITHIN_A_FRAME:
        return context.jobs.finish(work, sampling, learner, *more)
    return context.jobs.get(work, sampling, learner, *more)


def trials_of(
    scene: Scene, context: DrawContext, learner: Learner, complexity: float
) -> Outcome[Trials | None]:
    sampling, x0 = scene.experiment.sampling, scene.experiment.x0
    cost = learner.cost(sampling.n, [complexity])
    return _get(context, cost, _trials, sampling, learner, complexity, 0.0 if x0 in PROBES else x0)


def sweep_of(
    scene: Scene, context: DrawContext, learner: Learner, complexities: tuple[float, ...]
) -> Outcome[list[Errors] | None]:
    sampling = scene.experiment.sampling
    return _get(context, learner.cost(sampling.n, complexities), _rows, sampling, learner, complexities, ())


def learning_curve_of(
    scene: Scene, context: DrawContext, learner: Learner, complexity: float, sizes: tuple[int, ...]
) -> Outcome[list[Errors] | None]:
    sampling = replace(scene.experiment.sampling, n=MAX_N)  # Any one N, so that changing it reruns nothing.
    cost = sum(learner.cost(n, [complexity]) for n in sizes)
    return _get(context, cost, _rows, sampling, learner, (complexity,), sizes)
