"""Groups, text predictors and weights, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from hatspace.errors import InputError
from hatspace.maths.design import Design
from hatspace.maths.fit import least_squares
from hatspace.maths.hat import BandedHat, apply_hat
from support.reference import SET_A

GROUPS, KINDS = {0.0: "a", 1.0: "b", 2.0: "c"}, {0.0: "no", 1.0: "yes"}
# The columns, the model, and statsmodels' formula with its terms in the same order.
MODELS = [
    ("x", {}, "x"),
    ("x", {"degree": 3}, "x + I(x**2) + I(x**3)"),
    ("x z", {}, "x + z"),
    ("g", {}, "C(g)"),
    ("g", {"intercept": False}, "0 + C(g)"),
    ("x k z", {}, "x + k + z"),
    ("x g", {"lines": "parallel"}, "x + b + c"),
    ("x g", {"lines": "parallel", "degree": 0}, "b + c"),
    ("x g", {"lines": "parallel", "intercept": False}, "0 + x + a + b + c"),
    ("x g", {"lines": "separate"}, "x + b + c + x:b + x:c"),
    ("x g", {"lines": "separate", "intercept": False}, "0 + x + a + b + c + x:b + x:c"),
    ("x g", {"lines": "separate", "degree": 2}, "x + xx + b + c + x:b + x:c + xx:b + xx:c"),
    ("x k g", {"lines": "separate"}, "x + k + b + c + x:b + x:c + k:b + k:c"),
]


def sample(seed, n=48):
    rng = np.random.default_rng(seed)
    rows = np.arange(n)
    table = pd.DataFrame({"x": rng.normal(5, 2, n), "z": rng.normal(size=n), "g": rows % 3, "k": rows % 2})
    levels = {name: (table.g == value) * 1.0 for value, name in GROUPS.items()}
    y = table.x * (1 + table.g) + rng.normal(size=n)
    return table.assign(y=y, w=rng.lognormal(size=n), xx=table.x**2, **levels)


def fitted(table, columns, **model):
    names = columns.split()
    levels = [{"g": GROUPS, "k": KINDS}.get(name) for name in names]
    return least_squares(table[names], table.y, x_names=names, levels=levels, **model)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("columns", "model", "formula"), MODELS)
def test_every_number_agrees_with_statsmodels(columns, model, formula, weighted):
    table, new = sample(len(formula)), sample(99, 7)
    weights = table.w.to_numpy() if weighted else None
    fit = fitted(table, columns, weights=weights, **model)
    theirs = smf.wls(f"y ~ {formula}", table, weights=table.w if weighted else 1.0).fit()
    for mine, expected in [
        (fit.coefficients, theirs.params),
        (fit.std_errors, theirs.bse),
        (fit.residuals, theirs.resid),
        (fit.weighted(fit.residuals), theirs.wresid),
        (fit.sse, theirs.ssr),
        (fit.leverage, (np.linalg.qr(theirs.model.wexog)[0] ** 2).sum(axis=1)),
        (Design.of(fit).matrix, theirs.model.exog),
        (fit.refit(fit.y[None])[0], theirs.params),
        (fit.weights(fit.x) @ fit.y, theirs.fittedvalues),
        (fit.hat_row(3) @ fit.y, theirs.fittedvalues[3]),
        (apply_hat(fit, fit.y), theirs.fittedvalues),
        (BandedHat(fit, np.arange(fit.n), 99).cells @ fit.y, theirs.fittedvalues),
    ]:
        assert_allclose(mine, expected, rtol=1e-7, atol=1e-9)
    if fit.has_intercept:
        assert fit.r_squared == pytest.approx(theirs.rsquared)
    at, frame = new[columns.split()], theirs.get_prediction(new, weights=np.ones(7)).summary_frame()
    assert_allclose(fit.predict(at) + fit.half_widths(at, False), frame.mean_ci_upper)
    assert_allclose(fit.predict(at) + fit.half_widths(at, True), frame.obs_ci_upper)


def test_terms_are_named_and_grouped_by_predictor():
    design = Design.of(fitted(sample(0), "x k g", lines="separate"))
    assert " ".join(design.terms) == "intercept x k[yes] g[b] g[c] x:g[b] x:g[c] k[yes]:g[b] k[yes]:g[c]"
    assert design.blocks == (("x", (1,)), ("k", (2,)), ("g", (3, 4)), ("x:g", (5, 6)), ("k:g", (7, 8)))


def test_a_part_of_the_design_is_the_smaller_model():
    table = sample(1)
    weights = table.w.to_numpy()
    design = Design.of(fitted(table, "x g", lines="separate", weights=weights))
    smaller = fitted(table, "x g", lines="parallel", weights=weights)
    assert_allclose(design.fit(range(4)).coefficients, smaller.coefficients)
    assert_allclose(design.fit([0]).fitted, np.average(table.y, weights=weights))
    assert design.fit([]).sse == pytest.approx(weights @ table.y**2)


def test_the_worked_example_with_weights():
    fit = least_squares(*SET_A, weights=np.array([1.0, 2, 1, 3, 1, 2]))
    assert_allclose([*fit.coefficients, *fit.std_errors], [0.177982, 0.871560, 0.940363, 0.185494], atol=1e-6)


def test_ridge_with_weights_solves_its_normal_equations():
    table = sample(2)
    w, x = table.w.to_numpy(), np.column_stack([np.ones(len(table)), table.x, table.z])
    penalty = np.diag(7 * x.var(axis=0))
    expected = np.linalg.solve(x.T * w @ x + penalty, x.T * w @ table.y)
    assert_allclose(fitted(table, "x z", ridge=7, weights=w).coefficients, expected)


def test_separate_slopes_keep_their_digits_far_from_zero():
    table = sample(3).round(2)
    table["x"] = np.round(table.x * 8) / 8
    near, far = (fitted(table.assign(x=table.x + by), "x g", lines="separate") for by in (0, 1e9))
    assert_allclose(far.coefficients[[1, 4, 5]], near.coefficients[[1, 4, 5]], rtol=1e-10)


def test_a_group_of_one_point_has_no_slope_of_its_own():
    table = sample(4).query("g < 2 or index == 2")
    assert fitted(table, "x g", lines="parallel").leverage[2] == 1
    fit = fitted(table, "x g", lines="separate")
    assert (fit.rank, fit.unique, fit.coefficients) == (5, False, None)


def test_an_unknown_level_has_no_prediction():
    assert np.isnan(fitted(sample(5), "x g", lines="parallel").predict([[1, 7]])).all()


def test_a_curve_in_text_is_refused():
    with pytest.raises(InputError, match="g holds text"):
        fitted(sample(6), "g", degree=2)
