import tracemalloc
from dataclasses import astuple

import numpy as np
import pytest

from hatspace.errors import InputError
from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import GRID, Sampling
from hatspace.maths.lab.simulation import finished, run_trials, sweep, training_set
from hatspace.maths.lab.theory import closed_form
from hatspace.maths.lab.truths import TRUTHS

POLYNOMIAL, KNN = LEARNERS["polynomial"], LEARNERS["knn"]


def simulate(learner, complexities, x0=None, **settings):
    return finished(sweep(Sampling(**settings), learner, complexities, x0))


@pytest.mark.parametrize(
    ("k", "bias2", "variance"), [(1, 0.000125, 0.09), (5, 0.003239, 0.018), (15, 0.152441, 0.006)]
)
def test_known_values_for_nearest_neighbours(k, bias2, variance):
    theory = closed_form(Sampling(), KNN, k, np.array([0.26]))
    assert theory.bias2[0] == pytest.approx(bias2, abs=5e-7)
    assert theory.variance[0] == pytest.approx(variance)


@pytest.mark.parametrize("x0", [None, 0.26])
@pytest.mark.parametrize("truth", TRUTHS)
@pytest.mark.parametrize("name", ["polynomial", "rbf", "ridge", "knn"])
def test_simulation_agrees_with_the_closed_form(name, truth, x0):
    learner, sampling = LEARNERS[name], Sampling(truth, trials=2000)
    for row in finished(sweep(sampling, learner, learner.examples, x0)):
        theory = closed_form(sampling, learner, row.complexity, GRID if x0 is None else np.array([x0]))
        bias2, variance = theory.bias2.mean(), theory.variance.mean()
        of_mean = theory.variance / sampling.trials
        bias2_se = np.sqrt(4 * theory.bias2 * of_mean + 2 * of_mean**2).mean()
        assert row.bias2 == pytest.approx(bias2, abs=4 * bias2_se)
        assert row.variance == pytest.approx(variance, rel=4 * np.sqrt(2 / sampling.trials))
        assert row.test_error == pytest.approx(theory.error.mean(), abs=4 * row.test_error_se)
        assert row.converged


def test_a_true_line_has_the_errors_of_least_squares():
    sampling = Sampling("line", trials=4000)
    x = np.column_stack([sampling.fixed_x, np.ones(30)])
    theory = closed_form(sampling, POLYNOMIAL, 1, sampling.fixed_x)
    assert theory.error == pytest.approx(0.09 + 0.09 * np.diag(x @ np.linalg.inv(x.T @ x) @ x.T))
    assert theory.error.mean() == pytest.approx(0.09 + 0.09 * 2 / 30)
    assert finished(sweep(sampling, POLYNOMIAL, [1]))[0].train_error == pytest.approx(
        0.09 * 28 / 30, rel=0.02
    )


def test_there_is_no_closed_form_for_random_x_or_trees():
    assert closed_form(Sampling(design="random"), KNN, 5, GRID) is None
    assert closed_form(Sampling(), LEARNERS["tree"], 3, GRID) is None


def test_the_errors_are_those_of_a_plain_loop():
    sampling = Sampling(design="random", trials=300)
    sets = [training_set(sampling, trial) for trial in range(300)]
    fits = np.array([np.polyval(np.polyfit(x, y, 2), GRID) for x, y in sets])
    train = np.mean([np.polyfit(x, y, 2, full=True)[1][0] / 30 for x, y in sets])
    variance = fits.var(axis=0, ddof=1).mean()
    (row,) = finished(sweep(sampling, POLYNOMIAL, [2]))
    assert row.variance == pytest.approx(variance)
    assert row.bias2 == pytest.approx(np.mean((fits.mean(axis=0) - sampling.f(GRID)) ** 2) - variance / 300)
    assert row.train_error == pytest.approx(train)
    assert row.test_error != pytest.approx(row.total, rel=1e-6)
    trials = finished(run_trials(sampling, POLYNOMIAL, 2))
    assert trials.curves == pytest.approx(fits[:200])
    assert trials.mean == pytest.approx(fits.mean(axis=0))
    assert trials.spread == pytest.approx(fits.std(axis=0, ddof=1))


def test_the_stated_uncertainty_is_the_scatter_over_seeds():
    rows = [simulate(KNN, [3], 0.4, trials=100, seed=seed)[0] for seed in range(150)]
    scatter = np.std([row.test_error for row in rows])
    assert np.mean([row.test_error_se for row in rows]) == pytest.approx(scatter, rel=0.2)


@pytest.mark.parametrize("name", LEARNERS)
def test_a_run_and_a_sweep_give_the_same_numbers(name):
    learner, sampling = LEARNERS[name], Sampling(design="random", trials=3)
    trials = finished(run_trials(sampling, learner, learner.default, x0=0.123))
    for x0 in None, 0.123:
        row = finished(sweep(sampling, learner, [learner.default, learner.steps[0]], x0))[0]
        assert astuple(trials.errors_at(x0) if x0 else trials.errors) == pytest.approx(astuple(row))
    assert trials.profile.test_error[trials.probe(0.123)] == pytest.approx(row.test_error)


@pytest.mark.parametrize("seed", range(6))
def test_heavy_tails_are_marked(seed):
    steady, wild = simulate(POLYNOMIAL, [3, 12], design="random", seed=seed)
    assert steady.converged
    assert not wild.converged


def test_without_noise_nothing_varies():
    (row,) = simulate(POLYNOMIAL, [1], truth="line", noise=0)
    assert (row.bias2, row.variance, row.test_error, row.train_error, row.converged) == (0, 0, 0, 0, True)


def test_bagging_lowers_the_variance_of_a_tree():
    tree, bagged = (simulate(LEARNERS[name], [6], trials=30)[0] for name in ("tree", "bagging"))
    assert bagged.variance < 0.7 * tree.variance


def test_results_fill_in():
    counts = [rows[0].trials for rows in sweep(Sampling(trials=1000), KNN, [1])]
    assert len(counts) > 2
    assert counts == sorted(counts)
    assert counts[-1] == 1000


@pytest.mark.parametrize("name", ["polynomial", "rbf", "ridge", "knn"])
def test_memory_is_that_of_one_batch(name):
    learner = LEARNERS[name]
    tracemalloc.start()
    next(sweep(Sampling(n=10_000, design="random", trials=5000), learner, learner.examples))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6


@pytest.mark.parametrize(
    ("name", "complexity", "settings", "cause"),
    [
        ("knn", 31, {}, "at most 30"),
        ("knn", 2.5, {}, "whole"),
        ("polynomial", 30, {}, "at most 29"),
        ("ridge", -1, {}, "from 0"),
        ("rbf", float("nan"), {}, "width"),
        ("network", 50, {"trials": 10**6}, "largest run"),
        ("rbf", 0.01, {"n": 3, "design": "random"}, "wildly"),
    ],
)
def test_refusals(name, complexity, settings, cause):
    with pytest.raises(InputError, match=cause):
        simulate(LEARNERS[name], [complexity], **settings)
