import numpy as np
import pytest
from statsmodels.nonparametric.smoothers_lowess import lowess as reference

from hatspace.maths.lowess import lowess


def curve_with_outliers(n, seed):
    rng = np.random.default_rng([n, seed])
    x = rng.exponential(size=n) if seed % 2 else rng.uniform(-3, 3, n)
    return x, np.sin(x) + 0.3 * rng.standard_t(3, n)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("n", [15, 30, 48])
def test_the_trend_of_few_points_is_that_of_statsmodels(n, seed):
    x, y = curve_with_outliers(n, seed)
    assert np.transpose(lowess(x, y)) == pytest.approx(reference(y, x), abs=1e-7)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("n", "error"), [(300, 0.005), (6000, 0.08)])
def test_the_trend_of_many_is_near_it(n, error, seed):
    x, y = curve_with_outliers(n, 2 * seed)
    at, trend = lowess(x, y)
    assert (at[0], at[-1]) == pytest.approx((x.min(), x.max()))
    assert trend == pytest.approx(np.interp(at, *reference(y, x, delta=0.03).T), abs=error)


def test_units_and_origin_change_nothing():
    x, y = curve_with_outliers(40, 0)
    assert lowess(1e9 + 1e3 * x, 1e-30 * y)[1] * 1e30 == pytest.approx(lowess(x, y)[1], abs=1e-6)


def test_tied_x_give_each_level_and_equal_x_no_trend():
    at, trend = lowess(np.repeat([0.0, 1], [16, 4]), np.repeat([2.0, 5], [16, 4]))
    assert (at.tolist(), trend.tolist()) == ([0, 1], pytest.approx([2, 5]))
    assert not len(lowess(np.full(12, 0.3), np.arange(12.0))[0])
