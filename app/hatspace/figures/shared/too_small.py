"""Sentences for data too near 0 to draw, which a figure of the fit shows in place of wrong numbers."""

import math
from functools import lru_cache, wraps

from hatspace.drawing.picture import Draw, DrawContext, Picture
from hatspace.drawing.plot.status import message
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number, power_of_ten
from hatspace.figures.shared.guessing import natural_steps
from hatspace.figures.shared.results import fit_of, is_least_squares, is_line, rows_of
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.lesson.table import MAX_MAGNITUDE

_SMALLEST = 1 / MAX_MAGNITUDE
"""The least size of a column: no axis is narrower, and sums of squares underflow soon after."""


@lru_cache(maxsize=4)
def _tiny_column(data: Data) -> tuple[str, int] | None:
    """The symbol of the first column that is too small, and the power of ten that would cure it."""
    rows, several = rows_of(data), len(data.x_columns) > 1
    for index, values in enumerate((*rows.predictors.T, rows.y) if len(rows) else ()):
        # The first value nearly always settles it, which spares a drag a pass over the column.
        if abs(values[0]) < _SMALLEST and 0 < (size := max(values.max(), -values.min())) < _SMALLEST:
            symbol = "*y*" if index == len(data.x_columns) else f"*x*_{{{index + 1}}}" if several else "*x*"
            return rich(symbol), -math.floor(math.log10(size))
    return None


def too_small(scene: Scene) -> str:
    """Why the data cannot be drawn, and the cure; nothing if they can."""
    if (tiny := _tiny_column(scene.data)) is None:
        return ""
    symbol, power = tiny
    return f"The values of {symbol} are too small to draw: multiply them by {power_of_ten(power)}."


def slope_out_of_range(scene: Scene) -> str:
    """Why no axis can show the slope; nothing if one can."""
    if not is_line(scene) or _SMALLEST**1.1 < natural_steps(scene)[1] < MAX_MAGNITUDE**1.1:
        return ""
    return rich("*x* and *y* are too unlike in size to draw the slope: rescale one.") + _fit_summary(scene)


def unless_too_small(draw: Draw) -> Draw:
    """Wraps a figure's `draw`, to show the reason in its place if the data are too small."""

    @wraps(draw)
    def guarded(scene: Scene, context: DrawContext) -> Picture:
        reason = too_small(scene)
        return message(context, reason + _fit_summary(scene)) if reason else draw(scene, context)

    return guarded


def _fit_summary(scene: Scene) -> str:
    fit = fit_of(scene)
    if not (scene.model.fit_shown and is_least_squares(scene)) or fit.r_squared is None:
        return ""
    slope = f"slope {number(fit.line[0])} and " if fit.line and abs(fit.line[0]) > _SMALLEST**3 else ""
    return f" The fit has {slope}{rich('*R*^{2}')} = {number(fit.r_squared)}."
