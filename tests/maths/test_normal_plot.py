import numpy as np
import pytest
from scipy import stats

from hatspace.maths.fit import least_squares
from hatspace.maths.normal_plot import SIMULATED_UP_TO, envelope, normal_scores, scores_of


def test_the_scores_are_at_the_plotting_positions_of_r():
    assert normal_scores(6) == pytest.approx(stats.norm.ppf((np.arange(1, 7) - 0.375) / 6.25))
    assert normal_scores(11) == pytest.approx(stats.norm.ppf((np.arange(1, 12) - 0.5) / 11))


def test_undefined_values_have_no_rank():
    low, middle, high = normal_scores(3)
    assert scores_of(np.array([5, np.nan, -1, 0])) == pytest.approx([high, np.nan, low, middle], nan_ok=True)


@pytest.mark.parametrize(("n", "p"), [(7, 1), (12, 8), (45, 2), (300, 5), (SIMULATED_UP_TO + 1, 3)])
def test_fresh_samples_leave_the_envelope_one_time_in_twenty_at_each_rank(n, p):
    rng = np.random.default_rng(n)
    x = rng.exponential(size=(n, p))
    scores, low, high = envelope(least_squares(x, rng.normal(size=n)))
    q = np.linalg.qr(np.column_stack([np.ones(n), x]))[0]
    errors = rng.normal(size=(2000, n))
    errors -= errors @ q @ q.T
    sd = np.sqrt((errors**2).sum(axis=1, keepdims=True) / (n - p - 1))
    ordered = np.sort(errors / sd / np.sqrt(1 - (q**2).sum(axis=1)))[:, normal_scores(n).searchsorted(scores)]
    outside = ((ordered < low) | (ordered > high)).mean(axis=0)
    assert outside.mean() == pytest.approx(0.05, abs=0.012)
    assert 0.012 < outside.min() < outside.max() < 0.11


def test_the_envelope_ignores_y_and_follows_x_smoothly():
    x, y, other = np.random.default_rng(1).normal(size=(3, 25))
    first = envelope(least_squares(x, y))
    assert np.array_equal(first, envelope(least_squares(x, other)))
    x[0] += 0.01
    assert 0 < np.abs(envelope(least_squares(x, y)).low - first.low).max() < 0.01
