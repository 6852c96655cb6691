"""Bias-variance sweeps, against mlxtend and a numpy loop over trials."""

import tracemalloc
from dataclasses import replace
from functools import partial

import numpy as np
from harness import Result, median_ms, milliseconds
from mlxtend.evaluate import bias_variance_decomp
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor

from hatspace.maths.lab.learners import LEARNERS
from hatspace.maths.lab.sampling import DESIGNS, GRID, Sampling
from hatspace.maths.lab.simulation import MAX_KEPT_TRIALS, finished, run_trials, sweep

DEGREES, COUNTS = range(1, 13), range(1, 21)
MLXTEND_TRIALS, LOOP_TRIALS = 100, 500


def ours(sampling, name, complexities):
    return finished(sweep(sampling, LEARNERS[name], complexities))


def mlxtend_sweep(sampling, name, complexities):
    """The powers are made beforehand, so that mlxtend pays for no pipeline."""
    rng = np.random.default_rng(0)
    x = rng.random(sampling.n)
    y, test_y = (sampling.f(at) + rng.normal(0, sampling.noise, len(at)) for at in (x, GRID))
    for complexity in complexities:
        knn = name == "knn"
        model = KNeighborsRegressor(complexity) if knn else LinearRegression()
        train, test = ((at[:, None] - 0.5) ** np.arange(1, 2 if knn else complexity + 1) for at in (x, GRID))
        bias_variance_decomp(model, train, y, test, test_y, loss="mse", num_rounds=sampling.trials)


def numpy_loop(sampling):
    """One lstsq for each trial and degree; the draws, the powers and the summaries are shared."""
    rng = np.random.default_rng(0)
    truth, test_powers = sampling.f(GRID), np.vander(2 * GRID - 1, 13, increasing=True)
    fits = np.empty((len(DEGREES), sampling.trials, len(GRID)))
    for trial in range(sampling.trials):
        if trial == 0 or sampling.design == "random":
            x = rng.random(sampling.n) if sampling.design == "random" else sampling.fixed_x
            powers, means = np.vander(2 * x - 1, 13, increasing=True), sampling.f(x)
        y = means + rng.normal(0, sampling.noise, sampling.n)
        for degree in DEGREES:
            coefficients = np.linalg.lstsq(powers[:, : degree + 1], y)[0]
            fits[degree - 1, trial] = test_powers[:, : degree + 1] @ coefficients
    fresh = truth + rng.normal(0, sampling.noise, fits.shape[1:])
    return [
        (np.mean((fit.mean(0) - truth) ** 2), fit.var(0).mean(), np.mean((fit - fresh) ** 2)) for fit in fits
    ]


def scaled_ms(peer, sampling, trials, *arguments):
    """A peer's time is proportional to its trials, so it runs a part of them."""
    return milliseconds(lambda: peer(replace(sampling, trials=trials), *arguments)) * sampling.trials / trials


def peak_megabytes(action):
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure():
    for size, repeats in (Sampling(), 7), (Sampling(n=300, trials=5000), 3):
        for name, complexities, target in ("polynomial", DEGREES, 100), ("knn", COUNTS, 30):
            peer = scaled_ms(mlxtend_sweep, size, MLXTEND_TRIALS, name, complexities)
            for design in DESIGNS:
                sampling = replace(size, design=design)
                title = f"{name} sweep, N = {size.n}, {size.trials} trials, {design} x"
                time = median_ms(partial(ours, sampling, name, complexities), repeats)
                row = f"{title} (peer scaled from {MLXTEND_TRIALS} trials)"
                yield Result(row, time, peer, "mlxtend", faster_by=target)
                if name == "polynomial":
                    row = title if size.trials == LOOP_TRIALS else f"{title} (peer scaled from {LOOP_TRIALS})"
                    loop = scaled_ms(numpy_loop, sampling, LOOP_TRIALS)
                    yield Result(row, time, loop, "numpy loop", faster_by=5)
    largest = Sampling(n=2000, design="random", trials=MAX_KEPT_TRIALS)
    peak = peak_megabytes(lambda: finished(run_trials(largest, LEARNERS["knn"], 5)).profile)
    yield Result(f"arrays of a lab figure, N = 2000, {MAX_KEPT_TRIALS} trials", peak, at_most=1000, unit="MB")
