import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats

from hatspace.maths.robust import ALL_PAIRS_UP_TO, least_absolute, theil_sen
from support.reference import SET_A

on_a_grid = st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=2, max_size=14)


def total(x, y, slope, intercept):
    return np.abs(y - slope * x - intercept).sum()


def test_the_median_slope_of_set_a_is_one():
    assert theil_sen(*np.array(SET_A, dtype=float)).slope == 1


@pytest.mark.parametrize("n", [2, 3, 4, 7, 10, 101, 400])
def test_theil_sen_is_scipys(n):
    x, y = np.random.default_rng(n).normal(size=(2, n)).round(1)
    assert theil_sen(x, y)[:2] == pytest.approx(stats.theilslopes(y, x, method="joint")[:2])


def test_sampled_pairs_come_close_to_all_pairs():
    x, noise = np.random.default_rng(0).normal(size=(2, ALL_PAIRS_UP_TO + 200))
    assert theil_sen(x, x + noise).slope == pytest.approx(stats.theilslopes(x + noise, x)[0], abs=0.01)


@settings(max_examples=300)
@given(on_a_grid, st.sampled_from([1.0, 0.1]))
def test_no_line_through_two_points_has_less_absolute_error_even_among_ties(points, unit):
    x, y = np.array(points).T * unit
    found = least_absolute(x, y)
    if not np.ptp(x):
        assert found is None and theil_sen(x, y) is None
        return
    slopes = [
        ((y[i] - y[j]) / (x[i] - x[j]), i)
        for i, j in itertools.combinations(range(len(x)), 2)
        if x[i] != x[j]
    ]
    errors = {(round(m, 9), round(y[i] - m * x[i], 9)): total(x, y, m, y[i] - m * x[i]) for m, i in slopes}
    least = min(errors.values())
    assert total(x, y, *found[:2]) == pytest.approx(least, abs=1e-9)
    assert found.unique == (sum(error < least + 1e-9 for error in errors.values()) == 1)


def test_least_absolute_errors_is_the_linear_programmes_answer():
    x, noise = np.random.default_rng(1).standard_t(2, size=(2, 300))
    y = 2 * x + noise
    dual = optimize.linprog(-y, A_eq=[x, np.ones(300)], b_eq=[0, 0], bounds=(-1, 1))
    assert total(x, y, *least_absolute(x, y)[:2]) == pytest.approx(-dual.fun)
    assert least_absolute(x + 1e9, y).slope == pytest.approx(least_absolute(x, y).slope, rel=1e-5)
