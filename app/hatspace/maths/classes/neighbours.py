"""The vote of the k nearest neighbours between two classes. Ties go to the first class.

The second class wins where its ⌊k/2⌋ + 1-th nearest point is nearer than the first class's ⌈k/2⌉-th.
The difference of those two distances is continuous, so even a coarse grid finds the boundary, and
one more point changes it without a new search.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec

import numpy as np

from hatspace.maths.arrays import Flags, Floats

RANKED_UP_TO = 240
"""For so few points, sorting all distances is as quick as a k-d tree, and needs no scipy."""
_BLOCK_CELLS = 30_000
_QUERIES = 2000


def _ranks(k: int) -> tuple[int, int]:
    """Which nearest point of each class decides the vote, counted from 1."""
    return (k + 1) // 2, k // 2 + 1


@dataclass(frozen=True, eq=False)
class NeighbourDistances:
    """At each of M places, the distances to the neighbours that decide the vote for one k."""

    at: Floats
    """Shape (M, 2)."""
    squares: Floats
    """Shape (2 classes, 2, M): squared distances to the deciding point's predecessor, and to itself."""

    @property
    def margin(self) -> Floats:
        """The deciding distances' difference: positive where the second class wins.

        It is infinite if a class has too few points to win anywhere.
        """
        first, second = np.sqrt(self.squares[:, 1])
        return first - second

    def margin_with(self, point: Floats, is_second: bool) -> Floats:
        """The margin once this point has joined the others."""
        deciding, side = self.squares[:, 1].copy(), int(is_second)
        deciding[side] = np.clip(_squares(self.at, point[None])[:, 0], *self.squares[side])
        first, second = np.sqrt(deciding)
        return first - second


@dataclass(frozen=True, eq=False)
class Ranking:
    """Every distance from each place in order, which serves any k. It holds M × N numbers."""

    points: Floats
    second: Flags
    at: Floats
    tables: tuple[Floats, ...]
    """For each class, the squared distances in a row for each place."""

    @classmethod
    def of(cls, points: Floats, second: Flags, at: Floats) -> "Ranking":
        return cls(points, second, at, tuple(_sorted_squares(at, points[part]) for part in (~second, second)))

    def distances(self, k: int, without: int | None = None) -> NeighbourDistances:
        """The deciding distances among all the points, or among all but one."""
        squares = np.empty((2, 2, len(self.at)))
        for side, (table, rank) in enumerate(zip(self.tables, _ranks(k), strict=True)):
            first, deciding, after = (
                table[:, each - 1] if 0 < each <= table.shape[1] else np.full(len(table), each and np.inf)
                for each in (rank - 1, rank, rank + 1)
            )
            squares[side] = first, deciding
            if without is not None and self.second[without] == side:
                gone = _squares(self.at, self.points[without, None])[:, 0]
                squares[side, 0] = np.where(first < gone, first, deciding) if rank > 1 else 0
                squares[side, 1] = np.where(deciding < gone, deciding, after)
        return NeighbourDistances(self.at, squares)

    def moved(self, index: int, point: Floats) -> "Ranking":
        """The ranking with one point elsewhere. Its distances are taken out and put in, with no sorting."""
        side, points = int(self.second[index]), self.points.copy()
        points[index] = point
        old, new = (_squares(self.at, each[index, None]) for each in (self.points, points))
        before, table = self.tables[side], np.empty_like(self.tables[side])
        for block in _blocks(*table.shape):
            rest = np.where(before[block, :-1] < old[block], before[block, :-1], before[block, 1:])
            table[block, -1:] = new[block]
            np.minimum(rest, new[block], out=table[block, :-1])
            np.maximum(rest, table[block, 1:], out=table[block, 1:])
        return Ranking(points, self.second, self.at, (*self.tables[:side], table, *self.tables[side + 1 :]))


class Ranker:
    """Ranks points for fixed places, and starts from its last ranking if only one point has moved since."""

    def __init__(self, at: Floats) -> None:
        self._last = Ranking.of(np.empty((0, 2)), np.empty(0, dtype=bool), at)

    def distances(
        self, points: Floats, second: Flags, k: int, without: int | None = None
    ) -> NeighbourDistances:
        ranking = self._last
        alike = np.array_equal(second, ranking.second)
        moved = (
            set(np.flatnonzero((points != ranking.points).any(axis=1)).tolist()) - {without}
            if alike
            else set()
        )
        if not alike or len(moved) > 1:
            ranking = Ranking.of(points, second, ranking.at)
        elif moved:
            index = moved.pop()
            ranking = ranking.moved(index, points[index])
        self._last = ranking
        return ranking.distances(k, without)


def search(
    points: Floats, second: Flags, at: Floats, k: int
) -> Iterator[tuple[float, NeighbourDistances | None]]:
    """Yields the fraction done, and at last the distances."""
    if len(points) > RANKED_UP_TO and find_spec("scipy"):
        yield from _search_trees(points, second, at, k)
        return
    squares = np.empty((2, 2, len(at)))
    size = max(1, _QUERIES * RANKED_UP_TO // max(len(points), RANKED_UP_TO))
    for start in range(0, len(at), size):
        yield start / len(at), None
        block = slice(start, start + size)
        squares[..., block] = Ranking.of(points, second, at[block]).distances(k).squares
    yield 1.0, NeighbourDistances(at, squares)


def _search_trees(
    points: Floats, second: Flags, at: Floats, k: int
) -> Iterator[tuple[float, NeighbourDistances | None]]:
    from scipy.spatial import KDTree

    # Coincident points share one leaf, which a search from each of them would read again.
    distinct, back = np.unique(at[:, 0] + 1j * at[:, 1], return_inverse=True)
    places = np.column_stack([distinct.real, distinct.imag])
    trees = [KDTree(points[members]) for members in (~second, second)]
    squares = np.zeros((2, 2, len(places)))
    for start in range(0, len(places), _QUERIES):
        yield start / len(places), None
        block = slice(start, start + _QUERIES)
        for side, (tree, rank) in enumerate(zip(trees, _ranks(k), strict=True)):
            wanted = [each for each in (rank - 1, rank) if each]
            squares[side, -len(wanted) :, block] = tree.query(places[block], wanted)[0].T ** 2
    yield 1.0, NeighbourDistances(at, squares[..., back])


def _squares(at: Floats, points: Floats) -> Floats:
    return (at[:, :1] - points[:, 0]) ** 2 + (at[:, 1:] - points[:, 1]) ** 2


def _sorted_squares(at: Floats, points: Floats) -> Floats:
    table, points = np.empty((len(at), len(points))), np.asfortranarray(points)
    for block in _blocks(*table.shape):
        table[block] = _squares(at[block], points)
        table[block].sort(axis=1)
    return table


def _blocks(rows: int, columns: int) -> Iterator[slice]:
    """Runs of rows that stay in the processor's cache."""
    size = max(1, _BLOCK_CELLS // max(1, columns))
    return (slice(start, start + size) for start in range(0, rows, size))
