"""Lengths and Pythagoras as live numbers, in columns that stay put."""

import math
from typing import NamedTuple

from hatspace.figures.column_space.room import Room
from hatspace.figures.column_space.vectors import NAME
from hatspace.figures.guessing import GUESS, guess_error, guess_of
from hatspace.figures.kit.marks import NOTE_SIZE, Label, Role
from hatspace.figures.kit.numbers import number
from hatspace.figures.kit.settings import Option, Toggle
from hatspace.figures.kit.sketch import MARGIN, readout_y
from hatspace.figures.kit.text import rich

LENGTHS = Toggle(
    "Lengths", "The lengths of y, h and e, and Pythagoras", Option(NAME, "lengths", True), key="L"
)

_COLUMN = 300


class _Side(NamedTuple):
    name: str
    squared: float
    role: Role
    opacity: float


def draw_lengths(room: Room) -> None:
    opacity, vectors = LENGTHS.amount(room.scene), room.vectors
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
    width = min(_COLUMN, (room.view.width - 2 * MARGIN) / 3)
    left = room.view.width / 2 - 1.5 * width
    for index, side in enumerate(sides):
        x, shown, steady = left + (index + 0.5) * width, opacity * side.opacity, room.view.steady
        if not shown:
            continue
        lines = f"‖{side.name}‖{rich('^{2}')}", number(side.squared, steady)
        for row, text in enumerate(lines):
            room.sketch.write(
                Label((x, readout_y(row)), text, side.role, align=0.5, opacity=shown), width - 40
            )
            if index:
                sign = "+" if index == 2 else "≠" if room.fit.ridge else "="
                room.sketch.over(Label((x - width / 2, readout_y(row)), sign, align=0.5, opacity=shown))
        length = f"length {number(math.sqrt(side.squared), steady)}"
        room.sketch.write(
            Label((x, readout_y(2) - 4), length, "muted", NOTE_SIZE, 0.5, opacity=shown), width - 16
        )
