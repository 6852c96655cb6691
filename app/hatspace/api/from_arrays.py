"""Lists, arrays and pandas columns as the data of a scene."""

from typing import Any

from hatspace.api import arguments
from hatspace.api.array_columns import GivenColumn, split_columns
from hatspace.api.array_values import Kind, read_values
from hatspace.api.predictors import Predictor
from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.dates import decimal_years
from hatspace.lesson.scene import Model, Scene
from hatspace.lesson.table import MAX_ROWS, Column, Table, with_declared_derivations
from hatspace.maths.fit import check_model

__all__ = ["data_and_predictors", "data_from", "decimal_years", "scene_from"]

# In seconds. A decimal year is exact to 7 microseconds, which must be a small part of the whole.
_SHORTEST_SPAN = 0.01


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
    xs, predictors = zip(*_read(given_x, "x"), strict=True)
    ys = [column for column, _ in _read(given_y, "y")]
    if len(ys) != 1:
        raise InputError(f"y must be one column, not {len(ys)}")
    if len(xs[0].values) != len(ys[0].values):
        raise InputError(f"x has {len(xs[0].values):,} rows, but y has {len(ys[0].values):,}")
    indexes = [cells.index for _, cells in (*given_x, *given_y) if hasattr(cells, "iloc")]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise InputError("x and y have different indexes; align them, or pair them by place with .to_numpy()")
    table = Table(with_declared_derivations([*xs, *ys]))
    return Data(table, x_columns=tuple(range(len(xs))), y_column=len(xs)), predictors


def _read(given: list[GivenColumn], role: str) -> list[tuple[Column, Predictor]]:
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
        columns.append((Column(name, floats, time=kind is not Kind.NUMBERS), Predictor(name, label, kind)))
    return columns
