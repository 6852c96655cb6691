"""Changes to the points. Each returns a new value and leaves the table shared."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LINEAR, Transform
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import MAX_MAGNITUDE, Column, Table
from hatspace.maths.arrays import Floats


def set_cells(data: Data, row: int, values: Mapping[int, float]) -> Data:
    """`values` maps a column's index to its new value in this row."""
    for value in values.values():
        if not abs(value) <= MAX_MAGNITUDE:
            raise InputError(f"a value must be a number no larger than {MAX_MAGNITUDE:g}, not {value:g}")
    cells = {(edited, column): value for edited, column, value in data.edits}
    for column, value in values.items():
        cells[row, column] = float(value)
        if row < data.table.rows and data.table.columns[column].values[row] == value:
            del cells[row, column]
    return replace(data, edits=tuple((*cell, value) for cell, value in sorted(cells.items())))


def move_point(scene: Scene, row: int, x: float, y: float) -> Scene:
    data = scene.data
    return replace(scene, data=set_cells(data, row, {data.x_columns[0]: x, data.y_column: y}))


def add_point(scene: Scene, predictors: Iterable[float], y: float) -> Scene:
    """The new point is selected."""
    data, row = scene.data, scene.data.next_id
    values = dict(zip(data.x_columns, predictors, strict=True)) | {data.y_column: y}
    return replace(scene, data=set_cells(data, row, values), selection=(row,))


def remove_points(scene: Scene, rows: Iterable[int]) -> Scene:
    removed = scene.data.removed | set(rows)
    selection = tuple(row for row in scene.selection if row not in removed)
    return replace(scene.with_data(removed=removed), selection=selection)


def toggle_excluded(scene: Scene, rows: Iterable[int]) -> Scene:
    """Leaves these rows out of the fit or, if all are left out, takes them back in."""
    chosen, excluded = frozenset(rows), scene.data.excluded
    return scene.with_data(excluded=excluded - chosen if chosen <= excluded else excluded | chosen)


def swap_axes(data: Data) -> Data:
    """Columns that are called just x and y swap their names too, so that the equation matches the axes."""
    if (*data.x_names, data.y_name) == ("x", "y") and len(data.table.columns) == 2:
        first, second = data.table.columns
        columns = replace(first, name=second.name), replace(second, name=first.name)
        data = replace(data, table=replace(data.table, columns=columns))
    return replace(data, x_columns=(data.y_column, *data.x_columns[1:]), y_column=data.x_columns[0])


def remove_all_points(scene: Scene) -> Scene:
    """The names of the columns stay, for the points that are added next."""
    data = scene.data
    chosen = (data.table.columns[index] for index in (*data.x_columns, data.y_column))
    columns = tuple(Column(each.name, np.empty(0), derivation=each.derivation) for each in chosen)
    last = len(columns) - 1
    return replace(scene, data=Data(Table(columns), tuple(range(last)), last), selection=())


def transform_column(
    data: Data, column: int, transform: Transform, change: Callable[[Floats], Floats]
) -> Data:
    """Puts a new column, made from a chosen one, in its place. The old column stays in the table."""
    source = data.table.columns[column]
    name = transform.name_for(source.name)
    with np.errstate(all="ignore"):
        values = change(data.values(column))
    if (np.abs(values) > MAX_MAGNITUDE).any():
        raise InputError(f"{name} would have values larger than {MAX_MAGNITUDE:g}")
    table, rows = data.table, data.table.rows
    for index, known in enumerate(table.columns):
        if (
            known.derivation
            and known.name == name
            and np.array_equal(known.values, values[:rows], equal_nan=True)
        ):
            return _in_place_of(data, column, index, values[rows:])
    made = Column(name, values[:rows], derivation=source.lineage.then(transform))
    table = replace(table, columns=(*table.columns, made))
    return _in_place_of(replace(data, table=table), column, len(table.columns) - 1, values[rows:])


def _in_place_of(data: Data, column: int, index: int, added_values: Floats) -> Data:
    added = enumerate(added_values.tolist(), data.table.rows)
    edits = [(row, index, value) for row, value in added if np.isfinite(value)]
    edits += [cell for cell in data.edits if cell[1] != index]
    return replace(choose_instead(data, column, index), edits=tuple(sorted(edits)))


def choose_instead(data: Data, column: int, other: int) -> Data:
    return replace(
        data,
        x_columns=tuple(other if each == column else each for each in data.x_columns),
        y_column=other if data.y_column == column else data.y_column,
    )


def shift_and_scale(data: Data, column: int, scale: float, shift: float) -> Data:
    """The column becomes scale·value + shift, and its name says so."""
    name = data.table.columns[column].name
    if scale == 0:
        raise InputError(f"a factor of 0 would leave nothing of {name}")
    if (scale, shift) == (1, 0):
        return data
    # Equations print these two, with the digits that the name has.
    transform = Transform(LINEAR, float(f"{scale:.12g}"), float(f"{shift:.12g}"))
    return transform_column(data, column, transform, lambda values: scale * values + shift)
