"""h as so much of one column and so much of the other, tip to tail: the coefficients are its coordinates."""

import itertools
import math

import numpy as np

from hatspace.drawing.labels.obstacles import Edges, share_inside
from hatspace.drawing.labels.spots import Spot, stand_off
from hatspace.drawing.marks import LABEL_SIZE, Lines
from hatspace.figures.column_space.context import ORIGIN, VECTOR_WIDTH, ColumnSpaceContext
from hatspace.figures.column_space.framing.contents import (
    LINE_PARTS,
    PARTS,
    as_complex,
    coefficients_of,
    parts_shown,
)
from hatspace.figures.column_space.vectors import bracketed
from hatspace.figures.settings import Toggle
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
)
from hatspace.figures.shared.equations import Precision, sum_of
from hatspace.figures.shared.hypothesis import shows_cone
from hatspace.figures.shared.results import has_two_predictors, is_straight

PARTS_OF_H = Toggle(
    "Parts of [[projection]]",
    "The multiples of x₁ and x₂ that add up to [[projection]]",
    PARTS,
    applies=lambda scene: has_two_predictors(scene) and not shows_cone(scene),
)
LINE_AS_SUM = Toggle(
    "Parts of [[projection]]: [[intercept]]·1 + [[slope]]·x",
    "The multiples of 1 and x that add up to [[projection]], tip to tail",
    LINE_PARTS,
    applies=lambda scene: is_straight(scene) and not shows_cone(scene),
)

_GAP = 14
_SHORTEST_NAMED = 70
"""On the page."""


def draw_parts_of_h(context: ColumnSpaceContext) -> None:
    vectors, length, fixed_width = context.vectors, context.camera.length, context.editing
    opacity = parts_shown(context.scene) * context.triangle_shown * context.columns_shown
    if not opacity or not (coefficients := coefficients_of(context.scene, vectors)):
        return
    # Nearly collinear columns have large multiples that cancel, and then need more digits.
    reaches = np.hypot.reduce(vectors.columns, axis=1).tolist()
    precision = Precision(length / (context.projection.unit * context.camera.zoom), reaches, fixed_width)
    texts = precision.texts(coefficients, [length] * 2)
    terms = [(text, f"·{bracketed(name)}") for text, name in zip(texts, vectors.column_names, strict=True)]
    shown = COEFFICIENTS.amount(context.scene)
    context.sketch.note(f"{vectors.h_name} = {sum_of(terms, fixed_width, shown)}", "fit")

    corner = vectors.columns[0] * (coefficients[0] / length)
    legs = np.array([[ORIGIN, corner], [corner, context.h]])
    if abs(as_complex(corner) - context.disc.centre) > context.disc.radius:
        # The legs meet beyond the rim.
        context.markings.append(Lines(context.disc.clip(legs), "fit", 4.5, opacity, dash=12))
        return
    if min(math.dist(*leg) for leg in legs) < 1e-3:
        return
    pages = [context.arrow(tail, tip, "fit", 0.68 * VECTOR_WIDTH, opacity) for tail, tip in legs]
    (x, y), *tips = context.projection.to_page([ORIGIN, context.y, context.h, *context.columns]).tolist()
    shafts = [(x, y, *tip) for tip in tips] + [(*tips[1], *tips[0]), tuple(pages[1].ravel().tolist())]
    for ends, term, other in zip(pages, terms, (context.h, ORIGIN), strict=True):
        if math.dist(*ends) > _SHORTEST_NAMED:
            name = sum_of([term], fixed_width, shown)
            spots = context.beside(ends, other, (0.55, 0.75, 0.35, 0.9, 0.2))
            # The note gives the same numbers, so a name that would lie across an arrow is left out.
            spots = _off_shafts(context, name, spots, shafts)
            context.sketch.label(name, spots, "fit", gap=_GAP, opacity=opacity, optional=True)


def _off_shafts(context: ColumnSpaceContext, name: str, spots: list[Spot], shafts: list[Edges]) -> list[Spot]:
    """The first few spots at which a name crosses none of the shafts."""
    width, above, below = context.measure(name, LABEL_SIZE)
    across, down, area = width / 2 + 5, (above + below) / 2, context.sketch.area

    def is_clear(spot: Spot) -> bool:
        right, lower = stand_off(spot[1], _GAP, across, down)
        x, y = min(max(spot[0][0] + right, area.left + across), area.right - across), spot[0][1] + lower
        return not any(share_inside(shaft, (x - across, y - down, x + across, y + down)) for shaft in shafts)

    return list(itertools.islice(filter(is_clear, spots), 4))
