"""Finding two classes in a table, and what they are called."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from hatspace.drawing.text.numbers import number
from hatspace.figures.classes.sample import Sample, two_values
from hatspace.figures.scenes import with_other_data
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from hatspace.maths.arrays import Floats


def _words(column: Column) -> tuple[str, ...]:
    """The two texts of a column, in alphabetical order; nothing if it has more or fewer."""
    texts = column.texts or ()
    words = set(texts[:100]) - {""}
    if len(words) <= 2:
        words = set(texts) - {""}
    return tuple(sorted(words)) if len(words) == 2 else ()


def _coded(column: Column) -> Floats:
    codes = dict(zip(_words(column), (0.0, 1.0), strict=True))
    return np.array([codes.get(text, np.nan) for text in column.texts or ()])


@lru_cache(maxsize=2)
def _kinds(table: Table) -> tuple[set[int], set[int]]:
    """The columns with two values, and the columns of numbers with more."""
    two_valued, measured = set(), set()
    for index, column in enumerate(table.columns):
        if two_values(column.values) if column.numeric else _words(column):
            two_valued.add(index)
        elif column.numeric and not column.row_names and np.isfinite(column.values).any():
            measured.add(index)
    return two_valued, measured


def class_columns(data: Data) -> tuple[int, int, int] | None:
    """Two predictors and a column of classes, as near to the present choice as the table allows."""
    two_valued, measured = _kinds(data.table)
    others = range(len(data.table.columns))
    labels = () if data.label_column is None else (data.label_column,)
    classes = [index for index in (data.y_column, *labels, *others) if index in two_valued]
    predictors = list(dict.fromkeys(i for i in (*data.x_columns, data.y_column, *others) if i in measured))
    return (predictors[0], predictors[1], classes[0]) if classes and len(predictors) > 1 else None


def with_table_classes(scene: Scene) -> Scene:
    """The scene with the table's own classes as y.

    A text column is coded 0 and 1 in a new column, and stays on as the points' label.
    """
    data, chosen = scene.data, class_columns(scene.data)
    if chosen is None:
        return scene
    data = replace(data, x_columns=chosen[:2], y_column=chosen[2], group_column=None, weight_column=None)
    column = data.table.columns[chosen[2]]
    if not column.numeric:
        coded = Column(f"{column.name} is {_words(column)[1]}", _coded(column))
        table = replace(data.table, columns=(*data.table.columns, coded))
        data = replace(data, table=table, y_column=len(data.table.columns), label_column=chosen[2])
    return with_other_data(scene, data)


@lru_cache(maxsize=4)
def _named_by(y: Column, label: Column) -> tuple[str, ...]:
    """The label's two texts, if they say which class a row is."""
    return _words(label) if _words(label) and np.array_equal(_coded(label), y.values, equal_nan=True) else ()


def class_names(sample: Sample) -> tuple[str, ...]:
    """The names of the two classes as the user wrote them, not as markup."""
    data = sample.data
    columns = data.table.columns
    if data.label_column is not None and (
        words := _named_by(columns[data.y_column], columns[data.label_column])
    ):
        return words
    gap = sample.codes[1] - sample.codes[0]
    joint = " " if data.y_name == "class" else " = "
    return tuple(f"{data.y_name[:16]}{joint}{number(code, resolution=gap / 10)}" for code in sample.codes)
