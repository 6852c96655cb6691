"""The least-squares fit of some rows of the data, with their levels and weights."""

from collections.abc import Sized
from typing import Any

import numpy as np

from hatspace.errors import require_range
from hatspace.lesson.data import Data, Rows
from hatspace.lesson.scene import Model
from hatspace.lesson.table import MAX_LEVELS
from hatspace.maths.arrays import Floats
from hatspace.maths.basis import RBF_CENTRES
from hatspace.maths.fit import Fit, check_size, least_squares
from hatspace.maths.terms import Lines, count_terms


def fit_rows(data: Data, rows: Rows, lines: Lines = "parallel", **model: Any) -> Fit:
    """The fit to these rows, with a term for each level that they have. `model` goes to `least_squares`."""
    x, columns = inputs(rows, lines), list(data.x_columns)
    levels = [
        data.levels(column, x[:, k]) if data.is_text(column) else None for k, column in enumerate(columns)
    ]
    if data.group_column is None:
        lines = "one"
    elif lines != "one":
        columns.append(data.group_column)
        levels.append(data.levels(data.group_column, x[:, -1]))
    names = [data.table.columns[column].name for column in columns]
    return least_squares(x, rows.y, x_names=names, levels=levels, lines=lines, weights=rows.weights, **model)


def check_levels(data: Data, model: Model) -> None:
    """Raises InputError if the group has too many levels, or the levels make the model too large."""
    if data.group_column is None and not any(map(data.is_text, data.x_columns)):
        return
    rows = data.points()
    levels: list[Sized | None] = [data.table.columns[column].levels or None for column in data.x_columns]
    if rows.groups is not None:
        levels.append(groups := np.unique(rows.groups))
        require_range("the number of groups", len(groups), 0, MAX_LEVELS)
    curved = len(data.x_columns) == 1 and model.features != "learner"
    each = (RBF_CENTRES if model.features == "rbf" else model.degree) if curved else 1
    check_size(len(rows), count_terms(levels, each, "one" if rows.groups is None else model.lines))


def inputs(rows: Rows, lines: Lines) -> Floats:
    """What `Fit.predict` takes for these rows: the predictors and, unless the model ignores it, the group."""
    if rows.groups is None or lines == "one":
        return rows.predictors
    return np.column_stack([rows.predictors, rows.groups])
