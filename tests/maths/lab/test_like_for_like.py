import numpy as np
import pytest

from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.like_for_like import comparable_sweep, learning_curve
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import finished, training_set

POLYNOMIAL = LEARNERS["polynomial"]


def errors(learner, complexity, **sampling):
    return finished(comparable_sweep(Sampling(**sampling), LEARNERS[learner], [complexity]))[0]


def test_each_fit_is_tested_on_the_y_of_every_other_trial():
    sampling = Sampling(n=3000, trials=45, seed=4)  # Several batches.
    ys = np.array([training_set(sampling, trial)[1] for trial in range(45)])
    fits = np.array([np.polyval(np.polyfit(sampling.fixed_x, y, 2), sampling.fixed_x) for y in ys])
    losses = ((fits[:, None] - ys) ** 2).mean(axis=2)
    (row,) = finished(comparable_sweep(sampling, POLYNOMIAL, [2]))
    assert row.train_error == pytest.approx(losses.diagonal().mean(), rel=1e-11)
    assert row.test_error == pytest.approx(losses[~np.eye(45, dtype=bool)].mean(), rel=1e-11)


@pytest.mark.parametrize(
    ("learner", "complexity", "n", "trace"),
    [("polynomial", 0, 30, 1), ("polynomial", 1, 500, 2), ("polynomial", 40, 41, 41), ("knn", 5, 30, 6)],
)
@pytest.mark.parametrize("noise", [0, 0.01, 2])
def test_the_gap_is_the_optimism_of_the_training_error(learner, complexity, n, trace, noise):
    row = errors(learner, complexity, n=n, noise=noise, trials=3000)
    assert row.test_error - row.train_error == pytest.approx(2 * noise**2 * trace / n, rel=0.08)
    assert row.test_error == pytest.approx(row.total, abs=4 * row.test_error_se + 1e-9)


def test_the_standard_error_is_the_spread_over_seeds():
    rows = [errors("polynomial", 1, trials=100, seed=seed) for seed in range(150)]
    assert np.std([row.test_error for row in rows]) == pytest.approx(rows[0].test_error_se, rel=0.25)


def test_with_random_x_the_test_error_is_over_uniform_x():
    row = errors("polynomial", 0, truth="line", noise=0, n=2000, design="random", trials=50)
    assert row.test_error == pytest.approx((1 + 1 / 2000) / 3, rel=1e-3)


def test_a_learning_curve_can_be_cancelled_before_any_fit_and_ends_as_the_sweeps_do():
    steps = list(learning_curve(Sampling(), LEARNERS["knn"], 3, [10, 100]))
    assert steps[0] == []
    assert steps[-1] == [errors("knn", 3, n=n) for n in (10, 100)]
