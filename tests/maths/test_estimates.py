"""The coefficients that the data determine, among others that they do not."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import hatspace
from hatspace.maths.estimates import estimates
from hatspace.maths.fit import least_squares


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(12))
def test_terms_outside_a_dependence_agree_with_statsmodels(seed):
    rng = np.random.default_rng(seed)
    x, y, w = rng.normal(size=(20, 4)), rng.normal(size=20), rng.uniform(0.5, 3, 20)
    x[:, 3] = x[:, 1] - 2 * x[:, 2] + seed % 2
    found = estimates(least_squares(x, y, weights=w))
    assert list(found) == [0, 1][seed % 2 :]
    wls = sm.WLS(y, sm.add_constant(x), w).fit()
    for k, each in found.items():
        assert_allclose(each[:4], [wls.params[k], wls.bse[k], wls.tvalues[k], wls.pvalues[k]], 1e-8)
        assert_allclose(each.conf_int, wls.conf_int()[k], 1e-8)


@pytest.mark.parametrize("far", [0, 1e3, 1e6, 1e9, 1e12])
def test_distance_from_zero_hides_no_dependence(far):
    x = far + np.array([1.0, 2, 4, 7, 8])
    assert not estimates(least_squares(np.column_stack([x, x + 1]), np.array([1.0, 3, 2, 5, 4])))


def test_a_group_of_one_leaves_the_other_rows_of_the_table():
    x, y, group = [1, 2, 3, 4, 5, 6, 7], [2, 3, 5, 4, 7, 6, 9], list("abababc")
    result = hatspace.fit(x, y, group=group, lines="separate")
    rest = hatspace.fit(x[:6], y[:6], group=group[:6], lines="separate")
    assert result.coefficients is None
    assert [each["term"] for each in result.record()["estimable"]] == list(rest.terms)
    assert_allclose([each["p_value"] for each in result.estimable], rest.p_values)
    assert [line.split()[0] for line in str(result).splitlines() if line.endswith("not unique")] == [
        "group[c]",
        "x:group[c]",
    ]
