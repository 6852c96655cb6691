"""A learner run over many training sets.

Runs are generators of ever fuller results: the last is complete, and to stop reading is to cancel.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from hatspace.errors import InputError, require_range
from hatspace.maths.arrays import Floats
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.sampling import GRID, Sampling, TrainingBatch, batches
from hatspace.maths.lab.tally import Errors, RunningMean, Tally, mean_square

MAX_COMPLEXITIES = 200
MAX_COST = 600e6
"""In the learners' nominal microseconds: about ten minutes."""
MAX_KEPT_TRIALS = 10_000
KEPT_CURVES = 200
PROBES = np.arange(101) / 100
"""The x₀ at which a run keeps every prediction, so that moving x₀ among them fits nothing again."""

_BATCH_CELLS = 60_000
_BATCH_COST = 150e3

T = TypeVar("T")


def finished(run: Iterable[T]) -> T:
    """The last result of a run."""
    return deque(run, maxlen=1)[0]


def require_affordable(cost: float) -> None:
    if cost > MAX_COST:
        raise InputError(f"this is {cost / MAX_COST:.2g} times the largest run; lower N or the trials")


def learner_batches(
    sampling: Sampling, learner: Learner, settings: list[float]
) -> Iterator[tuple[TrainingBatch, Floats]]:
    """The trials, in batches of a size that suits this learner."""
    cost = learner.cost(sampling.n, settings)
    require_affordable(cost * sampling.trials)
    size = min(_BATCH_CELLS // (sampling.n + len(GRID)), int(_BATCH_COST / cost))
    return batches(sampling, max(size, 2))  # Two trials are the fewest that have a variance.


def _pointwise_test_errors(misses: Floats, fresh_mean: Floats, fresh_square: Floats) -> Floats:
    """The mean of (miss − ε)² over a trial's fresh draws of ε, from their mean and mean square."""
    with np.errstate(over="ignore"):  # The tally refuses such fits.
        return misses * (misses - 2 * fresh_mean[:, None]) + fresh_square[:, None]


def sweep(
    sampling: Sampling, learner: Learner, complexities: Sequence[float], x0: float | None = None
) -> Iterator[list[Errors]]:
    """Errors for each complexity, on the same training sets: at `x0`, or averaged over the grid."""
    require_range("the number of complexities", len(complexities), 1, MAX_COMPLEXITIES)
    if x0 is not None:
        require_range("x0", x0, 0, 1)
    asked = [learner.checked(complexity, sampling.n) for complexity in complexities]
    tallies = {complexity: Tally() for complexity in sorted(asked)}
    at = GRID if x0 is None else np.array([x0], dtype=float)
    truth = sampling.f(at)
    for batch, fresh in learner_batches(sampling, learner, list(tallies)):
        fits = learner.fit(batch, list(tallies), at)
        for tally, (predictions, train_errors) in zip(tallies.values(), fits, strict=True):
            misses = predictions.reshape(len(fresh), -1) - truth
            if x0 is None:
                test_errors = mean_square(misses - fresh)
            else:
                test_errors = _pointwise_test_errors(misses, fresh.mean(axis=1), mean_square(fresh))[:, 0]
            tally.add(misses, test_errors, train_errors.ravel())
        yield [tallies[complexity].errors(complexity, sampling.noise) for complexity in asked]


@dataclass(frozen=True, eq=False)
class ErrorProfile:
    """Errors at each of a run's probes."""

    bias2: Floats
    variance: Floats
    test_error: Floats


@dataclass(frozen=True, eq=False)
class Trials:
    """One learner at one complexity, over the trials finished so far."""

    sampling: Sampling
    errors: Errors
    """Averaged over the grid."""
    curves: Floats
    """The first fits on the grid, shape (at most KEPT_CURVES, len(GRID))."""
    mean: Floats
    """The mean of all the fits on the grid; `spread` is their standard deviation."""
    spread: Floats
    probes: Floats
    predictions: Floats
    """Shape (trials, probes)."""
    _per_trial: Floats
    """Shape (3, trials): the mean and mean square of the fresh noise, and the training error."""

    def probe(self, x0: float) -> int:
        return int(np.abs(self.probes - x0).argmin())

    def errors_at(self, x0: float) -> Errors:
        column = [self.probe(x0)]
        misses, test_errors = self._missed(column)
        tally = Tally()
        tally.add(misses, test_errors[:, 0], self._per_trial[2])
        return tally.errors(self.errors.complexity, self.sampling.noise)

    @cached_property
    def profile(self) -> ErrorProfile:
        misses, test_errors = self._missed(slice(None))
        running = RunningMean()
        running.add(misses)
        return ErrorProfile(np.maximum(running.mean_squared, 0), running.variance, test_errors.mean(axis=0))

    def _missed(self, columns: list[int] | slice) -> tuple[Floats, Floats]:
        misses = self.predictions[:, columns] - self.sampling.f(self.probes[columns])
        return misses, _pointwise_test_errors(misses, self._per_trial[0], self._per_trial[1])


def run_trials(sampling: Sampling, learner: Learner, complexity: float, x0: float = 0.0) -> Iterator[Trials]:
    """Yields the fits so far, and their errors. `x0` joins the probes if it is not one of them."""
    require_range("the number of trials in a figure", sampling.trials, 2, MAX_KEPT_TRIALS)
    require_range("x0", x0, 0, 1)
    complexity = learner.checked(complexity, sampling.n)
    probes = np.union1d(PROBES, [x0])
    at, truth = np.concatenate([GRID, probes]), sampling.f(GRID)
    curves = np.empty((min(KEPT_CURVES, sampling.trials), len(GRID)))
    probed, per_trial = np.empty((sampling.trials, len(probes))), np.empty((3, sampling.trials))
    tally, done = Tally(), 0
    for batch, fresh in learner_batches(sampling, learner, [complexity]):
        ((predictions, train_errors),) = learner.fit(batch, [complexity], at)
        on_grid, on_probes = np.hsplit(predictions.reshape(len(fresh), -1), [len(GRID)])
        rows, done = slice(done, done + len(fresh)), done + len(fresh)
        curves[rows] = on_grid[: len(curves[rows])]
        probed[rows] = on_probes
        per_trial[:, rows] = fresh.mean(axis=1), mean_square(fresh), train_errors.ravel()
        misses = on_grid - truth
        tally.add(misses, mean_square(misses - fresh), train_errors.ravel())
        errors = tally.errors(complexity, sampling.noise)
        mean, spread = truth + tally.misses.mean, np.sqrt(tally.misses.variance)
        yield Trials(
            sampling, errors, curves[:done], mean, spread, probes, probed[:done], per_trial[:, :done]
        )


def training_set(sampling: Sampling, trial: int) -> tuple[Floats, Floats]:
    """The x and y of one trial, counted from 0."""
    batch, _ = next(batches(sampling, trial + 1))
    return batch.x[-1], batch.y[-1, -1]
