import pytest
from scipy import stats

from hatspace.maths.bands import critical_t


@pytest.mark.parametrize("dof", [1, 2, 5, 43, 999_998])
def test_the_critical_value_is_scipys(dof):
    assert critical_t(dof) == pytest.approx(stats.t.ppf(0.975, dof), rel=1e-8)
