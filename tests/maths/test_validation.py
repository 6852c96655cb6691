"""Cross-validation against scikit-learn, statsmodels and refits, with the same folds."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from hatspace.maths.fit import least_squares
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.validation.folds import assign_folds
from hatspace.maths.validation.paths import DegreePath, NeighbourPath, PenaltyPath, Sample
from hatspace.maths.validation.scores import cross_validate, scores_of
from support.reference import SET_A, shared

PENALTIES = 100.0, 3.0, 0.01, 0.0
LEVELS = [None, {0.0: "a", 1.0: "b", 2.0: "c"}]


def sample_of(x, y, **model):
    fit = least_squares(x, y, **model)
    return Sample(fit.x, fit.y, fit.precisions, fit.layout)


def wave(seed, n=47):
    rng = np.random.default_rng(seed)
    x = rng.uniform(2, 5, n)
    return x, np.sin(2 * x) + 0.3 * rng.normal(size=n), rng.lognormal(1, 0.7, n)


def by_sklearn(models, x, y, folds):
    x, split = np.reshape(x, (len(y), -1)), PredefinedSplit(folds)
    return -np.array(
        [cross_val_score(each, x, y, cv=split, scoring="neg_mean_squared_error") for each in models]
    ).T


def by_refits(predict, settings, y, folds, weights=None):
    """Each fold's error at each setting, from `predict(setting, training rows, held-out rows)`."""
    weights = np.ones(len(y)) if weights is None else weights / weights.mean()
    masks = [folds == fold for fold in range(folds.max() + 1)]
    return np.array(
        [
            [np.mean(weights[held] * (y[held] - predict(each, ~held, held)) ** 2) for each in settings]
            for held in masks
        ]
    )


def test_folds_are_even_seeded_and_the_same_on_every_machine():
    assert set(np.bincount(assign_folds(47, 10, 3))) == {4, 5}
    assert assign_folds(8, 3, 0).tolist() == [1, 0, 2, 0, 1, 2, 0, 1]
    assert (assign_folds(47, 10, 3) != assign_folds(47, 10, 4)).any()


@pytest.mark.parametrize(
    ("file", "x", "y"), [("cars", "speed", "dist"), ("faithful", "eruptions", "waiting")]
)
def test_degrees_agree_with_scikit_learn(file, x, y):
    x, y = pd.read_csv(shared(f"classic/{file}.csv"))[[x, y]].to_numpy(float).T
    folds, degrees = assign_folds(len(y), 5, 1), range(1, 7)
    models = [make_pipeline(StandardScaler(), PolynomialFeatures(d), LinearRegression()) for d in degrees]
    scores = scores_of(DegreePath(sample_of(x, y), degrees), folds)
    assert scores.by_fold == pytest.approx(by_sklearn(models, x, y, folds), rel=1e-8)


def test_ridge_on_the_prostate_data_agrees_with_scikit_learn():
    table = pd.read_csv(shared("esl/prostate.csv"))
    x, y = table.loc[:, "lcavol":"pgg45"].to_numpy(float), table["lpsa"].to_numpy()
    folds = assign_folds(len(y), 10, 0)
    models = [make_pipeline(StandardScaler(), Ridge(each)) for each in PENALTIES]
    scores = scores_of(PenaltyPath(sample_of(x, y), PENALTIES), folds)
    assert scores.by_fold == pytest.approx(by_sklearn(models, x, y, folds), rel=1e-9)


def test_neighbours_and_the_standard_error_agree_with_scikit_learn():
    (x, y, _), folds, counts = wave(0, 50), assign_folds(50, 10, 0), (45, 9, 2, 1)
    expected = by_sklearn(map(KNeighborsRegressor, counts), x, y, folds)
    scores = scores_of(NeighbourPath(sample_of(x, y), counts), folds)
    assert scores.by_fold == pytest.approx(expected)
    assert scores.error == pytest.approx(expected.mean(axis=0))
    assert scores.standard_error == pytest.approx(expected.std(axis=0, ddof=1) / 10**0.5)
    assert scores.best == expected.mean(axis=0).argmin() and scores.training[-1] == 0


@pytest.mark.parametrize("seed", range(4))
def test_weighted_ridge_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    x, weights = rng.normal(size=(33, 4)) * (1, 1e3, 1e-3, 1) + 50, rng.lognormal(2, 1, 33)
    y, folds = x[:, 0] + rng.normal(size=33), assign_folds(33, 4, seed)

    def predict(penalty, rest, held):
        scale = StandardScaler().fit(x[rest]).transform
        return Ridge(penalty).fit(scale(x[rest]), y[rest], weights[rest]).predict(scale(x[held]))

    scores = scores_of(PenaltyPath(sample_of(x, y, weights=weights), PENALTIES), folds)
    assert scores.by_fold == pytest.approx(by_refits(predict, PENALTIES, y, folds, weights), rel=1e-8)


@pytest.mark.parametrize("count", [6, 47])
def test_weighted_degrees_agree_with_statsmodels(count):
    (x, y, weights), folds = wave(1), assign_folds(47, count, 0)

    def predict(degree, rest, held):
        design = np.vander(x - 3.5, degree + 1)
        return sm.WLS(y[rest], design[rest], weights[rest]).fit().predict(design[held])

    scores = scores_of(DegreePath(sample_of(x, y, weights=weights), range(9)), folds)
    expected, everyone = by_refits(predict, range(9), y, folds, weights), np.ones(47, bool)
    assert scores.by_fold == pytest.approx(expected, rel=1e-6)
    assert scores.error == pytest.approx(np.bincount(folds) @ expected / 47)
    training = [np.average((y - predict(d, everyone, everyone)) ** 2, weights=weights) for d in range(9)]
    assert scores.training == pytest.approx(training)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("lines", ["one", "parallel", "separate"])
def test_every_path_is_the_model_refitted_to_each_training_set(lines, intercept, weighted):
    (x, y, weights), folds = wave(2), assign_folds(47, 5, 0)
    weights, model = weights if weighted else None, {"intercept": intercept, "lines": lines}
    if lines != "one":
        x, model["levels"] = np.column_stack([x, np.arange(47) % 3]), LEVELS

    def refits(key, settings, folds, **fixed):
        def predict(setting, rest, held):
            own = None if weights is None else weights[rest]
            return least_squares(x[rest], y[rest], weights=own, **model, **fixed, **{key: setting}).predict(
                x[held]
            )

        return pytest.approx(by_refits(predict, settings, y, folds, weights), rel=1e-6)

    sample = sample_of(x, y, weights=weights, **model)
    for ridge, each in (0.0, folds), (0.3, folds), (0.0, np.arange(47)):
        found = scores_of(DegreePath(sample, range(4), ridge), each).by_fold
        assert found == refits("degree", range(4), each, ridge=ridge)
    for fixed, penalties in ({"degree": 0}, (1.0,)), ({"degree": 4}, PENALTIES), ({"rbf_width": 0.2}, (1.0,)):
        sample = sample_of(x, y, weights=weights, **model, **fixed)
        found = scores_of(PenaltyPath(sample, penalties), folds).by_fold
        assert found == refits("ridge", penalties, folds, **fixed)


def test_leave_one_out_is_press():
    assert 6 * scores_of(DegreePath(sample_of(*SET_A), [1]), np.arange(6)).error == pytest.approx([10.92572])


def test_leave_one_out_under_ridge_is_refits_with_the_scaling_of_all_rows():
    x, y, weights = wave(3, 20)
    standard = StandardScaler().fit_transform(np.vander(x - x.mean(), 4)[:, :-1])

    def predict(penalty, rest, held):
        return Ridge(penalty).fit(standard[rest], y[rest], weights[rest]).predict(standard[held])

    sample, folds = sample_of(x, y, degree=3, weights=weights), np.arange(20)
    expected = by_refits(predict, PENALTIES, y, folds, weights)
    assert scores_of(PenaltyPath(sample, PENALTIES), folds).by_fold == pytest.approx(expected)
    assert scores_of(DegreePath(sample, [3], 3.0), folds).by_fold[:, 0] == pytest.approx(expected[:, 1])


@pytest.mark.parametrize("count", [4, 30])
def test_tied_neighbours_are_those_of_the_learner(count):
    (x, y, _), folds, counts = wave(4, 30), assign_folds(30, count, 0), (22, 7, 3, 2, 1)
    x = np.round(2 * x)

    def predict(k, rest, held):
        return LEARNERS["knn"].predict(x[rest], y[rest], k, x[held])

    found = scores_of(NeighbourPath(sample_of(x, y), counts), folds).by_fold
    assert found == pytest.approx(by_refits(predict, counts, y, folds))


@pytest.mark.parametrize("count", [3, 6])
def test_what_the_training_rows_leave_open_is_undefined(count):
    folds, left = assign_folds(6, count, 0), 6 - 6 // count
    scores = scores_of(DegreePath(sample_of(*SET_A), range(8)), folds)
    assert np.isnan(scores.error).tolist() == [degree >= left for degree in range(8)]
    assert scores.training[5:].tolist() == [0, 0, 0]
    ridge = scores_of(PenaltyPath(sample_of(*SET_A, degree=left), PENALTIES), folds)
    assert np.isnan(ridge.error).tolist() == [False, False, False, True]
    neighbours = scores_of(NeighbourPath(sample_of(*SET_A), (7, left + 1, left)), folds)
    assert np.isnan(neighbours.error).tolist() == [True, True, False]


@pytest.mark.parametrize("count", [4, 21])
def test_the_only_row_of_a_level_is_not_scored(count):
    x, y, _ = wave(5, 21)
    x = np.column_stack([x, [2, *np.arange(20) % 2]])
    sample, folds = sample_of(x, y, levels=LEVELS, lines="separate"), assign_folds(21, count, 0)
    degrees, ridge = (
        scores_of(DegreePath(sample, [0, 1]), folds),
        scores_of(PenaltyPath(sample, [1, 0]), folds),
    )
    assert degrees.unscored == ridge.unscored == 1 and degrees.sizes.sum() == 20
    assert degrees.error[1] == pytest.approx(ridge.error[1])


def test_an_exact_curve_is_best_at_its_own_degree_wherever_x_lies():
    x = np.arange(30.0)
    for offset in 0, 1e9:
        scores = scores_of(DegreePath(sample_of(x + offset, x**3 - 9 * x), range(13)), assign_folds(30, 5, 0))
        assert scores.best == 3 and scores.error[3] == 0


def test_many_rows_are_scored_a_fold_at_a_time():
    (x, y, _), folds = wave(6, 40_000), assign_folds(40_000, 3, 0)
    steps = list(cross_validate(DegreePath(sample_of(x, y), range(13)), folds))
    assert [(share, len(scores.by_fold)) for share, scores in steps] == [
        (0.25, 0),
        (0.5, 1),
        (0.75, 2),
        (1, 3),
    ]
    expected = by_refits(
        lambda d, rest, held: np.polyval(np.polyfit(x[rest], y[rest], d), x[held]), [3], y, folds
    )
    assert steps[-1][1].by_fold[:, 3] == pytest.approx(expected[:, 0])
