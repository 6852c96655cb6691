"""Numbers that stand for a missing value.

One that the file declares is missing. One that lies outside the rest of its column is a question, if a remark
names it or it looks like a code.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product, takewhile

import numpy as np

from hatspace.lesson.table import Column, Problem, Remedy, Table
from hatspace.maths.arrays import Floats
from hatspace.tables.columns.mentions import Mentions, MentionStrength
from hatspace.tables.options import ReadOptions
from hatspace.tables.wording import quoted

_CODE = re.compile(
    r"-1|-9(?:\.9+)?|-?(?:9{2,}(?:\.9+)?|9{2,}[78]|[67]9{3,}|7{4,}|8{4,})|-777|-888"
    # The ends of 16-bit and 32-bit integers, and the fill values of netCDF and its like.
    r"|-3276[78]|32767|65535|-?214748364[78]|-?(?:1|9\.9+|9\.9692\d*|3\.4028\d*)e\+[23]\d"
)
# Surveys put these beside a code, for "refused" or "does not know". Alone they are ordinary numbers.
_COMPANION = re.compile(r"-[2-8]|-?(?:9+[5-8]|6{2,}|7{2,}|8{2,})")
_PRICE = re.compile(r"price|cost|fee|fare|preis|prix|precio|prijs|[$€£]", re.IGNORECASE)
_LARGEST_CLUSTER = 5


def without_codes(table: Table, mentions: Mentions, options: ReadOptions, mark: str | None) -> Table:
    """The table less the numbers that the user or the file declares missing. `mark` is its decimal mark."""
    given, kept = _numbers(options.missing, mark), _numbers(options.keep_value, mark)
    declared = [value for value in mentions if value not in kept and _is_declared(value, mentions)]
    notes: dict[str, None] = {}
    for column in filter(_holds_numbers, table.columns) if given or declared else ():
        values = column.values
        values[np.isin(values, given)] = np.nan
        for code in (code for code in declared if code in values):
            # A short code such as 0 or 99 is declared for some columns, and may be a true value amid another.
            rest = values[~np.isin(values, declared) & ~np.isnan(values)]
            if _is_long_code(code) or not len(rest) or _is_outside(code, rest):
                values[values == code] = np.nan
                notes[f"Row {mentions[code].row} says that {_written(code)} means a missing value."] = None
    return replace(table, notes=(*table.notes, *notes))


def with_code_question(column: Column, table: Table, mentions: Mentions, options: ReadOptions) -> Column:
    """The column, with a problem if one of its numbers may be a code."""
    if column.problem or column.row_names or not _holds_numbers(column):
        return column
    kept = _numbers(options.keep_value, options.decimal)
    for value, why in _suspected_codes(column, mentions, _numbers(options.missing, options.decimal)):
        if value not in kept:
            text, row = _written(value), table.file_row(int(np.argmax(column.values == value)))
            remedies = (
                Remedy(f"Leave out rows with {text}", "missing", text),
                Remedy(f"Keep {text} as data", "keep_value", text),
            )
            problem = Problem(f"row {row}, column {quoted(column.name)}: {text} {why}", remedies, row)
            return replace(column, problem=problem)
    return column


def _suspected_codes(column: Column, mentions: Mentions, given: list[float]) -> Iterator[tuple[float, str]]:
    """Each number that may be a code, and why. `given` are those that the user has called missing."""
    declared = [value for value in mentions if _is_declared(value, mentions)]
    for value, mention in mentions.items():
        if (mention.strength >= MentionStrength.LABELLED or value in declared) and value in column.values:
            yield value, f"may be the code for a missing value that row {mention.row} speaks of"
    far = _cluster(column.values, _may_be_code, lambda value, rest: _is_far(value, rest, column))
    for value in far if any(map(_is_code, [*far, *given, *declared])) else ():
        yield value, "lies far outside the other values, and may stand for a missing one"
    for value in _cluster(column.values, mentions.__contains__, _stands_apart) if mentions else ():
        row = mentions[value].row
        yield value, f"lies outside the other values and is named in row {row}, so it may mean a missing one"


def _cluster(
    values: Floats, is_suspect: Callable[[float], bool], is_far: Callable[[float, Floats], bool]
) -> list[float]:
    """The largest set of suspect values, at the ends of a column, that are all far from the rest.

    They are judged together, since 998 would hide 999.
    """
    if not any(is_suspect(float(end.reduce(values, initial=np.nan))) for end in (np.fmin, np.fmax)):
        return []
    distinct = np.unique(values[~np.isnan(values)])
    lows, highs = (
        list(takewhile(is_suspect, end[:_LARGEST_CLUSTER].tolist())) for end in (distinct, distinct[::-1])
    )
    for low, high in sorted(product(range(len(lows) + 1), range(len(highs) + 1)), key=sum, reverse=True):
        peeled, rest = lows[:low] + highs[:high], distinct[low : len(distinct) - high]
        if len(rest) and all(is_far(value, rest) for value in peeled):
            return peeled
    return []


def _gap(value: float, rest: Floats) -> float:
    """How far the value lies beyond the rest, in units of their range."""
    beyond, span = max(rest.min() - value, value - rest.max(), 0), np.ptp(rest)
    return float(beyond / span) if span else np.inf if beyond else 0


def _is_outside(value: float, rest: Floats) -> bool:
    return bool(value < 0 <= rest.min()) or _gap(value, rest) > 1 / 4


def _stands_apart(value: float, rest: Floats) -> bool:
    """Whether it is outside the rest by more than chance, which leaves wide gaps among few values."""
    return len(rest) > 1 and _is_outside(value, rest) and (value < 0 or _gap(value, rest) > 4 / len(rest))


def _is_far(code: float, rest: Floats, column: Column) -> bool:
    """Whether a code is far from the rest. A short one is often a true value, so must lie further out."""
    gap, low, high = _gap(code, rest), rest[0], rest[-1]
    repeated = np.count_nonzero(column.values == code) > 1
    if -10 < code < 0:
        well_above_zero = (low >= 1 and gap > 0.4) or low > max(4, (high - low) / 10)
        is_odd = (well_above_zero or code <= -9) if repeated else gap > (1 if code == -9 else 2)
        return bool(low >= 0 and len(rest) > (2 if repeated else 4) and is_odd)
    if code < 0:
        return bool(low >= 0 or (gap > 1 and code < 1.5 * low))
    if code < 1000 and _are_prices(rest, column.name):
        return False
    ranges = (3 if repeated else 10) if code < 100 else (1 if repeated or code > 9000 else 2)
    return bool(gap > ranges and code > 1.5 * high)


def _are_prices(values: Floats, name: str) -> bool:
    endings = np.rint(values * 100) % 100
    like_prices = np.isin(endings, (49, 95, 99)) | ((values > 20) & (values % 10 == 9))
    return _PRICE.search(name) is not None or bool(like_prices.mean() >= 0.5)


def _is_declared(value: float, mentions: Mentions) -> bool:
    """Whether a remark makes it a missing value. A plausible measurement needs a stronger remark."""
    if _is_long_code(value) and not 0 < value < 999:
        return mentions[value].strength >= MentionStrength.NEARBY
    return mentions[value].strength >= (
        MentionStrength.LABELLED if value < 0 or _is_code(value) else MentionStrength.DECLARED
    )


def _is_code(value: float) -> bool:
    return _CODE.fullmatch(_written(value)) is not None


def _is_long_code(value: float) -> bool:
    return _is_code(value) and len(_written(value)) > 2


def _may_be_code(value: float) -> bool:
    return _is_code(value) or _COMPANION.fullmatch(_written(value)) is not None


def _holds_numbers(column: Column) -> bool:
    return (column.texts is None or column.problem is not None) and not column.time


def _written(value: float) -> str:
    return repr(value).removesuffix(".0")


def _numbers(texts: Iterable[str], mark: str | None) -> list[float]:
    numbers = []
    for text in texts:
        with suppress(ValueError):
            numbers.append(float(text.replace(mark or ".", ".").replace("−", "-")))
    return numbers
