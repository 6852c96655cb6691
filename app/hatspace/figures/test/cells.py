"""The numbers of the tables as text, in widths that change little while a point is dragged."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hatspace.drawing.text.numbers import FIGURE_SPACE, MINUS, fixed_format, number
from hatspace.figures.shared.results import fit_of
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Model, Scene
from hatspace.maths.estimates import Estimate, estimates
from hatspace.maths.fit import Fit


class RowCells(NamedTuple):
    """One row of the table of coefficients."""

    estimate: str
    error: str
    t: str
    p: str
    interval: str


_USUAL = RowCells("−0.8888", "0.8888", "−8.88", "<.0001", "[−0.8888, 0.8888]")


def table_p(p: float) -> str:
    return f"{p:.4f}" if p >= 1e-4 else _USUAL.p


def table_statistic(value: float) -> str:
    return f"{value:.2f}".replace("-", MINUS) if abs(value) < 100 else number(value)


def _written(value: float, error: float, digits: int) -> str:
    """A value to the digits of its standard error, so that one near 0 keeps its width."""
    size = max(abs(value), error)
    return fixed_format(value, size, min(error / 100, size / 10**digits)).rstrip(FIGURE_SPACE)


def row_cells(fit: Fit, alpha: float, places: range) -> list[RowCells | None]:
    """The rows of some terms, with None for one that has no t and p."""
    found = estimates(fit, alpha)
    return [_cells(found[place]) if place in found else None for place in places]


def _cells(estimate: Estimate) -> RowCells | None:
    value, error, t, p, interval = estimate
    if error is None or t is None or p is None or interval is None:
        return None
    low, high = (_written(end, error, 2) for end in interval)
    return RowCells(
        _written(value, error, 4),
        _written(error, error, 3),
        table_statistic(t),
        table_p(p),
        f"[{low}, {high}]",
    )


def usual_cells(scene: Scene, alpha: float, places: range) -> RowCells:
    """The longest cell of each column for the points before any edit, which no drag changes."""
    data = scene.data
    removed, excluded = (
        frozenset(row for row in rows if row < data.table.rows) for rows in (data.removed, data.excluded)
    )
    return _usual_cells(
        replace(data, edits=(), removed=removed, excluded=excluded), scene.model, alpha, places
    )


@lru_cache(maxsize=8)
def _usual_cells(data: Data, model: Model, alpha: float, places: range) -> RowCells:
    fit = fit_of(Scene(data, model))
    rows = filter(None, row_cells(fit, alpha, places))
    return RowCells(*(max(column, key=len) for column in zip(_USUAL, *rows, strict=True)))
