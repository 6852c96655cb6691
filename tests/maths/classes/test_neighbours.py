import numpy as np
import pytest

from hatspace.maths.classes.mixture import Mixture
from hatspace.maths.classes.neighbours import Ranking, search
from hatspace.maths.lab.simulation import finished

POINTS, SECOND = Mixture.numbered(1).sample(40, 0)
AT = np.random.default_rng(0).normal(0.5, 1.5, (500, 2))


def theirs(points, second, k):
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier(k).fit(points, second).predict(AT)


@pytest.mark.parametrize("k", [1, 2, 3, 14, 15, 79, 80])
def test_votes_are_those_of_scikit_learn(k):
    ranked, searched = Ranking(POINTS, SECOND, AT).ballot(k), finished(search(POINTS, SECOND, AT, k))[1]
    assert np.array_equal(ranked.margin > 0, theirs(POINTS, SECOND, k))
    assert searched.squares == pytest.approx(ranked.squares)


@pytest.mark.parametrize("k", [1, 2, 15, 80])
@pytest.mark.parametrize("last", [78, 79])
def test_a_point_can_join_without_a_new_search(k, last):
    others = Ranking(np.delete(POINTS, last, axis=0), np.delete(SECOND, last), AT).ballot(k)
    expected = Ranking(POINTS, SECOND, AT).ballot(k).margin
    assert np.array_equal(others.margin_with(POINTS[last], SECOND[last]), expected)


@pytest.mark.parametrize("members", [0, 2])
def test_a_class_that_is_too_small_never_wins(members):
    second = np.arange(80) < members
    assert (Ranking(POINTS, second, AT).ballot(5).margin < 0).all()
    assert (finished(search(POINTS, ~second, AT, 5))[1].margin > 0).all()
