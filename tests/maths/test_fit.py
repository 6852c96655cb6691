"""The identities of least squares, at awkward scales and on degenerate data."""

import math
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from hatspace.errors import InputError
from hatspace.maths.fit import least_squares
from support.reference import DEGENERATE, SET_A

MODELS = [{}, {"degree": 0}, {"degree": 4}, {"rbf_width": 0.12}, {"degree": 9, "ridge": 0.5}]
every_model = pytest.mark.parametrize("model", MODELS, ids=str)
with_and_without_intercept = pytest.mark.parametrize("intercept", [True, False])


def sample(seed, n=30):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-3, 5, n)
    return x, 2 + np.sin(x) + rng.normal(size=n)


@every_model
@with_and_without_intercept
def test_the_hat_matrix_and_the_weights(model, intercept):
    for seed in range(8):
        x, y = sample(seed)
        fit = least_squares(x, y, intercept=intercept, **model)
        hat = np.array([fit.hat_row(i) for i in range(fit.n)])
        assert_allclose(fit.q.T @ fit.q, np.eye(fit.rank), atol=1e-12)
        assert_allclose([hat @ y, fit.predict(x), y - fit.residuals], [fit.fitted] * 3, atol=1e-10)
        assert_allclose(fit.weights(x), hat, atol=1e-10)
        assert_allclose(np.diag(hat), fit.leverage, atol=1e-12)
        assert_allclose(fit.dof, np.sum((np.eye(fit.n) - hat) ** 2))
        between = np.linspace(-3, 5, 7)
        assert_allclose(fit.unit_variance(between), (fit.weights(between) ** 2).sum(axis=1))
        other = least_squares(x, y[::-1], intercept=intercept, **model)
        assert_allclose(fit.refit([y, y[::-1]]), [fit.coefficients, other.coefficients], atol=1e-9)
        if not fit.ridge:
            assert_allclose(hat @ hat, hat, atol=1e-12)
            assert_allclose(np.trace(hat), len(fit.terms))
            assert_allclose(fit.residuals @ fit.fitted, 0, atol=1e-10)


@pytest.mark.parametrize("seed", range(20))
def test_the_identities_of_a_line(seed):
    x, y = sample(seed, n=4 + seed)
    fit = least_squares(x, y)
    dx, dy = x[:, None] - x, y[:, None] - y
    assert_allclose(fit.line[0], (dx * dy).sum() / (dx**2).sum())
    assert_allclose(fit.predict(x.mean()), y.mean())
    assert_allclose(fit.r_squared, np.corrcoef(x, y)[0, 1] ** 2)
    guess = 0.3 * x - seed
    assert_allclose(np.sum((y - guess) ** 2), fit.sse + np.sum((fit.fitted - guess) ** 2))
    left_out = y[0] - least_squares(x[1:], y[1:]).predict(x[0])
    assert_allclose(left_out, fit.residuals[0] / (1 - fit.leverage[0]))


@every_model
@pytest.mark.parametrize(
    ("shift", "x_unit", "y_unit"),
    [(1e9, 1, 1), (0, 1e12, 1e12), (0, 1e-12, 1e-12), (0, 1e-12, 1e12), (0, 1e99, 1e-200), (0, 1e-200, 1e99)],
)
def test_results_survive_any_origin_and_unit(model, shift, x_unit, y_unit):
    x, y = sample(1)
    x = np.round(x * 64) / 64
    plain = least_squares(x, y, **model)
    moved = least_squares(x * x_unit + shift, y * y_unit, **model)
    assert (moved.rank, moved.perfect) == (plain.rank, False)
    tolerance = (
        1e-6 if shift and plain.ridge else 1e-10
    )  # The mean of x, which ridge is centred on, is rounded.
    assert_allclose(moved.fitted / y_unit, plain.fitted, atol=tolerance)
    assert_allclose(moved.predict(0.5 * x_unit + shift) / y_unit, plain.predict(0.5), atol=tolerance)
    assert_allclose(
        (moved.r_squared, moved.residual_sd / y_unit), (plain.r_squared, plain.residual_sd), tolerance
    )
    if plain.line:
        assert_allclose(moved.line[0] * x_unit / y_unit, plain.line[0], rtol=1e-12)
        assert_allclose(moved.t_values[1], plain.t_values[1], rtol=1e-12)


def test_time_stamps_beside_another_predictor():
    x, y = sample(2)
    seconds = np.arange(30.0)
    plain, moved = (least_squares(np.c_[x * 1e-12, seconds + shift], y) for shift in (0, 1.7e9))
    assert_allclose(moved.coefficients[1:], plain.coefficients[1:], rtol=1e-12)


@with_and_without_intercept
@pytest.mark.parametrize(
    "x",
    [
        np.linspace(0, 1, 60),
        sample(3, 60)[0] + 1e9,
        np.repeat(np.arange(30.0), 2),
        np.geomspace(1e-3, 1e3, 60),
    ],
    ids=["even", "time stamps", "ties", "six decades"],
)
def test_the_error_never_rises_with_the_degree(x, intercept):
    y = sample(4, 60)[1]
    fits = [least_squares(x, y, degree=degree, intercept=intercept) for degree in range(65)]
    assert (np.diff([fit.sse for fit in fits]) <= 1e-13 * fits[0].sse).all()
    distinct = len(set(x) if intercept else set(x) - {0})
    assert [fit.rank for fit in fits] == [min(len(fit.terms), distinct) for fit in fits]
    means = [y[x == value].mean() if intercept or value else 0 for value in x]
    assert_allclose([fits[-1].fitted, fits[-1].predict(x)], [means] * 2, atol=1e-9)


@every_model
@with_and_without_intercept
@pytest.mark.parametrize("scene", DEGENERATE)
def test_degenerate_data_give_numbers_or_none(scene, model, intercept):
    fit = least_squares(*DEGENERATE[scene], intercept=intercept, **model)
    values = [fit.coefficients, fit.line, fit.std_errors, fit.t_values, fit.p_values, fit.covariance]
    values += [
        fit.r_squared,
        fit.residual_sd,
        fit.fitted,
        fit.leverage,
        fit.predict([0, 3]),
        fit.weights([3]),
    ]
    assert all(value is None or np.isfinite(value).all() for value in values)
    assert (fit.coefficients is not None) == fit.unique
    assert not np.isinf(fit.cooks_distance).any()


@pytest.mark.parametrize("x", [[0.1] * 3, [0.1 + 0.2, 0.3, 0.3], [1e9 + 0.1] * 3])
def test_all_x_equal(x):
    fit = least_squares(x, [1, 2, 6])
    assert (fit.rank, fit.line, fit.r_squared, fit.dof) == (1, None, 0, 2)
    assert_allclose(fit.fitted, 3)


def test_exact_cases_come_out_clean():
    level = least_squares([1, 2, 4], [0.1] * 3)
    assert (level.line, level.r_squared, level.perfect) == ((0, 0.1), None, True)
    tenths = least_squares([0.1, 0.2, 0.4, 0.7], [0.3, 0.6, 1.2, 2.1])
    assert (tenths.line[1], tenths.sse, tenths.r_squared, tenths.t_values) == (0, 0, 1, None)
    assert least_squares([-2, -1, 0, 1, 2], [4, 1, 0, 1, 4]).line[0] == 0
    assert least_squares(1e9 + np.arange(9) / 10, np.arange(9)).perfect
    assert least_squares(*DEGENERATE["two points"]).std_errors is None


def test_a_tiny_error_is_not_taken_for_rounding():
    assert not least_squares([1, 2, 3], [1, 2 + 1e-12, 3]).perfect
    assert not least_squares([1, 2, 3], [1e15, 1e15 + 3, 1e15 + 4]).perfect


def test_a_point_that_alone_sets_the_slope_has_no_cooks_distance():
    fit = least_squares([8, 8, 8, 19], [5, 7, 6, 12])
    assert fit.leverage[-1] == 1
    assert np.isnan(fit.cooks_distance).tolist() == [False, False, False, True]


@pytest.mark.parametrize(
    "third",
    [lambda a, b: a, lambda a, b: a * 0 + 0.1, lambda a, b: 1.8 * a + 1e9, lambda a, b: (a - 3 * b) * 1e-12],
    ids=["copy", "constant", "shifted", "combination"],
)
@pytest.mark.parametrize("n", [5, 30, 5000])
def test_a_dependent_column_adds_nothing(third, n):
    (a, y), (b, _) = sample(5, n), sample(6, n)
    fit = least_squares(np.c_[a, b, third(a, b)], y)
    assert (fit.rank, fit.unique, fit.coefficients) == (3, False, None)
    assert_allclose(fit.fitted, least_squares(np.c_[a, b], y).fitted, atol=1e-6)


@pytest.mark.parametrize("width", [1e-4, 0.02, 0.5, 3, 1e3, 1e12])
def test_the_curve_meets_the_fitted_values_at_any_width(width):
    x, y = sample(7)
    fit = least_squares(x, y, rbf_width=width)
    assert_allclose(fit.predict(x), fit.fitted, atol=1e-4)


@pytest.mark.parametrize("ridge", [0, 1])
@pytest.mark.parametrize("unit", [1e-40, 1e40])
def test_coefficients_beyond_a_float_are_undefined(unit, ridge):
    x, y = sample(8)
    fit = least_squares(x * unit, y, degree=10, ridge=ridge)
    assert fit.unique
    assert fit.coefficients is None


@pytest.mark.parametrize(
    ("x", "model", "cause"),
    [
        (SET_A[0], {"degree": -1}, "whole number"),
        (SET_A[0], {"degree": 1.5}, "whole number"),
        (SET_A[0], {"degree": 10**9}, "limit is 1,000"),
        (SET_A[0], {"ridge": float("nan")}, "penalty"),
        (SET_A[0], {"rbf_width": 0}, "width"),
        (np.ones((6, 2)), {"degree": 2}, "one x"),
        (np.ones(1_000_000), {"degree": 40}, "limit is 32"),
    ],
)
def test_refusals(x, model, cause):
    with pytest.raises(InputError, match=cause):
        least_squares(x, np.ones(len(x)), **model)


def test_new_x_must_have_a_column_for_each_predictor():
    fit = least_squares([[0, 0], [1, 0], [0, 1]], [1, 2, 4])
    assert_allclose(fit.predict([1, 1]), [5])
    with pytest.raises(InputError, match="shape"):
        fit.predict([1, 2, 3, 4])


@pytest.mark.parametrize("seed", range(5))
def test_a_wild_curve_is_right_between_the_points(seed):
    x, y = sample(seed, n=25)
    between = np.linspace(-3, 5, 9)
    nodes = [Fraction(value) for value in x]
    lagrange = [
        [float(math.prod((Fraction(at) - b) / (a - b) for b in nodes if b != a)) for a in nodes]
        for at in between
    ]
    assert_allclose(least_squares(x, y, degree=24).predict(between), lagrange @ y, rtol=1e-6)
