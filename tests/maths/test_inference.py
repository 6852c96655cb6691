import json
import math

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from hatspace.maths.fit import least_squares
from hatspace.maths.inference import (
    Untestable,
    confidence_intervals,
    critical_angle,
    nested_test,
    overall_test,
)
from support.reference import DEGENERATE, SET_A, shared


def test_the_values_of_set_a():
    test = nested_test(least_squares(*SET_A), [1])
    assert (test.f_value, test.p_value, test.angle) == pytest.approx((19.34843, 0.011703, 24.4504), rel=2e-5)
    assert critical_angle(test.extra, test.dof) == pytest.approx(35.7669, abs=1e-4)


@pytest.mark.parametrize("seed", range(40))
def test_any_nested_pair_agrees_with_statsmodels(seed):
    random = np.random.default_rng(seed)
    n, inputs, intercept = random.integers(8, 60), random.integers(1, 6), bool(seed % 4)
    x = random.normal(2, 1, (n, inputs)) @ random.normal(size=(inputs, inputs))
    y = x @ random.normal(0, 0.3, inputs) + random.normal(1, 1, n)
    design = sm.add_constant(x) if intercept else x
    terms = design.shape[1]
    dropped = random.permutation(terms)[: random.integers(1, terms + 1)].tolist()
    fit, theirs = least_squares(x, y, intercept=intercept), sm.OLS(y, design).fit()
    test, expected = nested_test(fit, dropped), theirs.f_test(np.eye(terms)[dropped])
    assert (test.f_value, test.p_value) == pytest.approx((expected.fvalue, expected.pvalue), rel=1e-7, abs=0)
    assert overall_test(fit).f_value == pytest.approx(theirs.fvalue)
    assert_allclose(confidence_intervals(fit, 0.1), theirs.conf_int(0.1), rtol=1e-7)

    kept = np.delete(design, dropped, axis=1)
    h0 = kept @ np.linalg.lstsq(kept, y)[0]
    assert_allclose(fit.q @ test.gain, fit.fitted - h0, atol=1e-9)
    assert test.total_length == pytest.approx(np.linalg.norm(y - h0))
    assert test.f_value == pytest.approx(test.dof / test.extra / math.tan(math.radians(test.angle)) ** 2)
    for alpha in (test.p_value * 0.999, min(test.p_value * 1.001, 1 - 1e-9)):
        assert test.rejects(alpha) == (test.angle < critical_angle(test.extra, test.dof, alpha))
    for term in range(terms):
        assert nested_test(fit, [term]).f_value == pytest.approx(fit.t_values[term] ** 2)


@pytest.mark.parametrize("offset", [0, 2000, 1.7e9])
@pytest.mark.parametrize("unit", [1, 1e-200])
def test_dropping_high_powers_is_exact_far_from_zero(offset, unit):
    u = np.arange(12.0)
    y = np.sin(u / 2) + np.cos(5 * u)
    larger, smaller = least_squares(u, y, degree=4), least_squares(u, y, degree=1)
    test = nested_test(least_squares(u + offset, (y + 1e3) * unit, degree=4), [2, 3, 4])
    assert test.f_value == pytest.approx((smaller.sse - larger.sse) / 3 / (larger.sse / 7))


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        ("no points", Untestable.NO_POINTS),
        ("all x equal", Untestable.SAME_SPACE),
        ("two points", Untestable.NO_DEGREES_OF_FREEDOM),
        ("on a line", Untestable.PERFECT),
        ("all y equal", Untestable.PERFECT),
    ],
)
def test_what_cannot_be_tested_has_a_reason(scene, reason):
    fit = least_squares(*DEGENERATE[scene])
    test = nested_test(fit, [1])
    assert (fit.t_values, test.reason, test.f_value, test.p_value) == (None, reason, None, None)
    assert not test.rejects()


def test_ridge_has_no_test_and_no_interval():
    fit = least_squares(*SET_A, ridge=0.5)
    assert nested_test(fit, [0]).reason == overall_test(fit).reason == Untestable.RIDGE
    assert confidence_intervals(fit) is None


def test_the_overall_test_counts_dimensions_and_not_columns():
    x, y = np.array(SET_A, dtype=float)
    assert overall_test(least_squares(np.c_[x, 2 * x], y)).f_value == pytest.approx(19.34843)


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
@pytest.mark.parametrize("seed", range(20))
def test_dependent_columns_and_weights_are_tested_as_statsmodels_tests_them(seed):
    random = np.random.default_rng(seed)
    x, y, weights = random.normal(size=(15, 4)), random.normal(4, 1, 15), random.uniform(0.2, 5, 15)
    if seed % 2:
        x[:, 1] = x[:, 0] - 2 * x[:, 3]
    dropped = [[0], [3], [1, 2], [0, 2, 3], [1, 2, 4]][seed % 5]
    design, test = sm.add_constant(x), nested_test(least_squares(x, y, weights=weights), dropped)
    larger, smaller = (
        sm.WLS(y, each, weights).fit() for each in (design, np.delete(design, dropped, axis=1))
    )
    assert (test.f_value, test.p_value, test.extra) == pytest.approx(larger.compare_f_test(smaller))
    kept = np.arange(15) != seed % 15
    refitted = nested_test(least_squares(x[kept], y[kept], weights=weights[kept]), dropped)
    assert test.without(seed % 15) == pytest.approx(refitted.outcome)


def test_a_point_that_the_test_needs_cannot_be_left_out():
    assert nested_test(least_squares([1, 1, 1, 5], [1, 2, 4, 9]), [1]).without(3) is None
    assert nested_test(least_squares([1, 2, 3, 5], [1, 2, 3, 9]), [1]).without(3) is None
    assert nested_test(least_squares([1, 2, 3], [1, 2, 5]), [1]).without(0) is None


@pytest.mark.parametrize("name", ["Longley", "Filip", "Pontius", "Wampler4"])
def test_each_single_term_has_the_f_of_its_certified_t(name):
    certified = json.loads(shared("nist/certified.json").read_text())[name]
    table = np.loadtxt(shared(f"nist/{name}.csv"), delimiter=",", skiprows=1)
    t = np.array(certified["estimates"], dtype=float) / np.array(certified["std_errors"], dtype=float)
    fit = least_squares(table[:, 1:], table[:, 0], degree=1 if name == "Longley" else len(t) - 1)
    assert_allclose([nested_test(fit, [term]).outcome.statistic for term in range(len(t))], t, rtol=1e-6)
