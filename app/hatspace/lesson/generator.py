"""Seeded data from a known line, or from a known plane over two correlated predictors."""

import math
from dataclasses import dataclass

import numpy as np

from hatspace.errors import require_range
from hatspace.lesson.data import Data
from hatspace.lesson.table import MAX_ROWS, Column, Table
from hatspace.maths.arrays import Floats
from hatspace.maths.seeds import Stream, stream

_LARGEST = 1e12
_WIDTH = 10.0
"""x lies from 0 to here. Two predictors have the mean and the spread of such an x."""


@dataclass(frozen=True)
class Recipe:
    n: int = 20
    slope: float = 0.5
    intercept: float = 1.0
    noise: float = 1.0
    outliers: int = 0
    seed: int = 0
    correlation: float | None = None
    """Between x₁ and x₂, exactly, in the sample. None for a single predictor."""
    second_slope: float = 0.5

    def __post_init__(self) -> None:
        require_range("N", self.n, 1 if self.correlation is None else 3, MAX_ROWS)
        require_range("the number of outliers", self.outliers, 0, self.n)
        require_range("the noise", self.noise, 0, _LARGEST)
        require_range("the correlation", self.correlation or 0, -1, 1)
        require_range("the seed", self.seed, 0, math.inf)
        for value in (self.slope, self.second_slope, self.intercept):
            require_range("a slope or the intercept", value, -_LARGEST, _LARGEST)


def generate(recipe: Recipe) -> Data:
    """Each part has its own stream, so a change of the noise or the line moves no point sideways."""
    if recipe.correlation is None:
        predictors = {"x": stream(recipe.seed, Stream.GENERATED_X).uniform(0, _WIDTH, recipe.n)}
    else:
        predictors = dict(zip(("x1", "x2"), _correlated(recipe, recipe.correlation), strict=True))
    y = recipe.intercept + recipe.noise * stream(recipe.seed, Stream.GENERATED_NOISE).standard_normal(
        recipe.n
    )
    for slope, x in zip((recipe.slope, recipe.second_slope), predictors.values(), strict=False):
        y += slope * x
    outliers = stream(recipe.seed, Stream.GENERATED_OUTLIERS).permutation(recipe.n)[: recipe.outliers]
    # Far from the line even when there is no noise to measure that by.
    unit = max(recipe.noise, abs(recipe.slope) * _WIDTH / 20) or 1.0
    jumps = stream(recipe.seed, Stream.GENERATED_JUMPS).uniform(-3, 3, recipe.outliers)
    y[outliers] += unit * (jumps + np.copysign(6, jumps))
    columns = tuple(Column(name, values) for name, values in (predictors | {"y": y}).items())
    table = Table(columns, "generated", notes=(_described(recipe, list(predictors)),))
    return Data(table, tuple(range(len(predictors))), len(predictors))


def _correlated(recipe: Recipe, correlation: float) -> list[Floats]:
    draws = stream(recipe.seed, Stream.GENERATED_X).standard_normal((recipe.n, 2))
    q, r = np.linalg.qr(draws - draws.mean(axis=0))
    first, across = (q * np.sign(np.diag(r))).T * (_WIDTH * math.sqrt((recipe.n - 1) / 12))
    return [_WIDTH / 2 + x for x in (first, correlation * first + math.sqrt(1 - correlation**2) * across)]


def _described(recipe: Recipe, names: list[str]) -> str:
    slopes = zip((recipe.slope, recipe.second_slope), names, strict=False)
    terms = "".join(f" {'-' if slope < 0 else '+'} {abs(slope):.12g}·{name}" for slope, name in slopes)
    text = f"Generated from y = {recipe.intercept:.12g}{terms} with noise σ = {recipe.noise:.12g}"
    if recipe.correlation is not None:
        text += f", correlation {recipe.correlation:.12g}"
    if recipe.outliers:
        text += f", {recipe.outliers:,} outlier{'s' * (recipe.outliers > 1)}"
    return f"{text} and seed {recipe.seed}.".replace(" -", " −")
