"""The entries of H as a heat map, their colour key, and the highlighted rows."""

import numpy as np

from hatspace.drawing.geometry import Rect, segments
from hatspace.drawing.marks import LABEL_SIZE, TICK_SIZE, Image, Label, Segments
from hatspace.drawing.text.markup import BLANK, held_back, rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.hat_matrix.context import HatMatrixContext
from hatspace.figures.shared.answers import (
    HAT_ENTRIES,
    LEVERAGES,
)
from hatspace.figures.shared.wording import NEGATIVE, POSITIVE, hat_entry
from hatspace.maths.arrays import Floats

_SIGNED_FROM = 11
"""The size of cell from which a negative one has room for a minus sign."""
_FADED = 0.6
_KEY = np.linspace(0, 1, 48)[None]


def _ink(context: HatMatrixContext, shares: Floats) -> Floats:
    """The opacity of each cell: a power of its share, so that one large entry does not blank the rest."""
    return np.sign(shares) * (0.6 * np.abs(shares) ** 0.75 if context.type_size else np.abs(shares) ** 0.55)


def draw_matrix(context: HatMatrixContext, highlighted: list[int]) -> None:
    """Draws the cells. The `highlighted` rows are outlined, and if there is just one the others fade."""
    sketch, rect, cells = context.sketch, context.matrix, context.hat.cells
    largest = float(np.abs(cells).max()) or 1.0
    fading = np.full(len(cells), _FADED if len(highlighted) == 1 else 1.0)
    fading[highlighted] = 1
    sketch.add(
        Image(
            _ink(context, cells / largest) * fading[:, None] * context.cells_shown, rect, POSITIVE, NEGATIVE
        )
    )
    for band in highlighted:
        _outline(context, context.band(band), 3)
    if context.cell[1] >= 20:
        lines = [[(x, rect.top), (x, rect.bottom)] for x in context.column_xs[1:] - context.cell[0] / 2]
        across = [[(rect.left, y), (rect.right, y)] for y in context.row_ys[1:] - context.cell[1] / 2]
        sketch.add(*(Segments(np.array(each).reshape(-1, 2, 2), "paper", 2) for each in (lines, across)))
    _outline(context, rect, 1.5, 0.5)
    if size := context.type_size:
        rows = zip(context.row_ys.tolist(), cells.tolist(), context.cells_shown.tolist(), strict=True)
        for (y, row, amounts), opacity in zip(rows, fading.tolist(), strict=True):
            for x, value, shown in zip(context.column_xs.tolist(), row, amounts, strict=True):
                value = value if shown else -0.88  # Blanks of two widths would tell the signs.
                text = hat_entry(value).replace("0.", ".") if context.terse else hat_entry(value)
                sketch.add(Label((x, y), held_back(text, shown), size=size, align=0.5, opacity=opacity))
    elif context.cell[0] >= _SIGNED_FROM:
        down, along = np.nonzero(cells < -1e-9 * largest)
        middles, half = (
            np.stack([context.column_xs[along], context.row_ys[down]], axis=1),
            (0.2 * context.cell[0], 0),
        )
        sketch.add(
            Segments(
                segments(middles - half, middles + half), "ink", 1.5, 0.55 * HAT_ENTRIES.amount(context.scene)
            )
        )
    if not context.type_size:
        if hidden := 1 - float(context.cells_shown.max()):
            sketch.add(Label(rect.centre, BLANK, size=2 * LABEL_SIZE, align=0.5, opacity=hidden))
        _draw_key(context, float(cells.min()), float(cells.max()), largest)


def _outline(context: HatMatrixContext, rect: Rect, width: float, opacity: float = 1.0) -> None:
    (left, top, right, bottom), half = rect.inset(-width / 2), width / 2
    level = np.array([[(left - half, y), (right + half, y)] for y in (top, bottom)])
    upright = np.array([[(x, top), (x, bottom)] for x in (left, right)])
    context.sketch.add(
        Segments(level, "ink", width, opacity), Segments(upright, "ink", width, opacity), depth=2
    )


def _draw_key(context: HatMatrixContext, low: float, high: float, largest: float) -> None:
    low = low if low < -1e-9 * largest else 0.0
    sketch, rect, y, fixed_width = context.sketch, context.matrix, context.foot, context.editing
    room = 0.38 * rect.width
    # The largest entry is on the diagonal.
    least = HAT_ENTRIES.text(context.scene, number(low, fixed_width))
    most = LEVERAGES.text(context.scene, number(high, fixed_width))
    left = sketch.write(Label((rect.left, y), least, "muted", TICK_SIZE), room)
    right = sketch.write(Label((rect.right - 10, y), most, "muted", TICK_SIZE, 1), room)
    bar = Rect(rect.left + left + 10, y - 10, rect.right - right - 20, y + 10)
    sketch.add(Image(_ink(context, (low + _KEY * (high - low)) / largest), bar, POSITIVE, NEGATIVE))


def draw_indices(context: HatMatrixContext, columns: float) -> None:
    """Writes the numbers of the points. `columns` is the opacity of those above the matrix."""
    sketch, hat = context.sketch, context.hat
    names = [str(index + 1) for index in hat.order[: hat.count].tolist()]
    if context.cell[1] >= TICK_SIZE + 2:
        for name, y in zip(names, context.row_ys.tolist(), strict=True):
            sketch.add(Label((context.matrix.left - 14, y), name, "muted", TICK_SIZE, 1))
    y = context.above.bottom - 20
    if context.cell[0] >= 44:
        for name, x in zip(names, context.column_xs.tolist(), strict=True):
            sketch.add(Label((x, y), name, "muted", TICK_SIZE, 0.5, opacity=columns))
    elif columns:
        first = "*x*" if len(context.scene.data.x_columns) == 1 else "*x*_{1}"
        grouped = "group, then " * (context.fit.layout.lines != "one")
        rising = "level" if context.scene.data.is_text(context.scene.data.x_columns[0]) else f"rising {first}"
        order = rich(f"by {grouped}{rising} →") if context.by_x else "in table order →"
        text = f"{context.fit.n:,} points {order}"
        label = Label((context.matrix.centre[0], y), text, "muted", TICK_SIZE, 0.5, opacity=columns)
        sketch.write(label, context.matrix.width)
