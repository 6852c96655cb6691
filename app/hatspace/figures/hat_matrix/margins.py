"""Vectors along the edges of the matrix, as numbers or as bars."""

import numpy as np

from hatspace.drawing.marks import TICK_SIZE, Label, Role, Segments
from hatspace.drawing.text.markup import BLANK, held_back
from hatspace.drawing.text.numbers import number
from hatspace.figures.hat_matrix.context import HatMatrixContext
from hatspace.figures.shared.answers import (
    LEVERAGES,
    TRACE,
)
from hatspace.figures.shared.wording import NEGATIVE, POSITIVE, hat_entry
from hatspace.maths.arrays import Floats

_VALUE_WIDTH, _OVERHANG = 92, 14


def _thickness(cell: float) -> float:
    return min(0.62 * cell, 40) if cell >= 8 else cell + 0.5


def bars_above(
    context: HatMatrixContext, starts: Floats | float, ends: Floats, role: Role, opacity: float = 1
) -> None:
    """Draws a bar for each column, from 0 at the foot of the strip to 1 at its head. NaN leaves one out."""
    strip, bars = context.above, np.empty((len(ends), 2, 2))
    bars[:, :, 0] = context.column_xs[:, None]
    bars[:, 0, 1], bars[:, 1, 1] = strip.bottom - starts * strip.height, strip.bottom - ends * strip.height
    context.sketch.add(Segments(bars[~np.isnan(ends)], role, _thickness(context.cell[0]), opacity))


def bars_beside(
    context: HatMatrixContext, left: float, lengths: Floats, role: Role, opacity: float = 1
) -> None:
    """Draws a bar for each of the first rows."""
    bars = np.empty((len(lengths), 2, 2))
    bars[:, 0, 0], bars[:, 1, 0], bars[:, :, 1] = left, left + lengths, context.row_ys[: len(lengths), None]
    context.sketch.add(Segments(bars, role, _thickness(context.cell[1]), opacity))


def draw_row(context: HatMatrixContext, index: int) -> None:
    """Draws one point's row of H as bars over the columns."""
    weights = context.hat.means(context.fit.hat_row(index))
    low, high = min(0.0, float(weights.min())), max(0.0, float(weights.max()))
    heights, zero = (weights - low) / (high - low or 1), -low / (high - low or 1)
    bars_above(context, zero, np.where(weights > 0, heights, np.nan), POSITIVE, context.shown)
    bars_above(context, zero, np.where(weights < 0, heights, np.nan), NEGATIVE, context.shown)


def draw_leverages(context: HatMatrixContext, highlighted: list[int]) -> None:
    sketch, side, fit = context.sketch, context.side, context.fit
    values, mean = fit.leverage[context.hat.leaders], float(fit.shrink.sum()) / fit.n
    written = context.cell[1] >= TICK_SIZE + 2
    room = side.width - (_VALUE_WIDTH if written else 8)
    full = min(1.0, max(float(values.max()), 2 * mean) or 1)
    title = context.notation.rich("leverage [[leverage]]")
    sketch.write(Label((side.left, context.above.bottom - 22), title, "slate"), side.width + _OVERHANG)
    shown, lengths = LEVERAGES.amount(context.scene), room * values / full
    bars_beside(context, side.left, lengths, "slate", shown * (0.55 if highlighted else 0.85))
    if highlighted:
        chosen = np.zeros(len(values))
        chosen[highlighted] = lengths[highlighted]
        bars_beside(context, side.left, chosen, "slate", shown)
    sketch.add(Segments(np.array([[(side.left, side.top), (side.left, side.bottom)]]), "muted", 2))
    x = side.left + room * mean / full
    sketch.add(
        Segments(
            np.array([[(x, side.top), (x, side.bottom + 8)]]),
            "ink",
            2,
            0.8 * TRACE.amount(context.scene),
            dash=9,
        )
    )
    text = "mean " + TRACE.text(context.scene, number(mean, context.editing))
    sketch.write(Label((side.left, context.foot), text, "muted", TICK_SIZE), side.width)
    if written:
        for y, value in zip(context.row_ys.tolist(), values.tolist(), strict=True):
            sketch.add(Label((side.right, y), held_back(hat_entry(value, 3), shown), "slate", TICK_SIZE, 1))
    elif shown < 1:
        sketch.add(Label(side.centre, BLANK, "slate", align=0.5, opacity=1 - shown))
