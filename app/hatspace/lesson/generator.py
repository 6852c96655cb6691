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
class GeneratorSettings:
    """The line or plane, the noise and the seed from which points are generated."""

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


def generate(settings: GeneratorSettings) -> Data:
    """The points for these settings.

    Each part has its own stream, so a change of the noise or the line moves no point sideways.
    """
    if settings.correlation is None:
        predictors = {"x": stream(settings.seed, Stream.GENERATED_X).uniform(0, _WIDTH, settings.n)}
    else:
        predictors = dict(zip(("x1", "x2"), _correlated(settings, settings.correlation), strict=True))
    y = settings.intercept + settings.noise * stream(settings.seed, Stream.GENERATED_NOISE).standard_normal(
        settings.n
    )
    for slope, x in zip((settings.slope, settings.second_slope), predictors.values(), strict=False):
        y += slope * x
    outliers = stream(settings.seed, Stream.GENERATED_OUTLIERS).permutation(settings.n)[: settings.outliers]
    # Far from the line even when there is no noise to measure that by.
    unit = max(settings.noise, abs(settings.slope) * _WIDTH / 20) or 1.0
    jumps = stream(settings.seed, Stream.GENERATED_JUMPS).uniform(-3, 3, settings.outliers)
    y[outliers] += unit * (jumps + np.copysign(6, jumps))
    columns = tuple(Column(name, values) for name, values in (predictors | {"y": y}).items())
    table = Table(columns, "generated", notes=(_described(settings, list(predictors)),))
    return Data(table, tuple(range(len(predictors))), len(predictors))


def _correlated(settings: GeneratorSettings, correlation: float) -> list[Floats]:
    """Two predictors whose sample correlation is exactly this."""
    draws = stream(settings.seed, Stream.GENERATED_X).standard_normal((settings.n, 2))
    q, r = np.linalg.qr(draws - draws.mean(axis=0))
    first, across = (q * np.sign(np.diag(r))).T * (_WIDTH * math.sqrt((settings.n - 1) / 12))
    return [_WIDTH / 2 + x for x in (first, correlation * first + math.sqrt(1 - correlation**2) * across)]


def _described(settings: GeneratorSettings, names: list[str]) -> str:
    """A sentence for the table's notes."""
    slopes = zip((settings.slope, settings.second_slope), names, strict=False)
    terms = "".join(f" {'-' if slope < 0 else '+'} {abs(slope):.12g}·{name}" for slope, name in slopes)
    text = f"Generated from y = {settings.intercept:.12g}{terms} with noise σ = {settings.noise:.12g}"
    if settings.correlation is not None:
        text += f", correlation {settings.correlation:.12g}"
    if settings.outliers:
        text += f", {settings.outliers:,} outlier{'s' * (settings.outliers > 1)}"
    return f"{text} and seed {settings.seed}.".replace(" -", " −")
