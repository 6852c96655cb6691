from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatspace.errors import InputError
from hatspace.lesson.generator import GeneratorSettings, generate


def test_the_line_and_the_noise_are_those_asked_for():
    rows = generate(GeneratorSettings(20_000, slope=-3, intercept=7, noise=2)).points()
    errors = rows.y - (7 - 3 * rows.x)
    assert (errors.mean(), errors.std()) == pytest.approx((0, 2), abs=0.05)


def test_only_the_seed_moves_x_and_outliers_move_only_themselves():
    recipe = GeneratorSettings(50, seed=4)
    plain, spoiled = generate(recipe).points(), generate(replace(recipe, outliers=5)).points()
    assert np.array_equal(plain.x, spoiled.x)
    jumps = np.abs(spoiled.y - plain.y)
    assert (np.count_nonzero(jumps), np.count_nonzero(jumps >= 6)) == (5, 5)
    assert not np.array_equal(plain.x, generate(replace(recipe, seed=5)).points().x)


@given(st.integers(3, 200), st.floats(-1, 1), st.integers(0, 10**6))
def test_two_predictors_have_the_very_correlation(n, correlation, seed):
    rows = generate(GeneratorSettings(n, 2, 1, 0, 0, seed, correlation, second_slope=-1)).points()
    assert np.corrcoef(rows.predictors.T)[0, 1] == pytest.approx(correlation, abs=1e-9)
    assert rows.y == pytest.approx(1 + rows.predictors @ [2, -1])


@pytest.mark.parametrize(
    "fields",
    [{"n": 0}, {"n": 10**7}, {"outliers": 21}, {"noise": -1}, {"n": 2, "correlation": 0}, {"slope": 1e99}],
)
def test_a_recipe_out_of_range_is_refused(fields):
    with pytest.raises(InputError, match="must be from"):
        GeneratorSettings(**fields)
