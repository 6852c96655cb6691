"""Where the table stands among a file's first rows: its header, its width and its columns of numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from hatspace.tables.dates import DateShape
from hatspace.tables.kinds import Kind, kind_of, shape_of, shown
from hatspace.tables.options import ReadOptions

Row = list[str]

_COMMENT = re.compile(r"\s*(?:#+|//|sep=)\s*")
_RULE = re.compile(r"[-=_+:|─━═┼\s]*")
_UNIT = re.compile(
    r"[(\[<].*[)\]>]|-|%|in \S+|[°º].?|[$€£]|[^\s/]+/\S+|[hKCF]|hPa"
    r"|[kcmµμnMG]?(?:m|g|s|l|L|N|V|A|W|J|Hz|Pa|Wh|mol|Ω)\^?[23²³]?"
    r"|(?i:sec|min|hrs?|yrs?|ft|in|lbs?|oz|mi|mph|mpg|hp|rpm|ppm|ppb|psi|bar|deg ?[cf]?|rad|k?cal|db"
    r"|usd|eur|gbp|pct|percent|count|units?:?|feet|inches|celsius|kelvin|y{4}\S*"
    r"|(?:second|minute|hour|day|week|month|year|dollar|euro|degree|pound|mile|point|volt"
    r"|(?:kilo|centi|milli)?(?:metre|meter|gram))s)"
)


@dataclass(frozen=True)
class Layout:
    width: int
    numeric: frozenset[int]
    """The columns that hold mostly numbers or dates."""
    start: int
    """The index of the first row below the header and its units."""
    header: int | None = None
    names: tuple[str, ...] = ()
    """As in the header, which may have more or fewer cells than the rows."""
    row_names: bool = False

    @property
    def header_fits(self) -> bool:
        return len(self.names) == self.width


def is_blank(row: Row) -> bool:
    """Empty, or a ruled line."""
    text = "".join(row).strip()
    return not text or (
        len(text) > 2 and _RULE.fullmatch(text) is not None and len(set(text) - set(": ")) > 0
    )


def is_comment(row: Row) -> bool:
    return _COMMENT.match(row[0]) is not None and kind_of(row[0]) is Kind.TEXT


def filled_width(row: Row) -> int:
    return next((place for place in range(len(row), 0, -1) if row[place - 1].strip()), 0)


def find_layout(rows: list[Row], options: ReadOptions) -> Layout | None:
    """None if the rows hold no column of numbers."""
    kinds = {
        index: [Kind.MISSING if options.is_missing(cell) else kind_of(cell) for cell in row]
        for index, row in enumerate(rows)
        if index >= (options.header or 0) and not is_blank(row) and not _is_remark(row)
    }
    valued = [index for index in kinds if Kind.VALUE in kinds[index]]
    if not valued:
        return None
    # Of lengths that are equally common, the last seen wins: titles come first.
    length = Counter(len(rows[index]) for index in reversed(valued)).most_common(1)[0][0]
    body = [index for index in valued if len(rows[index]) == length]
    counts = [Counter(column) for column in zip(*(kinds[index] for index in body), strict=True)]
    numeric = frozenset(c for c, count in enumerate(counts) if count[Kind.VALUE] >= max(count[Kind.TEXT], 1))
    if not numeric:
        return None
    numeric = _left_of_gap(numeric, [any(rows[index][c].strip() for index in body) for c in range(length)])
    search = _Search(rows, kinds, body, numeric)
    if options.header is None:
        header, start = search.header_and_start()
    else:
        header = options.header - 1 if options.header else None
        start = options.header or search.first_row()
    return search.layout(header, start)


def _left_of_gap(numeric: frozenset[int], filled: list[bool]) -> frozenset[int]:
    """Workings to the right of an empty column say nothing about where the table starts and ends."""
    second = sorted(numeric)[:2][-1]
    gap = next((column for column in range(second, len(filled)) if not filled[column]), len(filled))
    return frozenset(column for column in numeric if column < gap)


def _is_remark(row: Row) -> bool:
    """A comment, and not a label such as #1 before its values."""
    return is_comment(row) and not (re.match(r"#[^\s#]", row[0]) and Kind.VALUE in map(kind_of, row[1:]))


@dataclass
class _Search:
    rows: list[Row]
    kinds: dict[int, list[Kind]]
    """Of the rows that are neither blank nor comments."""
    body: list[int]
    """The rows that have values and the usual length."""
    numeric: frozenset[int]

    def first_row(self) -> int:
        return next(index for index in self.kinds if self._count(index, Kind.VALUE) and self._spans(index))

    def header_and_start(self) -> tuple[int | None, int]:
        sure = next((index for index in self.body if self._is_surely_data(index)), self.body[0])
        above = [index for index in self.kinds if index < sure][::-1]
        if self._names_periods(sure) and not (above and self._is_header(above[0])):
            return sure, sure + 1
        for place, index in enumerate(above):
            if self._is_header(index):
                over = above[place + 1] if place + 1 < len(above) else None
                if over is not None and self._is_header(over):
                    if self._is_units(index, over):
                        return over, index + 1
                    if self._count(index, Kind.TEXT) < self._count(over, Kind.TEXT) == len(self.numeric):
                        continue  # A row of data with text in it.
                return index, index + 1
        start = self.first_row()
        for index in reversed(range(start)):
            if index not in self.kinds and not is_blank(self.rows[index]):
                if len(self._names(index)) == self._width():
                    units = index > 0 and len(self._names(index - 1)) == self._width() > 1
                    return index - (units and self._is_units(index, index - 1)), start
            elif index in self.kinds and index == start - 1 and filled_width(self.rows[index]) > 1:
                return (None if Kind.VALUE in self.kinds[index] else index), start
        return None, start

    def layout(self, header: int | None, start: int) -> Layout:
        width = self._width()
        if header is None:
            return Layout(width, self.numeric, start)
        names, length = self._names(header), len(self.rows[self.body[0]])
        if len(self.rows[header]) == length - 1 == len(names) == width - 1 and self._has_row_names(start):
            names.insert(0, "")
        elif len(self.rows[header]) == length and (any(names[1:]) or width == 1):
            names += [""] * (width - len(names))
        if len(names) <= length:
            width = max(width, len(names))
        first_filled = any(self.rows[index][0].strip() for index in self.body)
        row_names = len(names) > 1 and not names[0] and first_filled and self._has_row_names(start)
        return Layout(width, self.numeric, start, header, tuple(names), row_names)

    def _width(self) -> int:
        return max(filled_width(self.rows[index]) for index in self.body)

    def _names(self, index: int) -> list[str]:
        row = self.rows[index]
        names = row[: filled_width(row)]
        if names and is_comment(row) and not re.match(r"\s*# of ", row[0]):
            bare = _COMMENT.sub("", names[0], count=1)
            if bare or len(names) > self._width():
                names = [bare] * bool(bare) + names[1:]
        return [" ".join(shown(name).split()) for name in names]

    def _count(self, index: int, kind: Kind) -> int:
        return sum(found is kind and column in self.numeric for column, found in enumerate(self.kinds[index]))

    def _spans(self, index: int) -> bool:
        """Whether the row is as long as the data, or at least is not a sentence with a number in it."""
        return len(self.rows[index]) == len(self.rows[self.body[0]]) or Kind.TEXT not in self.kinds[index]

    def _is_surely_data(self, index: int) -> bool:
        enough = min(2, len(self.numeric))
        return self._count(index, Kind.VALUE) >= enough and not self._count(index, Kind.TEXT)

    def _is_header(self, index: int) -> bool:
        row = self.rows[index]
        if self._count(index, Kind.VALUE):
            return self._count(index, Kind.TEXT) > 0 and self._names_periods(index)
        if len(row) == self._width() - 1 and len(row) > 1 and all(row) and Kind.TEXT in self.kinds[index]:
            return True
        named = self._count(index, Kind.TEXT)
        # Row names have no header, and one cell alone is a title.
        enough = named >= len(self.numeric - {0}) / 2 and named > 0
        return enough and (filled_width(row) > 1 or self._width() == 1)

    def _is_units(self, index: int, over: int) -> bool:
        cells = [cell.strip() for cell in self.rows[index] if cell.strip()]
        if sum(bool(cell.strip()) for cell in self.rows[over]) < len(cells):
            return False
        if filled_width(self.rows[over]) > len(self.rows[self.body[0]]):
            return False
        units = sum(_UNIT.fullmatch(cell) is not None for cell in cells)
        return 2 * units >= len(cells)

    def _names_periods(self, index: int) -> bool:
        """Whether the row's values are names: years or dates above other numbers, or pandas' 0, 1, 2."""
        row, kinds = self.rows[index], self.kinds[index]
        places = [column for column, kind in enumerate(kinds) if kind is Kind.VALUE]
        cells = [shown(row[column]) for column in places]
        if not row[0] and len(cells) > 1 and row[1:] == [str(number) for number in range(len(row) - 1)]:
            return True
        if not all(map(_is_period, cells)):
            return False
        below = [self.rows[other] for other in self.body if other > index][:20]
        alike = [
            _is_period(shown(other[column])) for other in below for column in places if column < len(other)
        ]
        years = [int(cell) for cell in cells if cell.isdecimal()]
        steps = {later - earlier for earlier, later in pairwise(years)}
        return (Kind.TEXT in kinds or not row[0] or steps == {1}) and 5 * sum(alike) < len(alike)

    def _has_row_names(self, start: int) -> bool:
        names = [self.rows[index][0].strip() for index in self.body if index >= start]
        return len(set(names)) == len(names) and (0 not in self.numeric or all(map(str.isdecimal, names)))


def _is_period(cell: str) -> bool:
    return re.fullmatch(r"(?:1[89]|20)\d\d", cell) is not None or isinstance(shape_of(cell), DateShape)
