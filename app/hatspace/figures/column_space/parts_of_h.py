"""h as so much of x₁ and so much of x₂, which shows why near-collinear columns make β̂ swing."""

import numpy as np

from hatspace.drawing.marks import Balls
from hatspace.figures.column_space.context import ORIGIN, ColumnSpaceContext
from hatspace.figures.column_space.vectors import NAME
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.equations import Precision, sum_of
from hatspace.figures.shared.results import has_two_predictors

PARTS_OF_H = Toggle(
    "Parts of h",
    "The multiples of x₁ and x₂ that add up to h",
    Option(NAME, "parts", True),
    applies=has_two_predictors,
)


def draw_parts_of_h(context: ColumnSpaceContext) -> None:
    opacity = PARTS_OF_H.amount(context.scene) * context.triangle_shown * context.columns_shown
    if not opacity or (coefficients := context.fit.coefficients) is None or context.vectors.space.rank < 2:
        return
    first = context.vectors.columns[0] * (coefficients[-2] / context.camera.length)
    context.lines([[ORIGIN, first], [first, context.h]], "fit", 3.5, opacity, dash=11)
    context.things.append(Balls(first[None], "fit", 12, opacity))
    (one, two), fixed_width = context.vectors.column_names, context.editing
    # Nearly collinear columns have large multiples that cancel, and then need more digits.
    lengths = np.hypot.reduce(context.vectors.columns, axis=1).tolist()
    precision = Precision(
        context.camera.length / (context.projection.unit * context.camera.zoom), lengths, fixed_width
    )
    texts = precision.texts(coefficients[-2:].tolist(), [context.camera.length] * 2)
    terms = sum_of([(texts[0], f" {one}"), (texts[1], f" {two}")], fixed_width)
    context.sketch.note(f"Dashed: {context.vectors.h_name} = {terms}", "fit")
