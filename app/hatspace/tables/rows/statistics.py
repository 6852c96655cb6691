"""Whether a row's numbers are a statistic of other rows, and how likely that is by chance."""

from functools import cached_property
from math import comb, inf, prod

import numpy as np

from hatspace.maths.arrays import Flags, Floats

FAMILIES = "sum", "mean", "quartile", "spread", "extreme", "count"
_DIGITS = np.arange(-6, 13)
_SAMPLE = 200
_LARGEST_GROUP = 300
# Published totals are rounded, as are their terms.
_ROUNDED_TOTAL = 2e-3
# Each search may question about one ordinary table in 500.
_RARE = 2e-3
# The chance of a size is that of one column. All must agree, which is several times rarer.
_RARE_SIZE = 1e-2
# A spreadsheet's block of statistics is seldom longer.
_LONGEST_RUN = 8
# Among more rows a stray mean cannot move a fit, and sorting them takes time.
_MOST_SORTED = 20_000


def resolution(values: Floats) -> Floats:
    """For each column of `values` (rows, columns), the largest power of ten that divides its numbers."""
    scaled = np.nan_to_num(values[:_SAMPLE, :, None]) * 10.0**_DIGITS
    whole = (np.abs(scaled - np.rint(scaled)) <= 1e-13 * np.abs(scaled)).all(axis=0)
    whole[:, -1] = True
    return 10.0 ** -_DIGITS[whole.argmax(axis=1)]


class RowBlock:
    """Rows that another row may summarise."""

    def __init__(self, values: Floats) -> None:
        """`values` has shape (rows, columns), with NaN where one is missing."""
        self.values = values
        self.count = np.count_nonzero(~np.isnan(values), axis=0)
        self.sum = np.nansum(values, axis=0)
        self.mean = self.sum / np.maximum(self.count, 1)
        self._sample = values[:: 1 + len(values) // _MOST_SORTED]

    @cached_property
    def unit(self) -> Floats:
        return resolution(self.values)

    @cached_property
    def sd(self) -> Floats:
        return np.sqrt(np.nansum((self.values - self.mean) ** 2, axis=0) / np.maximum(self.count - 1, 1))

    @cached_property
    def largest(self) -> Floats:
        return np.fmax.reduce(self.values, axis=0)

    @cached_property
    def quartiles(self) -> Floats:
        """Shape (3, columns)."""
        places = np.outer([0.25, 0.5, 0.75], np.maximum(self.count - 1, 0))
        ordered, columns = np.sort(self.values, axis=0), np.arange(len(self.count))
        low, high = (
            ordered[np.floor(places).astype(int), columns],
            ordered[np.ceil(places).astype(int), columns],
        )
        return np.asarray(low + (high - low) * (places % 1))

    def is_sum(self, row: Floats) -> Flags:
        terms = np.count_nonzero(np.nan_to_num(self.values), axis=0)
        return (terms > 1) & (np.abs(row - self.sum) < _ROUNDED_TOTAL * np.abs(row))

    def is_large(self, row: Floats) -> Flags:
        """Where the row is well above each of the others, and above or within a fifth of their sum."""
        return (row > 1.5 * self.largest) & (row > 0.8 * self.sum) & (self.largest > 0)

    def is_typical(self, row: Floats) -> bool:
        """Whether the row is within a fifth of an SD of every mean, as one in 40 is with two columns."""
        return not (np.abs(row - self.mean) > 0.2 * self.sd).any()

    def chance(self, row: Floats, family: str, every_column: bool = False) -> float:
        """How often a row of data would agree so well with a statistic of the family; infinite for none.

        A sum may agree in one column alone, since the others may be rates. Anything else must in most.
        """
        filled = np.count_nonzero(~np.isnan(row) & (self.count > 1))
        needed = filled if every_column else 1 if family == "sum" else filled // 2 + 1
        # Decimals show how a number was rounded; the zeros of 200 do not.
        digits = resolution(row[None])
        step = np.where(digits < 1, digits, np.minimum(digits, self.unit))
        if family == "sum":
            matches = [self.is_sum(row)]
        else:
            within = 0.501 * step + 1e-9 * np.abs(row)
            matches = [(self.count > 1) & (np.abs(row - each) <= within) for each in self._statistics(family)]
        match = max(matches, key=lambda flags: int(flags.sum()))
        if match.sum() < max(needed, 1):
            return inf
        if family == "sum":
            chances = self._chances_near_sum(np.maximum(step / 2, 2 * np.abs(row - self.sum)))
        else:
            chances = self._chances_near(row, step)
        # Records are often entered twice, so a copy of one proves little.
        least = 0.1 if (self._sample == row).all(axis=1).any() else 0.0
        return max(self._joint(chances, match) * comb(int(filled), int(match.sum())) * len(matches), least)

    def chance_of_size(self, row: Floats) -> float:
        """`chance` for a total whose parts are not all listed: 0.8 to 2 sums in each column but rates."""
        near = self.is_large(row) & (row < 2 * self.sum)
        if np.count_nonzero(near) < 2 or (row > self.largest)[~near].any():
            return inf
        miss = np.abs(row[near] / self.sum[near] - 1).max() + _ROUNDED_TOTAL
        # A unit that is large in one way is large in all, so the columns count as one.
        return float(self._chances_near_sum(np.maximum(min(miss, 0.4) * self.sum, self.unit / 2))[near].min())

    def _statistics(self, family: str) -> list[Floats]:
        if family in ("mean", "count"):
            return [self.mean if family == "mean" else self.count * 1.0]
        if family == "quartile":
            return list(self.quartiles)
        smallest, count = np.fmin.reduce(self.values, axis=0), np.maximum(self.count, 1)
        if family == "extreme":
            return [smallest, self.largest]
        sds = self.sd, self.sd * np.sqrt((count - 1) / count)
        ranges = self.largest - smallest, self.quartiles[2] - self.quartiles[0]
        return [*sds, *(sd**2 for sd in sds), self.sd / np.sqrt(count), *ranges]

    def _chances_near(self, row: Floats, step: Floats) -> Floats:
        """For each column, the last digit's step times the density of the nearest third of the data."""
        distances = np.sort(np.abs(self._sample - row), axis=0)
        count = np.count_nonzero(~np.isnan(distances), axis=0)
        reach = distances[count // 3, np.arange(len(row))]
        ties = np.count_nonzero(distances < step / 2, axis=0)
        chances = np.fmax(step / (6 * np.fmax(reach, step / 2)), ties / np.maximum(count, 1))
        # A value that recurs, such as the top of a scale, is no coincidence.
        return np.where(ties > 1, 1, chances)

    def _chances_near_sum(self, within: Floats) -> Floats:
        """For each column, how often the largest unit would lie so near the sum of the rest.

        The upper half, k values, is taken for a Pareto tail whose logarithms exceed its foot by S in all.
        One more is then over r times their largest with probability (1 + ln r / S)^−k.
        """
        chances = np.minimum(within / np.maximum(np.abs(self.sum), 1e-300), 1)
        for place, column in enumerate(self._sample.T):
            logs = np.log(np.sort(column[column > 0]))
            if len(logs) > 2 and not (column < 0).any() and chances[place] < 1:
                k = (len(logs) + 1) // 2
                # A few values can be alike by luck, so S is at least what two of index 4 would give.
                excess = max(np.sum(logs[-k:] - logs[-k - 1]), 0.5)
                ends = np.log(self.sum[place] + np.array([-1, 1]) * within[place]) - logs[-1]
                chances[place] = -np.diff((1 + np.maximum(ends, 0) / excess) ** -k)[0] if ends[0] > 0 else 1
        return chances

    def _joint(self, chances: Floats, match: Flags) -> float:
        """The product over the matching columns, each divided by √(1 − r²) with those of less weight."""
        order = np.flatnonzero(match)[np.argsort(-chances[match])]
        centred = np.nan_to_num(self._sample - self.mean)[:, order]
        centred /= np.maximum(np.abs(centred).max(axis=0), 1e-300)
        centred /= np.maximum(np.linalg.norm(centred, axis=0), 1)
        shared = np.tril(centred.T @ centred, -1) ** 2
        return float(
            np.prod(np.minimum(chances[order] / np.sqrt(np.maximum(1 - shared.max(axis=1), 1e-30)), 1))
        )


def unlabelled_summaries(values: Floats, named: bool, opened: int) -> list[int]:
    """The rows that their numbers alone show to be summaries.

    A table whose rows are not `named` has them only at its foot. Row `opened` comes after a known summary.
    """
    last = len(values) - 1
    found = _closing_run(values, opened)
    if named:
        totals, steps = _totals(values), np.diff(values[:_LARGEST_GROUP], axis=0)
        # In a series, 1 + 2 = 3 and the middle is the mean, both by design.
        series = (steps > 0).all(axis=0) | (steps < 0).all(axis=0)
        found += [last - row for row in _closing_run(values[::-1])]
        found += totals + ([] if series.any() else _centres(values))
        found += [] if series.all() else _group_totals(values[:, ~series] if series.any() else values, totals)
    return found


def _totals(values: Floats) -> list[int]:
    """The largest row if it is the whole, also when the list holds one aggregate more."""
    sizes = np.nan_to_num(values)
    # A whole is half of its column, or a little less with another aggregate in it.
    tops = {int(size.argmax()): size for size in sizes.T if size.max() > 0.2 * np.abs(size).sum()}
    found: list[int] = []
    for top, size in tops.items():
        others = RowBlock(np.delete(values, top, axis=0))
        second = int(np.argmax(np.where(np.arange(len(values)) == top, -inf, size)))
        rest = RowBlock(np.delete(values, [top, second], axis=0))
        if others.chance(values[top], "sum") < _RARE or others.chance_of_size(values[top]) < _RARE_SIZE:
            found.append(top)
        elif len(values) > 5 and rest.chance(values[top], "sum", every_column=True) < _RARE / 10:
            found += [top, second] if (values[second] > rest.largest).all() else [top]
    return found


def _centres(values: Floats) -> list[int]:
    """A mean or a median amid the rows. Any row might have been one, so the chance counts once for each."""
    if len(values) > _MOST_SORTED:
        return []
    whole, found = RowBlock(values), []
    for family, centre in ("mean", whole.mean), ("quartile", whole.quartiles[1]):
        distances = np.nan_to_num(np.abs(values - centre) / np.maximum(whole.sd, 1e-300), nan=1).sum(axis=1)
        row = int(distances.argmin())
        chance = RowBlock(np.delete(values, row, axis=0)).chance(values[row], family, every_column=True)
        found += [row] * (chance * len(values) < _RARE)
    return found


def _closing_run(values: Floats, opened: int = 0) -> list[int]:
    """The last rows, if each is a statistic of those above them in every column."""
    count = len(values)
    longest = (
        _LONGEST_RUN if count <= _MOST_SORTED else int((values[-1] > values[:_SAMPLE].sum(axis=0)).all())
    )
    families = FAMILIES if count <= _MOST_SORTED else ("sum",)
    for top in range(max(count - longest, 3), count):
        above, chances = RowBlock(values[:top]), []
        for row in values[top:]:
            chances.append(min(above.chance(row, family, every_column=True) for family in families))
            if chances[-1] == inf:
                break
        if prod(chance * len(FAMILIES) / 2 for chance in chances) < (inf if top == opened else _RARE):
            return list(range(top, count))
    return []


def _group_totals(values: Floats, totals: list[int]) -> list[int]:
    """Subtotals below or above their groups. `totals` are the rows that sum the whole table."""
    rows = np.delete(np.arange(len(values)), totals)
    values = values[rows] if totals else values
    leading = [len(rows) - 1 - row for row in _subtotals(values[::-1])]
    return rows[_subtotals(values) + leading + _regions(values)].tolist()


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
    units = resolution(values)
    start, chance = 0, 1.0
    while len(rows := np.nan_to_num(values[start : start + _LARGEST_GROUP])) > 2:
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
