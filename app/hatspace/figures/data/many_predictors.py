"""The picture for three or more predictors: y against its fitted value, beside the coefficients."""

from functools import partial

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import Rect, segments
from hatspace.drawing.labels.spots import beside
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Label, Segments
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import Axes, axes_in, axis_name, backdrop
from hatspace.drawing.text.markup import elide, plain
from hatspace.drawing.text.numbers import count, with_room_for_sign
from hatspace.figures.data import influence, several_intervals
from hatspace.figures.data.context import NAME, DataContext, DataDepth
from hatspace.figures.data.fit import fit_opacity, quality_text
from hatspace.figures.data.layers import groups
from hatspace.figures.data.points import make_draggable, point_marks
from hatspace.figures.data.residuals import MOST_RESIDUALS, draw_residuals, sampled_rows
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
)
from hatspace.figures.shared.equations import plane_coefficients, plane_legend
from hatspace.figures.shared.guessing import ERROR_DROPS, PROJECTION
from hatspace.figures.shared.placing import moved_y
from hatspace.figures.shared.results import has_levels, lines_of
from hatspace.figures.shared.time_units import scale_of
from hatspace.figures.shared.variables import symbols_of
from hatspace.figures.shared.wording import degeneracy
from hatspace.lesson.data import Rows
from hatspace.lesson.fitting import inputs
from hatspace.lesson.scene import Bounds, Scene
from hatspace.maths.arrays import Floats

_PITCH = 42
_NARROW = 500


def draw(scene: Scene, base: DrawContext, bounds: Bounds, readouts: float) -> Picture:
    data, (_, y) = scene.data, symbols_of(scene.data)
    names = [elide(name, 240, LABEL_SIZE, base.measure) for name in data.x_names]
    legend = plane_legend(data, scene.model.intercept and not has_levels(scene), [*names, y.text])
    readouts += len(legend)
    context = DataContext(scene, base, readouts)
    area, times = context.heading.below, scale_of(data, data.y_column)
    area = area._replace(top=area.top + 10)
    widest, share = (560, 0.38) if has_levels(scene) else (420, 0.31)
    table = area._replace(left=area.right - min(widest, share * context.width))
    axes = axes_in(area._replace(right=table.left - 28), bounds, context.measure, NAME, (times, times))
    context.sketch.confine(axes.rect)
    sketch, opacity, mean = context.sketch, fit_opacity(context), context.sums.mean_y
    y_title = axis_name(data.y_name, 0.7 * axes.rect.height, context.measure)
    sketch.regions.append(axes.region())
    sketch.under(backdrop(axes, f"fitted value {y.fitted}", y_title, context.measure))
    for line in legend:
        context.heading.append(1.0, (line, "ink"))
    if axes.rect.width < _NARROW and (not opacity or context.fit.coefficients is None):
        sketch.notes_area = table._replace(top=table.top + 2.2 * _PITCH)  # There is no list to take it.
    if sentence := degeneracy(scene, base.notation):
        sketch.note(sentence)
    if len(context.rows) and not context.fit_shown:
        sketch.note(f"With the fit hidden, every {y.fitted} is the mean.", "muted")

    def place(rows: Rows) -> Floats:
        if not opacity:
            return axes.to_page(mean, rows.y)
        if rows is context.rows:
            fitted = rows.y - context.residuals
        else:  # A level that no fitted row has gives no fitted value.
            fitted = np.nan_to_num(context.fit.predict(inputs(rows, lines_of(scene))), nan=mean)
        return axes.to_page(fitted + (1 - opacity) * (mean - fitted), rows.y)

    xy = place(context.rows)
    marks = point_marks(context, xy)
    sketch.add(*marks, depth=DataDepth.POINTS)
    move = partial(moved_y, scale=axes.y_scale, low=bounds.bottom, high=bounds.top)
    make_draggable(context, xy, slice(None), place, move, (0.0,), (-0.1 / axes.y_scale,), marks)
    influence.draw(context)
    groups.explain(context)
    several_intervals.draw_at_selection(context, axes)
    predictors = count(len(data.x_columns), "predictor") + " and the groups" * (lines_of(scene) != "one")
    if opacity:
        context.heading.write(0, f"{y.text} against its fit to {predictors}", "fit", opacity)
        context.heading.write(1, quality_text(context), "fit", opacity)
        _list_coefficients(context, table, axes, opacity)
        for diagonal in axes.line((mean, mean), (1, 1)):
            sketch.add(Segments(diagonal[None], "fit", 6, opacity), depth=DataDepth.LINES)
            sketch.avoid_segments(diagonal[None])
            spots = beside(diagonal[0], diagonal[1], -1, (0.92, 0.08))
            sketch.label(
                f"{y.text} = {y.fitted}",
                spots,
                "fit",
                backed=True,
                opacity=opacity,
                optional=True,
                leader=True,
            )
        part = sampled_rows(context, MOST_RESIDUALS, "Residuals")
        fall = context.residuals[part] * axes.y_scale * phase(context.during(PROJECTION.name), *ERROR_DROPS)
        draw_residuals(context, segments(xy[part], xy[part] - np.outer(fall, (0, 1))), "error", opacity)
    description = f"{count(len(xy), 'point')} of {plain(data.y_name)} against its fit to {predictors}."
    return sketch.picture(description + context.heading.description, axes)


def _short(context: DataContext, term: str, room: float) -> str:
    """A term's name, cut to the room. It keeps its level, which tells it from its neighbours."""
    measure, layout = context.measure, context.fit.layout
    if not (layout.has_levels and term.endswith("]")):
        return elide(term, room, TICK_SIZE, measure)
    start, _, level = term[:-1].rpartition("[")
    first = start.removesuffix(f":{layout.inputs[-1].name}")
    level = elide(level, 0.55 * room, TICK_SIZE, measure)
    end = f"[{level}]" if first == start else f":{level}"
    return elide(first, room - measure(end, TICK_SIZE).width, TICK_SIZE, measure) + end


def _list_coefficients(context: DataContext, area: Rect, axes: Axes, opacity: float) -> None:
    fit = context.fit

    def write(row: int, text: str, right: bool = False, room: float = area.width) -> None:
        at = area.right if right else area.left, area.top + (row + 0.6) * _PITCH
        size = TICK_SIZE if row else NOTE_SIZE
        context.sketch.write(
            Label(at, text, "fit" if right else "ink", size, float(right), opacity=opacity), room
        )

    write(0, context.notation.rich("Coefficients [[estimate]]"))
    if fit.coefficients is None:
        write(1, "are not unique")
        return
    fitting = int(area.height // _PITCH) - 1
    shown = len(fit.terms) if len(fit.terms) <= fitting else fitting - 1
    up = axes.bounds.bottom, axes.bounds.top
    texts = plane_coefficients(context.scene.data, fit, up, -1 / axes.y_scale, context.editing)
    for row, (term, text) in enumerate(zip(fit.terms[:shown], texts, strict=False), 1):
        # A long number takes room from its name. That is kept for a sign, so that the name holds still.
        room = context.measure(with_room_for_sign(text, True), TICK_SIZE).width
        room = min(max(room, (0.3 if fit.layout.has_levels else 0.47) * area.width), 0.7 * area.width)
        write(row, _short(context, term, 0.97 * area.width - room))
        write(row, COEFFICIENTS.text(context.scene, text), True, room)
        context.heading.describe(f"{plain(term)}: {COEFFICIENTS.text(context.scene, text)}")
    if shown < len(fit.terms):
        write(shown + 1, f"and {len(fit.terms) - shown:,} more")
