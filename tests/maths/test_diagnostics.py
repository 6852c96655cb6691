import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from hatspace.maths.diagnostics import press_length, studentized_residuals, variance_inflation
from hatspace.maths.fit import least_squares
from support.reference import DEGENERATE, SET_A


def test_the_press_of_set_a():
    assert press_length(least_squares(*SET_A)) ** 2 == pytest.approx(10.92572)


@pytest.mark.parametrize("seed", range(20))
def test_random_designs_agree_with_statsmodels_and_with_refitting(seed):
    random = np.random.default_rng(seed)
    n, terms, intercept = random.integers(9, 30), random.integers(2, 5), bool(seed % 3)
    x, y = random.normal(1, 1, (n, terms)) @ random.normal(size=(terms, terms)), random.normal(size=n)
    if seed % 2:
        fit = least_squares(x, y, intercept=intercept)
    else:
        fit = least_squares(x[:, 0], y, degree=terms, intercept=intercept)
        x = x[:, :1] ** np.arange(1, terms + 1)
    design = sm.add_constant(x) if intercept else x
    influence = sm.OLS(y, design).fit().get_influence()
    assert_allclose(studentized_residuals(fit), influence.resid_studentized_internal, rtol=1e-7)
    others = [np.arange(n) != row for row in range(n)]
    errors = [(y - design @ np.linalg.lstsq(design[kept], y[kept])[0])[~kept] for kept in others]
    assert press_length(fit) == pytest.approx(np.linalg.norm(errors))
    on_others = [sm.OLS(x[:, j], np.delete(design, j + intercept, axis=1)).fit() for j in range(terms)]
    assert_allclose(variance_inflation(fit), [1 / (1 - each.rsquared) for each in on_others], rtol=1e-6)


def test_under_ridge_each_residual_is_divided_by_its_own_spread():
    fit = least_squares(*SET_A, degree=2, ridge=2.0)
    rest = np.eye(6) - np.array([fit.hat_row(row) for row in range(6)])
    assert_allclose(studentized_residuals(fit), fit.residuals / fit.residual_sd / np.diag(rest @ rest) ** 0.5)


def test_what_is_undefined():
    assert np.isnan(studentized_residuals(least_squares(*DEGENERATE["on a line"]))).all()
    assert press_length(least_squares(*DEGENERATE["two points"])) is None
    assert press_length(least_squares(*DEGENERATE["no points"])) is None
    assert variance_inflation(least_squares(*DEGENERATE["all x equal"])) is None
    assert variance_inflation(least_squares(*SET_A, degree=0)).size == 0
