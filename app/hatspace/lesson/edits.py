"""Changes to the points. Each returns a new value and leaves the table shared."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import repeat

import numpy as np

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import MAX_MAGNITUDE, Column, Table
from hatspace.maths.arrays import Floats, Ints


def set_cells(data: Data, row: int, values: Mapping[int, float]) -> Data:
    """The data with new values in one row. `values` maps a column's index to its value."""
    for value in values.values():
        if not abs(value) <= MAX_MAGNITUDE:
            raise InputError(f"a value must be a number no larger than {MAX_MAGNITUDE:g}, not {value:g}")
    cells = {(edited, column): value for edited, column, value in data.edits}
    for column, value in values.items():
        cells[row, column] = float(value)
        if row < data.table.rows and data.table.columns[column].values[row] == value:
            del cells[row, column]
    return replace(data, edits=tuple((*cell, value) for cell, value in sorted(cells.items())))


def set_y(scene: Scene, rows: Ints, y: Floats) -> Scene:
    """The scene with a new y in each of these rows."""
    data, column = scene.data, scene.data.y_column
    if not (np.abs(y) <= MAX_MAGNITUDE).all():
        raise InputError(f"a value must be a number no larger than {MAX_MAGNITUDE:g}")
    ids = rows.tolist()
    changed = set(ids)
    kept = [cell for cell in data.edits if cell[1] != column or cell[0] not in changed]
    return scene.with_data(edits=tuple(sorted([*kept, *zip(ids, repeat(column), y.tolist(), strict=False)])))


def move_point(scene: Scene, row: int, x: float, y: float) -> Scene:
    """The scene with one point at a new x and y."""
    data = scene.data
    return replace(scene, data=set_cells(data, row, {data.x_columns[0]: x, data.y_column: y}))


def add_point(scene: Scene, predictors: Iterable[float], y: float, group: float | None = None) -> Scene:
    """The scene with one more point, which is selected. Without a `group` it joins that of the last point."""
    data, row = scene.data, scene.data.next_id
    values = dict(zip(data.x_columns, predictors, strict=True)) | {data.y_column: y}
    if data.group_column is not None:
        known = data.values(data.group_column)
        values[data.group_column] = [0.0, *known[~np.isnan(known)][-1:]][-1] if group is None else group
    return replace(scene, data=set_cells(data, row, values), selection=(row,))


def remove_points(scene: Scene, rows: Iterable[int]) -> Scene:
    """The scene without these rows."""
    removed = scene.data.removed | set(rows)
    selection = tuple(row for row in scene.selection if row not in removed)
    return replace(scene.with_data(removed=removed), selection=selection)


def toggle_excluded(scene: Scene, rows: Iterable[int]) -> Scene:
    """Leaves these rows out of the fit or, if all are left out, takes them back in."""
    chosen, excluded = frozenset(rows), scene.data.excluded
    return scene.with_data(excluded=excluded - chosen if chosen <= excluded else excluded | chosen)


def swap_axes(data: Data) -> Data:
    """The data with the first x and y exchanged.

    Columns that are called just x and y swap their names too, so that the equation matches the axes.
    """
    if data.is_text(data.x_columns[0]):
        raise InputError(f"{data.x_names[0]} holds text, so it cannot be y")
    if (*data.x_names, data.y_name) == ("x", "y") and len(data.table.columns) == 2:
        first, second = data.table.columns
        columns = replace(first, name=second.name), replace(second, name=first.name)
        data = replace(data, table=replace(data.table, columns=columns))
    return replace(data, x_columns=(data.y_column, *data.x_columns[1:]), y_column=data.x_columns[0])


def remove_all_points(scene: Scene) -> Scene:
    """The scene with an empty table. The chosen columns keep their names, for points added next."""
    data = scene.data
    chosen = (data.table.columns[index] for index in (*data.x_columns, data.y_column))
    columns = tuple(
        Column(each.name, np.empty(0), derivation=each.derivation, levels=each.levels) for each in chosen
    )
    last = len(columns) - 1
    return replace(scene, data=Data(Table(columns), tuple(range(last)), last), selection=())
