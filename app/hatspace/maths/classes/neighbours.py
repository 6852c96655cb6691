"""The vote of the k nearest neighbours between two classes. Ties go to the first class.

The second class wins where its ⌊k/2⌋ + 1-th nearest point is nearer than the first class's ⌈k/2⌉-th.
The difference of those two distances is continuous, so even a coarse grid finds the boundary, and
one more point changes it without a new search.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hatspace.maths.arrays import Flags, Floats

_BLOCK_CELLS = 30_000
_QUERIES = 2000


def _ranks(k: int) -> tuple[int, int]:
    return (k + 1) // 2, k // 2 + 1


@dataclass(frozen=True, eq=False)
class Ballot:
    at: Floats
    """Shape (M, 2)."""
    squares: Floats
    """Shape (2 classes, 2, M): squared distances to the deciding point's predecessor, and to itself."""

    @property
    def margin(self) -> Floats:
        """Positive where the second class wins; infinite if a class has too few points to win anywhere."""
        first, second = np.sqrt(self.squares[:, 1])
        return first - second

    def margin_with(self, point: Floats, is_second: bool) -> Floats:
        """The margin once this point has joined the others."""
        deciding, side = self.squares[:, 1].copy(), int(is_second)
        deciding[side] = np.clip(_squares(self.at, point[None])[:, 0], *self.squares[side])
        first, second = np.sqrt(deciding)
        return first - second


class Ranking:
    """Every distance from each place in order, which serves any k. It holds M × N numbers."""

    def __init__(self, points: Floats, second: Flags, at: Floats) -> None:
        self._at = at
        self._tables = [_sorted_squares(at, points[members]) for members in (~second, second)]

    def ballot(self, k: int) -> Ballot:
        squares = np.empty((2, 2, len(self._at)))
        for side, (table, rank) in enumerate(zip(self._tables, _ranks(k), strict=True)):
            for row, each in enumerate((rank - 1, rank)):
                squares[side, row] = np.inf if each > table.shape[1] else table[:, each - 1] if each else 0
        return Ballot(self._at, squares)


def search(points: Floats, second: Flags, at: Floats, k: int) -> Iterator[tuple[float, Ballot | None]]:
    """For many points, by k-d trees. Yields the fraction done, and at last the ballot."""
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
    yield 1.0, Ballot(at, squares[..., back])


def _squares(at: Floats, points: Floats) -> Floats:
    return (at[:, :1] - points[:, 0]) ** 2 + (at[:, 1:] - points[:, 1]) ** 2


def _sorted_squares(at: Floats, points: Floats) -> Floats:
    table, points = np.empty((len(at), len(points))), np.asfortranarray(points)
    size = max(1, _BLOCK_CELLS // max(1, len(points)))  # A block stays in the processor's cache.
    for start in range(0, len(at), size):
        block = table[start : start + size]
        block[:] = _squares(at[start : start + size], points)
        block.sort(axis=1)
    return table
