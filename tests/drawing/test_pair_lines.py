from itertools import combinations

import numpy as np
import pytest

from hatspace.drawing.marks import PairLines
from hatspace.drawing.pair_lines.geometry import SAMPLED_ABOVE, lines_drawn, points_drawn
from support.reference import SET_A

RECT = (0, 0, 10, 10)


@pytest.mark.parametrize("collapse", [0, 0.3, 1])
def test_each_slope_and_intercept_moves_towards_its_weighted_mean(collapse):
    points = np.array(SET_A, float).T
    pairs = [list(pair) for pair in combinations(range(len(points)), 2)]
    before = np.array([np.polyfit(*points[pair].T, 1) for pair in pairs])
    mean = np.average(before, axis=0, weights=[np.ptp(points[pair, 0]) ** 2 for pair in pairs])
    anchors = PairLines(points, RECT, collapse=collapse).anchors(np.arange(len(points)))
    after = [np.polyfit(*anchors[pair].T, 1) for pair in pairs]
    assert mean[0] == pytest.approx(179 / 209)
    np.testing.assert_allclose(after, before + collapse * (mean - before), atol=1e-12)


def test_a_sample_collapses_onto_the_fit_of_all_the_points():
    points = np.random.default_rng(0).normal(1e5, 100, (10_000, 2))
    anchors = PairLines(points, RECT, collapse=1).anchors(points_drawn(len(points)))
    np.testing.assert_allclose(anchors[:, 1], np.polyval(np.polyfit(*points.T, 1), anchors[:, 0]), atol=1e-6)


def test_points_with_no_fit_stay_where_they_are():
    points = np.array([[0.1, 1], [0.1, 3], [0.1, 8]])
    assert np.array_equal(PairLines(points, RECT, collapse=1).anchors(np.arange(3)), points)


@pytest.mark.parametrize("n", [0, 1, 2, 1000, SAMPLED_ABOVE, SAMPLED_ABOVE + 1, 1_000_000])
def test_the_count_is_that_of_the_pairs_drawn(n):
    distinct = len(set(points_drawn(n)))
    assert distinct == min(n, SAMPLED_ABOVE)
    assert lines_drawn(n) == distinct * (distinct - 1) // 2
