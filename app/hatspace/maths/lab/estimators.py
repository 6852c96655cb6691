"""The scikit-learn learners. Only the process that fits them imports this module.

Each takes one training set and gives predictions of shape (complexities, M).
"""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn import config_context
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from sklearn.tree import DecisionTreeRegressor

from hatspace.maths.arrays import Floats
from hatspace.maths.lab.sampling import TrainingBatch
from hatspace.maths.lab.tally import mean_square
from hatspace.maths.seeds import stream

BAGGED_TREES = 25
BOOSTING = {"max_depth": 2, "learning_rate": 0.1}
NETWORK = {"activation": "tanh", "solver": "lbfgs", "alpha": 1e-4, "max_iter": 150}
# Over this span of input the default starting weights put the bends of the units among the points.
NETWORK_SPAN = 8

# With one feature a tree draws nothing, and seeding a new generator would cost more than fitting it.
_UNUSED_DRAWS = np.random.RandomState(0)


def tree(x: Floats, y: Floats, depths: Sequence[float], at: Floats, seed: int) -> Floats:
    return mean_of_trees(x, y, depths, at, np.ones((1, len(x))))


def bagging(x: Floats, y: Floats, depths: Sequence[float], at: Floats, seed: int) -> Floats:
    counts = stream(seed).multinomial(len(x), np.full(len(x), 1 / len(x)), size=BAGGED_TREES)
    return mean_of_trees(x, y, depths, at, counts.astype(float))


def mean_of_trees(x: Floats, y: Floats, depths: Sequence[float], at: Floats, counts: Floats) -> Floats:
    """A tree for each row of `counts`. Splits are greedy, so the deepest tree holds all shallower ones."""
    deepest = int(depths[-1])
    column, at32 = x.astype(np.float32)[:, None], at.astype(np.float32)
    model = DecisionTreeRegressor(max_depth=deepest, random_state=_UNUSED_DRAWS)
    totals = np.zeros((deepest, len(at)))
    for weights in counts:
        grown = model.fit(column, y, sample_weight=weights, check_input=False).tree_
        left, right, thresholds = grown.children_left, grown.children_right, grown.threshold
        leaves = np.flatnonzero(left < 0)
        children = np.column_stack([left, right])
        children[leaves] = leaves[:, None]
        values, nodes = grown.value.ravel(), np.zeros(len(at), dtype=np.intp)
        for total in totals:
            nodes = children.take(2 * nodes + (at32 > thresholds[nodes]))
            total += values[nodes]
    return totals[np.array(depths, dtype=np.intp) - 1] / len(counts)


def boosting(x: Floats, y: Floats, rounds: Sequence[float], at: Floats, seed: int) -> Floats:
    model = GradientBoostingRegressor(n_estimators=int(rounds[-1]), random_state=_UNUSED_DRAWS, **BOOSTING)
    stages = model.fit(x[:, None], y).staged_predict(at[:, None])
    return np.array([stage for count, stage in enumerate(stages, 1) if count in rounds])


def network(x: Floats, y: Floats, units: Sequence[float], at: Floats, seed: int) -> Floats:
    inputs, test_inputs = (NETWORK_SPAN * (points[:, None] - 0.5) for points in (x, at))
    level, spread = y.mean(), y.std()
    models = (MLPRegressor(hidden_layer_sizes=(int(count),), random_state=seed, **NETWORK) for count in units)
    # The limit on iterations is part of the learner.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fits = [model.fit(inputs, (y - level) / (spread or 1)).predict(test_inputs) for model in models]
    return level + spread * np.array(fits)


_LEARNERS = {learner.__name__: learner for learner in (tree, bagging, boosting, network)}


def fit_batch(
    name: str, batch: TrainingBatch, complexities: Sequence[float], at: Floats
) -> list[tuple[Floats, Floats]]:
    designs, sets, n = batch.y.shape
    seeds = iter(batch.seeds)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        fits = [
            _LEARNERS[name](x, y, complexities, np.concatenate([x, at]), next(seeds))
            for x, responses in zip(batch.x, batch.y, strict=True)
            for y in responses
        ]
    by_complexity = np.stack(fits, axis=1).reshape(len(complexities), designs, sets, -1)
    return [(fit[..., n:], mean_square(batch.y - fit[..., :n])) for fit in by_complexity]
