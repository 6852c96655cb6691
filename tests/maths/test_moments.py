import itertools

import numpy as np
import pytest

from hatspace.maths.moments import centred, moments
from support.reference import SET_A

X, Y = np.array(SET_A, dtype=float)


def test_set_a():
    sums = moments(X, Y)
    assert (sums.mean_x, sums.mean_y) == pytest.approx((25 / 6, 25 / 6))
    assert sums.sxy / sums.sxx == pytest.approx(179 / 209)
    assert sums.sd_y == pytest.approx(Y.std())
    assert sums.correlation == pytest.approx(np.corrcoef(X, Y)[0, 1])


def test_the_pairs_shares_add_up_to_one_and_weigh_their_slopes_to_the_fit():
    sums, pairs = moments(X, Y), list(itertools.combinations(range(6), 2))
    shares = [sums.pair_share(X[i], X[j]) for i, j in pairs]
    assert sum(shares) == pytest.approx(1)
    assert np.dot(shares, [(Y[i] - Y[j]) / (X[i] - X[j]) for i, j in pairs]) == pytest.approx(179 / 209)


def test_a_large_mean_costs_no_digits():
    assert moments(X + 1e12, Y - 1e12).sxy == pytest.approx(179 / 6, rel=1e-14)


def test_equal_values_have_no_spread_at_all():
    mean, deviations = centred(np.full(7, 0.1))
    assert mean == 0.1 and not deviations.any()
    sums = moments(np.full(6, 0.1), Y)
    assert sums.correlation is None and sums.pair_share(0.1, 0.1) is None
    assert moments(X[:0], Y[:0]).sd_y == 0
