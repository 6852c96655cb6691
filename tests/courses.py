"""The data sets on which displayed numbers are checked, with statsmodels' answers."""

import numpy as np
import pytest
import statsmodels.api as sm

from hatspace.figures.results import rows_of
from hatspace.figures.scenes import framed
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from hatspace.tables.choose import choose_columns
from hatspace.tables.reader import read_file
from pictures import scene_of
from reference import SET_A, shared

_FILES = {"starsCYG": (["log.Te"], "log.light"), "duncan": (["income"], "prestige")}

each_course = pytest.mark.parametrize("name", ["A", *_FILES])


def classic(name, x, y):
    return framed(Scene(choose_columns(read_file(shared(f"classic/{name}.csv")), x, y)))


def course(name):
    return scene_of(SET_A) if name == "A" else classic(name, *_FILES[name])


def scene_from(*columns):
    """The last column is y."""
    table = Table(tuple(Column(f"c{k}", np.array(values, dtype=float)) for k, values in enumerate(columns)))
    return framed(Scene(Data(table, tuple(range(len(columns) - 1)), len(columns) - 1)))


def xy(scene):
    rows = rows_of(scene.data)
    return rows.x, rows.y


def ols(scene):
    rows = rows_of(scene.data)
    return sm.OLS(rows.y, sm.add_constant(rows.predictors)).fit()


def with_layers(scene, *names):
    return scene.with_options("data", **dict.fromkeys(names, True))


def in_data(picture, page):
    """Places on the page of a 2D figure, in its own units."""
    page = np.asarray(page)
    return np.array([picture.navigator.to_data(at) for at in page.reshape(-1, 2)]).reshape(page.shape)
