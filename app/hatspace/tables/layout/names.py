"""Whether a line's words are names of columns, or a title, a setting or a sentence."""

import re
from itertools import takewhile

from hatspace.tables.cells import lines, words
from hatspace.tables.cells.kinds import CellKind, display_text, kind_of
from hatspace.tables.cells.lines import filled_cells, is_blank, is_period, steps_between
from hatspace.tables.layout.grid import CellGrid

_MARK = re.compile(r"(?:#+|//|%+)\s*")
NAMES_PREFIX = re.compile(r"(?:columns?(?: names)?|fields|variables|data)\s*:\s*", re.IGNORECASE)


def names_in(grid: CellGrid, index: int) -> list[str]:
    """The row's cells, without the mark of a comment or a word such as "Columns:" before them."""
    row = grid.rows[index]
    names = [" ".join(display_text(name).split()) for name in row[: lines.filled_width(row)]]
    if names and lines.is_marked(row) and not is_hash_a_name(grid, index):
        names = _without_prefix(_MARK, names, grid)
    return _without_prefix(NAMES_PREFIX, names, grid) if names else names


def is_hash_a_name(grid: CellGrid, index: int) -> bool:
    """Whether the row starts with a name such as "#", "# of cars" or "% fat", and so is no comment."""
    row = grid.rows[index]
    if not grid.source.spaced:
        return re.fullmatch(r"[#%]|# of .*|% .*", row[0].strip()) is not None and len(filled_cells(row)) > 1
    counts = grid.first_cells()
    return row[0] == "#" and len(row) == grid.width and counts[0] in "01" and steps_between(counts) == {1}


def _without_prefix(prefix: re.Pattern[str], names: list[str], grid: CellGrid) -> list[str]:
    found = prefix.match(names[0] + " ")
    if not found:
        return names
    rest = names[0][found.end() :]
    return [rest, *names[1:]] if rest or not grid.source.spaced else names[1:]


def is_prose(grid: CellGrid, index: int) -> bool:
    """Whether the row is a sentence, which may have as many words as there are columns."""
    names, line = names_in(grid, index), grid.source.line(index)
    comment = index not in grid.kinds and not is_hash_a_name(grid, index)
    after, after_data = (grid.rows[place + 1 : place + 2] for place in (index, grid.first_clean))
    set_apart = not any(map(filled_cells, after)) and not all(map(is_blank, after_data))
    # Words right above the data, one to a column, are names unless they are plainly not.
    doubtful = comment or len(names) != grid.width or set_apart
    if not grid.source.spaced:
        phrases = any(re.search(r"[^\W\d] [^\W\d]", name) for name in names)
        return doubtful and phrases and _has_spaced_commas(grid, index, grid.first_clean)
    return words.is_sentence(names, line, doubtful)


def is_title_over(grid: CellGrid, index: int, lower: int) -> bool:
    """Whether a row that could name the columns is a title or a setting, with the names below it."""
    names, lower_names = names_in(grid, index), names_in(grid, lower)
    if len(names) > max(grid.length, len(grid.rows[lower])) or _has_spaced_commas(grid, index, lower):
        return True
    if words.are_units(lower_names):
        return False
    # Loggers write names, symbols and units.
    short = words.are_symbols_for(lower_names, names) and not words.SETTING.fullmatch(names[0])
    three_rows = lower + 1 in grid.kinds and words.are_units(grid.rows[lower + 1])
    if grid.source.spaced:
        return (grid.width < 5 and not (short and three_rows)) or is_prose(grid, index)
    pairs, letters = _pairs_up_from(grid, index), max(map(len, lower_names)) == 1 and not three_rows
    keyed = any(words.SETTING.fullmatch(key) or kind_of(value) is CellKind.VALUE for key, value in pairs)
    listed = len(pairs) > 2 or keyed or (bool(pairs) and letters)
    return names[0].endswith(":") or (listed and not short)


def is_setting(grid: CellGrid, index: int) -> bool:
    """Whether the row is a key and its value, such as "Operator, Ann", even with no names below it."""
    pairs = _pairs_up_from(grid, index)
    if not pairs or grid.source.spaced:
        return False
    key, value = pairs[0]
    if len(pairs) < 3 and kind_of(value) is CellKind.TEXT and words.are_units(pairs[0]):
        return False
    if key.endswith(":") or 0 not in grid.numeric:
        return key.endswith(":") and not value.endswith(":")
    keyed = words.SETTING.fullmatch(key) and len(pairs) > 1 + bool(words.ALSO_A_NAME.fullmatch(key))
    numbers = len(pairs) == 2 and all(kind_of(pair[1]) is CellKind.VALUE for pair in pairs)
    dated = (is_period(value) and not value.isdecimal()) or (
        key == "Date" and kind_of(value) is CellKind.VALUE
    )
    return bool(keyed) or numbers or dated


def _pairs_up_from(grid: CellGrid, index: int) -> list[list[str]]:
    """The unbroken run of rows with a word and one more cell."""
    rows = (names_in(grid, other) for other in range(index, max(index - 3, -1), -1))
    return list(takewhile(lambda names: len(names) == 2 and kind_of(names[0]) is CellKind.TEXT, rows))


def is_out_of_line(grid: CellGrid, index: int) -> bool:
    """Whether the first name stands to the right of where the second column starts."""
    name = re.search(r"[^\s#%/]", grid.source.line(index).expandtabs())
    second = re.match(r"\s*\S+\s+", grid.source.line(grid.first_clean).expandtabs())
    return bool(grid.source.spaced and name and second and name.start() > max(second.end(), 8))


def are_values_names(grid: CellGrid, index: int) -> bool:
    """Whether the row's values name columns: periods or even steps above other numbers, or pandas' 0, 1."""
    row, kinds = grid.rows[index], grid.kinds[index]
    places = [column for column, kind in enumerate(kinds) if kind is CellKind.VALUE]
    cells = [display_text(row[column]) for column in places]
    if not row[0] and len(cells) > 1 and row[1:] == [str(number) for number in range(len(row) - 1)]:
        return True
    below = [grid.rows[other] for other in grid.body if other > index][:20]
    columns = [[display_text(other[column]) for column in places if column < len(other)] for other in below]
    labelled, steps = CellKind.TEXT in kinds or not row[0], steps_between(cells)
    if all(map(is_period, cells)):
        alike = [is_period(cell) for other in columns for cell in other]
        return (labelled or steps == {1}) and 5 * sum(alike) < len(alike)
    named = len(cells) > 1 and words.ROW_NOUN.fullmatch(row[0].strip()) is not None
    is_scale = (named or (len(cells) > 2 and len(steps) == 1)) and min(steps, default=0) > 0
    return labelled and is_scale and bool(columns) and not any(map(steps_between, columns))


def _has_spaced_commas(grid: CellGrid, index: int, other: int) -> bool:
    """Whether a space follows each separator in this row, as in a sentence, but not in the other."""
    mark, line = grid.source.separator, grid.source.line(index)
    is_spaced = mark in (",", ";") and line.count(mark + " ") == line.count(mark) > 0
    return is_spaced and mark + " " not in grid.source.line(other)
