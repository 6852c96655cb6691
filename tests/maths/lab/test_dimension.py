from dataclasses import astuple

import numpy as np
import pytest

from hatspace.errors import InputError
from hatspace.maths.lab.dimension import (
    blind_error,
    draws,
    exact_variance,
    large_n_variance,
    linear_sweep,
    neighbour_sweep,
    omitted_bias2,
    simulate_linear,
)
from hatspace.maths.lab.sampling import Sampling
from hatspace.maths.lab.simulation import finished


def test_simulation_finds_the_exact_variance_and_not_its_limit():
    (row,) = simulate_linear(Sampling(n=20, noise=1, trials=8000), [5])
    assert exact_variance(20, 5, 1) == pytest.approx(0.357, abs=5e-4)
    assert large_n_variance(20, 5, 1) == 0.25
    assert row.variance == pytest.approx(5 / 14, rel=0.04)
    assert row.bias2 < 1e-3
    assert row.test_error == pytest.approx(1 + 5 / 14, abs=4 * row.test_error_se)
    assert row.train_error == pytest.approx(15 / 20, rel=0.02)
    assert row.converged


def test_at_a_given_x0():
    (row,) = simulate_linear(Sampling(n=20, noise=1, trials=8000), [5], x0=2)
    assert row.variance == pytest.approx(4 * 5 / 14, rel=0.08)
    assert row.test_error == pytest.approx(1 + 4 * 5 / 14, abs=4 * row.test_error_se)


def test_a_row_does_not_depend_on_the_others_asked_for():
    alone, among = simulate_linear(Sampling(), [3])[0], simulate_linear(Sampling(), [25, 3])[1]
    assert astuple(alone) == pytest.approx(astuple(among))


def test_nearly_as_many_inputs_as_points_never_converges():
    rows = simulate_linear(Sampling(n=10), [7, 9, 10])
    assert not any(row.converged for row in rows)
    assert rows[-1].train_error == 0
    assert exact_variance(10, 9, 1) == float("inf")


@pytest.mark.parametrize("p", [31, 0, 2.5, float("nan")])
def test_impossible_inputs_are_refused(p):
    with pytest.raises(InputError, match="p "):
        simulate_linear(Sampling(), [p])


def test_dropping_true_predictors_agrees_with_its_closed_form():
    beta, sampling = (1, 0.6, 0.3, 0.2, 0.1), Sampling(n=20, noise=0.5, trials=6000)
    for p, row in enumerate(finished(linear_sweep(sampling, range(1, 7), coefficients=beta)), 1):
        bias2 = omitted_bias2(beta, p)
        variance = exact_variance(20, p, (0.25 + bias2) ** 0.5)
        assert row.bias2 == pytest.approx(bias2, abs=5e-4)
        assert row.variance == pytest.approx(variance, rel=0.06)
        assert row.test_error == pytest.approx(0.25 + bias2 + variance, abs=4 * row.test_error_se)
    assert omitted_bias2(beta, 3) == pytest.approx(0.05)


@pytest.mark.parametrize("k", [1, 4])
def test_neighbours_agree_with_scikit_learn_on_the_same_draws(k):
    from sklearn.neighbors import KNeighborsRegressor

    sampling = Sampling(n=15, noise=0.7, trials=6)
    ours = 0.7 ** np.arange(3) @ finished(neighbour_sweep(sampling, 5, k)).mean
    ((xs, noises, fresh_xs, fresh_noises),) = draws(sampling, 5, 10)
    for p in (1, 3, 5):
        misses = [
            KNeighborsRegressor(k).fit(x[:, :p], x[:, 0] + noise).predict(at[:, :p]) - at[:, 0] - fresh
            for x, noise, at, fresh in zip(xs, noises, fresh_xs, fresh_noises, strict=True)
        ]
        assert ours[p - 1] == pytest.approx(np.mean(np.square(misses)))


def test_neighbours_are_cursed_by_inputs_that_do_not_matter():
    errors = 0.3 ** np.arange(3) @ finished(neighbour_sweep(Sampling(trials=300), 30, 1)).mean
    assert errors[0] < 0.25 < errors[3] < errors[9] < errors[29] < blind_error(1, 0.3)
    of_all = finished(neighbour_sweep(Sampling(n=5, trials=3000), 1, 5))
    assert of_all.mean.sum() == pytest.approx(blind_error(5, 1), abs=4 * of_all.standard_error.sum())
