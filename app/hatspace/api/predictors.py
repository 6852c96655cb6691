"""Reads new x for a prediction, as the x of the fit were read."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from hatspace.api.array_columns import GivenColumn, has_labelled_columns, is_single, split_columns
from hatspace.api.array_values import Kind, read_values
from hatspace.errors import InputError
from hatspace.maths.arrays import Floats


@dataclass(frozen=True)
class Predictor:
    """A column of x, as it was given for the fit."""

    name: str
    label: Hashable
    """In the caller's table; None if it had none."""
    kind: Kind


def read_new_x(x: Any, predictors: Sequence[Predictor]) -> Floats:
    """Shape (M, p), with NaN for missing values.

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
    return np.column_stack([_read(column, each) for column, each in zip(given, predictors, strict=True)])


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


def _read(column: GivenColumn, predictor: Predictor) -> Floats:
    floats, kind, _ = read_values(column.cells, predictor.name)
    # Numbers may stand for dates, as decimal years.
    if kind not in (predictor.kind, Kind.NUMBERS) and not np.isnan(floats).all():
        raise InputError(
            f"{predictor.name} was fitted as {predictor.kind.value}, but new x holds {kind.value}"
        )
    return floats
