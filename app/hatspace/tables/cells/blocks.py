"""What the values in a block of rows show about where a table starts."""

from contextlib import suppress
from itertools import pairwise

from hatspace.tables.cells.kinds import CellKind, display_text, kind_of
from hatspace.tables.cells.lines import steps_between
from hatspace.tables.source import Row

# Fewer values than these often lie apart by chance.
_FEWEST, _FEWEST_IN_ALL = 3, 8
# How many times the smaller spread must fit between two ranges.
_FAR = 5


def are_two_tables(upper: list[Row], lower: list[Row]) -> bool:
    """Whether the first column starts again, or a column's values leap to another range."""
    if min(len(upper), len(lower)) < _FEWEST or len(upper) + len(lower) < _FEWEST_IN_ALL:
        return False
    columns = list(zip(zip(*upper, strict=False), zip(*lower, strict=False), strict=False))
    if any(len(set(above)) == len(set(below)) == 1 and above[0] != below[0] for above, below in columns):
        return False  # A column names the groups.
    if kind_of(upper[0][0]) is CellKind.TEXT:
        labels, later_labels = map(set, columns[0])
        if len(labels) == len(upper) and len(labels & later_labels) >= _FEWEST:
            return True
    (first, later), *others = [(_numbers(above), _numbers(below)) for above, below in columns]
    if _rises(first + later):
        return any(_lie_apart(*pair) for pair in others)
    starts_again = _rises(first) and _rises(later) and later[1] < first[-1]
    return starts_again or any(_lie_apart(*pair) for pair in [(first, later), *others])


def may_be_doses(rows: list[Row]) -> bool:
    """Whether a word and rising whole numbers head rows in which nearly every number has a fraction."""
    if len(rows) <= _FEWEST or not rows[0] or kind_of(rows[0][0]) is not CellKind.TEXT:
        return False
    below = _numbers(tuple(cell for row in rows[1:] for cell in row[1:]))
    rising = min(steps_between([cell.strip() for cell in rows[0][1:]]), default=0) > 0
    return rising and len(below) >= _FEWEST_IN_ALL and 4 * sum(map(float.is_integer, below)) < len(below)


def _numbers(cells: tuple[str, ...]) -> list[float]:
    """The plainly written numbers among the cells, which is enough to compare ranges."""
    numbers = []
    for cell in cells:
        with suppress(ValueError):
            numbers += [float(display_text(cell).replace(",", "."))] * (kind_of(cell) is CellKind.VALUE)
    return numbers


def _rises(values: list[float]) -> bool:
    return len(values) > _FEWEST and all(earlier < later for earlier, later in pairwise(values))


def _lie_apart(one: list[float], other: list[float]) -> bool:
    if min(len(set(one)), len(set(other))) < _FEWEST:
        return False
    gap = max(min(one) - max(other), min(other) - max(one))
    smaller, larger = sorted(max(values) - min(values) for values in (one, other))
    return gap > max(_FAR * smaller, larger / _FAR)
