import numpy as np
import pytest

from hatspace.maths.classes.contour import zero_contour

DOWN, ACROSS = np.mgrid[:30, :40]


def curves(path):
    return [piece[:-1] for piece in np.split(path, np.flatnonzero(np.isnan(path[:, 0])) + 1)[:-1]]


def test_a_circle_is_one_closed_curve():
    (curve,) = curves(zero_contour(9.3 - np.hypot(ACROSS - 20, DOWN - 14)))
    assert np.array_equal(curve[0], curve[-1])
    assert np.hypot(*(curve - (20, 14)).T) == pytest.approx(9.3, abs=0.02)


def test_a_line_is_exact_and_runs_from_edge_to_edge():
    (curve,) = curves(zero_contour(DOWN - 0.37 * ACROSS - 3.1))
    assert curve[:, 1] == pytest.approx(0.37 * curve[:, 0] + 3.1)
    assert sorted(curve[[0, -1], 0]) == [0, 39]


def test_noise_crosses_every_changing_edge_once_in_short_steps():
    values = np.random.default_rng(0).normal(size=(30, 40))
    found = curves(zero_contour(values))
    crossings = sum(np.diff(values > 0, axis=axis).sum() for axis in (0, 1))
    assert sum(len(curve) - np.array_equal(curve[0], curve[-1]) for curve in found) == crossings
    assert max(np.abs(np.diff(curve, axis=0)).max() for curve in found) <= 1


def test_one_sign_has_no_contour():
    assert zero_contour(np.ones((3, 3))).shape == zero_contour(np.zeros((3, 3))).shape == (0, 2)
