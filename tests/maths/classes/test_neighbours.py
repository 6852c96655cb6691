import sys

import numpy as np
import pytest

from hatspace.maths.classes import neighbours
from hatspace.maths.classes.mixture import Mixture
from hatspace.maths.classes.neighbours import Ranker, Ranking, search
from hatspace.maths.lab.simulation import finished

POINTS, SECOND = Mixture.numbered(1).sample(40, 0)
AT = np.random.default_rng(0).normal(0.5, 1.5, (500, 2))


def theirs(points, second, k):
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier(k).fit(points, second).predict(AT)


@pytest.mark.parametrize("k", [1, 2, 3, 14, 15, 79, 80])
@pytest.mark.parametrize("trees_above", [0, len(POINTS)])
def test_votes_are_those_of_scikit_learn(k, trees_above, monkeypatch):
    monkeypatch.setattr(neighbours, "RANKED_UP_TO", trees_above)
    ranked, searched = Ranking.of(POINTS, SECOND, AT).distances(k), finished(search(POINTS, SECOND, AT, k))[1]
    assert np.array_equal(ranked.margin > 0, theirs(POINTS, SECOND, k))
    assert searched.squares == pytest.approx(ranked.squares)


@pytest.mark.parametrize("k", [1, 2, 15, 80])
@pytest.mark.parametrize("last", [78, 79])
def test_a_point_can_join_without_a_new_search(k, last):
    others = Ranking.of(np.delete(POINTS, last, axis=0), np.delete(SECOND, last), AT).distances(k)
    expected = Ranking.of(POINTS, SECOND, AT).distances(k).margin
    assert np.array_equal(others.margin_with(POINTS[last], SECOND[last]), expected)


@pytest.mark.parametrize("members", [0, 2])
def test_a_class_that_is_too_small_never_wins(members):
    second = np.arange(80) < members
    assert (Ranking.of(POINTS, second, AT).distances(5).margin < 0).all()
    assert (finished(search(POINTS, ~second, AT, 5))[1].margin > 0).all()


@pytest.mark.parametrize("n", [2, 3, 12])
def test_moving_points_one_by_one_is_the_same_as_ranking_afresh(n):
    draws = np.random.default_rng(n)
    points, second = draws.integers(3, size=(n, 2)).astype(float), np.arange(n) % 2 == 1
    at = draws.integers(4, size=(40, 2)).astype(float)
    ranker = Ranker(at)
    for _ in range(60):
        index, k, points = int(draws.integers(n)), int(draws.integers(1, n + 1)), points.copy()
        points[index] = draws.integers(3, size=2)
        others = Ranking.of(np.delete(points, index, axis=0), np.delete(second, index), at)
        assert np.array_equal(ranker.distances(points, second, k, index).squares, others.distances(k).squares)
        assert np.array_equal(
            ranker.distances(points, second, k).squares, Ranking.of(points, second, at).distances(k).squares
        )


def test_many_points_are_searched_alike_without_scipy(monkeypatch):
    points, second = Mixture.numbered(1).sample(600, 0)
    with_trees = finished(search(points, second, AT, 7))[1]
    for name in ("scipy", "scipy.spatial"):
        monkeypatch.setitem(sys.modules, name, None)
    assert finished(search(points, second, AT, 7))[1].squares == pytest.approx(with_trees.squares)
