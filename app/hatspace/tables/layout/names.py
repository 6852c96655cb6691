"""Whether a line's words are names of columns, or are units, a title or a sentence."""

import re

from hatspace.tables.cells.kinds import Kind, shown
from hatspace.tables.cells.lines import (
    filled_cells,
    filled_width,
    is_blank,
    is_comment,
    is_period,
    steps_between,
)
from hatspace.tables.layout.grid import Grid
from hatspace.tables.source import Row

_UNIT = re.compile(
    r"[(\[<].*[)\]>]|-|%|in \S+|[°º].?|[$€£]|[^\s/]+/\S+|[hKCF]|hPa"
    r"|[kcmµμnMG]?(?:m|g|s|l|L|N|V|A|W|J|Hz|Pa|Wh|mol|Ω)\^?[23²³]?"
    r"|(?i:sec|min|hrs?|yrs?|ft|in|lbs?|oz|mi|mph|mpg|hp|rpm|ppm|ppb|psi|bar|deg ?[cf]?|rad|k?cal|db"
    r"|usd|eur|gbp|pct|percent|count|units?:?|feet|inches|celsius|kelvin|y{4}\S*"
    r"|(?:second|minute|hour|day|week|month|year|dollar|euro|degree|pound|mile|point|volt"
    r"|(?:kilo|centi|milli)?(?:metre|meter|gram))s)"
)
_MARK = re.compile(r"(?:#+|//|%+)\s*")
ANNOUNCEMENT = re.compile(r"(?:columns?(?: names)?|fields|variables|data)\s*:\s*", re.IGNORECASE)
_SENTENCE_WORD = re.compile(r"the|The|of|and|is|are|was|were|with|[Tt]his|[Tt]hese|for|.*[,;:!]")
_SENTENCE_CASE = re.compile(r"[A-Z][a-z]+(?: [a-z]+)+\.?|[a-z]+(?: [a-z]+)+\.")
_SETTING = re.compile(
    r".*:|(?:station|site|title|name|author|observer|operator|units?|source|location|project|experiment)",
    re.IGNORECASE,
)


def names_in(grid: Grid, index: int) -> list[str]:
    """The row's cells, without the mark of a comment or a word such as "Columns:" before them."""
    row = grid.rows[index]
    names = [" ".join(shown(name).split()) for name in row[: filled_width(row)]]
    if names and is_marked(row) and not is_hash_a_name(grid, index):
        names = _without_prefix(_MARK, names, grid)
    return _without_prefix(ANNOUNCEMENT, names, grid) if names else names


def is_marked(row: Row) -> bool:
    """Whether it starts like a comment, here or in MATLAB."""
    return is_comment(row) or row[0] == "%" or row[0].startswith("% ")


def is_hash_a_name(grid: Grid, index: int) -> bool:
    """Whether the row starts with a name such as "#", "# of cars" or "% fat", and so is no comment."""
    row = grid.rows[index]
    if not grid.source.spaced:
        return re.fullmatch(r"[#%]|# of .*|% .*", row[0].strip()) is not None and len(filled_cells(row)) > 1
    counts = grid.first_cells()
    return row[0] == "#" and len(row) == grid.width and counts[0] in "01" and steps_between(counts) == {1}


def _without_prefix(prefix: re.Pattern[str], names: list[str], grid: Grid) -> list[str]:
    found = prefix.match(names[0] + " ")
    if not found:
        return names
    rest = names[0][found.end() :]
    return [rest, *names[1:]] if rest or not grid.source.spaced else names[1:]


def are_units(names: list[str]) -> bool:
    cells = filled_cells(names)
    return 2 * sum(_UNIT.fullmatch(cell) is not None for cell in cells) >= len(cells)


def is_prose(grid: Grid, index: int) -> bool:
    """Whether the row is a sentence, which may have as many words as there are columns."""
    names, line = names_in(grid, index), grid.source.line(index)
    comment = index not in grid.kinds and not is_hash_a_name(grid, index)
    # Words right above the data, one to a column, are names unless they are plainly not.
    doubtful = comment or len(names) != grid.width or _is_set_apart(grid, index)
    if not grid.source.spaced:
        phrases = any(re.search(r"[^\W\d] [^\W\d]", name) for name in names)
        return doubtful and phrases and _has_spaced_commas(grid, index, grid.sure)
    if any(map(_SENTENCE_WORD.fullmatch, names)):
        return True
    words = " ".join(names)
    in_sentence_case = words in line and _SENTENCE_CASE.fullmatch(words) is not None
    return in_sentence_case and (words.endswith(".") or (doubtful and max(map(len, names[1:] or [""])) > 3))


def is_title_over(grid: Grid, index: int, lower: int) -> bool:
    """Whether a row that could name the columns is a title or a setting, with the names below it."""
    names, lower_names = names_in(grid, index), names_in(grid, lower)
    if len(names) > max(grid.length, len(grid.rows[lower])) or _has_spaced_commas(grid, index, lower):
        return True
    if are_units(lower_names):
        return False
    if grid.source.spaced:
        return grid.width < 5 or is_prose(grid, index)
    is_setting = _SETTING.fullmatch(names[0]) is not None or max(map(len, lower_names)) == 1
    return names[0].endswith(":") or (len(names) <= 2 and is_setting)


def is_out_of_line(grid: Grid, index: int) -> bool:
    """Whether the first name stands to the right of where the second column starts."""
    name = re.search(r"[^\s#%/]", grid.source.line(index).expandtabs())
    second = re.match(r"\s*\S+\s+", grid.source.line(grid.sure).expandtabs())
    return bool(grid.source.spaced and name and second and name.start() > max(second.end(), 8))


def are_values_names(grid: Grid, index: int) -> bool:
    """Whether the row's values name columns: periods or even steps above other numbers, or pandas' 0, 1."""
    row, kinds = grid.rows[index], grid.kinds[index]
    places = [column for column, kind in enumerate(kinds) if kind is Kind.VALUE]
    cells = [shown(row[column]) for column in places]
    if not row[0] and len(cells) > 1 and row[1:] == [str(number) for number in range(len(row) - 1)]:
        return True
    below = [grid.rows[other] for other in grid.body if other > index][:20]
    columns = [[shown(other[column]) for column in places if column < len(other)] for other in below]
    labelled, steps = Kind.TEXT in kinds or not row[0], steps_between(cells)
    if all(map(is_period, cells)):
        alike = [is_period(cell) for other in columns for cell in other]
        return (labelled or steps == {1}) and 5 * sum(alike) < len(alike)
    is_scale = len(cells) > 2 and len(steps) == 1 and min(steps) > 0
    return labelled and is_scale and bool(columns) and not any(map(steps_between, columns))


def _is_set_apart(grid: Grid, index: int) -> bool:
    """Whether an empty line follows the row, in a file that has none after each row."""
    after, after_data = (grid.rows[place + 1 : place + 2] for place in (index, grid.sure))
    return not any(map(filled_cells, after)) and not all(map(is_blank, after_data))


def _has_spaced_commas(grid: Grid, index: int, other: int) -> bool:
    """Whether a space follows each separator in this row, as in a sentence, but not in the other."""
    mark, line = grid.source.separator, grid.source.line(index)
    is_spaced = mark in (",", ";") and line.count(mark + " ") == line.count(mark) > 0
    return is_spaced and mark + " " not in grid.source.line(other)
