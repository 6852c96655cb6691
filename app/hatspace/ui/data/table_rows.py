"""The rows and columns of the table view, for one scene. Nothing is worked out until it is asked for."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from hatspace.drawing.text.markup import SUB, TEX, unstyled
from hatspace.figures.shared.answers import FITTED, LEVERAGES
from hatspace.figures.shared.results import fit_of, is_least_squares, moments_of, rows_of
from hatspace.figures.shared.time_units import in_time_units
from hatspace.figures.shared.variables import symbols_of
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import Column
from hatspace.lesson.time_scale import time_scale
from hatspace.maths.arrays import Floats, Ints
from hatspace.maths.fit import Fit
from hatspace.tables.writer import text_parts
from hatspace.tasks.progress import Progress

RESULTS = {"ŷ": "fitted", "e": "residuals", "leverage": "leverage"}
"""Each column's title, and the attribute of the Fit that fills it."""


class TableRows:
    """The table view's cells for one scene.

    A line is a place in the view and a row is an id of the data; the last line is for a new row.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene, self.data = scene, scene.data
        self.chosen = tuple(dict.fromkeys(self.data.model_columns))
        revealed = scene.model.fit_shown > 0 and is_least_squares(scene)
        answers = {"ŷ": FITTED, "e": FITTED, "leverage": LEVERAGES}
        self.results = tuple(title for title in RESULTS if revealed and answers[title].amount(scene))
        self.lines = self.data.next_id - len(self.data.removed) + 1
        self._y_scale = time_scale(self.data, self.data.y_column) if scene.model.intercept else None

    def title(self, result: str) -> str:
        if result == "ŷ":
            fitted = symbols_of(self.data)[1].fitted
            return "fitted" if TEX in fitted or SUB in fitted else unstyled(fitted)
        return f"e ({self._y_scale.unit}s)" if result == "e" and self._y_scale else result

    def digits(self, column: int | str) -> int:
        """The significant digits on show. Fitted values far from 0 need more to differ."""
        if isinstance(column, int):
            return 8
        sums = moments_of(self.data)
        far = abs(sums.mean_y) / sums.sd_y if column == "ŷ" and sums.sd_y else 1.0
        return min(15, 4 + int(math.log10(max(1.0, far))))

    def times(self, column: int | str) -> Column | None:
        """The time column whose dates these cells hold: a chosen one, or y for its fitted values."""
        index = self.data.y_column if column == "ŷ" else column
        source = self.data.table.columns[index] if isinstance(index, int) else None
        return source if source and source.time else None

    def nearest_value(self, row: int, column: int) -> float:
        """A cell's value or, if it is empty, the last one above it."""
        values = self.data.values(column)[: row + 1]
        known = values[np.isfinite(values)]
        return float(known[-1]) if len(known) else math.nan

    @cached_property
    def ids(self) -> Ints:
        return np.delete(np.arange(self.data.next_id + 1), list(self.data.removed))

    def lines_of(self, rows: tuple[int, ...]) -> list[int]:
        return self.ids.searchsorted([row for row in rows if row not in self.data.removed]).tolist()

    def result(self, row: int, title: str) -> float:
        """A row's fitted value, residual or leverage. What is rounding alone shows as 0."""
        index = rows_of(self.data).index(row)
        if index is None:
            return math.nan
        value = float(self._results(title)[index])
        return 0.0 if title != "leverage" and abs(value) <= self._rounding else value

    @cached_property
    def _rounding(self) -> float:
        return 8 * math.ulp(float(np.abs(self._fit.fitted).max()))

    def state(self, row: int) -> str:
        """Why a row is not fitted, or nothing."""
        if row == self.data.next_id or rows_of(self.data).index(row) is not None:
            return ""
        complete = all(math.isfinite(self.data.value(row, column)) for column in self.chosen)
        return "excluded" if complete else "left out"

    def text(self, ids: Ints, separator: str, progress: Progress) -> Iterator[str]:
        fitted = rows_of(self.data).ids
        is_fitted = np.isin(ids, fitted)
        extra = {}
        for title in self.results:
            extra[title] = np.full(len(ids), np.nan)
            extra[title][is_fitted] = self._results(title)[fitted.searchsorted(ids[is_fitted])]
        if (excluded := np.isin(ids, list(self.data.excluded))).any():
            extra["excluded"] = excluded.astype(float)
        return text_parts(self.data, extra, separator, ids, progress)

    def _results(self, title: str) -> Floats:
        return self._fitted if title == "ŷ" else getattr(self._fit, RESULTS[title])

    @cached_property
    def _fit(self) -> Fit:
        """The fit as the figures have it, so that residuals in time are in their unit."""
        return fit_of(in_time_units(self.scene))

    @cached_property
    def _fitted(self) -> Floats:
        return self._y_scale.years(self._fit.fitted) if self._y_scale else self._fit.fitted
