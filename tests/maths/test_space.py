import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.maths.space import angle_between, space_of
from support.reference import SET_A


def test_set_a():
    x, y = np.array(SET_A, dtype=float)
    space = space_of([np.ones(6), x], y, 2, False)
    assert space.columns == pytest.approx(np.array([(6**0.5, 0, 0), (10.206207, 5.901977, 0)]))
    assert space.y == pytest.approx([10.206207, 5.054803, 2.298325])


@given(st.integers(0, 10**6), st.integers(3, 40), st.sampled_from([0, 10, 1e6]))
def test_every_length_and_angle_is_kept(seed, n, mean):
    vectors = np.random.default_rng(seed).normal(size=(3, n)) + mean
    space = space_of(list(vectors[:2]), vectors[2], 2, False)
    placed = np.vstack([space.columns, space.y])
    assert placed @ placed.T == pytest.approx(vectors @ vectors.T, rel=1e-9, abs=1e-9)
    assert (np.diag(placed) > 0).all()
    assert np.array(space.floor) @ space.rest == pytest.approx([0, 0], abs=1e-11)
    assert space.coordinates(vectors) == pytest.approx(placed, abs=1e-10 * (1 + mean))


def test_dependent_and_zero_columns_lower_the_floor():
    y = np.array([1.0, 2, 6])
    space = space_of([np.ones(3), np.full(3, 2.0)], y, 1, False)
    assert space.rank == 1 and space.y == pytest.approx([27**0.5, 0, 14**0.5])
    assert space_of([np.zeros(3)], y, 0, False).coordinates(y[None])[0] == pytest.approx([0, 0, 41**0.5])


def test_angles_are_accurate_when_tiny_and_undefined_for_zero():
    assert angle_between(np.array([1, 1e-12]), np.array([5.0, 0])) == pytest.approx(np.degrees(1e-12), abs=0)
    assert angle_between(np.zeros(2), np.ones(2)) is None
