"""The lines through pairs of points, whose weighted mean is the least-squares line."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hatspace.maths.arrays import Floats, Ints


@lru_cache(maxsize=4)
def some_pairs(n: int, most: int) -> tuple[Ints, Ints]:
    """All pairs of `n` points or, if there are more than `most`, a fixed and even sample of them."""
    total = n * (n - 1) // 2
    ranks = np.arange(total) if total <= most else _sample(total, most)
    # In 64 bits, since a rank can pass 2³¹ where an index cannot.
    second = ((1 + np.sqrt(1 + 8.0 * ranks)) // 2).astype(np.int64)
    return (ranks - second * (second - 1) // 2).astype(np.intp), second.astype(np.intp)


def _sample(total: int, count: int) -> NDArray[np.int64]:
    """Distinct whole numbers below `total`."""
    draws = np.random.default_rng(0)
    if total < 2**31:
        return draws.choice(total, count, replace=False)
    # In a browser `choice` never returns from so many, so one is drawn from each of equal ranges.
    width = total // count
    return width * np.arange(count, dtype=np.int64) + draws.integers(width, size=count)


def pair_lines(
    x: Floats, y: Floats, first: Ints, second: Ints, weights: Floats | None = None
) -> tuple[Floats, Floats]:
    """(m, C) of each pair whose x differ, shape (K, 2), and its weight wᵢwⱼ(xᵢ − xⱼ)²."""
    run = x[second] - x[first]
    slanted = run**2 > 0
    first, second, run = first[slanted], second[slanted], run[slanted]
    slopes = (y[second] - y[first]) / run
    products = 1.0 if weights is None else weights[first] * weights[second]
    return np.stack([slopes, y[first] - slopes * x[first]], axis=1), products * run**2
