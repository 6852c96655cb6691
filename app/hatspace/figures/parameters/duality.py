"""Each point as a line, and each pairwise line as the dot where two of those cross."""

from functools import partial

import numpy as np

from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import clip_segments
from hatspace.drawing.labels.obstacles import STROKE
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import Points, Segments
from hatspace.drawing.picture import Handle, Move
from hatspace.drawing.plot.time_labels import value_text
from hatspace.figures.parameters.context import ParametersContext, ParametersDepth, near_ends
from hatspace.figures.parameters.settings import DOTS, LINES
from hatspace.figures.shared.equations import stable_range
from hatspace.figures.shared.guessing import GUESS
from hatspace.figures.shared.linked_layers import CLOSING, COLLAPSE, mean_line_opacity
from hatspace.figures.shared.placing import moved_value
from hatspace.figures.shared.results import moments_of, row_indices, rows_of, selected
from hatspace.figures.shared.time_units import scale_of
from hatspace.figures.shared.wording import point_name
from hatspace.lesson.edits import move_point
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats, Ints
from hatspace.maths.pairs import pair_lines, some_pairs

MOST_LINES = 60
MOST_DOTS = 1250
_FEW_DOTS = 120
_SIZE_STEP = 1.25
# More lines than this would leave no background to pan by.
_GRABBED_UP_TO = 12


def _opacity(context: ParametersContext) -> float:
    """The opacity of lines and dots, which is less while there is a guess to follow among the contours."""
    return 1 - 0.45 * GUESS.amount(context.scene) * context.fit_shown


def _point_lines(context: ParametersContext, indices: Ints) -> Floats:
    """The lines C = y − m·x of these points, from the left edge to the right: shape (K, 2, 2)."""
    rows, (x0, y0), bounds = rows_of(context.scene.data), context.plane.origin, context.axes.bounds
    slopes = np.array([bounds.left, bounds.right])
    return context.axes.to_page(slopes, (rows.y[indices, None] - y0) - slopes * (rows.x[indices, None] - x0))


def _slide(context: ParametersContext, scene: Scene, move: Move) -> Scene:
    """The scene after a point's line is dragged, which changes its y."""
    data, axes = scene.data, context.axes
    x, y = data.value(move.item, data.x_columns[0]), data.value(move.item, data.y_column)
    across = 0 if move.nudge else (x - context.plane.origin[0]) * move.by[0] / axes.x_scale * axes.y_scale
    return move_point(
        scene, move.item, x, moved_value(scene, y, move.by[1] + across, axes.y_scale, move.nudge)
    )


def draw_lines(context: ParametersContext) -> None:
    scene, sketch, rect = context.scene, context.sketch, context.axes.rect
    rows, opacity = rows_of(scene.data), LINES.amount(scene)
    if not opacity:
        return
    drawn = np.arange(0, len(rows), -(-len(rows) // MOST_LINES))
    ends, crowding = _point_lines(context, drawn), min(1.0, 10 / len(drawn))
    width = 2.5 if len(drawn) <= _GRABBED_UP_TO else 1.5
    sketch.add(
        Segments(ends, "data", width, opacity * _opacity(context) * 0.7 * crowding**0.45),
        depth=ParametersDepth.LINES,
    )
    if len(rows) <= _GRABBED_UP_TO:
        seen = (ends[:, :, 1].max(axis=1) > rect.top) & (ends[:, :, 1].min(axis=1) < rect.bottom)
        inside = clip_segments(ends[seen], rect)
        if len(inside) == seen.sum():
            slide = partial(_slide, context)
            sketch.handles.append(Handle("point", inside[:, 0], slide, rows.ids[seen], rect, inside[:, 1]))

    lit = list(dict.fromkeys(selected(scene)[-MOST_LINES:] + row_indices(scene, [context.touched_row])))
    if lit:
        ends = clip_segments(_point_lines(context, np.array(lit)), rect)
        sketch.add(
            Segments(ends, "data", 5 if len(lit) <= 3 else 1.6, opacity), depth=ParametersDepth.ELLIPSES
        )
    for index in lit[-2:] if lit or len(rows) > _GRABBED_UP_TO else [int(np.argmax(rows.x))]:
        _name_line(context, index, opacity)


def _name_line(context: ParametersContext, index: int, opacity: float) -> None:
    rows, (x0, y0) = rows_of(context.scene.data), context.plane.origin
    spots = near_ends(context.axes.line((0.0, rows.y[index] - y0), (1.0, x0 - rows.x[index])))
    name = point_name(context.scene, int(rows.ids[index]), context.measure)
    context.label(name or _point_text(context, index), spots, "data", gap=6, opacity=opacity)


def _point_text(context: ParametersContext, index: int) -> str:
    data, shift = context.scene.data, context.plane.shift
    row, texts = int(rows_of(data).ids[index]), []
    for column, zero in zip((data.x_columns[0], data.y_column), context.plane.origin, strict=True):
        (low, high), scale = stable_range(data, column), None if shift else scale_of(data, column)
        resolution = (high - low or 1.0) / (10_000 if scale else 1000)
        texts.append(value_text(data.value(row, column) - zero * bool(shift), scale, False, resolution))
    return f"point ({', '.join(texts)})"


def _merged(places: Floats, weights: Floats, xy: Floats) -> tuple[Floats, Floats]:
    """The dots and their weights, with the pairs that have the same line summed into one."""
    _, first, group = np.unique(np.rint(xy).view(complex).ravel(), return_index=True, return_inverse=True)
    return places[first], np.bincount(group, weights, len(first)).astype(float)


def draw_dots(context: ParametersContext) -> None:
    scene, sketch, sums = context.scene, context.sketch, moments_of(context.scene.data)
    playing = context.during(COLLAPSE.name)
    opacity = DOTS.amount(scene) if playing is None else 1.0
    if not opacity or not sums.sxx:
        return
    rows, (x0, y0) = rows_of(scene.data), context.plane.origin
    x, y = (rows.x - x0) / context.plane.unit, rows.y - y0
    places, weights = pair_lines(x, y, *some_pairs(sums.n, MOST_DOTS), rows.weights)
    places, weights = _merged(places, weights, context.page(places))
    collapse = 0.0 if playing is None else phase(playing, *CLOSING)
    xy = context.page(places + collapse * (context.bowl.bottom - places))
    # The area is in proportion to the weight, down to the smallest dot that can be seen.
    typical = max(5.0, 23 * min(1.0, 21 / max(len(xy), 1)) ** 0.3)
    sizes = np.clip(
        typical * np.sqrt(weights / (2 * sums.sxx * sums.total / sums.n / (sums.n - 1))),
        0.3 * typical + 1,
        64,
    )
    if len(xy) > _FEW_DOTS:
        # Each different size costs the renderer a pass.
        sizes = typical * _SIZE_STEP ** np.rint(np.log(sizes / typical) / np.log(_SIZE_STEP))
    ink = 0.8 * _opacity(context) * min(1.0, 60 / max(len(xy), 1)) ** 0.2
    sketch.add(
        Points(xy, "slate", sizes, opacity=opacity * ink, rim=len(xy) <= _FEW_DOTS),
        depth=ParametersDepth.DOTS,
    )
    if len(xy) <= _FEW_DOTS:
        sketch.avoid_points(xy, 2 * STROKE)
    if arrived := mean_line_opacity(playing) * (1 - context.fit_shown):
        mean = context.page(context.bowl.bottom)
        sketch.add(Points(mean[None], "slate", 44, opacity=arrived), depth=ParametersDepth.MARKERS)
        if context.axes.rect.contains(mean):
            context.label("weighted centroid", around(mean), "slate", gap=28, opacity=arrived)
    if len(chosen := selected(scene)) == 2 and playing is None:
        for at in context.page(pair_lines(x, y, *np.array(chosen)[:, None])[0]):
            sketch.add(Points(at[None], "ink", 44, "ring", opacity), depth=ParametersDepth.MARKERS)
            if context.axes.rect.contains(at):
                context.label("this pair", around(at), gap=26, opacity=opacity)


def explain(context: ParametersContext) -> None:
    """Says what the lines and dots are, and notes if they are a sample."""
    scene, n = context.scene, len(rows_of(context.scene.data))
    lines, dots, pairs = LINES.amount(scene), DOTS.amount(scene) and context.bowl.unique, n * (n - 1) // 2
    if dots and context.fit_shown and not context.plane.constrained:
        context.heading.write_if_free(1, "The fit is the weighted centroid of the pairs' dots.", "slate")
    elif dots:
        context.heading.write_if_free(1, "Each dot is a pair's line, sized by its weight.", "slate")
    elif lines:
        context.heading.write_if_free(1, "Each blue line is all the lines through one point.", "data")
    samples = []
    if lines and n > MOST_LINES:
        samples.append(f"{len(range(0, n, -(-n // MOST_LINES)))} points")
    if dots and pairs > MOST_DOTS:
        samples.append(f"{MOST_DOTS:,} pairs")
    if samples:
        context.sketch.note(f"A sample: {' and '.join(samples)}.", "muted")
