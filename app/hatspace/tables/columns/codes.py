"""Numbers that stand for a missing value: a declared one is missing, and one far out is a question."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from hatspace.lesson.table import Column, Problem, Remedy, Table
from hatspace.maths.arrays import Floats
from hatspace.tables.options import ReadOptions
from hatspace.tables.wording import quoted

_MISSING = (
    r"(?:missing|\bno[ _-]?(?:data|reading|value|answer|response)|unavailable|fill[ _]?value"
    r"|not (?:available|measured|recorded|observed)|bad[ _](?:value|flag)"
    r"|\bn/?a\b|fehlw|fehlend|manquant|faltante|ontbre)"
)
_NUMBER = r"(?<![\w.-])-?\d+(?:[.,]\d+(?![.,]\d))?(?:e[+-]?\d+)?(?![\w%]|[.,/-]\d)"
_NUMBERS = rf"(?P<codes>{_NUMBER}(?:[\"']?,? (?:or |and )?[\"']?{_NUMBER})*)"
_VERB = r"(?:(?:cod|denot|indicat|mark|flagg|record|represent|enter|replac)ed|shown|given|written|set)"
# The first two say that the number is a code. The last could also give a count, as in "Missing values: 3".
_STATEMENTS = (
    rf"{_MISSING}[^.;]*?(?:{_VERB}(?: (?:as|by|with|to))?(?: (?:an?|the)(?: value(?: of)?)?)?|code|flag|=)"
    rf"(?: is)?[\s:=\"']*{_NUMBERS}",
    rf"{_NUMBERS}[\"']?\s*(?:=|:|means|denotes|indicates|marks|represents|stands for|is used for|for)"
    rf"\s*(?:an? |that .{{0,20}})?{_MISSING}",
    rf"{_MISSING}[\s_]*(?:values?|data)?(?: is| are)?[\s:,\"']+{_NUMBERS}",
)
_NINES = re.compile(r"-?9{2,}(?:\.9+)?|-9(?:\.9+)?|-?9{3,}[78]|-?(?:7{4,}|8{4,})|-(?:777|888)")
# The ends of 16-bit and 32-bit integers, and the fill values of netCDF and its like.
_LIMITS = re.compile(r"-3276[78]|32767|65535|-?214748364[78]|-?(?:1|9\.9+|9\.9692\d*|3\.4028\d*)e\+[23]\d")
_PRICE = re.compile(r"price|cost|fee|fare|preis|prix|precio|prijs|[$€£]", re.IGNORECASE)
_MOST_CODES = 4


@dataclass(frozen=True)
class Mention:
    """A number that the file's own words connect with missing values."""

    value: float
    row: int
    declared: bool
    """False if the number could also be a count."""


def mentions_in(remarks: Iterable[tuple[int, str]]) -> list[Mention]:
    """`remarks` are the lines that are not data, with their numbers."""
    found: dict[float, Mention] = {}
    before, last = "", 0
    for row, line in remarks:
        line = " ".join(line[:500].replace("−", "-").lstrip("#%/ ").split())
        # A sentence may run on from the line before.
        text = f"{before} {line}" if row == last + 1 and not _codes_in(before) else line
        before, last = "" if line.endswith(".") else line, row
        for value, declared in _codes_in(text):
            if value not in found or declared > found[value].declared:
                found[value] = Mention(value, row, declared)
    return list(found.values())


def without_codes(table: Table, mentions: Sequence[Mention], options: ReadOptions, mark: str | None) -> Table:
    """Makes missing the numbers that the user or the file declares. `mark` is the table's decimal mark."""
    given, kept = _numbers(options.missing, mark), _numbers(options.keep_value, mark)
    notes: dict[str, None] = {}
    for column in filter(_holds_numbers, table.columns) if given or mentions else ():
        values = column.values
        values[np.isin(values, given)] = np.nan
        for mention in mentions:
            if mention.value not in kept and _is_surely_code(mention, values, mentions):
                values[values == mention.value] = np.nan
                notes[f"Row {mention.row} says that {_written(mention.value)} means a missing value."] = None
    return replace(table, notes=(*table.notes, *notes))


def with_code_question(
    column: Column, table: Table, mentions: Sequence[Mention], options: ReadOptions
) -> Column:
    """The column, with a problem if one of its numbers may be a code."""
    if column.problem or column.row_names or not _holds_numbers(column):
        return column
    kept = _numbers(options.keep_value, options.decimal)
    doubts = [
        (mention.value, f"may be the code for a missing value that row {mention.row} speaks of")
        for mention in mentions
        if (column.values == mention.value).any()
    ]
    doubts += [
        (code, "lies far outside the other values, and may stand for a missing one")
        for code in _far_codes(column)
    ]
    for value, why in doubts:
        if value not in kept:
            text, row = _written(value), table.file_row(int(np.argmax(column.values == value)))
            remedies = (
                Remedy(f"Leave out rows with {text}", "missing", text),
                Remedy(f"Keep {text} as data", "keep_value", text),
            )
            return replace(
                column,
                problem=Problem(f"row {row}, column {quoted(column.name)}: {text} {why}", remedies, row),
            )
    return column


def _holds_numbers(column: Column) -> bool:
    return (column.texts is None or column.problem is not None) and not column.time


def _codes_in(text: str) -> list[tuple[float, bool]]:
    """Each number that the text connects with missing values, and whether it is surely a code."""
    if not re.search(_MISSING, text, re.IGNORECASE):
        return []
    numbers = _numbers(re.findall(_NUMBER, text, re.IGNORECASE), ",")
    codes = [(value, True) for value in numbers if _looks_like_code(value) and not 0 < value < 999]
    for statement in _STATEMENTS:
        for match in re.finditer(statement, text, re.IGNORECASE):
            for value in _numbers(re.findall(_NUMBER, match["codes"], re.IGNORECASE), ","):
                is_count = statement is _STATEMENTS[-1] and value >= 0 and not _looks_like_code(value)
                codes.append((value, not is_count))
    return codes


def _is_surely_code(mention: Mention, values: Floats, mentions: Sequence[Mention]) -> bool:
    """A short code such as 0 or 99 is declared for some columns, and may be a true value amid another."""
    if not mention.declared or not (values == mention.value).any():
        return False
    rest = values[~np.isin(values, [each.value for each in mentions])]
    low, high = np.fmin.reduce(rest, initial=np.inf), np.fmax.reduce(rest, initial=-np.inf)
    is_long = _looks_like_code(mention.value) and len(_written(mention.value)) > 2
    margin = max(high - low, 0) / 4
    return bool(is_long or mention.value < 0 <= low or not low - margin <= mention.value <= high + margin)


def _far_codes(column: Column) -> list[float]:
    """The numbers at either end of the column that look like codes and lie far from all the others."""
    rest, codes = column.values, []
    for extreme in np.fmin.reduce, np.fmax.reduce:
        for _ in range(_MOST_CODES):
            if not len(rest) or not _looks_like_code(value := float(extreme(rest))):
                break
            codes.append(value)
            rest = rest[rest != value]
    rest = rest[~np.isnan(rest)] if codes else rest
    return [code for code in codes if len(rest) > 1 and _is_far(code, rest, column)]


def _is_far(code: float, rest: Floats, column: Column) -> bool:
    low, high = float(rest.min()), float(rest.max())
    repeated = int(np.count_nonzero(column.values == code)) > 1
    if code < 0:
        if code > -10:
            return low >= 0 and high > low and len(rest) > 4 and (repeated or low - code > 2 * (high - low))
        return low >= 0 or (low - code > high - low and code < 1.5 * low)
    if code < 1000 and _are_prices(rest, column.name):
        return False
    # 99 and 999 are common values, so they must lie further out, the more so if they come only once.
    ranges = (3 if repeated else 10) if code < 100 else (1 if repeated or code > 1000 else 2)
    return code - high > ranges * (high - low) and code > 1.5 * high


def _are_prices(values: Floats, name: str) -> bool:
    endings = np.rint(values * 100) % 100
    like_prices = np.isin(endings, (49, 95, 99)) | ((values > 20) & (values % 10 == 9))
    return _PRICE.search(name) is not None or bool(like_prices.mean() >= 0.5)


def _looks_like_code(value: float) -> bool:
    text = _written(value)
    return bool(_NINES.fullmatch(text) or _LIMITS.fullmatch(text))


def _written(value: float) -> str:
    return repr(value).removesuffix(".0")


def _numbers(texts: Iterable[str], mark: str | None) -> list[float]:
    numbers = []
    for text in texts:
        with suppress(ValueError):
            numbers.append(float(text.replace(mark or ".", ".").replace("−", "-")))
    return numbers
