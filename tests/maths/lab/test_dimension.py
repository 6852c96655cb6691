from dataclasses import astuple

import pytest

from hatspace.errors import InputError
from hatspace.maths.lab.dimension import exact_variance, large_n_variance, simulate_linear
from hatspace.maths.lab.sampling import Sampling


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
