import math

import pytest
from scipy import stats

from hatspace.maths.bands import confidence_radius, critical_t


@pytest.mark.parametrize("dof", [1, 2, 5, 43, 999_998])
def test_the_critical_value_is_scipys(dof):
    assert critical_t(dof) == pytest.approx(stats.t.ppf(0.975, dof), rel=1e-8)


@pytest.mark.parametrize("dof", [1, 4, 45, 1e6])
def test_confidence_radius(dof):
    assert confidence_radius(0.95, dof) ** 2 == pytest.approx(2 * stats.f.ppf(0.95, 2, dof))
    assert confidence_radius(0.95, math.inf) ** 2 == pytest.approx(stats.chi2.ppf(0.95, 2))
