"""Puts the heat map, its margins and its heading together."""

import numpy as np

from hatspace.drawing.marks import Role
from hatspace.drawing.picture import DrawContext, Handle, Picture
from hatspace.drawing.plot.status import message
from hatspace.drawing.regions import Region
from hatspace.drawing.text.markup import held_back, rich
from hatspace.drawing.text.numbers import count, number
from hatspace.figures.base import Figure
from hatspace.figures.hat_matrix import heat_map, margins
from hatspace.figures.hat_matrix.context import SORTED, HatMatrixContext
from hatspace.figures.hat_matrix.product import PRODUCT, draw_product
from hatspace.figures.shared.answers import (
    FITTED,
    HAT_ENTRIES,
    LEVERAGES,
    TRACE,
)
from hatspace.figures.shared.guessing import FIT
from hatspace.figures.shared.linked_layers import CONTRIBUTIONS
from hatspace.figures.shared.results import fit_of, is_least_squares, row_indices
from hatspace.figures.shared.time_units import drawn_in_time_units
from hatspace.figures.shared.wording import degeneracy
from hatspace.lesson.scene import Scene
from hatspace.maths.hat import is_projection

_MOST_HIGHLIGHTED = 12


def _headline(context: HatMatrixContext) -> str:
    fit = context.fit
    trace, shown = (
        number(float(fit.shrink.sum()), context.editing and not is_projection(fit)),
        TRACE.amount(context.scene),
    )
    if not is_projection(fit):
        return f"{rich('Ridge’s **H**:')}  trace = " + held_back(f"{trace}, below the rank {fit.rank}", shown)
    formula = "**X**(**X**^{T}**X**)^{−1}**X**^{T}" if fit.rank == len(fit.terms) else "**XX**^{+}"
    if fit.precisions is not None:
        inverse = "−1" if fit.rank == len(fit.terms) else "+"
        formula = f"**X**(**X**^{{T}}**WX**)^{{{inverse}}}**X**^{{T}}**W**"
    return f"{rich(f'**H** = {formula}')}     trace = " + held_back(f"{trace} = rank", shown)


def _remark(context: HatMatrixContext, focus: int | None) -> tuple[str, Role]:
    fit, fixed_width = context.fit, context.editing
    if focus is not None:
        row, write = focus + 1, context.notation.rich
        text = write(f"[[hat_entry]]_{{{row},{row}}} = ")
        text += LEVERAGES.text(context.scene, number(float(fit.leverage[focus]), fixed_width))
        if FIT.amount(context.scene):
            resolution = np.sqrt(fit.sst / fit.n) / 10
            text += write(f"    *ŷ*_{{{row}}} = Σ [[hat_entry]]_{{{row},j}} *y*_{{j}}")
            text += " = " + FITTED.text(
                context.scene, number(float(fit.fitted[focus]), fixed_width, resolution)
            )
        return text, "fit"
    if not fit.rank:
        return "No column to project on: every fitted value is 0.", "muted"
    if context.hat.binned:
        return (
            f"Bands of about {number(round(fit.n / context.hat.count, 1))} rows: mean entry, top leverage.",
            "muted",
        )
    if not is_projection(fit):
        return rich("It shrinks, and is no projection: **H**^{2} ≠ **H**."), "muted"
    if fit.rank == fit.n and context.shown:
        return rich("Every point is fitted exactly, so **H** = **I**."), "muted"
    if fit.rank < len(fit.terms) and TRACE.amount(context.scene):
        terms, dimensions = count(len(fit.terms), "term"), count(fit.rank, "dimension")
        return rich(f"{terms} span only {dimensions}; **H** is still unique."), "muted"
    return rich("Row *i* holds the weight of each *y* in *ŷ*_{i}."), "muted"


def _draw(scene: Scene, base: DrawContext) -> Picture:
    if not is_least_squares(scene):
        return message(base, "The hat matrix belongs to least squares: choose a line or a curve.")
    if not fit_of(scene).n:
        return message(base, degeneracy(scene, base.notation))
    context = HatMatrixContext(scene, base)
    sketch, hat = context.sketch, context.hat
    context.heading.write(0, _headline(context))
    progress = context.during(PRODUCT.name)
    if progress is not None and FIT.amount(scene):
        heat_map.draw_indices(context, 0)
        context.heading.write(1, draw_product(context, progress), "fit")
    else:
        chosen = context.selected[-_MOST_HIGHLIGHTED:]
        chosen = chosen or row_indices(scene, [context.touched_row])
        focus = chosen[0] if len(chosen) == 1 else None
        highlighted = sorted({hat.band_of(index) for index in chosen})
        plotted = focus is not None and not context.type_size
        if focus is not None and plotted:
            margins.draw_row(context, focus)
        heat_map.draw_indices(context, not plotted)
        heat_map.draw_matrix(context, highlighted)
        margins.draw_leverages(context, highlighted)
        context.heading.write(1, *_remark(context, focus))
    starts, ends = (
        np.stack([np.full(hat.count, x), context.row_ys], axis=1)
        for x in (context.matrix.left, context.side.right)
    )
    sketch.regions += [Region("matrix", context.matrix), Region("leverages", context.side)]
    sketch.handles.append(Handle("row", starts, None, context.rows.ids[hat.leaders], until=ends))
    trace = TRACE.text(scene, number(float(context.fit.shrink.sum())))
    return sketch.picture(f"The hat matrix of {count(context.fit.n, 'point')}, whose trace is {trace}.")


FIGURE = Figure(
    drawn_in_time_units(_draw), (CONTRIBUTIONS, SORTED, HAT_ENTRIES, LEVERAGES, TRACE, FITTED), (PRODUCT,)
)
