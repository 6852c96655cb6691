"""Fits far from 0, and at the ends of the range of a float."""

from fractions import Fraction

import numpy as np
import pytest

from hatspace.maths.fit import least_squares
from hatspace.maths.moments import moments, principal_axes
from support.reference import SET_A

X, Y = np.array(SET_A, dtype=float)


@pytest.mark.parametrize("offset", [1e3, 1.7e9, -1.7e12, 2e15])
@pytest.mark.parametrize("seed", range(5))
def test_a_line_through_the_origin_keeps_its_error_far_from_0(offset, seed):
    random = np.random.default_rng(seed)
    x = offset + np.arange(20.0)
    y = random.uniform(0.5, 2) * x + random.normal(0, 1, 20)
    xs, ys = (np.array([*map(Fraction, values)]) for values in (x, y))
    fit = least_squares(x, y, intercept=False)
    assert not fit.perfect
    assert fit.sse == pytest.approx(float(ys @ ys - (xs @ ys) ** 2 / (xs @ xs)), rel=1e-7)


@pytest.mark.parametrize("seed", range(60))
def test_exact_data_are_a_perfect_fit_and_noisy_data_are_not(seed):
    random = np.random.default_rng(seed)
    n, degree, intercept = int(random.choice([5, 40, 3000])), 1 + seed % 3, bool(seed % 2)
    x = (random.uniform(-1, 1, n) + random.choice([0, 3, 1e4])) * 10.0 ** random.integers(-20, 20)
    t = x / np.abs(x).max()
    y = np.polyval([*random.uniform(1, 2, degree), intercept], t)
    assert least_squares(x, y, degree=degree, intercept=intercept).perfect
    noisy = y + 1e-9 * (-1) ** np.arange(n)
    assert not least_squares(x, noisy, degree=degree, intercept=intercept).perfect


def test_a_distant_predictor_that_the_fit_does_not_use_excuses_no_error():
    x = np.column_stack([X, 1e12 + Y])
    assert least_squares(x, 0.1 * X).perfect
    assert not least_squares(x, 0.1 * X + 1e-8 * X**2).perfect


@pytest.mark.parametrize(("across", "up"), [(1e-200, 1), (1, 1e-200), (1e-300, 1e-300), (1e99, 1e-160)])
def test_moments_and_fits_scale_with_the_data(across, up):
    sums, fit = moments(across * X, up * Y), least_squares(across * X, up * Y)
    assert [sums.slope * across / up, fit.line[0] * across / up] == pytest.approx([179 / 209] * 2)
    assert [sums.correlation**2, fit.r_squared] == pytest.approx([0.828682] * 2)
    assert [sums.sd_x / across, sums.sd_y / up] == pytest.approx([X.std(), Y.std()])
    assert sums.pair_share(across, 3 * across) == pytest.approx(4 / 209)
    assert fit.error_length / up == pytest.approx(2.298325)


def test_what_underflows_is_undefined_and_not_0():
    assert least_squares(1e99 * X, 1e-250 * Y).coefficients is None
    assert least_squares(1e99 * X, 1e-99 * Y).covariance is None


def test_moments_and_the_fit_agree_that_all_x_are_equal():
    x = np.array([0.3, 0.1 + 0.2, 0.3])
    assert (least_squares(x, Y[:3]).rank, moments(x, Y[:3]).sxx) == (1, 0)


def test_the_smaller_eigenvalue_survives_unlike_scales():
    assert principal_axes(moments(1e99 * X, 1e-99 * Y)).variances[1] * 1e198 == pytest.approx(5.282297 / 5)
