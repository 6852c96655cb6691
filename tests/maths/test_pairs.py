import itertools

import numpy as np
import pytest

from hatspace.maths.pairs import pair_lines, some_pairs
from support.reference import SET_A

X, Y = np.array(SET_A, dtype=float)


def test_the_weighted_centroid_of_the_pairs_is_the_fit():
    lines, weights = pair_lines(X, Y, *some_pairs(6, 15))
    assert np.average(lines, axis=0, weights=weights) == pytest.approx([179 / 209, 125 / 209])


def test_pairs_are_distinct_whether_all_or_sampled():
    assert set(zip(*some_pairs(9, 100), strict=True)) == set(itertools.combinations(range(9), 2))
    first, second = some_pairs(10**6, 500)
    assert len(set(zip(first, second, strict=True))) == 500
    assert ((first >= 0) & (first < second) & (second < 10**6)).all()
