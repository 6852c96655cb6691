"""Lengths and Pythagoras as live numbers, in columns that stay put."""

import math
from typing import NamedTuple

from hatspace.drawing.marks import Label, Role
from hatspace.drawing.sketch import MARGIN, ROW, readout_y
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.column_space.context import SIDE_COLUMN, Room
from hatspace.figures.shared.guessing import GUESS, guess_error, guess_of

_COLUMN = 300


class _Side(NamedTuple):
    name: str
    squared: float
    role: Role
    opacity: float


def draw_lengths(room: Room) -> None:
    opacity, vectors = room.lengths, room.vectors
    if not opacity:
        return
    error = _Side(rich("**e**"), room.fit.sse, "error", room.complete)
    if guess := guess_of(room.scene):
        first = _Side(
            rich("**y** − **g**"), guess_error(room.scene, guess), "guess", GUESS.amount(room.scene)
        )
        miss = math.dist(vectors.h, vectors.of_line(guess)) ** 2
        miss = 0.0 if miss < 1e-20 * room.camera.length**2 else miss
        sides = [first, error, _Side(rich("**h** − **g**"), miss, "guess", room.complete)]
    else:
        projection = _Side(vectors.h_name, float(vectors.h @ vectors.h), "fit", room.complete)
        sides = [_Side(vectors.y_name, float(vectors.y @ vectors.y), "data", 1.0), projection, error]
    signs = "", "≠" if room.fit.ridge else "=", "+"
    for index, (side, sign) in enumerate(zip(sides, signs, strict=True)):
        if shown := opacity * side.opacity:
            _write(room, side, sign, index, shown)


def _write(room: Room, side: _Side, sign: str, index: int, opacity: float) -> None:
    """One term of the sum, which runs across the top or, in a wide panel, down the left."""
    view, sketch = room.view, room.sketch
    fixed_width = view.editing if room.guess is None else view.fixed_width
    if room.wide:
        width, x = float(SIDE_COLUMN), SIDE_COLUMN / 2 + 12
        pitch = min(4.6 * ROW, (view.height - 2 * MARGIN - 3 * ROW) / 2)
        top = view.height / 2 + (index - 1) * pitch - readout_y(1)
        signs = [(x, top + readout_y(1) - pitch / 2)]
    else:
        width, top = min(_COLUMN, (view.width - 2 * MARGIN) / 3), 0.0
        x = view.width / 2 + (index - 1) * width
        signs = [(x - width / 2, readout_y(row)) for row in (0, 1)]
    sketch.over(*(Label(at, sign, align=0.5, opacity=opacity) for at in signs if sign))
    for row, text in enumerate((f"‖{side.name}‖{rich('^{2}')}", number(side.squared, fixed_width))):
        sketch.write(
            Label((x, top + readout_y(row)), text, side.role, align=0.5, opacity=opacity), width - 40
        )
    length = f"length {number(math.sqrt(side.squared), fixed_width)}"
    sketch.write(Label((x, top + readout_y(2)), length, "muted", align=0.5, opacity=opacity), width - 16)
