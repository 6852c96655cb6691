"""Lists, arrays and pandas columns as the data of a scene, and as new x for a prediction."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from hatspace.api import arguments
from hatspace.api.array_columns import GivenColumn, has_labelled_columns, is_single, split_columns
from hatspace.api.array_values import ValueKind, read_values
from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Model, Scene
from hatspace.lesson.table import MAX_ROWS, Column, Table, with_declared_derivations
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import check_model

# In seconds. A decimal year is exact to 7 microseconds, which must be a small part of the whole.
_SHORTEST_SPAN = 0.01


@dataclass(frozen=True)
class Predictor:
    """A column of x, as it was given for the fit."""

    name: str
    label: Hashable
    """Its label in the caller's table; None if it had none."""
    kind: ValueKind


def scene_from(x: Any, y: Any, degree: Any, intercept: Any) -> Scene:
    """The scene of `hatspace.show` and `hatspace.export`. It refuses what `hatspace.fit` refuses."""
    data = data_from(x, y)
    model = Model(arguments.whole_number("degree", degree), arguments.flag("intercept", intercept))
    rows, inputs = data.points().predictors.shape
    check_model(rows, inputs, degree=model.degree, intercept=model.intercept, rbf_width=None, ridge=0)
    if inputs > 1 and not model.degree:
        raise InputError(f"A picture of degree 0 takes one x, but {inputs} are chosen")
    return Scene(data, model)


def data_from(x: Any, y: Any) -> Data:
    """A copy of x (one column or several) and y. None, NaN, NA and masked cells are missing values."""
    return data_and_predictors(x, y)[0]


def data_and_predictors(x: Any, y: Any) -> tuple[Data, tuple[Predictor, ...]]:
    """As `data_from`, with what it takes to read new x in the same way."""
    given_x, given_y = split_columns(x, "x"), split_columns(y, "y")
    xs, predictors = zip(*_read_columns(given_x, "x"), strict=True)
    ys = [column for column, _ in _read_columns(given_y, "y")]
    if len(ys) != 1:
        raise InputError(f"y must be one column, not {len(ys)}")
    if len(xs[0].values) != len(ys[0].values):
        raise InputError(f"x has {len(xs[0].values):,} rows, but y has {len(ys[0].values):,}")
    indexes = [cells.index for _, cells in (*given_x, *given_y) if hasattr(cells, "iloc")]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise InputError("x and y have different indexes; align them, or pair them by place with .to_numpy()")
    table = Table(with_declared_derivations([*xs, *ys]))
    return Data(table, x_columns=tuple(range(len(xs))), y_column=len(xs)), predictors


def _read_columns(given: list[GivenColumn], role: str) -> list[tuple[Column, Predictor]]:
    if (rows := len(given[0].cells)) > MAX_ROWS:
        raise InputError(f"{role} has {rows:,} rows; the limit is {MAX_ROWS:,}")
    columns = []
    for number, (label, cells) in enumerate(given, 1):
        name = label if isinstance(label, str) else role if len(given) == 1 else f"{role}{number}"
        floats, kind, span = read_values(cells, name)
        if 0 < span < _SHORTEST_SPAN:
            raise InputError(
                f"The times in {name} span under {_SHORTEST_SPAN} s, too little to hold as decimal years; "
                "give the seconds since the first instead"
            )
        columns.append(
            (Column(name, floats, time=kind is not ValueKind.NUMBERS), Predictor(name, label, kind))
        )
    return columns


def read_new_x(x: Any, predictors: Sequence[Predictor]) -> Floats:
    """New x, read as the x of the fit were: shape (M, p), with NaN for missing values.

    Labelled columns are matched by label, and others by place. With several predictors, a flat list
    is one point.
    """
    given = split_columns([x] if is_single(x) else x, "x")
    labelled = has_labelled_columns(x)
    if not labelled and len(given) == 1 and _is_one_point(x, predictors):
        if not len(given[0].cells):
            return np.empty((0, len(predictors)))
        labelled = hasattr(type(x), "iloc")
        labels = x.index if labelled else [None] * len(given[0].cells)
        given = [GivenColumn(label, [cell]) for label, cell in zip(labels, given[0].cells, strict=True)]
    if labelled:
        given = _matched(given, predictors)
    if len(given) != len(predictors):
        names = ", ".join(predictor.name for predictor in predictors)
        raise InputError(f"New x must have one column for each predictor ({names}), but has {len(given):,}")
    return np.column_stack([_read_like(column, each) for column, each in zip(given, predictors, strict=True)])


def _is_one_point(x: Any, predictors: Sequence[Predictor]) -> bool:
    """Whether a single run of cells is a row, such as `frame.iloc[0]`, and not a column."""
    if len(predictors) > 1:
        return is_single(x) or (getattr(x, "ndim", 1) == 1 and all(map(is_single, x)))
    label = predictors[0].label
    return hasattr(type(x), "iloc") and isinstance(label, str) and x.name != label and label in list(x.index)


def _matched(given: list[GivenColumn], predictors: Sequence[Predictor]) -> list[GivenColumn]:
    """The predictors' columns in their order; all the columns, if only one side has names."""
    labels = [column.label for column in given]
    wanted = [each.name if each.label is None else each.label for each in predictors]
    if labels == wanted:
        return given
    missing = [label for label in wanted if label not in labels]
    named = any(isinstance(each.label, str | tuple) for each in predictors)
    if len(missing) == len(wanted) and not (named and any(isinstance(each, str | tuple) for each in labels)):
        return given
    if missing:
        raise InputError(f"New x has no column {missing[0]!r}; the fit needs {', '.join(map(repr, wanted))}")
    for label in wanted:
        if labels.count(label) > 1 or wanted.count(label) > 1:
            raise InputError(
                f"Several columns are called {label!r}; give new x as an array, in the fit's order"
            )
    return [given[labels.index(label)] for label in wanted]


def _read_like(column: GivenColumn, predictor: Predictor) -> Floats:
    floats, kind, _ = read_values(column.cells, predictor.name)
    # Numbers may stand for dates, as decimal years.
    if kind not in (predictor.kind, ValueKind.NUMBERS) and not np.isnan(floats).all():
        raise InputError(
            f"{predictor.name} was fitted as {predictor.kind.value}, but new x holds {kind.value}"
        )
    return floats
