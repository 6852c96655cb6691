import numpy as np
import pytest
from scipy.interpolate import CubicSpline

from hatspace.errors import InputError
from hatspace.maths.lab.sampling import GRID, Sampling, batches


def responses(sampling, size):
    return np.vstack([batch.y.reshape(-1, sampling.n) for batch, _ in batches(sampling, size)])


@pytest.mark.parametrize("design", ["fixed", "random"])
def test_a_trial_is_the_same_however_many_are_drawn_and_batched(design):
    few, many = responses(Sampling(design=design, trials=7), 3), responses(Sampling(design=design), 100)
    assert np.array_equal(few, many[:7])
    assert not np.allclose(few, responses(Sampling(design=design, trials=7, seed=1), 3))


def test_a_seed_gives_the_draws_that_saved_lessons_rely_on():
    assert responses(Sampling(trials=2), 2)[0, :3] == pytest.approx(
        [0.24152684, -0.35864733, -0.62910567], abs=1e-8
    )


@pytest.mark.parametrize("count", [2, 3, 7])
def test_the_knots_make_a_natural_cubic_spline(count):
    heights = np.random.default_rng(count).normal(size=count)
    expected = CubicSpline(np.linspace(0, 1, count), heights, bc_type="natural")(GRID)
    assert Sampling("knots", knots=tuple(heights)).f(GRID) == pytest.approx(expected)


@pytest.mark.parametrize(
    "bad",
    [
        {"truth": "cosine"},
        {"design": "grid"},
        {"noise": -1},
        {"noise": float("nan")},
        {"n": 1},
        {"n": 10**9},
        {"trials": 1},
        {"seed": -1},
        {"knots": (1.0,)},
        {"knots": (1.0, float("inf"))},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError):
        Sampling(**bad)
