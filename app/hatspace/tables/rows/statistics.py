"""Whether a row's numbers are a sum, a mean or another statistic of other rows."""

from functools import cached_property

import numpy as np

from hatspace.maths.arrays import Flags, Floats

_DIGITS = np.arange(-6, 13)
_SAMPLE = 200
_LARGEST_GROUP = 300
# Published totals are rounded, as are their terms.
_ROUNDED_TOTAL = 2e-3


def resolution(values: Floats) -> Floats:
    """For each column of `values` (rows, columns), the largest power of ten that divides its numbers."""
    scaled = np.nan_to_num(values[:_SAMPLE, :, None]) * 10.0**_DIGITS
    whole = (np.abs(scaled - np.rint(scaled)) <= 1e-13 * np.abs(scaled)).all(axis=0)
    whole[:, -1] = True
    return 10.0 ** -_DIGITS[whole.argmax(axis=1)]


class Block:
    """Rows that another row may summarise. Each comparison gives a flag for each column."""

    def __init__(self, values: Floats) -> None:
        """`values` has shape (rows, columns), with NaN where one is missing."""
        self.values = values
        self.count = np.count_nonzero(~np.isnan(values), axis=0)
        self.sum = np.nansum(values, axis=0)
        self.mean = self.sum / np.maximum(self.count, 1)

    @cached_property
    def unit(self) -> Floats:
        return resolution(self.values)

    @cached_property
    def sd(self) -> Floats:
        return np.sqrt(np.nansum((self.values - self.mean) ** 2, axis=0) / np.maximum(self.count - 1, 1))

    @cached_property
    def largest(self) -> Floats:
        return np.fmax.reduce(self.values, axis=0)

    def is_sum(self, row: Floats) -> Flags:
        terms = np.count_nonzero(np.nan_to_num(self.values), axis=0)
        return (terms > 1) & (np.abs(row - self.sum) < _ROUNDED_TOTAL * np.abs(row))

    def is_mean(self, row: Floats) -> Flags:
        return self._rounds_to(self.mean, row)

    def is_statistic(self, row: Floats) -> bool:
        """Whether the row is one and the same statistic in most of the columns that it fills."""
        filled = np.count_nonzero(~np.isnan(row))
        matches = (self.is_sum(row), *(self._rounds_to(each, row) for each in self._statistics))
        return any(2 * np.count_nonzero(match) > filled for match in matches)

    def chance_of_mean(self, row: Floats) -> float:
        """Roughly how often a row of data would be the mean in each column that varies; 1 if it is not."""
        varies = (self.sd > 0) & ~np.isnan(row)
        if np.count_nonzero(varies) < 2 or not self.is_mean(row)[varies].all():
            return 1.0
        step = self._last_place(row)[varies]
        return float(np.prod(np.minimum(step / (2.5 * self.sd[varies]), 1)))

    @cached_property
    def _statistics(self) -> list[Floats]:
        count = np.maximum(self.count, 1)
        population_sd = self.sd * np.sqrt((count - 1) / count)
        smallest = np.fmin.reduce(self.values, axis=0)
        quartiles = np.nanquantile(np.where(self.count > 0, self.values, 0), [0.25, 0.5, 0.75], axis=0)
        spreads = self.sd, population_sd, self.sd**2, population_sd**2, self.sd / np.sqrt(count)
        return [self.mean, *quartiles, *spreads, smallest, self.largest, self.largest - smallest, count * 1.0]

    def _last_place(self, row: Floats) -> Floats:
        return np.minimum(resolution(row[None]), self.unit)

    def _rounds_to(self, exact: Floats, row: Floats) -> Flags:
        return (self.count > 1) & (np.abs(row - exact) <= 0.501 * self._last_place(row) + 1e-9 * np.abs(row))


def unlabelled_totals(values: Floats) -> list[int]:
    """The rows that are the sum of all the others, where that is unlikely to be chance."""
    found: set[int] = set()
    units = resolution(values)
    for column in values.T:
        row = int(np.argmax(np.nan_to_num(column)))
        total = column[row]
        if not total > 0 or abs(np.nansum(column) - 2 * total) >= _ROUNDED_TOTAL * total:
            continue
        others = Block(np.delete(values, row, axis=0))
        sums = others.is_sum(values[row]) & (others.count > 2) & (values[row] > 1.05 * others.largest)
        chances = np.maximum(units, 10 * np.abs(values[row] - others.sum))[sums] / values[row][sums]
        # The largest of very few numbers is often near the sum of the others.
        if np.prod(chances) < (0.01 if len(values) > 5 or len(chances) > 1 else 0.002):
            found.add(row)
    return sorted(found)


def group_totals(values: Floats, totals: list[int]) -> list[int]:
    """Subtotals below or above their groups. `totals` are the rows that sum the whole table."""
    rows = np.delete(np.arange(len(values)), totals)
    values = values[rows] if totals else values
    leading = [len(rows) - 1 - row for row in _subtotals(values[::-1])]
    return rows[_subtotals(values) + leading + _regions(values)].tolist()


def means_at_ends(values: Floats) -> list[int]:
    """The first row, or the first of the closing statistics, if it is the mean and hardly by chance."""
    count = len(values)
    if count > _LARGEST_GROUP**2:
        return []
    found = [0] * (Block(values[1:]).chance_of_mean(values[0]) < 1e-3)
    for row in range(max(count - 3, 3), count):
        above = Block(values[:row])
        if above.chance_of_mean(values[row]) < 2e-3 and all(map(above.is_statistic, values[row + 1 :])):
            found.append(row)
    return found


def _regions(values: Floats) -> list[int]:
    """The first rows of a census: the whole, and the regions that add up to it as the other rows do."""
    whole = values[0]
    sums = np.abs(np.cumsum(values[1:_LARGEST_GROUP], axis=0) - whole) < 1e-9 * whole
    for last in np.flatnonzero(sums.any(axis=1))[:1] + 1:
        # The list may close with rows that are no part of the whole.
        parts = np.abs(np.cumsum(values[last + 1 :], axis=0) - whole) < 1e-9 * whole
        if last > 1 and (parts[1:] & sums[last - 1] & (whole > 100 * resolution(values))).any():
            return list(range(last + 1))
    return []


def _subtotals(values: Floats) -> list[int]:
    """The rows that close a run of groups from the first row on, each the exact sum of its group."""
    found: list[int] = []
    values, units = np.nan_to_num(values), resolution(values)
    start, chance = 0, 1.0
    while len(rows := values[start : start + _LARGEST_GROUP]) > 2:
        before = np.cumsum(rows, axis=0) - rows
        sums = (np.abs(rows - before) < 1e-9 * rows) & (np.cumsum(rows != 0, axis=0) > 2)
        chances = np.where(sums, units / np.maximum(rows, units), 1)
        # Columns are often multiples of each other, so a second counts for little and a third not at all.
        chances = chances.min(axis=1) * np.where(sums.sum(axis=1) > 1, 0.1, 1)
        hits = np.flatnonzero(chances < 0.1)
        if not len(hits):
            break
        found.append(start + int(hits[0]))
        start, chance = found[-1] + 1, chance * chances[hits[0]]
    return found if chance < 1e-4 else []
