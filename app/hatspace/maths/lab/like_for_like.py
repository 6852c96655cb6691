"""Training and test errors that can be compared, because they are averaged over the same kind of x."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from hatspace.maths.arrays import Floats
from hatspace.maths.lab.learners import Learner
from hatspace.maths.lab.sampling import GRID, Sampling
from hatspace.maths.lab.simulation import learner_batches, require_affordable
from hatspace.maths.lab.tally import Errors, RunningMean, Tally, mean_square

# A grid with both ends would give them more weight than uniform x do.
_MIDPOINTS = (np.arange(len(GRID)) + 0.5) / len(GRID)


class InSampleTally:
    """Errors at the fixed training x, where each fit is tested on the y of all the other trials.

    That mean is the training error plus 2·mean Cov(ŷᵢ, yᵢ) (ESL 7.21). Since both errors meet the same
    noise, chance cancels from their difference, which is 2σ²·trace(H)/N for a smoother (ESL 7.24).
    """

    def __init__(self) -> None:
        self._tally, self._noise, self._products = Tally(), RunningMean(), RunningMean()

    def add(self, misses: Floats, noise: Floats, train_errors: Floats) -> None:
        """`misses` is ŷ − f and `noise` is y − f, of shape (trials, N)."""
        # Each trial's part in the test error, as a fit and as test data, gives the standard error.
        bias = self._tally.misses.mean if self._tally.misses.count else misses.mean(axis=0)
        parts = mean_square(misses) + mean_square(noise) - 2 * (noise @ bias) / len(bias)
        self._tally.add(misses, parts, train_errors)
        self._noise.add(noise)
        self._products.add(np.vecdot(misses, noise) / len(bias))

    def errors(self, complexity: float, noise: float) -> Errors:
        errors = self._tally.errors(complexity, noise)
        apart = np.mean(self._tally.misses.mean * self._noise.mean)
        covariance = float(self._products.mean - apart) * errors.trials / (errors.trials - 1)
        return replace(errors, test_error=max(0.0, errors.train_error + 2 * covariance))


def comparable_sweep(
    sampling: Sampling, learner: Learner, complexities: Sequence[float]
) -> Iterator[list[Errors]]:
    """Errors for each complexity: at the training x if they are fixed, and over uniform x if random."""
    asked = [learner.checked(complexity, sampling.n) for complexity in complexities]
    settings, fixed = sorted(set(asked)), sampling.design == "fixed"
    tallies = {complexity: InSampleTally() if fixed else Tally() for complexity in settings}
    at = sampling.fixed_x if fixed else _MIDPOINTS
    truth = sampling.f(at)
    for batch, fresh in learner_batches(sampling, learner, settings):
        noise = batch.y[0] - truth if fixed else fresh
        for tally, (fits, train) in zip(tallies.values(), learner.fit(batch, settings, at), strict=True):
            misses = fits.reshape(len(fresh), -1) - truth
            tally.add(misses, noise if fixed else mean_square(misses - noise), train.ravel())
        yield [tallies[complexity].errors(complexity, sampling.noise) for complexity in asked]


def learning_curve(
    sampling: Sampling, learner: Learner, complexity: float, sizes: Sequence[int]
) -> Iterator[list[Errors]]:
    """Errors for each N, or none until all have begun. The size with the fewest trials goes next."""
    require_affordable(sampling.trials * sum(learner.cost(n, [complexity]) for n in sizes))
    runs = [comparable_sweep(replace(sampling, n=n), learner, [complexity]) for n in sizes]
    rows = []
    for run in runs:
        yield []
        rows += next(run)
    while True:
        yield list(rows)
        behind = min(range(len(rows)), key=lambda index: rows[index].trials)
        if rows[behind].trials == sampling.trials:
            return
        (rows[behind],) = next(runs[behind])
