import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from hatspace.maths.fit import least_squares
from hatspace.maths.inference import nested_test
from hatspace.maths.null_samples import null_samples


def design(n):
    random = np.random.default_rng(n)
    return random.normal(size=(n, 3)), random.normal(size=n), random.uniform(0.5, 3, n)


@pytest.mark.parametrize("dropped", [[2], [1, 3]])
def test_each_sample_has_the_test_and_the_interval_of_its_own_fit(dropped):
    x, y, weights = design(12)
    fit, matrix = least_squares(x, y, weights=weights), sm.add_constant(x)
    samples = null_samples(nested_test(fit, dropped), 0)
    h0 = sm.WLS(y, np.delete(matrix, dropped, axis=1), weights).fit().fittedvalues
    for k in (0, 41, 99):
        own = sm.WLS(h0 + fit.residual_sd * samples.noise[k] / weights**0.5, matrix, weights).fit()
        test = own.f_test(np.eye(4)[dropped])
        assert samples.statistics[k] == pytest.approx(own.tvalues[2] if dropped == [2] else test.fvalue)
        assert samples.rejected(0.3)[k] == (test.pvalue < 0.3)
        assert_allclose(samples.intervals(dropped[0], 0.1)[k], own.conf_int(0.1)[dropped[0]])


@pytest.mark.parametrize("n", [6, 1200])
@pytest.mark.parametrize("dropped", [[2], [1, 3]])
def test_one_sample_in_twenty_is_rejected_and_one_interval_in_twenty_misses(n, dropped):
    test = nested_test(least_squares(*design(n)[:2]), dropped)
    runs = [null_samples(test, seed) for seed in range(60)]
    misses = [each.intervals(dropped[0], 0.05).prod(axis=1) > 0 for each in runs]
    assert [np.mean([each.rejected(0.05) for each in runs]), np.mean(misses)] == pytest.approx(
        [0.05] * 2, abs=0.01
    )
