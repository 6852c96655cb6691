"""The solver against answers from elsewhere."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.preprocessing import scale

from hatspace.maths.basis import RBF_CENTRES
from hatspace.maths.fit import least_squares
from support.reference import SET_A, SET_B, shared

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{k}" for k in range(1, 6))]


@pytest.mark.parametrize("name", NIST)
def test_nist(name):
    certified = json.loads(shared("nist/certified.json").read_text())[name]
    table = np.loadtxt(shared(f"nist/{name}.csv"), delimiter=",", skiprows=1)
    fit = least_squares(
        table[:, 1:], table[:, 0], degree=certified.get("degree", 1), intercept=certified["intercept"]
    )
    assert_allclose(fit.coefficients, np.array(certified["estimates"], dtype=float), rtol=1e-7)
    for quantity in ("std_errors", "residual_sd", "r_squared"):
        assert_allclose(getattr(fit, quantity), np.array(certified[quantity], dtype=float), rtol=1e-6)


def test_esl_table_3_2():
    book = json.loads(shared("esl/table_3_2.json").read_text())
    table = pd.read_csv(shared("esl/prostate.csv"))
    x, train = table[book["terms"][1:]], table.train == "T"
    fit = least_squares(((x - x.mean()) / x.std())[train], table.lpsa[train])
    ours = {"coefficients": fit.coefficients, "std_errors": fit.std_errors, "z_scores": fit.t_values}
    for quantity, values in ours.items():
        assert [f"{value:.2f}" for value in values] == book[quantity]


def test_set_a():
    x, y = SET_A
    fit = least_squares(x, y)
    assert_allclose(fit.line, (179 / 209, 125 / 209), rtol=1e-14)
    assert_allclose(fit.std_errors, (0.937164, 0.194708), atol=5e-7)
    assert_allclose((fit.sse, fit.r_squared), (5.282297, 0.828682), atol=5e-7)
    assert_allclose(fit.leverage, (0.454545, 0.301435, 0.205742, 0.186603, 0.263158, 0.588517), atol=5e-7)
    assert_allclose(fit.y @ fit.q, (10.206207, 5.054803), atol=5e-7)
    assert_allclose(least_squares([*x, 20], [*y, 0]).leverage[-1], 0.880435, atol=5e-7)


def test_set_b():
    fit = least_squares(*SET_B)
    assert_allclose((*fit.line, fit.r_squared), (-3, 5, 0.75), rtol=1e-14)
    assert_allclose([fit.fitted, fit.residuals], [(5, 2, -1), (1, -2, 1)], rtol=1e-14)
    assert_allclose([6 * fit.hat_row(i) for i in range(3)], [[5, 2, -1], [2, 2, 2], [-1, 2, 5]], rtol=1e-14)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("name", "xs", "y", "degree"),
    [
        ("cars", ["speed"], "dist", 1),
        ("cars", ["speed"], "dist", 3),
        ("faithful", ["eruptions"], "waiting", 2),
        ("galton", ["parent"], "child", 1),
        ("starsCYG", ["log.Te"], "log.light", 1),
        ("anscombe", ["x3"], "y3", 1),
        ("duncan", ["income", "education"], "prestige", 1),
        ("mtcars", ["wt", "hp", "disp", "am", "qsec"], "mpg", 1),
    ],
)
def test_classic_sets_agree_with_statsmodels(name, xs, y, degree, intercept):
    table = pd.read_csv(shared(f"classic/{name}.csv"))
    x = table[xs].to_numpy(dtype=float)
    design = np.hstack([x**k for k in range(1, degree + 1)])
    peer = sm.OLS(table[y].to_numpy(), sm.add_constant(design) if intercept else design).fit(method="qr")
    fit = least_squares(x, table[y], degree=degree, intercept=intercept)
    influence = peer.get_influence()
    for ours, theirs in [
        (fit.coefficients, peer.params),
        (fit.std_errors, peer.bse),
        (fit.covariance, peer.cov_params()),
        (fit.t_values, peer.tvalues),
        (fit.p_values, peer.pvalues),
        (fit.fitted, peer.fittedvalues),
        ((fit.r_squared, fit.sse, fit.dof), (peer.rsquared, peer.ssr, peer.df_resid)),
        (fit.sst, peer.centered_tss if intercept else peer.uncentered_tss),
        (fit.leverage, influence.hat_matrix_diag),
        (fit.cooks_distance, influence.cooks_distance[0]),
    ]:
        assert_allclose(ours, theirs, rtol=1e-7)


@pytest.mark.parametrize("ridge", [1e-3, 1.0, 1e3])
@pytest.mark.parametrize("kind", ["columns", "powers", "gaussians"])
def test_ridge_agrees_with_scikit_learn(kind, ridge):
    rng = np.random.default_rng(0)
    x, y = rng.uniform(2, 7, (25, 3 if kind == "columns" else 1)), rng.normal(5, 1, 25)
    bumps = np.exp(-0.5 * ((x[:, :1] - np.linspace(x.min(), x.max(), RBF_CENTRES)) / (0.1 * np.ptp(x))) ** 2)
    model, features, terms = {
        "columns": ({}, x, x),
        "powers": ({"degree": 4}, (x[:, :1] - x.mean()) ** [1, 2, 3, 4], x[:, :1] ** [1, 2, 3, 4]),
        "gaussians": ({"rbf_width": 0.1}, bumps, bumps),
    }[kind]
    expected = Ridge(ridge).fit(scale(features), y).predict(scale(features))
    fit = least_squares(x, y, ridge=ridge, **model)
    assert_allclose(fit.fitted, expected, rtol=1e-9)
    assert_allclose(fit.coefficients[0] + terms @ fit.coefficients[1:], expected, rtol=1e-9)
    assert_allclose(fit.r_squared, 1 - np.mean((y - expected) ** 2) / y.var(), rtol=1e-7)
    assert fit.p_values is None
