import itertools
import tracemalloc

import numpy as np
import pytest

from hatspace.maths.fit import least_squares
from hatspace.maths.hat import BandedHat, apply_hat, is_projection

X, Y = np.random.default_rng(0).standard_normal((2, 53))


def test_bands_are_the_block_means_of_h():
    order, design = np.argsort(X), np.vander(X, 4)
    whole = design @ np.linalg.pinv(design)
    hat = BandedHat(least_squares(X, Y, degree=3), order, 7)
    bands = np.split(order, hat.edges[1:-1])
    means = [whole[np.ix_(a, b)].mean() for a, b in itertools.product(bands, bands)]
    assert hat.cells.ravel() == pytest.approx(means)
    assert hat.leaders.tolist() == [band[np.diag(whole)[band].argmax()] for band in bands]
    assert all(hat.band_of(row) == k for k, band in enumerate(bands) for row in band)


def test_only_ridge_moves_h_again():
    for ridge in (0.0, 5.0):
        fit = least_squares(X, Y, ridge=ridge)
        assert apply_hat(fit, Y) == pytest.approx(fit.fitted)
        assert np.allclose(apply_hat(fit, fit.fitted), fit.fitted) == is_projection(fit) == (not ridge)


def test_memory_grows_with_n_and_not_its_square():
    x = np.linspace(0, 1, 200_000)
    hat = BandedHat(least_squares(x, x * x), np.arange(len(x)), 120)
    tracemalloc.start()
    row_sums, _ = hat.cells @ np.diff(hat.edges), hat.leaders
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert row_sums == pytest.approx(1)
    assert peak < 10 * x.nbytes
