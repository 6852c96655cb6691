"""Every number on a page, read back from the labels that show it."""

import itertools
import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import linalg

from hatspace.drawing.text.markup import SUP, unstyled
from hatspace.figures.algebra.latex_export import latex_of
from hatspace.lesson.data import from_points
from hatspace.lesson.scene import Scene
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.simulation import finished, sweep
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_file
from support.pictures import FULL, draw
from support.reference import SET_A, SET_B, shared

PAIR = 1, 4
ROWS, COLUMNS = [0, 1, 4, -1], [0, 1, -1]


def table(name, x, y):
    return choose_columns(read_file(shared(f"classic/{name}.csv")), x, y)


LINES = {
    "A": lambda: from_points(*SET_A),
    "stars": lambda: table("starsCYG", ["log.Te"], "log.light"),
    "duncan": lambda: table("duncan", ["education"], "prestige"),
}
PLANES = LINES | {"duncan plane": lambda: table("duncan", ["income", "education"], "prestige")}


def shown(scene, topic):
    """The live numbers, in reading order, in a panel whose matrices have five rows."""
    _, *labels = draw(scene.with_options("algebra", topic=topic), "algebra", (FULL[0], 990)).marks
    texts = (unstyled(label.text.replace(f"×10{SUP}", "e")).replace("−", "-") for label in labels)
    return [float(re.sub("[ ()]", "", text)) for text in texts]


def four_digits(*parts):
    return pytest.approx(np.concatenate([np.ravel(part) for part in parts]), rel=5.1e-4, abs=1e-13)


def case(data, selection=()):
    rows = data.points()
    design = np.column_stack([rows.predictors, np.ones(len(rows))])
    return Scene(data, selection=selection), design, rows.y, sm.OLS(rows.y, design).fit()


@pytest.fixture(params=LINES)
def line(request):
    scene, design, y, ols = case(LINES[request.param](), PAIR)
    return scene, design[:, 0], y, ols


@pytest.fixture(params=PLANES)
def plane(request):
    """Selecting the last point leaves the rows 0, 1, 2 and the last in view."""
    data = PLANES[request.param]()
    return case(data, (len(data.points()) - 1,))


FIRST_AND_LAST = [0, 1, 2, -1]


def test_calculus(line):
    scene, x, y, ols = line
    assert shown(scene, "calculus") == four_digits(
        x.sum(), y.sum(), x.sum(), x @ x, x @ y, ols.params, ols.ssr
    )
    assert rf"\[ {len(x)}\,C + " in latex_of(scene)


def test_moments_are_raw_and_can_be_checked_by_hand(line):
    scene, x, y, ols = line
    mx, my, xx, xy, (m, c) = x.mean(), y.mean(), np.mean(x * x), np.mean(x * y), ols.params
    sxx, sxy = np.cov(x, y)[0] * (len(x) - 1)
    numbers = shown(scene, "moments")
    assert numbers == four_digits(mx, my, xx, xy, xy, mx, my, xx, mx, m, c, sxy, sxx, m)
    mx, my, xx, xy = numbers[:4]
    assert (xy - mx * my) / (xx - mx**2) == pytest.approx(m, rel=0.01)


def test_the_selected_pair(line):
    scene, x, y, _ = line
    x, y = x[list(PAIR)], y[list(PAIR)]
    assert shown(scene, "pair") == four_digits(x, y, linalg.solve(np.vander(x), y))
    pairs = len(list(itertools.combinations(line[1], 2)))
    latex = latex_of(scene.with_options("algebra", topic="pair")).replace("{,}", "")
    assert rf"= {pairs}\;\text{{pairs}}" in latex
    assert r"m x_{2} + C = y_{2} \qquad m x_{5} + C = y_{5}" in latex


def test_jacobi_against_every_pair(line):
    scene, x, y, ols = line
    pairs = [list(pair) for pair in itertools.combinations(range(len(x)), 2) if x[pair[0]] != x[pair[1]]]
    lines = np.array([linalg.solve(np.vander(x[pair]), y[pair]) for pair in pairs])
    weights = np.array([np.ptp(x[pair]) ** 2 for pair in pairs])
    chosen, means = pairs.index(list(PAIR)), np.average(lines, 0, weights)
    assert means == pytest.approx(ols.params)
    expected = four_digits(lines[chosen], weights[chosen], weights.sum(), weights @ lines[:, 0], means)
    assert shown(scene, "jacobi") == expected


def test_the_pseudo_inverse(plane):
    scene, x, y, ols = plane
    assert shown(scene, "matrices") == four_digits(
        x[FIRST_AND_LAST, :-1],
        y[FIRST_AND_LAST],
        x.T @ x,
        ols.normalized_cov_params,
        x.T @ y,
        linalg.pinv(x)[:, COLUMNS],
        ols.params,
    )


def test_the_hat_matrix(plane):
    scene, x, _, ols = plane
    hat, leverage = x @ linalg.pinv(x), ols.get_influence().hat_matrix_diag
    expected = four_digits(hat[FIRST_AND_LAST][:, COLUMNS], ols.fittedvalues[-1], ols.resid[-1], leverage[-1])
    assert shown(scene, "hat") == expected
    assert rf"\mathbf{{X}} = {x.shape[1]} " in latex_of(scene.with_options("algebra", topic="hat"))


def test_the_variance(plane):
    scene, x, _, ols = plane
    assert shown(scene, "variance") == four_digits(ols.ssr, ols.scale, ols.cov_params(), ols.bse)
    assert "{{{} - {}}}".format(*x.shape) in latex_of(scene.with_options("algebra", topic="variance"))


def test_the_singular_values(plane):
    scene, x, _, ols = plane
    u, d, vt = linalg.svd(x, full_matrices=False)
    signs, leverage = np.sign(vt.diagonal()), ols.get_influence().hat_matrix_diag
    assert shown(scene, "svd") == four_digits((u * signs)[FIRST_AND_LAST], d, vt.T * signs, leverage[-1])


def test_a_small_hat_matrix_is_whole():
    hat = np.array([[5, 2, -1], [2, 2, 2], [-1, 2, 5]]) / 6
    assert shown(Scene(from_points(*SET_B)), "hat") == four_digits(hat, 5, 1, 5 / 6)


@pytest.mark.parametrize(("degree", "intercept"), [(2, True), (1, False), (2, False)])
def test_other_models_put_the_highest_power_first(degree, intercept):
    x, y = np.array(SET_A, dtype=float)
    ols = sm.OLS(y, np.vander(x, degree + 1)[:, : degree + intercept]).fit()
    scene = Scene(from_points(x, y)).with_model(degree=degree, intercept=intercept)
    assert shown(scene, "matrices")[-len(ols.params) :] == four_digits(ols.params)
    assert shown(scene, "variance") == four_digits(ols.ssr, ols.scale, ols.cov_params(), ols.bse)


def test_under_ridge_h_is_no_projection():
    x, y = np.array(SET_A, dtype=float)
    z = (x - x.mean()) / x.std()
    hat = 1 / 6 + np.outer(z, z) / (z @ z + 2)
    scene = Scene(from_points(x, y), selection=PAIR).with_model(ridge=2.0)
    fitted = hat[4] @ y
    assert shown(scene, "hat") == four_digits(
        hat[ROWS][:, COLUMNS], fitted, y[4] - fitted, hat[4, 4], hat.trace()
    )
    assert r"\mathbf{H}^2 \ne \mathbf{H}" in latex_of(scene.with_options("algebra", topic="hat"))


def test_far_from_the_origin_nothing_is_lost():
    x, y = np.array(SET_A, dtype=float)
    scene, sxx = Scene(from_points(x + 1e9, y)), 209 / 6
    assert shown(scene, "matrices")[12:16] == four_digits(np.array([1, -1e9, -1e9, 1e18]) / sxx)
    # The product of the singular values is the root of det(XᵀX) = N·Sxx.
    assert shown(scene, "svd")[8:10] == four_digits(6**0.5 * 1e9, sxx**0.5 / 1e9)


def experiment(**changes):
    return Scene(from_points(*SET_A)).with_experiment(**changes)


@pytest.mark.parametrize(("k", "bias2"), [(5, 0.003239), (15, 0.152441)])
def test_nearest_neighbours(k, bias2):
    x, truth = np.linspace(0, 1, 30), np.sin(2 * np.pi * 0.26)
    mean = np.sin(2 * np.pi * x[np.argsort(abs(x - 0.26))[:k]]).mean()
    expected = four_digits(mean, truth, 0.09, bias2, 0.09 / k, 0.09 + bias2 + 0.09 / k)
    assert shown(experiment(learner="knn", complexity=k), "neighbours") == expected


@pytest.mark.parametrize("truth", ["line", "sine"])
def test_the_linear_model(truth):
    scene = experiment(truth=truth, complexity=3)
    design, x0 = np.vander(np.linspace(0, 1, 30), 4), np.vander([0.26], 4)[0]
    f = scene.experiment.sampling.f
    ols = sm.OLS(f(design[:, -2]), design).fit()
    unit, bias2 = x0 @ ols.normalized_cov_params @ x0, (x0 @ ols.params - f(np.array([0.26]))[0]) ** 2
    mean_leverage = np.mean(np.sum(design * linalg.pinv(design).T, axis=1))
    terms = [0.09, bias2, 0.09 * unit]
    expected = four_digits(0.09, unit, 0.09 * unit, terms, sum(terms), 0.09, 0.09, 0.09 * (1 + mean_leverage))
    assert shown(scene, "linear") == expected
    assert ("outside the model" in latex_of(scene.with_options("algebra", topic="linear"))) == (
        truth == "sine"
    )


def test_dimension_gives_the_exact_variance_beside_the_limit():
    scene = experiment(n=20, noise=1.0).with_options("dimension", p=5)
    assert shown(scene, "dimension") == four_digits(1, 1, 1.25, 1, 1, 1.357)
    assert r"\infty" in latex_of(
        scene.with_options("dimension", p=19).with_options("algebra", topic="dimension")
    )


def test_the_decomposition_is_simulated_and_near_its_closed_form():
    scene = experiment(learner="knn", complexity=15)
    (errors,) = finished(sweep(scene.experiment.sampling, LEARNERS["knn"], [15], 0.26))
    numbers = shown(scene, "decomposition")
    assert numbers == four_digits(
        errors.noise, errors.bias2, errors.variance, errors.total, errors.test_error
    )
    assert numbers == pytest.approx([0.09, 0.152441, 0.006, 0.248441, 0.248441], rel=0.15)
    assert rf"\pm {errors.test_error_se:.4f}" in latex_of(
        scene.with_options("algebra", topic="decomposition")
    )


@pytest.mark.parametrize("topic", ["calculus", "moments", "matrices", "jacobi", "hat", "variance"])
def test_a_hidden_fit_is_not_given_away(topic):
    scene, _, _, ols = case(from_points(*SET_A), (3,))
    answers = np.array([*ols.params, ols.ssr, ols.fittedvalues[3], ols.resid[3], *ols.bse])

    def gives_away(scene):
        return np.isclose(np.array(shown(scene, topic))[:, None], answers, rtol=6e-4).any()

    assert gives_away(scene)
    assert not gives_away(scene.with_model(fit_shown=0.0))
