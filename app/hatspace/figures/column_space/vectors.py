"""Which vectors stand for the scene's model, where they are and what they are called."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np

from hatspace.drawing.notation import GEOMETRY, Notation
from hatspace.drawing.text.markup import rich
from hatspace.figures.settings import Option
from hatspace.figures.shared.hypothesis import hypothesis_test, shows_cone
from hatspace.figures.shared.hypothesis_words import smaller_name
from hatspace.figures.shared.results import fit_of, has_two_predictors, moments_of, rows_of
from hatspace.figures.shared.wording import root_weight
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Line, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.basis import Gaussians
from hatspace.maths.design import Design
from hatspace.maths.fit import Fit
from hatspace.maths.inference import NestedTest
from hatspace.maths.moments import centred
from hatspace.maths.space import Space, space_of

NAME = "column-space"
CENTRED = Option(NAME, "centred", False)

Floor = Literal["whole", "slice", "partialled", "nested"]
"""What the drawn plane is: the column space, a slice of it through h, all of it but the line of 1, or a
slice through a test's h₀ and h, with the origin at h₀."""


@dataclass(frozen=True, eq=False)
class Vectors:
    """The columns, y and h as 3D coordinates, of which the first two are in the drawn plane."""

    space: Space
    floor: Floor
    columns: Floats
    column_names: tuple[str, ...]
    y: Floats
    h: Floats
    centring: float = 0.0
    """How much of each mean has been taken off, from 0 to 1."""
    has_ones: bool = False
    """Whether the first axis is along the column of ones."""
    notation: Notation = GEOMETRY
    is_weighted: bool = False
    """Whether every vector has been multiplied by √w."""

    @property
    def ones_taken_off(self) -> float:
        """How much of their parts along the first axis y, h and x have lost to centring."""
        return self.centring if self.has_ones else 0.0

    @property
    def y_name(self) -> str:
        return self.name("**y**")

    @property
    def h_name(self) -> str:
        return self.name("[[projection]]")

    def name(self, symbol: str) -> str:
        if self.floor == "nested":
            return self.scaled(self.notation.rich(f"{symbol} − ") + smaller_name(self.notation))
        return self.scaled(self.notation.rich(symbol + " − [[mean_y]]·**1**" * (self.centring >= 0.5)))

    def scaled(self, name: str) -> str:
        """A vector's name, with the factor √w if it has that."""
        return f"{root_weight(self.notation)}·{bracketed(name)}" if self.is_weighted else name

    def of_line(self, line: Line) -> Floats:
        """The vector of the fitted values of any straight line."""
        ones, x = self.space.columns
        along_ones = line.slope * x[0] + line.intercept * ones[0] - self.centring * self.space.y[0]
        return np.array([along_ones, line.slope * x[1], 0.0])

    def line_moved(self, line: Line, by: Floats) -> Line:
        """The line whose vector is further along the plane by so much."""
        ones, x = self.space.columns
        turn = by[1] / x[1] if x[1] else 0.0
        return Line(float(line.slope + turn), float(line.intercept + (by[0] - turn * x[0]) / ones[0]))


def bracketed(name: str) -> str:
    """A vector's name, ready to be multiplied."""
    return f"({name})" if " − " in name and not name.startswith("√") else name


def has_vectors(scene: Scene) -> bool:
    fit = fit_of(scene)
    return bool(fit.n and fit.terms)


def vectors_of(scene: Scene, notation: Notation = GEOMETRY) -> Vectors:
    """The vectors of a scene that `has_vectors`, centred as far as its setting says."""
    if shows_cone(scene):
        return _nested(hypothesis_test(scene), notation)
    model = scene.model
    powers = {"polynomial": model.degree, "learner": 1}.get(model.features)
    vectors = _raw(scene.data, fit_of(scene), powers, model.rbf_width)
    if notation != vectors.notation:
        vectors = replace(vectors, notation=notation)
    centring = float(CENTRED.get(scene))
    if vectors.has_ones and centring:
        vectors = _centred(vectors, centring)
    if vectors.is_weighted:
        vectors = replace(vectors, column_names=tuple(map(vectors.scaled, vectors.column_names)))
    return vectors


def _centred(vectors: Vectors, centring: float) -> Vectors:
    keep = np.array([1 - centring, 1, 1])
    columns, names = vectors.columns.copy(), list(vectors.column_names)
    if len(columns) == 2:
        columns[1] *= keep
        names[1] += vectors.notation.rich(" − [[mean_x]]·") + names[0] if centring >= 0.5 else ""
    y, h = vectors.y * keep, vectors.h * keep
    return replace(vectors, columns=columns, column_names=tuple(names), y=y, h=h, centring=centring)


def can_centre(scene: Scene) -> bool:
    return scene.model.intercept and not has_two_predictors(scene) and not shows_cone(scene)


@lru_cache(maxsize=2)
def _nested(test: NestedTest, notation: Notation) -> Vectors:
    """The sides of a test's triangle. Nothing has a part along the first axis, so that is left as 0."""
    fit = test.fit
    way = test.directions @ (test.along / test.run) if test.run else test.directions[:, :1].sum(axis=1)
    y, columns = np.array([0.0, test.run, fit.error_length]), np.empty((0, 3))
    floor = (np.zeros(fit.n), fit.q @ way)[: 1 + bool(test.extra)]
    space = Space(columns, y, floor, fit.weighted(fit.residuals))
    return Vectors(
        space,
        "nested",
        columns,
        (),
        y,
        y * (1, 1, 0),
        1.0,
        True,
        notation,
        is_weighted=fit.precisions is not None,
    )


@lru_cache(maxsize=3)
def _raw(data: Data, fit: Fit, powers: int | None, width: float) -> Vectors:
    rows = rows_of(data)
    predictors, y, h = list(rows.predictors.T), rows.y, fit.fitted
    if has_levels := fit.layout.has_levels:
        # Of more than two columns only the first is drawn.
        few = len(fit.terms) <= 2 or not fit.has_intercept
        predictors, powers = list(Design.of(fit).matrix.T[fit.has_intercept :]) if few else [], 1
    several = len(predictors) > 1
    names = [f"**x**_{{{k + 1}}}" for k in range(len(predictors))] if several else ["**x**"]
    floor: Floor = "whole"
    rank, errors = fit.rank, fit.weighted(fit.residuals)
    if fit.has_intercept and len(predictors) == 2 and not has_levels:
        # Centring takes 1 out of the problem, and leaves the two predictors a plane of their own.
        y, floor, rank = centred(y, fit.precisions)[1], "partialled", rank - 1
        columns, h = [centred(column, fit.precisions)[1] for column in predictors], y - errors
        names = [f"{name}′" for name in names]
    else:
        columns = predictors
        if not several and powers is not None:
            columns, names = columns[:powers], ["**x**", "**x**^{2}"]
            # Beyond these sizes the length of x² is no float, and h stands in for it.
            if powers == 2 and not fit.has_intercept and 1e-60 < np.abs(rows.x).max() < 1e60:
                columns.append(rows.x**2)
        elif not several:
            columns, names = [Gaussians(rows.x, width).of(rows.predictors)[:, 0]], ["**φ**_{1}"]
        if fit.has_intercept:
            columns, names = [np.ones(len(y)), *columns], ["**1**", *names]
        if len(fit.terms) > min(2, len(columns)):
            floor, columns = "slice", columns[:1]
        columns, y, h = [*map(fit.weighted, columns)], fit.weighted(y), fit.weighted(h)
    spanning = [*columns, h] if floor == "slice" else columns
    space = space_of(spanning, y, min(rank, 2), fit.perfect)
    at_y, at_h = space.y.copy(), space.y * (1, 1, 0)
    if fit.ridge:
        at_h[:2] -= space.coordinates(errors[None])[0, :2]
    if fit.has_intercept and floor != "partialled":
        # Exact zeros where the means say so, in place of rounding errors that would be drawn.
        sums = moments_of(data)
        at_y[0] = at_h[0] = math.sqrt(sums.total) * sums.mean_y
        if not fit.r_squared:
            at_y[1] = at_h[1] = 0.0
    space = replace(space, y=at_y)
    shown = space.columns[: len(columns)]
    marked = tuple(rich(name) for name in names[: len(columns)])
    partialled = floor == "partialled"
    has_ones, is_weighted = fit.has_intercept and not partialled, fit.precisions is not None
    return Vectors(
        space, floor, shown, marked, at_y, at_h, float(partialled), has_ones, GEOMETRY, is_weighted
    )
