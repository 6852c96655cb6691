"""The coordinates of y, h and e as live columns of numbers: y = h + e."""

import math

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, Label, Role
from hatspace.drawing.text.markup import rich
from hatspace.figures.column_space.context import ColumnSpaceContext
from hatspace.figures.column_space.framing.upright_layout import COLUMNS_FROM
from hatspace.figures.shared.answers import (
    FITTED,
)
from hatspace.figures.shared.stack.column import WIDTH, entries_text, write_column
from hatspace.maths.arrays import Floats


def draw_coordinates(context: ColumnSpaceContext) -> None:
    if not context.upright or context.moment:
        return
    vectors, residuals = context.vectors, context.fit.residuals
    y, shown = context.rows.y - vectors.centring * context.sums.mean_y, FITTED.amount(context.scene)
    write_coordinates(context, 0, vectors.y_name, y, "data", context.y_shown)
    write_coordinates(
        context, 1, vectors.h_name, y - residuals, "fit", context.h_shown * context.grown, "=", shown
    )
    write_coordinates(
        context, 2, rich("**e**"), residuals, "error", context.h_shown * context.dropped, "+", shown
    )


def write_coordinates(
    context: ColumnSpaceContext,
    cell: int,
    name: str,
    values: Floats,
    role: Role,
    opacity: float,
    sign: str = "",
    shown: float = 1.0,
) -> None:
    """Writes a vector in one of the three cells, after its sign."""
    opacity *= phase(context.upright, COLUMNS_FROM, 1)
    if not opacity:
        return
    sketch, (first, second, _), place = context.sketch, context.layout.cells, context.layout.cells[cell]
    x, pitch = place.centre[0], place.height / 4
    box = Rect(x - WIDTH / 2, place.top + pitch + 2, x + WIDTH / 2, place.bottom)
    if sign and first.top == second.top:
        sketch.write(Label((place.left, box.centre[1]), sign, align=0.5, opacity=opacity))
    elif sign:
        name = f"{sign} {name}"
    size = min(LABEL_SIZE, math.floor(0.92 * pitch))
    sketch.write(Label((x, place.top + pitch / 2), name, role, size, 0.5, opacity=opacity), place.width - 8)
    entries = entries_text(values, context.editing, context.camera.length)
    write_column(sketch, box, entries, role, opacity, context.editing, shown)
