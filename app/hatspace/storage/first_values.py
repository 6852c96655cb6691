"""Takes out of a lesson the values that its moved points had at first, which a saved file keeps."""

from dataclasses import replace
from functools import cache

import numpy as np

from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.rescaling import source_of
from hatspace.lesson.table import Column, Table
from hatspace.maths.arrays import Flags, Floats


def without_first_values(lesson: Lesson) -> Lesson:
    """The lesson with the same points. A cell that is only ever shown edited holds its first edit instead."""
    arrays = _new_arrays(list(dict.fromkeys(lesson.all_data())))

    # Clicks tell tables, columns and arrays apart by identity, so each is replaced only once.
    @cache
    def new_column(column: Column) -> Column:
        values = arrays.get(id(column.values))
        return column if values is None else replace(column, values=values)

    @cache
    def new_table(table: Table) -> Table:
        return replace(table, columns=tuple(map(new_column, table.columns)))

    steps = (
        step.with_scenes(replace(x, data=replace(x.data, table=new_table(x.data.table))) for x in step.scenes)
        for step in lesson.steps
    )
    return replace(lesson, steps=tuple(steps))


def _new_arrays(all_data: list[Data]) -> dict[int, Floats]:
    """What takes the place of each column's values that has a hidden cell, by the id of the old array."""
    seen: dict[int, Flags] = {}
    hidden: dict[int, tuple[Floats, dict[int, float]]] = {}
    for data in all_data:
        shown = np.concatenate([data.points().ids, data.excluded_points().ids])
        for index in {*data.model_columns, data.label_column} - {None}:
            assert index is not None
            # A label is read from the table itself.
            edits = {} if index == data.label_column else _edits(data, index)
            covers = {index: edits}
            if (source := source_of(data, index, LOG)) is not None:
                covers[source] = _edits(data, source) | dict.fromkeys(edits, np.nan)
            for column, cover in covers.items():
                values = data.table.columns[column].values
                visible = np.setdiff1d(shown[shown < len(values)], list(cover))
                seen.setdefault(id(values), np.zeros(len(values), bool))[visible.astype(int)] = True
                hidden[id(values)] = values, cover | hidden.get(id(values), (values, {}))[1]
    arrays = {}
    for key, (values, cover) in hidden.items():
        if rows := [row for row in cover if not seen[key][row]]:
            arrays[key] = values.copy()
            arrays[key][rows] = [cover[row] for row in rows]
    return arrays


def _edits(data: Data, column: int) -> dict[int, float]:
    """The edited cells of a column, by row, without those of added rows."""
    return {row: value for row, index, value in data.edits if index == column and row < data.table.rows}
