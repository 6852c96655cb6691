"""Least squares without an intercept (ESL 2.28), and k-NN, on p standard normal inputs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from hatspace.errors import InputError, require_range
from hatspace.maths.arrays import Floats
from hatspace.maths.lab.sampling import MAX_SIZE, Sampling
from hatspace.maths.lab.simulation import finished
from hatspace.maths.lab.tally import Errors, RunningMean, Tally, mean_square
from hatspace.maths.seeds import Stream, stream

MAX_INPUTS = 500
MAX_WORK = 1e11
"""The most for trials × (N + fresh points) × p × (p + 100): a factorisation and its draws for each trial."""

_NEIGHBOUR_POINTS = 10
_FRESH_POINTS = 50
_BATCH_CELLS = 250_000


def exact_variance(n: int, p: int, noise: float) -> float:
    """σ²p/(N − p − 1), averaged over training sets and a standard normal x₀."""
    if noise == 0:
        return 0.0
    return noise**2 * p / (n - p - 1) if n > p + 1 else math.inf


def large_n_variance(n: int, p: int, noise: float) -> float:
    """σ²p/N, the limit of `exact_variance`."""
    return noise**2 * p / n


def omitted_bias2(coefficients: Sequence[float], p: int) -> float:
    """The bias² of a model of only the first p inputs. What it omits also acts as noise in its variance."""
    return math.fsum(value**2 for value in coefficients[p:])


def simulate_linear(sampling: Sampling, inputs: Sequence[float], x0: float | None = None) -> list[Errors]:
    """Errors for each number of inputs: over a standard normal x₀, or where every input equals `x0`."""
    return finished(linear_sweep(sampling, inputs, x0))


def linear_sweep(
    sampling: Sampling, inputs: Sequence[float], x0: float | None = None, coefficients: Sequence[float] = ()
) -> Iterator[list[Errors]]:
    """Yields the errors so far of each model, which keeps the first p of these true `coefficients`.

    Without them every model is true, and β̂ − β = X⁺ε whatever β is. Each input has its own stream, so
    the models are nested and one QR of [X y] serves them all.
    """
    counts = checked_inputs(sampling, inputs, x0)
    n, widest = sampling.n, max(counts)
    beta = np.zeros(max(widest, len(coefficients)))
    beta[: len(coefficients)] = coefficients
    tallies = {p: Tally() for p in counts}
    done = 0
    for x, noise, fresh_x, fresh_noise in draws(sampling, len(beta), _FRESH_POINTS):
        y = x @ beta + noise
        r = np.asarray(np.linalg.qr(np.concatenate([x[..., :widest], y[..., None]], axis=2), mode="r"))
        along = r[:, :, -1]
        nested = np.cumsum(np.linalg.inv(r[:, :widest, :widest]) * along[:, None, :widest], axis=2)
        if x0 is not None:
            fresh_x[:] = x0
        for p, tally in tallies.items():
            width = max(p, len(coefficients))
            off = np.tile(-beta[:width], (len(x), 1))
            off[:, :p] += nested[:, :p, p - 1]
            test_errors = mean_square(np.matvec(fresh_x[:, :, :width], off) - fresh_noise)
            # A standard normal x₀ has the second moments of the p points √p·eᵢ, so these average exactly.
            misses = math.sqrt(width) * off if x0 is None else x0 * off.sum(axis=1, keepdims=True)
            tally.add(misses, test_errors, (along[:, p:] ** 2).sum(axis=1) / n)
        done += len(x)
        if done > 1:
            rows = [tallies[p].errors(p, sampling.noise) for p in counts]
            # Past N − 4 the errors have no finite variance, however steady a sample of them looks.
            yield [replace(row, converged=False) if row.complexity > n - 4 else row for row in rows]


def neighbour_sweep(sampling: Sampling, widest: int, k: int) -> Iterator[RunningMean]:
    """The test error of k-NN with p = 1 to `widest` inputs, when f(x) = x₁ as in ESL Figure 2.9.

    The neighbours do not depend on the noise, so the error is a quadratic in σ and one run serves every σ.
    The running total is of its coefficients, shape (3, widest), for the powers 0, 1 and 2.
    """
    checked_inputs(sampling, [widest], None)
    require_range("k", k, 1, sampling.n)
    total = RunningMean()
    for x, noise, fresh_x, fresh_noise in draws(replace(sampling, noise=1), widest, _NEIGHBOUR_POINTS):
        distances = np.zeros((len(x), _NEIGHBOUR_POINTS, sampling.n))
        terms, trial = np.empty((len(x), 3, widest)), np.arange(len(x))[:, None, None]
        for column in range(widest):
            distances += (fresh_x[:, :, None, column] - x[:, None, :, column]) ** 2
            order = distances.argmin(axis=2, keepdims=True) if k == 1 else distances.argpartition(k - 1)
            miss = x[trial, order[..., :k], 0].mean(axis=2) - fresh_x[..., 0]
            chance = noise[trial, order[..., :k]].mean(axis=2) - fresh_noise
            terms[..., column] = np.mean([miss**2, 2 * miss * chance, chance**2], axis=2).T
        total.add(terms)
        if total.count > 1:
            yield total


def blind_error(k: int, noise: float) -> float:
    """The error of k-NN for f(x) = x₁ once distance carries no information: as p → ∞, or at k = N."""
    return (1 + noise**2) * (1 + 1 / k)


def draws(sampling: Sampling, width: int, fresh: int) -> Iterator[tuple[Floats, Floats, Floats, Floats]]:
    """Batches of trials: x (T, N, width) and its noise, then `fresh` test points and their noise."""
    noises, test_noises = (
        stream(sampling.seed, Stream.DIMENSION_NOISE),
        stream(sampling.seed, Stream.DIMENSION_TEST_NOISE),
    )
    columns = [stream(sampling.seed, Stream.DIMENSION_INPUT, column) for column in range(width)]
    test_columns = [stream(sampling.seed, Stream.DIMENSION_TEST_INPUT, column) for column in range(width)]
    size = max(2, _BATCH_CELLS // ((sampling.n + _FRESH_POINTS) * max(width, 10)))
    for start in range(0, sampling.trials, size):
        shape = min(size, sampling.trials - start), sampling.n
        test_shape = shape[0], fresh
        yield (
            np.stack([column.standard_normal(shape) for column in columns], axis=1).mT,
            sampling.noise * noises.standard_normal(shape),
            np.stack([column.standard_normal(test_shape) for column in test_columns], axis=1).mT,
            sampling.noise * test_noises.standard_normal(test_shape),
        )


def checked_inputs(sampling: Sampling, inputs: Sequence[float], x0: float | None) -> list[int]:
    """The numbers of inputs as integers. Raises InputError if the run is impossible or too large."""
    for p in inputs:
        require_range("p", p, 1, MAX_INPUTS)
        if p != int(p):
            raise InputError(f"p must be a whole number, not {p:g}")
        if p > sampling.n:
            raise InputError(f"p = {p:g} is more than N = {sampling.n}, so the fit is not unique")
    if x0 is not None:
        require_range("x0", x0, -MAX_SIZE, MAX_SIZE)
    work = sampling.trials * (sampling.n + _FRESH_POINTS) * max(inputs) * (max(inputs) + 100)
    if work > MAX_WORK:
        raise InputError(f"this is {work / MAX_WORK:.2g} times the largest run; lower N, p or the trials")
    return [int(p) for p in inputs]
