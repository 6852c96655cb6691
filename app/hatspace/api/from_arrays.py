"""Lists, arrays and pandas columns as the data of a scene, and as new x for a prediction."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from hatspace.api import arguments
from hatspace.api.array_columns import GivenColumn, has_labelled_columns, is_single, split_columns
from hatspace.api.array_values import ValueKind, is_categorical, read_texts, read_values
from hatspace.errors import InputError, require_choice
from hatspace.lesson.data import Data
from hatspace.lesson.fitting import check_levels
from hatspace.lesson.levels import (
    check_group_and_weights,
    coded,
    count_levels,
    has_too_many_levels,
    too_many_levels,
)
from hatspace.lesson.rescaling import with_logs
from hatspace.lesson.scene import Model, Scene
from hatspace.lesson.spellings import level_spelt
from hatspace.lesson.table import MAX_ROWS, Column, Table, with_declared_derivations
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import check_model
from hatspace.maths.terms import LINES, Lines

# In seconds. A decimal year is exact to 7 microseconds, which must be a small part of the whole.
_SHORTEST_SPAN = 0.01


@dataclass(frozen=True)
class Predictor:
    """A column of x, as it was given for the fit."""

    name: str
    label: Hashable
    """Its label in the caller's table; None if it had none."""
    kind: ValueKind
    levels: tuple[str, ...] = ()
    logged: bool = False


def scene_from(x: Any, y: Any, degree: Any, intercept: Any, lines: Any = None, **columns: Any) -> Scene:
    """The scene of `hatspace.show` and `hatspace.export`. It refuses what `hatspace.fit` refuses."""
    data = data_from(x, y, **columns)
    model = Model(
        arguments.whole_number("degree", degree),
        arguments.flag("intercept", intercept),
        lines=read_lines(lines, data),
    )
    rows, inputs = data.points().predictors.shape
    check_model(rows, inputs, degree=model.degree, intercept=model.intercept, rbf_width=None, ridge=0)
    if inputs > 1 and not model.degree:
        raise InputError(f"A picture of degree 0 takes one x, but {inputs} are chosen")
    if data.is_text(0) and model.degree != 1:
        raise InputError(f"A degree takes an x of numbers, but {data.x_names[0]} holds text")
    check_levels(data, model)
    from hatspace.figures.shared.linked_layers import with_original_axes  # `hatspace.fit` needs no figure.

    return (
        with_original_axes(Scene(data, model))
        if arguments.names("log", columns.get("log"))
        else Scene(data, model)
    )


def read_lines(lines: Any, data: Data) -> Lines:
    if lines is None:
        return Model.lines
    require_choice("choice of lines", arguments.text("lines", lines), LINES)
    if data.group_column is None:
        raise InputError("lines needs a group")
    return cast(Lines, str(lines))


def data_from(x: Any, y: Any, **columns: Any) -> Data:
    """A copy of x (one column or several) and y. None, NaN, NA and masked cells are missing values."""
    return data_and_predictors(x, y, **columns)[0]


def data_and_predictors(
    x: Any, y: Any, group: Any = None, weights: Any = None, log: Any = ()
) -> tuple[Data, tuple[Predictor, ...]]:
    """As `data_from`, with what it takes to read new x, and then a new group, in the same way."""
    sources = {"x": x, "y": y} | {
        role: source for role, source in (("group", group), ("weights", weights)) if source is not None
    }
    given = {role: split_columns(source, role) for role, source in sources.items()}
    notes: list[str] = []
    read = {role: _read_columns(columns, role, notes) for role, columns in given.items()}
    rows = len(given["x"][0].cells)
    indexes = [cells.index for columns in given.values() for _, cells in columns if hasattr(cells, "iloc")]
    for role, columns in given.items():
        if role != "x" and len(columns) != 1:
            raise InputError(f"{role} must be one column, not {len(columns)}")
        if len(columns[0].cells) != rows:
            raise InputError(f"x has {rows:,} rows, but {role} has {len(columns[0].cells):,}")
    if not all(index.equals(indexes[0]) for index in indexes):
        *others, last = given
        raise InputError(
            f"{', '.join(others)} and {last} have different indexes; "
            "align them, or pair them by place with .to_numpy()"
        )
    count = len(given["x"])
    places = {role: count + k for k, role in enumerate(list(given)[1:])}
    all_columns = with_declared_derivations([column for each in read.values() for column, _ in each])
    table = Table(all_columns, notes=tuple(notes))
    data = Data(
        table,
        tuple(range(count)),
        count,
        group_column=places.get("group"),
        weight_column=places.get("weights"),
    )
    check_group_and_weights(data)
    logged = [index for name in arguments.names("log", log) for index in _columns_named(data, name)]
    predictors = [replace(each, logged=k in logged) for k, (_, each) in enumerate(read["x"])]
    return with_logs(data, logged), (*predictors, *(each for _, each in read.get("group", ())))


def _columns_named(data: Data, name: str) -> tuple[int, ...]:
    """The column with this name or else, for "x" and "y", all in that role."""
    names = [column.name for column in data.table.columns]
    roles = {"x": data.x_columns, "y": (data.y_column,)}
    require_choice("column", name, tuple(dict.fromkeys((*data.x_names, data.y_name, *roles))))
    return (names.index(name),) if name in names else roles[name]


def _read_columns(given: list[GivenColumn], role: str, notes: list[str]) -> list[tuple[Column, Predictor]]:
    """Reads the columns of one argument, and adds to `notes` what was assumed."""
    if (rows := len(given[0].cells)) > MAX_ROWS:
        raise InputError(f"{role} has {rows:,} rows; the limit is {MAX_ROWS:,}")
    columns = []
    for number, (label, cells) in enumerate(given, 1):
        name = label if isinstance(label, str) else role if len(given) == 1 else f"{role}{number}"
        if role in ("x", "group") and (texts := read_texts(cells, flags_too=role == "group")):
            column, assumed = coded(Column(name, np.empty(0), texts))
            notes += assumed
            if has_too_many_levels(*(counts := count_levels(column.values))):
                example = column.levels[0]
                raise InputError(
                    f"{name} holds text, such as {example!r:.40}, and {too_many_levels(*counts)}"
                )
            columns.append((column, Predictor(name, label, ValueKind.TEXT, column.levels)))
            continue
        floats, kind, span = read_values(cells, name)
        if role == "x" and kind is ValueKind.NUMBERS and is_categorical(cells):
            column = _numbered_levels(name, floats)
            columns.append((column, Predictor(name, label, kind, column.levels)))
            continue
        if 0 < span < _SHORTEST_SPAN:
            raise InputError(
                f"The times in {name} span under {_SHORTEST_SPAN} s, too little to hold as decimal years; "
                "give the seconds since the first instead"
            )
        columns.append(
            (Column(name, floats, time=kind is not ValueKind.NUMBERS), Predictor(name, label, kind))
        )
    return columns


def _level_names(floats: Floats) -> list[str]:
    """Numbers as the names of levels, with "" for a missing one."""
    return ["" if math.isnan(value) else repr(value + 0.0).removesuffix(".0") for value in floats.tolist()]


def _numbered_levels(name: str, floats: Floats) -> Column:
    """Categories that are numbers as a column of levels, in rising order."""
    if has_too_many_levels(*(counts := count_levels(floats))):
        raise InputError(
            f"{name} is categorical, and {too_many_levels(*counts)}; for a slope, use .astype(float)"
        )
    levels = np.unique(floats[~np.isnan(floats)])
    values = np.where(np.isnan(floats), np.nan, levels.searchsorted(floats))
    return Column(name, values, _level_names(floats), levels=tuple(_level_names(levels)))


def read_new_group(x: Any, group: Any, fitted: Predictor, rows: int) -> Floats:
    """The group of each of so many new rows: as given, or else from the column of x with its name."""
    if group is None:
        columns = split_columns(x, "x") if has_labelled_columns(x) else []
        found = [column for column in columns if column.label == fitted.name]
    else:
        found = split_columns([group] * rows if is_single(group) else group, "group")
    if len(found) != 1 or len(found[0].cells) != rows:
        raise InputError(
            f"The fit has groups, so give group: one level, or one for each of the {rows:,} rows"
        )
    return _read_like(found[0], fitted)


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
    if predictor.levels and predictor.kind is ValueKind.NUMBERS:
        texts: list[str] | None = _level_names(read_values(column.cells, predictor.name).floats)
    else:
        texts = read_texts(column.cells, flags_too=True) if predictor.levels else None
    if texts:
        numbers = {"": np.nan} | {level: k for k, level in enumerate(predictor.levels)}
        for text in set(texts) - set(numbers):
            level = level_spelt(text, predictor.levels)
            require_choice(f"level of {predictor.name}", level, predictor.levels)
            numbers[text] = numbers[level]
        return np.array([numbers[text] for text in texts], float)
    floats, kind, _ = read_values(column.cells, predictor.name)
    # Numbers may stand for dates, as decimal years.
    if (predictor.levels or kind not in (predictor.kind, ValueKind.NUMBERS)) and not np.isnan(floats).all():
        raise InputError(
            f"{predictor.name} was fitted as {predictor.kind.value}, but new x holds {kind.value}"
        )
    if predictor.logged and (floats <= 0).any():
        raise InputError(f"A log needs values above 0, but new {predictor.name} has {np.nanmin(floats):g}")
    return np.log(floats) if predictor.logged else floats
