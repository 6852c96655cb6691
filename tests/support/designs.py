"""Seeded random models of every kind and the classic tables, each with statsmodels' fit."""

import numpy as np
import pandas as pd
import statsmodels.api as sm

from hatspace.figures.shared.results import design_of
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column, Table
from support.reference import shared

KINDS = "plain", "weights", "no intercept", "polynomial", "parallel", "separate"
_TABLES = {
    "duncan": ("classic/duncan.csv", "income education prestige"),
    "prostate": ("esl/prostate.csv", "lcavol lweight age lbph svi lcp gleason pgg45 lpsa"),
    "mtcars": ("classic/mtcars.csv", "wt hp disp mpg"),
}
MODELS = [*_TABLES, *(f"{kind} {seed}" for kind in KINDS for seed in range(3))]


def random_model(kind, seed, n=0):
    """Correlated predictors a, b and c of unlike sizes. Some kinds use the weights or the group g."""
    rng = np.random.default_rng([seed, KINDS.index(kind)])
    n = n or int(rng.integers(15, 46))
    x = (np.eye(3) + 0.5 * rng.normal(size=(3, 3))) @ rng.normal(size=(3, n)) + rng.normal(size=(3, 1))
    y = rng.normal(size=3) @ x + rng.normal(size=n) + 3
    values = *(x * [[1], [40], [0.03]]), y, np.arange(n) % 3.0, rng.uniform(0.3, 4, n)
    table = Table(tuple(map(Column, "abcygw", values)))
    has_group, is_curve = kind in ("parallel", "separate"), kind == "polynomial"
    data = Data(
        table,
        (0,) if is_curve or kind == "separate" else (0, 1, 2),
        3,
        group_column=4 if has_group else None,
        weight_column=5 if kind == "weights" or seed == 2 else None,
    )
    lines = kind if has_group else "parallel"
    return Scene(data).with_model(degree=3 if is_curve else 1, intercept=kind != "no intercept", lines=lines)


def model_named(name):
    """One of `MODELS`. Duncan's rows have their labels."""
    if name not in _TABLES:
        kind, seed = name.rsplit(" ", 1)
        return random_model(kind, int(seed))
    file, names = _TABLES[name]
    frame = pd.read_csv(shared(file))
    columns = [Column(each, frame[each].to_numpy(float)) for each in names.split()]
    last, label = len(columns) - 1, None
    if name == "duncan":
        columns.append(Column("occupation", np.full(len(frame), np.nan), frame.occupation.tolist()))
        label = last + 1
    return Scene(Data(Table(tuple(columns)), tuple(range(last)), last, label))


def wls(scene, y=None, columns=slice(None)):
    """The fit of y, or of other values, on the model's columns or on some of them."""
    design = design_of(scene)
    weights = 1.0 if design.weights is None else design.weights
    return sm.WLS(design.y if y is None else y, design.matrix[:, columns], weights).fit()


def influence(scene):
    """The measures of influence, from the ordinary fit of √w·y on √w·X."""
    model = wls(scene).model
    return sm.OLS(model.wendog, model.wexog).fit().get_influence()
