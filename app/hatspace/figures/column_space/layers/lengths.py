"""Lengths and Pythagoras as live numbers, in columns that stay put."""

import math
from typing import NamedTuple

from hatspace.drawing.easing import phase
from hatspace.drawing.marks import Label, Role
from hatspace.drawing.plot.heading import ROW, heading_y
from hatspace.drawing.sketch import MARGIN
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.column_space.context import LENGTHS, SIDE_COLUMN, ColumnSpaceContext
from hatspace.figures.column_space.vectors import NAME
from hatspace.figures.settings import Answer, Option
from hatspace.figures.shared.answers import (
    COST,
    GUESS_COST,
)
from hatspace.figures.shared.guessing import guess_error, guess_of
from hatspace.figures.shared.hypothesis import SQUARES, hypothesis_test, shows_cone
from hatspace.figures.shared.hypothesis_words import square_names
from hatspace.figures.shared.stack.timeline import guess_has_fixed_width

SQUARED_LENGTHS = Answer(
    "Lengths of y and [[projection]]",
    "The numbers in Pythagoras, other than [[cost]]",
    Option(NAME, "length-values", True),
    applies=lambda scene: LENGTHS.is_on(scene) and not shows_cone(scene),
)

_COLUMN = 300


class _SquaredLength(NamedTuple):
    """One term of Pythagoras: the squared length of a side of the triangle."""

    name: str
    squared: float
    role: Role
    opacity: float
    answer: Answer
    title: str = ""
    """What the square is called, if it is not written as a length."""


def draw_lengths(context: ColumnSpaceContext) -> None:
    opacity, vectors = context.lengths * context.y_shown, context.vectors
    if not opacity:
        return
    error = _SquaredLength(
        vectors.scaled(rich("**e**")), context.fit.sse, "error", context.triangle_shown, COST
    )
    if context.guess_shown and (guess := guess_of(context.scene)):
        first = _SquaredLength(
            vectors.scaled(rich("**y** − **g**")),
            guess_error(context.scene, guess),
            "guess",
            context.guess_shown,
            GUESS_COST,
        )
        miss = math.dist(vectors.h, vectors.of_line(guess)) ** 2
        miss = 0.0 if miss < 1e-20 * context.camera.length**2 else miss
        name = vectors.scaled(context.notation.rich("[[projection]] − **g**"))
        sides = [first, error, _SquaredLength(name, miss, "guess", context.triangle_shown, SQUARED_LENGTHS)]
    else:
        projection = _SquaredLength(
            vectors.h_name, float(vectors.h @ vectors.h), "fit", context.triangle_shown, SQUARED_LENGTHS
        )
        sides = [
            _SquaredLength(vectors.y_name, float(vectors.y @ vectors.y), "data", 1.0, SQUARED_LENGTHS),
            projection,
            error,
        ]
        if vectors.floor == "nested":
            names = square_names(hypothesis_test(context.scene), context.notation)
            sides = [
                side._replace(title=title, answer=SQUARES) for side, title in zip(sides, names, strict=True)
            ]
        elif context.notation.names_squares and vectors.centring >= 0.5:
            titles = map(context.notation.rich, ("[[total]]", "[[explained]]", "[[cost]]"))
            sides = [side._replace(title=title) for side, title in zip(sides, titles, strict=True)]
    signs = "", "≠" if context.fit.ridge else "=", "+"
    for index, (side, sign) in enumerate(zip(sides, signs, strict=True)):
        if shown := opacity * side.opacity:
            _write(context, side, sign, index, shown)


def _write(context: ColumnSpaceContext, side: _SquaredLength, sign: str, index: int, opacity: float) -> None:
    """Writes one term of the sum, which runs across the top or, in a wide panel, down the left."""
    sketch = context.sketch
    fixed_width = context.editing if context.guess is None else guess_has_fixed_width(context)
    if context.wide:
        width, x = float(SIDE_COLUMN), SIDE_COLUMN / 2 + 12
        pitch = min(4.6 * ROW, (context.height - 2 * MARGIN - 3 * ROW) / 2)
        top = context.height / 2 + (index - 1) * pitch - heading_y(1)
        signs = [(x, top + heading_y(1) - pitch / 2)]
    else:
        width, top = min(_COLUMN, (context.width - 2 * MARGIN) / 3), 0.0
        x = context.width / 2 + (index - 1) * width
        signs = [(x - width / 2, heading_y(row)) for row in (0, 1)]
    sketch.over(*(Label(at, sign, align=0.5, opacity=opacity) for at in signs if sign))
    title = side.title or f"‖{side.name}‖{rich('^{2}')}"
    value = side.answer.text(context.scene, number(side.squared, fixed_width))
    context.heading.describe(f"{title} = {value}")
    for row, text in enumerate((title, value)):
        sketch.write(
            Label((x, top + heading_y(row)), text, side.role, align=0.5, opacity=opacity), width - 40
        )
    opacity *= _last_row_shown(context)
    if not opacity:
        return
    length = "length " + side.answer.text(context.scene, number(math.sqrt(side.squared), fixed_width))
    sketch.write(Label((x, top + heading_y(2)), length, "muted", align=0.5, opacity=opacity), width - 16)


def _last_row_shown(context: ColumnSpaceContext) -> float:
    """The opacity of the unsquared lengths. The camera holds still in a drag, so they give way to y."""
    if context.length_rows < 3:
        return 0.0
    if context.wide or context.dragged is None:
        return 1.0
    tip = float(context.projection.to_page(context.y)[1])
    return phase(tip, heading_y(2) + 0.4 * ROW, heading_y(2) + 0.7 * ROW)
