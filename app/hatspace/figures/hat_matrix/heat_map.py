"""The entries of H, their colour key, and the row that is lit."""

import numpy as np

from hatspace.drawing.geometry import Rect, segments
from hatspace.drawing.marks import TICK_SIZE, Image, Label, Segments
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.hat_matrix.context import Board
from hatspace.figures.shared.hat_entries import NEGATIVE, POSITIVE, entry
from hatspace.maths.arrays import Floats

_SIGNED_FROM = 11
"""The size of cell from which a negative one has room for a minus sign."""
_FADED = 0.6
_KEY = np.linspace(0, 1, 48)[None]


def _ink(board: Board, shares: Floats) -> Floats:
    """Bent, so that one point of high leverage does not leave the rest blank; paler under numbers."""
    return np.sign(shares) * (0.6 * np.abs(shares) ** 0.75 if board.type_size else np.abs(shares) ** 0.55)


def draw_matrix(board: Board, lit: list[int]) -> None:
    """The `lit` rows are outlined, and if there is just one the others fade."""
    sketch, rect, cells = board.sketch, board.matrix, board.hat.cells
    largest = float(np.abs(cells).max()) or 1.0
    fading = np.full(len(cells), _FADED if len(lit) == 1 else 1.0)
    fading[lit] = 1
    sketch.add(Image(_ink(board, cells / largest) * fading[:, None], rect, POSITIVE, NEGATIVE))
    for band in lit:
        _outline(board, board.band(band), 3)
    if board.cell[1] >= 20:
        lines = [[(x, rect.top), (x, rect.bottom)] for x in board.columns[1:] - board.cell[0] / 2]
        across = [[(rect.left, y), (rect.right, y)] for y in board.rows[1:] - board.cell[1] / 2]
        sketch.add(*(Segments(np.array(each).reshape(-1, 2, 2), "paper", 2) for each in (lines, across)))
    _outline(board, rect, 1.5, 0.5)
    if size := board.type_size:
        for y, row, opacity in zip(board.rows.tolist(), cells.tolist(), fading.tolist(), strict=True):
            for x, value in zip(board.columns.tolist(), row, strict=True):
                text = entry(value).replace("0.", ".") if board.terse else entry(value)
                sketch.add(Label((x, y), text, size=size, align=0.5, opacity=opacity))
    elif board.cell[0] >= _SIGNED_FROM:
        down, along = np.nonzero(cells < -1e-9 * largest)
        middles, half = np.stack([board.columns[along], board.rows[down]], axis=1), (0.2 * board.cell[0], 0)
        sketch.add(Segments(segments(middles - half, middles + half), "ink", 1.5, 0.55))
    if not board.type_size:
        _draw_key(board, float(cells.min()), float(cells.max()), largest)


def _outline(board: Board, rect: Rect, width: float, opacity: float = 1.0) -> None:
    (left, top, right, bottom), half = rect.inset(-width / 2), width / 2
    level = np.array([[(left - half, y), (right + half, y)] for y in (top, bottom)])
    upright = np.array([[(x, top), (x, bottom)] for x in (left, right)])
    board.sketch.add(
        Segments(level, "ink", width, opacity), Segments(upright, "ink", width, opacity), depth=2
    )


def _draw_key(board: Board, low: float, high: float, largest: float) -> None:
    low = low if low < -1e-9 * largest else 0.0
    sketch, rect, y, fixed_width = board.sketch, board.matrix, board.foot, board.view.editing
    room = 0.38 * rect.width
    left = sketch.write(Label((rect.left, y), number(low, fixed_width), "muted", TICK_SIZE), room)
    right = sketch.write(Label((rect.right - 10, y), number(high, fixed_width), "muted", TICK_SIZE, 1), room)
    bar = Rect(rect.left + left + 10, y - 10, rect.right - right - 20, y + 10)
    sketch.add(Image(_ink(board, (low + _KEY * (high - low)) / largest), bar, POSITIVE, NEGATIVE))


def draw_indices(board: Board, columns: float) -> None:
    """The numbers of the points. `columns` is the opacity of those above the matrix."""
    sketch, hat = board.sketch, board.hat
    names = [str(index + 1) for index in hat.order[: hat.count].tolist()]
    if board.cell[1] >= TICK_SIZE + 2:
        for name, y in zip(names, board.rows.tolist(), strict=True):
            sketch.add(Label((board.matrix.left - 14, y), name, "muted", TICK_SIZE, 1))
    y = board.above.bottom - 20
    if board.cell[0] >= 44:
        for name, x in zip(names, board.columns.tolist(), strict=True):
            sketch.add(Label((x, y), name, "muted", TICK_SIZE, 0.5, opacity=columns))
    elif columns:
        first = "*x*" if len(board.scene.data.x_columns) == 1 else "*x*_{1}"
        order = rich(f"by rising {first} →") if board.by_x else "in table order →"
        text = f"{board.fit.n:,} points {order}"
        label = Label((board.matrix.centre[0], y), text, "muted", TICK_SIZE, 0.5, opacity=columns)
        sketch.write(label, board.matrix.width)
