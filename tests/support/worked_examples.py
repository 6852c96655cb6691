"""Worked examples with statsmodels' answers, and the numbers that a picture prints."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from hatspace.figures.scenes import refit_views
from hatspace.figures.shared.resampling import unit_noise
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.data import Data, from_points
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from support.pictures import text
from support.reference import DEGENERATE, SET_A, shared

LINES = "A", "starsCYG", "duncan"
EXAMPLES = (*LINES, "duncan, two predictors")

_FILES = {
    "starsCYG": ("starsCYG", "log.Te", "log.light"),
    "duncan": ("duncan", "income", "prestige"),
    "duncan, two predictors": ("duncan", "income", "education", "prestige"),
    "cars": ("cars", "speed", "dist"),
    "galton": ("galton", "parent", "child"),
}
_X, _Y = np.random.default_rng(0).standard_normal((2, 20))

AWKWARD = DEGENERATE | {
    "time stamps": (_X + 1e9, _Y),
    "steep": (_X * 1e-12, _Y * 1e12),
    "flat": (_X * 1e12, _Y * 1e-12),
    "many": (np.tile(_X, 300), np.repeat(_Y, 300)),
}
MODELS = (
    {},
    {"ridge": 2.0},
    {"intercept": False},
    {"degree": 0, "intercept": False},
    {"degree": 5},
    {"features": "rbf"},
    {"features": "learner"},
)


def scene_from(*columns):
    """The last column is y."""
    table = Table(tuple(Column(f"c{k}", np.array(each, dtype=float)) for k, each in enumerate(columns)))
    return Scene(Data(table, tuple(range(len(columns) - 1)), len(columns) - 1))


def example(name):
    if name == "A":
        return Scene(from_points(*SET_A))
    file, *names = _FILES[name]
    table = pd.read_csv(shared(f"classic/{file}.csv"))
    return scene_from(*(table[each] for each in names))


def ols(scene, origin=(0.0, 0.0)):
    rows = rows_of(scene.data)
    return sm.OLS(rows.y - origin[1], sm.add_constant(rows.predictors - origin[0])).fit()


def resampled_ys(scene):
    """The true line plus each sample's noise, a sample to a row."""
    x, model = rows_of(scene.data).x, scene.model
    noise = model.truth_noise * unit_noise(scene.experiment.seed, len(x))
    return model.truth.slope * x + model.truth.intercept + noise


def switched_on(scene, *toggles):
    for toggle in toggles:
        scene = refit_views(toggle.set(scene, True))
    return scene


def value(printed):
    return float(printed.replace("−", "-").replace("×10", "e"))


def printed(picture, name):
    """The first number after `name = `, as an approximation to its four digits."""
    found = re.search(rf"(?<!\w){re.escape(name)} = (−?[\d.]+(?:×10−?\d+)?)", text(picture))
    assert found, f"no {name!r} in {text(picture)!r}"
    return pytest.approx(value(found[1]), rel=6e-4, abs=1e-9)
