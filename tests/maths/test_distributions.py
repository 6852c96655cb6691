import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from hatspace.maths.distributions import (
    confidence_radius,
    critical_f,
    critical_t,
    f_density,
    f_tail,
    t_density,
    two_sided_p,
)


@pytest.mark.parametrize("dof", [1, 2, 3, 7, 28, 101, 5000, 999_998])
def test_the_tail_agrees_with_scipy(dof):
    ts = np.concatenate([np.linspace(-6, 6, 241), np.geomspace(1e-6, 1e16, 200)])
    ours = [two_sided_p(t, dof) for t in ts.tolist()]
    assert_allclose(ours, 2 * stats.t.sf(abs(ts), dof), rtol=1e-7, atol=1e-300)


def test_the_ends():
    assert [two_sided_p(t, 5) for t in (0.0, 1e-200, 1e200)] == [1, 1, 0]


@pytest.mark.parametrize("dof", [1, 2, 5, 43, 999_998])
def test_the_critical_value_is_scipys(dof):
    assert critical_t(dof) == pytest.approx(stats.t.ppf(0.975, dof), rel=1e-8)


@pytest.mark.parametrize("dof", [1, 4, 45, 1e6])
def test_confidence_radius(dof):
    assert confidence_radius(0.95, dof) ** 2 == pytest.approx(2 * stats.f.ppf(0.95, 2, dof))
    assert confidence_radius(0.95, math.inf) ** 2 == pytest.approx(stats.chi2.ppf(0.95, 2))


@pytest.mark.parametrize("extra", [1, 2, 5, 40, 999])
@pytest.mark.parametrize("dof", [1, 2, 7, 294, 999_000])
def test_f_agrees_with_scipy_far_into_its_tail(extra, dof):
    fs = np.concatenate([np.linspace(0.01, 6, 60), np.geomspace(1e-9, 1e30, 80)])
    tails = [f_tail(f, extra, dof) for f in fs.tolist()]
    assert_allclose(tails, stats.f.sf(fs, extra, dof), rtol=1e-7, atol=1e-250)
    assert_allclose(f_density(fs, extra, dof), stats.f.pdf(fs, extra, dof), rtol=1e-7, atol=1e-250)
    for alpha in (0.9, 0.05, 1e-3, 1e-12, 1e-100):
        assert stats.f.sf(critical_f(extra, dof, alpha), extra, dof) == pytest.approx(alpha, rel=1e-7, abs=0)


@pytest.mark.parametrize("dof", [1, 4, 294, 999_000])
def test_the_density_and_any_quantile_of_t_are_scipys(dof):
    ts = np.linspace(-30, 30, 121)
    assert_allclose(t_density(ts, dof), stats.t.pdf(ts, dof), rtol=1e-7)
    assert critical_t(dof, 1e-4) == pytest.approx(stats.t.isf(5e-5, dof), rel=1e-8)
