"""The distribution of training sets, and seeded draws from it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hatspace.errors import InputError, require_choice, require_range
from hatspace.maths.arrays import Floats
from hatspace.maths.lab.truths import DEFAULT_KNOTS, TRUTHS, true_values
from hatspace.maths.seeds import Stream, stream

DESIGNS = ("fixed", "random")
MAX_N = 10_000
MAX_TRIALS = 1_000_000
MAX_SIZE = 1e6
"""The largest noise, and the largest height of a knot."""
MAX_KNOTS = 50

GRID = np.linspace(0, 1, 200)
"""The test points that errors are averaged over."""


@dataclass(frozen=True)
class Sampling:
    """y = f(x) + noise at N points of [0, 1], drawn `trials` times."""

    truth: str = "sine"
    noise: float = 0.3
    n: int = 30
    design: str = "fixed"
    trials: int = 500
    seed: int = 0
    knots: tuple[float, ...] = DEFAULT_KNOTS

    def __post_init__(self) -> None:
        require_choice("truth", self.truth, TRUTHS)
        require_choice("design", self.design, DESIGNS)
        require_range("the noise", self.noise, 0, MAX_SIZE)
        require_range("N", self.n, 2, MAX_N)
        require_range("the number of trials", self.trials, 2, MAX_TRIALS)
        require_range("the number of knots", len(self.knots), 2, MAX_KNOTS)
        for height in self.knots:
            require_range("a knot's height", height, -MAX_SIZE, MAX_SIZE)
        if self.seed < 0:
            raise InputError(f"the seed must not be negative, and is {self.seed}")

    def f(self, x: Floats) -> Floats:
        return true_values(self.truth, self.knots, x)

    @property
    def fixed_x(self) -> Floats:
        return np.linspace(0, 1, self.n)


@dataclass(frozen=True, eq=False)
class TrainingBatch:
    """Training sets that are fitted together: B designs, each with S sets of responses.

    Fixed x has B = 1, so that one factorisation serves every trial; random x has S = 1.
    """

    x: Floats
    """Shape (B, N), each row ascending within [0, 1]."""
    y: Floats
    """Shape (B, S, N)."""
    seeds: tuple[int, ...] = (0,)
    """One for each training set, for the learners that draw numbers themselves."""


def batches(sampling: Sampling, size: int) -> Iterator[tuple[TrainingBatch, Floats]]:
    """The trials in order, `size` at a time, each with fresh test noise of shape (trials, len(GRID))."""
    purposes = Stream.TRIAL_X, Stream.TRIAL_NOISE, Stream.TRIAL_TEST_NOISE, Stream.TRIAL_LEARNER_SEEDS
    places, noises, tests, seeds = (stream(sampling.seed, purpose) for purpose in purposes)
    for start in range(0, sampling.trials, size):
        count = min(size, sampling.trials - start)
        noise = sampling.noise * noises.standard_normal((count, sampling.n))
        if sampling.design == "fixed":
            x = sampling.fixed_x[None]
            y = (sampling.f(x) + noise)[None]
        else:
            x = np.sort(places.random((count, sampling.n)), axis=1)
            y = (sampling.f(x) + noise)[:, None]
        batch = TrainingBatch(x, y, tuple(seeds.integers(2**32, size=count).tolist()))
        yield batch, sampling.noise * tests.standard_normal((count, len(GRID)))
