import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.maths.lab.shrinkage import RidgeProblem, left_vectors, noise_batches, projected_noise
from hatspace.maths.lab.simulation import finished

PROBLEM = RidgeProblem(30, 0.3, 0.9, (0.55, 0.25))


@pytest.mark.parametrize("penalty", [0, 3, 200])
def test_estimates_are_those_of_scikit_learn_on_the_written_out_data(penalty):
    from sklearn.linear_model import Ridge

    x = left_vectors(30, 4) * np.sqrt([57, 3]) @ [[1, 1], [1, -1]] / math.sqrt(2)
    (noise,) = noise_batches(30, 20, 4)
    assert x.T @ x / 30 == pytest.approx(np.array([[1, 0.9], [0.9, 1]]))
    theirs = Ridge(penalty, fit_intercept=False).fit(x, (x @ PROBLEM.beta + 0.3 * noise).T).coef_
    assert PROBLEM.estimates(finished(projected_noise(30, 20, 4)), penalty) == pytest.approx(theirs)


@pytest.mark.parametrize("penalty", [0, 3, 200])
def test_simulation_agrees_with_the_closed_forms(penalty):
    estimates = PROBLEM.estimates(finished(projected_noise(30, 40_000, 0)), penalty)
    losses = ((estimates - PROBLEM.beta) ** 2).sum(axis=1)
    assert losses.mean() == pytest.approx(PROBLEM.mse(penalty), abs=4 * losses.std() / 200)
    assert estimates.var(axis=0).sum() == pytest.approx(PROBLEM.variance(penalty), rel=0.03)
    assert estimates.mean(axis=0) == pytest.approx(PROBLEM.mean(penalty), abs=4 * estimates.std() / 200)
    assert PROBLEM.bias2(penalty) == pytest.approx(((PROBLEM.mean(penalty) - PROBLEM.beta) ** 2).sum())


@given(
    st.integers(2, 10_000),
    st.floats(1e-3, 10),
    st.floats(-0.99, 0.99),
    st.tuples(*[st.integers(-300, 300).map(lambda value: value / 100)] * 2),
)
def test_the_best_penalty_and_the_break_even_point_match_a_search(n, noise, correlation, beta):
    problem, penalties = RidgeProblem(n, noise, correlation, beta), np.geomspace(1e-9, 1e9, 2000)
    errors, unbiased = problem.mse(penalties), problem.mse(0)
    assert problem.mse(min(problem.best, 1e30)) <= errors.min() * (1 + 1e-9)
    assert (errors[penalties < problem.break_even] <= unbiased * (1 + 1e-9)).all()
    if problem.break_even < math.inf:
        assert problem.mse(problem.break_even) == pytest.approx(unbiased)


def test_ridge_needs_noise_to_win_and_always_wins_at_zero():
    assert RidgeProblem(30, 0, 0.5, (1, 1)).break_even == 0
    null = RidgeProblem(30, 1, 0.5, (0, 0))
    assert null.break_even == null.best == math.inf
