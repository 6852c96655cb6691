"""The dimension figure's numbers: closed forms at once, simulations as jobs."""

import math
from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from hatspace.figures.dimension.settings import coefficients_of
from hatspace.figures.shared.lab.inputs import most_inputs_of
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.lab import dimension
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.tally import Errors
from hatspace.tasks.jobs import Outcome
from hatspace.tasks.schedulers import Scheduler


@dataclass(frozen=True, eq=False)
class ExactErrors:
    """The closed forms of the errors for p = 1, 2, ... The variance is infinite from p = N − 1."""

    bias2: Floats
    variance: Floats
    exact: Floats
    large_n: Floats


def exact_errors_of(scene: Scene) -> ExactErrors:
    n, noise, beta = scene.experiment.n, scene.experiment.noise, coefficients_of(scene)
    rows = []
    for p in range(1, most_inputs_of(scene) + 1):
        bias2 = dimension.omitted_bias2(beta, p)
        unexplained = noise**2 + bias2
        variance = dimension.exact_variance(n, p, math.sqrt(unexplained))
        limit = dimension.large_n_variance(n, p, math.sqrt(unexplained))
        rows.append((bias2, variance, unexplained + variance, unexplained + limit))
    return ExactErrors(*np.array(rows).T)


def _sampling(scene: Scene, noise: float) -> Sampling:
    """The experiment's sampling without what the linear case ignores, so changing that reruns nothing."""
    experiment = scene.experiment
    sampling = Sampling(noise=noise, n=experiment.n, trials=experiment.trials, seed=experiment.seed)
    dimension.checked_inputs(sampling, [most_inputs_of(scene)], None)
    return sampling


def _linear(
    sampling: Sampling, widest: int, coefficients: tuple[float, ...]
) -> Generator[tuple[float, list[Errors]], None, None]:
    for rows in dimension.linear_sweep(sampling, range(1, widest + 1), coefficients=coefficients):
        yield rows[0].trials / sampling.trials, rows


def linear_errors(scene: Scene, jobs: Scheduler) -> Outcome[list[Errors]]:
    """The simulated errors for each p. A true model's scale with σ², so one run serves any noise."""
    noise, beta = scene.experiment.noise, coefficients_of(scene)
    run_at, factor = (noise, 1.0) if beta or not noise else (1.0, noise**2)
    outcome = jobs.get(_linear, _sampling(scene, run_at), most_inputs_of(scene), beta, quick=False)
    squared = "bias2", "variance", "noise", "test_error", "train_error", "test_error_se"
    rows = [
        replace(row, **{name: factor * getattr(row, name) for name in squared}) for row in outcome.value or ()
    ]
    return replace(outcome, value=rows)


def _neighbours(sampling: Sampling, widest: int, k: int) -> Generator[tuple[float, Floats], None, None]:
    for total in dimension.neighbour_sweep(sampling, widest, k):
        yield total.count / sampling.trials, total.mean


def neighbour_errors(scene: Scene, k: int, jobs: Scheduler) -> Outcome[Floats]:
    outcome = jobs.get(_neighbours, _sampling(scene, 1.0), most_inputs_of(scene), k, quick=False)
    if outcome.value is None:
        return outcome
    return replace(outcome, value=scene.experiment.noise ** np.arange(3) @ outcome.value)
