import numpy as np
import pytest

from hatspace.maths.bowl import line_bowl
from hatspace.maths.descent import CONVERGED, MOST_COUNTED, Descent, best_rate, condition_number, rate_limit
from hatspace.maths.moments import moments


def problem(seed):
    """A bowl, with the √w·X and √w·y that it stands for, and a start."""
    rng = np.random.default_rng(seed)
    x, y = rng.normal(rng.uniform(-3, 3), rng.uniform(0.3, 3), (2, 12))
    weights = rng.uniform(0.2, 4, 12) if seed % 2 else None
    root = np.ones(12) if weights is None else np.sqrt(weights)
    return line_bowl(moments(x, y, weights), 0.0), np.c_[x * root, root], y * root, rng.normal(0, 3, 2)


def by_hand(matrix, y, start, rate, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - rate * 2 * matrix.T @ (matrix @ path[-1] - y))
    return np.array(path)


@pytest.mark.parametrize("share", [0.05, 0.5, 0.97, 1.0, 1.15])
@pytest.mark.parametrize("seed", range(6))
def test_the_path_is_that_of_the_update_rule_and_of_its_closed_form(seed, share):
    bowl, matrix, y, start = problem(seed)
    hessian, best = 2 * matrix.T @ matrix, np.linalg.lstsq(matrix, y)[0]
    rate = share * 2 / np.linalg.eigvalsh(hessian)[-1]
    path = Descent(bowl, start, rate).path(25)
    assert path == pytest.approx(by_hand(matrix, y, start, rate, 25))
    assert path[-1] == pytest.approx(
        best + np.linalg.matrix_power(np.eye(2) - rate * hessian, 25) @ (start - best)
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_limit_the_best_rate_and_the_condition_number(seed):
    bowl, matrix, _, start = problem(seed)
    small, large = np.linalg.eigvalsh(2 * matrix.T @ matrix)
    assert rate_limit(bowl) == pytest.approx(2 / large)
    assert best_rate(bowl) == pytest.approx(2 / (large + small))
    assert condition_number(bowl) == pytest.approx(large / small)
    ends = [Descent(bowl, start, share * 2 / large).steps_to_converge for share in (0.999, 1, 1.001)]
    assert ends[0] and ends[1:] == [None, None]


@pytest.mark.parametrize("seed", range(6))
def test_it_reaches_least_squares_in_the_steps_that_it_counts(seed):
    bowl, matrix, y, start = problem(seed)
    descent, best = Descent(bowl, start, 0.8 * rate_limit(bowl)), np.linalg.lstsq(matrix, y)[0]
    path = by_hand(matrix, y, start, descent.rate, descent.steps_to_converge)
    excess = (((path - best) @ matrix.T) ** 2).sum(axis=1)
    assert excess[-1] <= CONVERGED * excess[0] < excess[-2]
    assert descent.path(8 * descent.steps_to_converge)[-1] == pytest.approx(best)


def test_no_steps_from_the_bottom_and_too_many_to_count_along_a_needle():
    bowl = line_bowl(moments(1e9 + np.arange(5.0), np.array([1.0, 3, 2, 5, 4]), None), 0.0)
    assert Descent(bowl, bowl.bottom, 2 * rate_limit(bowl)).steps_to_converge == 0
    assert Descent(bowl, np.zeros(2), rate_limit(bowl) / 2).steps_to_converge == MOST_COUNTED
