import numpy as np
import pytest
from scipy import integrate

from hatspace.maths.bowl import line_bowl, predictors_bowl
from hatspace.maths.fit import least_squares
from hatspace.maths.moments import moments
from support.reference import SET_A

X, Y = np.array(SET_A, dtype=float)


def bowl_of(x, y, origin=(0.0, 0.0)):
    return line_bowl(moments(x, y), least_squares(x, y).sse, origin)


@pytest.mark.parametrize("origin", [(0, 0), (3, -2), (X.mean(), Y.mean())])
def test_the_bowl_is_the_sum_of_squares(origin):
    bowl, design = bowl_of(X, Y, origin), np.stack([X - origin[0], np.ones(6)], axis=1)
    for at in np.random.default_rng(0).normal(size=(5, 2)):
        errors = Y - origin[1] - design @ at
        assert bowl.floor + bowl.radius(at) ** 2 == pytest.approx(errors @ errors)
        assert bowl.gradient(at) == pytest.approx(-2 * errors @ design)
    assert bowl.spread @ bowl.spread.T == pytest.approx(np.linalg.inv(design.T @ design))
    roots, vectors = bowl.eigen
    assert vectors.T * roots**2 @ vectors == pytest.approx(design.T @ design)


def test_the_small_eigenvalue_survives_time_stamps():
    roots, _ = bowl_of(X + 1e9, Y).eigen
    assert (roots**2).prod() == pytest.approx(6 * X.var() * 6, rel=1e-12)


def test_descent_follows_the_gradient():
    bowl, start = bowl_of(X, Y), np.array([-1.0, 5.0])
    path = bowl.descent(start)
    flow = integrate.solve_ivp(
        lambda _, at: -bowl.gradient(at), (0, 6), start, rtol=1e-9, atol=1e-11, dense_output=True
    )
    truth = flow.sol(np.geomspace(1e-6, 6, 20_000)).T
    assert np.linalg.norm(path[:, None] - truth, axis=2).min(axis=1).max() < 2e-3
    assert path[0] == pytest.approx(start)
    assert (path[-1] == bowl.bottom).all()


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("count", [2, 4])
def test_other_coefficients_are_at_their_best(count, intercept):
    *columns, y = np.random.default_rng(1).normal(2, 1, size=(count + 1, 12))
    predictors, at = np.array(columns).T, np.array([0.7, -1.3])
    bowl = predictors_bowl(predictors, least_squares(predictors, y, intercept=intercept))
    others = np.column_stack([predictors[:, 2:], np.full(12, float(intercept))])
    rest = y - predictors[:, :2] @ at
    errors = rest - others @ np.linalg.lstsq(others, rest)[0]
    assert bowl.floor + bowl.radius(at) ** 2 == pytest.approx(errors @ errors)


@pytest.mark.parametrize("columns", [(X, 2 * X), (0 * X + 1, X), (X, 0 * X)])
def test_dependent_predictors_make_a_trough(columns):
    predictors = np.array(columns).T
    bowl = predictors_bowl(predictors, least_squares(predictors, Y))
    assert not bowl.unique
    assert np.var(Y - predictors @ bowl.bottom) * 6 == pytest.approx(5.282297)
    assert bowl.radius(bowl.bottom + bowl.eigen[1][1]) == pytest.approx(0, abs=1e-12)
