"""The animation that builds h = Hy row by row, and then applies H again."""

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.marks import Label, Role
from hatspace.drawing.text.markup import held_back, rich, size_to_fit
from hatspace.drawing.text.numbers import number
from hatspace.figures.base import Animation
from hatspace.figures.hat_matrix import heat_map, margins
from hatspace.figures.hat_matrix.context import HatMatrixContext
from hatspace.figures.shared.answers import (
    FITTED,
)
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.results import fit_of, is_least_squares
from hatspace.maths.arrays import Floats
from hatspace.maths.hat import apply_hat, is_projection

PRODUCT = Animation(
    "hat",
    "Build [[projection]] = Hy, then apply H again",
    12.0,
    prepare=lambda scene: FIT.set(scene, True),
    applies=lambda scene: is_least_squares(scene) and fit_of(scene).n > 0,
)

_FIRST, _SWAP, _SECOND = (0.04, 0.52), (0.54, 0.6), (0.62, 0.92)


def _rows_begun(progress: float, span: tuple[float, float], count: int) -> int:
    return int(np.clip(np.ceil((progress - span[0]) / (span[1] - span[0]) * count), 0, count))


def draw_product(context: HatMatrixContext, progress: float) -> str:
    """Draws the product at this progress, and returns the sentence for the heading."""
    fit, hat, side = context.fit, context.hat, context.side
    vectors = [hat.means(each) for each in (fit.y, fit.fitted, apply_hat(fit, fit.fitted))]
    low, high = float(np.min(vectors)), float(np.max(vectors))
    spread = high - low or abs(high) or 1.0
    texts = [
        [number(value, resolution=spread / 10) for value in each.tolist()] if context.type_size else []
        for each in vectors
    ]
    shown = FITTED.amount(context.scene)
    texts[1:] = [[held_back(text, shown) for text in each] for each in texts[1:]]
    # Bars start a little below the lowest value, so that a large mean does not hide the differences.
    lengths = [0.1 + 0.9 * (each - low) / spread for each in vectors]

    lengths[1:] = [shown * each for each in lengths[1:]]
    swap = phase(progress, *_SWAP)
    _draw_above(context, "**y**", texts[0], lengths[0], "data", max(0.0, 1 - 2 * swap))
    _draw_above(context, "[[projection]]", texts[1], lengths[1], "fit", max(0.0, 2 * swap - 1))
    first, second = (_rows_begun(progress, span, hat.count) for span in (_FIRST, _SECOND))
    _draw_beside(context, side.left, "**Hy**", texts[1], lengths[1], first)
    if swap:
        _draw_beside(context, side.centre[0] + 10, "**H**[[projection]]", texts[2], lengths[2], second)
    passes = (_FIRST, first), (_SECOND, second)
    heat_map.draw_matrix(context, [begun - 1 for (start, end), begun in passes if start < progress < end])
    if not swap:
        return rich("Each row of **H**, times **y**, is one fitted value.")
    if progress < _SECOND[1]:
        return context.notation.rich("Now the same again, with [[projection]] in place of **y**.")
    if is_projection(fit):
        return context.notation.rich(
            "Nothing moves: **H**[[projection]] = [[projection]], since **H**^{2} = **H**."
        )
    moved = number(float(np.hypot.reduce(apply_hat(fit, fit.fitted) - fit.fitted)))
    return context.notation.rich("Ridge shrinks again: ‖**H**[[projection]] − [[projection]]‖ = ") + moved


def _size(context: HatMatrixContext, texts: list[str], room: float) -> float:
    return min(size_to_fit(text, room, context.type_size, context.measure) for text in texts)


def _draw_above(
    context: HatMatrixContext, name: str, texts: list[str], lengths: Floats, role: Role, opacity: float
) -> None:
    y = context.above.bottom - 22
    context.sketch.add(
        Label((context.matrix.left - 14, y), context.notation.rich(name), role, align=1, opacity=opacity)
    )
    if not texts:
        margins.bars_above(context, 0.0, lengths, role, opacity)
        return
    size = _size(context, texts, context.cell[0] - 14)
    for x, text in zip(context.column_xs.tolist(), texts, strict=True):
        context.sketch.add(Label((x, y), text, role, size, 0.5, opacity=opacity))


def _draw_beside(
    context: HatMatrixContext, left: float, name: str, texts: list[str], lengths: Floats, rows: int
) -> None:
    room = context.side.width / 2 - 10
    context.sketch.write(
        Label((left + room / 2, context.above.bottom - 22), context.notation.rich(name), "fit", align=0.5),
        room,
    )
    if not texts:
        margins.bars_beside(context, left, room * lengths[:rows], "fit")
        return
    size = _size(context, texts, room)
    for y, text in zip(context.row_ys.tolist(), texts[:rows], strict=False):
        context.sketch.add(Label((left + room / 2, y), text, "fit", size, 0.5))
