"""Brings choices of points onto one table, when logs, levels or weights have made several of it."""

from dataclasses import replace

import numpy as np

from hatspace.lesson import rescaling
from hatspace.lesson.data import Data
from hatspace.lesson.derivation import LOG, STANDARD, Derivation
from hatspace.lesson.table import Column, Table


def in_units_of(data: Data, was: Data, wanted: Data) -> Data:
    """`data` with the logs, scores and shifts taken, or taken back, that lead from `was` to `wanted`."""
    before, after = _lineages(was), _lineages(wanted)
    for place in range(len(data.x_columns) + 1):
        own = data.table.columns[_chosen(data, place)].lineage
        if own != before.get(own.original) or own.original not in after:
            continue
        have, want = own.transforms, after[own.original].transforms
        while have != want[: len(have)]:
            data, have = rescaling.take_back(data, _chosen(data, place), have[-1].kind), have[:-1]
        for transform in want[len(have) :]:
            column = _chosen(data, place)
            if transform.kind == LOG:
                data = rescaling.take_log(data, column)
            elif transform.kind == STANDARD:
                data = rescaling.standardise(data, column)
            else:
                data = rescaling.shift_and_scale(data, column, transform.scale, transform.shift)
    return data


def with_columns_of(table: Table, data: Data) -> Table:
    """The table with each column that `data` uses, and with levels wherever those have them."""
    columns = list(table.columns)
    for column in (data.table.columns[index] for index in _used(data)):
        if (index := _index_of(column, columns)) is None:
            columns.append(column)
        elif column.levels and not columns[index].levels:
            columns[index] = column
    return table if tuple(columns) == table.columns else replace(table, columns=tuple(columns))


def on_table(data: Data, table: Table) -> Data:
    """The same points as a choice from a table that has their columns. Values that differ become edits."""
    if data.table is table:
        return data
    indices = {k: _index_of(data.table.columns[k], list(table.columns)) or 0 for k in _used(data)}
    cells = {(row, indices[k]): value for row, k, value in data.edits if k in indices}
    for source, target in indices.items():
        own, other = data.table.columns[source].values, table.columns[target].values
        if own is not other:
            rows = np.flatnonzero((own != other) & np.isfinite(own)).tolist()
            cells = {(row, target): float(own[row]) for row in rows} | cells
    label, group, weight = (
        None if k is None else indices[k] for k in (data.label_column, data.group_column, data.weight_column)
    )
    return replace(
        data,
        table=table,
        x_columns=tuple(indices[k] for k in data.x_columns),
        y_column=indices[data.y_column],
        edits=tuple((*cell, value) for cell, value in sorted(cells.items())),
        label_column=label,
        group_column=group,
        weight_column=weight,
    )


def _index_of(column: Column, columns: list[Column]) -> int | None:
    """Of the column with the very same values or, failing that, with the same name."""
    same = [k for k, each in enumerate(columns) if each.values is column.values]
    return next(iter(same or [k for k, each in enumerate(columns) if each.name == column.name]), None)


def _used(data: Data) -> tuple[int, ...]:
    return data.model_columns if data.label_column is None else (*data.model_columns, data.label_column)


def _lineages(data: Data) -> dict[str, Derivation]:
    lineages = (data.table.columns[index].lineage for index in (*data.x_columns, data.y_column))
    return {each.original: each for each in lineages}


def _chosen(data: Data, place: int) -> int:
    return (*data.x_columns, data.y_column)[place]
