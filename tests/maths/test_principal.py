import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.maths.moments import moments, principal_axes


@given(st.integers(0, 10**6), st.integers(3, 30))
def test_the_eigenvectors_are_numpys_and_lie_between_the_two_regressions(seed, n):
    x, y = np.random.default_rng(seed).normal(size=(2, n))
    sums = moments(x, y)
    found, (values, vectors) = principal_axes(sums), np.linalg.eigh(np.cov(x, y))
    assert found.variances == pytest.approx(values[::-1])
    assert abs(vectors[:, 1] @ found.direction) == pytest.approx(1)
    low, high = sorted([sums.sxy / sums.sxx, sums.syy / sums.sxy])
    assert low <= found.direction[1] / found.direction[0] <= high


def test_the_smaller_eigenvalue_survives_very_different_scales():
    x, y = np.array([[-1.0, 1, -1, 1], [-1, -1, 1, 1]])
    found = principal_axes(moments(1e-12 * x, 1e12 * y))
    assert found.variances == pytest.approx((4e24 / 3, 4e-24 / 3), abs=0, rel=1e-12)
    assert found.direction == (0, 1)
    assert principal_axes(moments(x, y)).direction is None
    assert principal_axes(moments(0.1 * x, 0.7 * x)).variances[1] == 0
