"""Least squares on p standard normal inputs, without an intercept (ESL 2.28)."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hatspace.errors import InputError
from hatspace.maths.lab.sampling import MAX_SIZE, Sampling, require_range, stream
from hatspace.maths.lab.tally import Errors, Tally, mean_square

MAX_INPUTS = 500
MAX_WORK = 1e11
"""Of trials × (N + fresh points) × p × (p + 100): a factorisation and its draws for each trial."""

_FRESH_POINTS = 50
_BATCH_CELLS = 1_000_000
_NOISE, _TEST_NOISE, _INPUT, _TEST_INPUT = range(10, 14)


def exact_variance(n: int, p: int, noise: float) -> float:
    """σ²p/(N − p − 1), averaged over training sets and a standard normal x₀."""
    if noise == 0:
        return 0.0
    return noise**2 * p / (n - p - 1) if n > p + 1 else math.inf


def large_n_variance(n: int, p: int, noise: float) -> float:
    return noise**2 * p / n


def simulate_linear(sampling: Sampling, inputs: Sequence[float], x0: float | None = None) -> list[Errors]:
    """Errors for each number of inputs: over a standard normal x₀, or where every input equals `x0`.

    The model is true, so β̂ − β = X⁺ε whatever β is. Each input has its own stream, so the models are
    nested and one QR of [X ε] serves them all.
    """
    counts = _checked(sampling, inputs, x0)
    n, widest = sampling.n, max(counts)
    noises, test_noises = stream(sampling.seed, _NOISE), stream(sampling.seed, _TEST_NOISE)
    columns = [stream(sampling.seed, _INPUT, column) for column in range(widest)]
    test_columns = [stream(sampling.seed, _TEST_INPUT, column) for column in range(widest)]
    tallies = {p: Tally() for p in counts}
    size = max(1, _BATCH_CELLS // ((n + _FRESH_POINTS) * widest))
    for start in range(0, sampling.trials, size):
        shape = min(size, sampling.trials - start), n
        test_shape = shape[0], _FRESH_POINTS
        draws = [column.standard_normal(shape) for column in columns]
        draws.append(sampling.noise * noises.standard_normal(shape))
        r = np.asarray(np.linalg.qr(np.stack(draws, axis=2), mode="r"))
        along = r[:, :, -1]
        nested = np.cumsum(np.linalg.inv(r[:, :widest, :widest]) * along[:, None, :widest], axis=2)
        fresh_x = np.stack([column.standard_normal(test_shape) for column in test_columns], axis=2)
        if x0 is not None:
            fresh_x[:] = x0
        fresh_noise = sampling.noise * test_noises.standard_normal(test_shape)
        for p, tally in tallies.items():
            off = nested[:, :p, p - 1]
            test_errors = mean_square(np.matvec(fresh_x[:, :, :p], off) - fresh_noise)
            # A standard normal x₀ has the second moments of the p points √p·eᵢ, so these average exactly.
            misses = math.sqrt(p) * off if x0 is None else x0 * off.sum(axis=1, keepdims=True)
            tally.add(misses, test_errors, (along[:, p:] ** 2).sum(axis=1) / n)
    rows = [tallies[p].errors(p, sampling.noise) for p in counts]
    # Past N − 4 the errors have no finite variance, however steady a sample of them looks.
    return [replace(row, converged=False) if row.complexity > n - 4 else row for row in rows]


def _checked(sampling: Sampling, inputs: Sequence[float], x0: float | None) -> list[int]:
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
