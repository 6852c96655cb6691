"""Scenes whose models can be tested in many ways, and scenes that allow no test."""

import numpy as np
import pandas as pd

from hatspace.figures.shared.hypothesis import TESTED
from hatspace.lesson.data import Data, from_points
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from support.reference import DEGENERATE, SET_A, SET_B

_RANDOM = np.random.default_rng(3)
_X, _GROUPS = _RANDOM.uniform(0, 10, 24), np.arange(24.0) % 3


def _of_columns(names, values):
    table = Table(tuple(map(Column, names, values)))
    return Scene(Data(table, tuple(range(len(names) - 1)), len(names) - 1))


def many_terms(count):
    values = np.random.default_rng(count).normal(size=(count + 1, 3 * count))
    return _of_columns([*(f"x{k + 1}" for k in range(count)), "y"], values)


def _grouped(groups, name="g", levels=("a", "b", "c")):
    y = 1 + 0.5 * _X + 0.2 * groups * _X + np.cos(2.4 * np.arange(24) ** 2)
    columns = Column("x", _X), Column("y", y), Column(name, groups, levels=levels), Column("w", 1 + _X % 2)
    return Scene(Data(Table(columns), group_column=2))


def frame_of(scene):
    columns = scene.data.table.columns
    return pd.DataFrame(
        {
            each.name: np.take(each.levels, each.values.astype(int)) if each.levels else each.values
            for each in columns
        }
    )


_VALUES = _RANDOM.normal(size=(5, 20))
_VALUES[1] += _VALUES[0]
_VALUES[4] += 3 + 2 * _VALUES[0]
SEVERAL = _of_columns(["a", "b", 'c, in "m"', "d", "y"], _VALUES)
GROUPED = _grouped(_GROUPS)
_LINE = Scene(from_points(*SET_A))

WITH_A_TEST = {
    "slope": _LINE,
    "intercept": TESTED.set(_LINE, "intercept"),
    "everything": TESTED.set(_LINE, "intercept,x"),
    "falling, three points": Scene(from_points(*SET_B)),
    "no intercept": _LINE.with_model(intercept=False),
    "the mean": _LINE.with_model(degree=0),
    "a lower power": TESTED.set(_LINE.with_model(degree=3), "x^2"),
    "bumps": Scene(from_points(_X, np.sin(_X) + np.cos(9 * _X))).with_model(features="rbf", rbf_width=0.1),
    "one of several": SEVERAL,
    "two of several": TESTED.set(SEVERAL, "a,d"),
    "parallel": GROUPED,
    "separate and weighted": GROUPED.with_model(lines="separate").with_data(weight_column=3),
    "a group of one": _grouped(np.append(_GROUPS[1:] % 2, 2)).with_model(lines="separate"),
    "long names": _grouped(
        _GROUPS,
        "Highest qualification of either parent",
        ("None at all", "School certificate", "University degree"),
    ).with_model(lines="separate", degree=2),
    "many terms": many_terms(30),
}
DEGENERATE_TESTS = {
    "no points": (Scene(from_points([], [])), "nothing to test"),
    "two points": (Scene(from_points(*DEGENERATE["two points"])), "No degrees of freedom"),
    "on a line": (Scene(from_points(*DEGENERATE["on a line"])), "The fit is perfect"),
    "all y equal": (Scene(from_points(*DEGENERATE["all y equal"])), "The fit is perfect"),
    "all x equal": (Scene(from_points(*DEGENERATE["all x equal"])), "span of the others"),
    "a copied column": (_of_columns("abcy", _VALUES[[0, 1, 0, 4]]), "span of the others"),
    "rank": (WITH_A_TEST["a group of one"], "Rank 5 for 6 terms"),
    "ridge": (_LINE.with_model(ridge=1.0), "Ridge biases"),
    "learner": (_LINE.with_model(features="learner"), "no t, F or p"),
    "through 0": (WITH_A_TEST["no intercept"], "the smaller model is y = 0"),
    "no terms": (_LINE.with_model(degree=0, intercept=False), "no terms"),
}
TESTED_SCENES = WITH_A_TEST | {name: scene for name, (scene, _) in DEGENERATE_TESTS.items()}
