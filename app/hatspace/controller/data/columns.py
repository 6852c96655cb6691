"""Changes to the model's columns, one at a time: a predictor in or out, the group, the weights."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hatspace.errors import InputError
from hatspace.figures.scenes import with_other_data
from hatspace.figures.shared.modelling import with_grouping
from hatspace.lesson.data import Data
from hatspace.lesson.fitting import check_levels
from hatspace.lesson.levels import check_group_and_weights, is_equal_weights, with_equal_weights
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Table
from hatspace.maths.fit import check_size
from hatspace.tables.choose import has_numbers, may_be_levels, with_levels

EQUAL_WEIGHTS = -1
"""Stands for a column of ones, which is made when it is first chosen."""
_MOST_OFFERED = 30


class Offer(NamedTuple):
    """The columns that could take each role, as indices. Those that have it are among them."""

    predictors: list[int]
    groups: list[int]
    weights: list[int]


@lru_cache(maxsize=2)
def _usable(table: Table) -> tuple[list[int], list[int]]:
    """The first columns of numbers, and the first that could be levels."""
    columns = [(k, column) for k, column in enumerate(table.columns[:200]) if not column.row_names]
    return [k for k, each in columns if has_numbers(each)], [k for k, each in columns if may_be_levels(each)]


def offer(data: Data) -> Offer:
    """What can be chosen. A log or a score stands in for its source while it is in the model."""
    columns, (numbers, levels) = data.table.columns, _usable(data.table)
    fitted = (*data.x_columns, data.y_column)
    originals = {columns[k].lineage.original for k in fitted}
    names = {column.name for column in columns}

    def free(indices: list[int]) -> list[int]:
        unrelated = (k for k in indices if k not in fitted and columns[k].lineage.original not in originals)
        own = (k for k in unrelated if not (columns[k].derivation and columns[k].lineage.original in names))
        return [k for k in own if not is_equal_weights(data, k)][:_MOST_OFFERED]

    others = [k for k in free(sorted({*numbers, *levels})) if k != data.group_column]
    weights = [k for k in numbers[:_MOST_OFFERED] if not (columns[k].time or columns[k].derivation)]
    group, weight = ([] if k is None else [k] for k in (data.group_column, data.weight_column))
    return Offer(
        sorted({*data.x_columns, *others}, key=lambda k: _place(data, k)),
        sorted({*free(levels), *group}),
        sorted(k for k in {*weights} - {data.y_column} | {*weight} if not is_equal_weights(data, k)),
    )


def _place(data: Data, column: int) -> tuple[int, int]:
    """Where a column stands in a list: a log stands in the place of its source."""
    original = data.table.columns[column].lineage.original
    return next((k for k, each in enumerate(data.table.columns) if each.name == original), column), column


def with_predictor(scene: Scene, column: int, used: bool) -> Scene:
    """The scene with a column among the predictors, or no longer."""
    data = scene.data
    x = [each for each in data.x_columns if each != column]
    if used:
        later = (k for k, each in enumerate(x) if _place(data, each) > _place(data, column))
        x.insert(next(later, len(x)), column)
        data = replace(data, table=with_levels(data.table, column))
    if not x:
        raise InputError("the model needs a predictor: tick another before you take this one out")
    data = replace(data, x_columns=tuple(x))
    check_size(len(data.points()), len(x) + 1)
    check_levels(data, scene.model)
    return replace(with_other_data(scene, data), selection=scene.selection)


def with_group(scene: Scene, column: int | None) -> Scene:
    data = scene.data
    table = data.table if column is None else with_levels(data.table, column)
    return _checked(scene, replace(data, table=table, group_column=column))


def with_weights(scene: Scene, column: int | None) -> Scene:
    data = scene.data
    return _checked(
        scene, with_equal_weights(data) if column == EQUAL_WEIGHTS else replace(data, weight_column=column)
    )


def _checked(scene: Scene, data: Data) -> Scene:
    check_group_and_weights(data)
    check_levels(data, scene.model)
    return with_grouping(scene, data)
