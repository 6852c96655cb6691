"""What each classifier predicts on a grid over the view, and how often it is wrong."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from hatspace.drawing.plot.axes import Axes
from hatspace.figures.classes.sample import Sample
from hatspace.lesson.data import Data
from hatspace.maths.arrays import Flags, Floats
from hatspace.maths.classes.contour import zero_contour
from hatspace.maths.classes.mixture import Mixture
from hatspace.maths.classes.neighbours import RANKED_UP_TO, NeighbourDistances, Ranker, Ranking, search
from hatspace.maths.fit import least_squares
from hatspace.tasks.jobs import Outcome
from hatspace.tasks.schedulers import Scheduler

MOST_VOTERS = 50_000

_GRID_NODES = 10_000
_ROUNDING = 1e-12

Units = tuple[float, float]
"""The lengths along the two predictors that count as equal."""


@dataclass(frozen=True)
class DecisionGrid:
    """The grid of nodes over the plot at which a classifier is evaluated."""

    axes: Axes

    @property
    def shape(self) -> tuple[int, int]:
        rect = self.axes.rect
        cell = (rect.width * rect.height / _GRID_NODES) ** 0.5
        return max(2, round(rect.height / cell)), max(2, round(rect.width / cell))

    @property
    def step(self) -> Floats:
        return np.array([self.axes.rect.width, self.axes.rect.height]) / (np.array(self.shape[::-1]) - 1)


@lru_cache(maxsize=2)
def _nodes(grid: DecisionGrid) -> Floats:
    bounds, (rows, columns) = grid.axes.bounds, grid.shape
    across, up = np.linspace(bounds.left, bounds.right, columns), np.linspace(bounds.top, bounds.bottom, rows)
    return np.array([np.tile(across, rows), np.repeat(up, columns)]).T


@dataclass(frozen=True, eq=False)
class Prediction:
    """A classifier's margin on the grid, and its errors."""

    grid: DecisionGrid
    margin: Floats
    """The margin at each node: positive where the second class is chosen."""
    train_error: float
    test_error: float | None

    @cached_property
    def field(self) -> Floats:
        return np.clip(self.margin, -1e300, 1e300).reshape(self.grid.shape)

    @cached_property
    def boundary(self) -> Floats:
        """The decision boundary on the page, with NaN between its curves."""
        return zero_contour(self.field) * self.grid.step + self.grid.axes.rect[:2]


def _prediction(
    sample: Sample, grid: DecisionGrid, on_grid: Floats, wrong: Flags, on_test: Floats
) -> Prediction:
    test_error = sample.mixture.test_error(on_test > 0) if sample.mixture else None
    return Prediction(grid, on_grid, float(wrong.mean()), test_error)


def _test_points(mixture: Mixture | None) -> Floats:
    return mixture.test_points if mixture else np.empty((0, 2))


@lru_cache(maxsize=2)
def linear(sample: Sample, grid: DecisionGrid) -> Prediction | None:
    """The prediction of least squares on classes coded 0 and 1, cut at ½; None unless it is unique."""
    points = sample.rows.predictors
    fit = least_squares(points, sample.second.astype(float))
    if fit.coefficients is None:
        return None

    def margin(at: Floats) -> Floats:
        assert fit.coefficients is not None
        above = (at - points[0]) @ fit.coefficients[1:] + (fit.fitted[0] - 0.5)
        return np.where(np.abs(above) > _ROUNDING, above, 0.0)

    wrong = (margin(points) > 0) != sample.second
    return _prediction(sample, grid, margin(_nodes(grid)), wrong, margin(_test_points(sample.mixture)))


@lru_cache(maxsize=2)
def _bayes_margin(mixture: Mixture, grid: DecisionGrid) -> Floats:
    return mixture.log_odds(_nodes(grid))


@lru_cache(maxsize=2)
def bayes(sample: Sample, grid: DecisionGrid) -> Prediction | None:
    if sample.mixture is None:
        return None
    wrong = (sample.mixture.log_odds(sample.rows.predictors) > 0) != sample.second
    return Prediction(
        grid, _bayes_margin(sample.mixture, grid), float(wrong.mean()), sample.mixture.bayes_error
    )


@lru_cache(maxsize=4)
def _spreads(data: Data) -> Units:
    first, second = (float(values.std()) if len(values) else 0.0 for values in data.points().predictors.T)
    return first or 1.0, second or 1.0


def standard_units(data: Data) -> Units:
    """The predictors' standard deviations before any edits, so that a drag does not change them."""
    return _spreads(data.unedited())


class _Rankings:
    """The sorted distances of the last frames, from which the next is found sooner, with the same result."""

    def __init__(self) -> None:
        self._of_grid = lru_cache(2)(lambda units, grid: Ranker(_nodes(grid) / units))
        self._of_test = lru_cache(2)(lambda units, mixture: Ranker(_test_points(mixture) / units))
        self._found: dict[tuple[Sample, Units, DecisionGrid, int], tuple[NeighbourDistances, ...]] = {}

    def distances(
        self, sample: Sample, voters: Sample, units: Units, grid: DecisionGrid, k: int, absent: int | None
    ) -> tuple[NeighbourDistances, ...]:
        """The distances at the grid, the voters and the test points. Voters are the sample less `absent`."""
        if (key := (voters, units, grid, k)) not in self._found:
            if len(self._found) > 3:
                self._found.clear()
            points, own = sample.rows.predictors / units, voters.rows.predictors / units
            self._found[key] = (
                self._of_grid(units, grid).distances(points, sample.second, k, absent),
                Ranking.of(own, voters.second, own).distances(k),
                self._of_test(units, sample.mixture).distances(points, sample.second, k, absent),
            )
        return self._found[key]


def free_rankings(jobs: Scheduler) -> None:
    jobs.discard(_Rankings)


def _searched(
    sample: Sample, units: Units, grid: DecisionGrid, k: int
) -> Generator[tuple[float, tuple[NeighbourDistances, ...] | None], None, None]:
    points = sample.rows.predictors / units
    places = _nodes(grid) / units, points, _test_points(sample.mixture) / units
    ends = np.cumsum([len(at) for at in places])[:-1]
    for fraction, found in search(points, sample.second, np.concatenate(places), k):
        yield (
            fraction,
            tuple(map(NeighbourDistances, places, np.split(found.squares, ends, axis=2))) if found else None,
        )


def _voted(sample: Sample, grid: DecisionGrid, margins: list[Floats]) -> Prediction:
    on_grid, on_points, on_test = margins
    return _prediction(sample, grid, on_grid, (on_points > 0) != sample.second, on_test)


def search_neighbours(
    sample: Sample, units: Units, grid: DecisionGrid, k: int
) -> Iterator[Prediction | None]:
    """The prediction of k-NN in steps, for use within another job: None until the last."""
    for _, distances in _searched(sample, units, grid, k):
        yield _voted(sample, grid, [each.margin for each in distances]) if distances else None


def neighbours(
    sample: Sample, units: Units, grid: DecisionGrid, k: int, jobs: Scheduler, dragged: int | None
) -> Outcome[Prediction]:
    """The prediction of k-NN. In a drag the other rows are searched once, and the dragged one joins them."""
    index = None if dragged is None else sample.rows.index(dragged)
    others = sample if dragged is None or index is None else sample.without(dragged)
    if len(sample.rows) <= RANKED_UP_TO:
        distances = jobs.kept(_Rankings).distances(sample, others, units, grid, k, index)
    else:
        outcome = jobs.get(_searched, others, units, grid, k)
        if outcome.value is None:
            return Outcome(None, outcome.fraction)
        distances = outcome.value
    if index is None:
        return Outcome(_voted(sample, grid, [each.margin for each in distances]), 1.0, True)
    points = sample.rows.predictors / units
    margins = [each.margin_with(points[index], sample.second[index]) for each in distances]
    own = Ranking.of(points, sample.second, points[index, None]).distances(k).margin
    margins[1] = np.insert(margins[1], index, own)
    return Outcome(_voted(sample, grid, margins), 1.0, True)
