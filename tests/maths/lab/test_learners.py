import numpy as np
import pytest
from sklearn.ensemble import BaggingRegressor, GradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeRegressor

from hatspace.errors import InputError
from hatspace.maths.lab import estimators
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import GRID, Sampling, batches
from support.reference import DEGENERATE

AT = np.linspace(0.0013, 0.9991, 57)


def reference(name, complexity, x):
    if name in ("polynomial", "ridge"):
        degree, penalty = (12, complexity) if name == "ridge" else (complexity, 0)
        powers = StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler()
        return make_pipeline(*powers, Ridge(penalty, solver="svd"))
    if name == "rbf":
        centres, width = np.linspace(x.min(), x.max(), 10), complexity * np.ptp(x)
        bumps = FunctionTransformer(lambda column: np.exp(-((column - centres) ** 2) / (2 * width**2)))
        return make_pipeline(bumps, StandardScaler(), Ridge(0.01, solver="svd"))
    if name == "knn":
        return KNeighborsRegressor(complexity)
    if name == "tree":
        return DecisionTreeRegressor(max_depth=complexity)
    return GradientBoostingRegressor(n_estimators=complexity, max_depth=2)


SETTINGS = {
    "polynomial": [1, 4, 9],
    "ridge": [1e-4, 0.1, 30],
    "rbf": [0.06, 0.3, 1],
    "knn": [1, 7, 29],
    "tree": [1, 3, 8],
    "boosting": [1, 4, 15],
}


@pytest.mark.parametrize("design", ["fixed", "random"])
@pytest.mark.parametrize("name", SETTINGS)
def test_a_batch_agrees_with_scikit_learn(name, design):
    batch, _ = next(batches(Sampling(design=design), 3))
    fits = LEARNERS[name].fit(batch, SETTINGS[name], AT)
    x, y = batch.x[-1], batch.y[-1, -1]
    for complexity, (predictions, train_errors) in zip(SETTINGS[name], fits, strict=True):
        model = reference(name, complexity, x).fit(x[:, None], y)
        assert predictions[-1, -1] == pytest.approx(model.predict(AT[:, None]), abs=1e-7)
        assert train_errors[-1, -1] == pytest.approx(np.mean((y - model.predict(x[:, None])) ** 2), abs=1e-9)


@pytest.mark.parametrize("name", SETTINGS)
def test_points_in_any_units_and_order_agree_with_scikit_learn(name):
    rng = np.random.default_rng(3)
    x = rng.uniform(1900, 2020, 40)
    y = 5e4 + 1e3 * np.sin(x / 15) + rng.normal(0, 200, 40)
    at, complexity = np.linspace(1895, 2025, 41), SETTINGS[name][1]
    expected = reference(name, complexity, x).fit(x[:, None], y).predict(at[:, None])
    assert LEARNERS[name].predict(x, y, complexity, at) == pytest.approx(expected, rel=1e-8)


def test_bagging_agrees_with_scikit_learn_on_the_same_resamples():
    batch, _ = next(batches(Sampling(design="random"), 1))
    x, y = batch.x[0], batch.y[0, 0]
    model = BaggingRegressor(DecisionTreeRegressor(max_depth=3), random_state=0).fit(x[:, None], y)
    counts = np.array([np.bincount(rows, minlength=30) for rows in model.estimators_samples_], dtype=float)
    ours = estimators.mean_of_trees(x, y, [3, 6], AT, counts)[0]
    assert ours == pytest.approx(model.predict(AT[:, None]))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_network_is_scikit_learns():
    batch, _ = next(batches(Sampling(), 1))
    x, y = batch.x[0], batch.y[0, 0]
    model = MLPRegressor(
        hidden_layer_sizes=(3,), activation="tanh", solver="lbfgs", max_iter=150, random_state=batch.seeds[0]
    ).fit(8 * x[:, None] - 4, (y - y.mean()) / y.std())
    ((predictions, _),) = LEARNERS["network"].fit(batch, [3], AT)
    expected = y.mean() + y.std() * model.predict(8 * AT[:, None] - 4)
    assert predictions[0, 0] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("design", ["fixed", "random"])
@pytest.mark.parametrize(("n", "degree"), [(30, 12), (30, 29), (41, 40), (200, 14), (200, 40), (2, 1)])
def test_high_degrees_keep_their_accuracy(n, degree, design):
    batch, _ = next(batches(Sampling(n=n, design=design), 20))
    ((predictions, train_errors),) = LEARNERS["polynomial"].fit(batch, [degree], GRID)
    for index, x in enumerate(batch.x):
        fit = LEARNERS["polynomial"].solve(x, batch.y[index, 0], degree)
        expected = fit.predict(GRID)
        assert predictions[index, 0] == pytest.approx(expected, abs=1e-7 * np.abs(expected).max())
        assert train_errors[index, 0] == pytest.approx(fit.sse / n, abs=1e-9)


def test_equally_near_neighbours_go_to_the_left():
    x = np.linspace(0, 1, 30)
    weights = LEARNERS["knn"].weights(x, 2, x[1:])
    assert np.array_equal(weights, (np.eye(30)[1:] + np.eye(30)[:-1]) / 2)


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("case", [case for case in DEGENERATE if case != "no points"])
def test_degenerate_points_give_a_finite_curve(name, case):
    x, y = (np.array(values, dtype=float) for values in DEGENERATE[case])
    curve = LEARNERS[name].predict(x, y, LEARNERS[name].default, np.linspace(-20, 20, 9))
    assert np.isfinite(curve).all()
    if np.ptp(y) == 0:
        assert curve == pytest.approx(y[0])


def test_too_many_points_for_a_slow_learner_are_refused():
    with pytest.raises(InputError, match="at most 10,000 points"):
        LEARNERS["network"].predict(np.arange(2e4), np.arange(2e4), 3, AT)
