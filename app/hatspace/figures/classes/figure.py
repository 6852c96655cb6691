"""Puts the points, boundaries and errors of two classes together, and chooses their range."""

from functools import partial

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.spots import in_corners
from hatspace.drawing.marks import TICK_SIZE, Label
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.axes import (
    Axes,
    axes_in,
    axis_name,
    backdrop,
    bounds_in,
    bounds_of,
    in_view,
)
from hatspace.drawing.plot.heading import ROW, below_heading
from hatspace.drawing.plot.status import show_progress
from hatspace.drawing.sketch import MARGIN, Sketch
from hatspace.drawing.text.markup import plain, rich
from hatspace.drawing.text.numbers import count
from hatspace.figures.base import Figure
from hatspace.figures.classes import points, settings
from hatspace.figures.classes.boundaries import draw_boundary, draw_regions
from hatspace.figures.classes.classifiers import MOST_VOTERS, DecisionGrid, free_rankings
from hatspace.figures.classes.error_table import draw_error_bars, error_texts, write_errors
from hatspace.figures.classes.sample import NAME, STATE, Sample, check_state, sample_of, shows_own_data
from hatspace.figures.classes.shown_classifiers import ShownClassifiers, shown_classifiers_of
from hatspace.figures.classes.table_classes import class_columns
from hatspace.figures.shared.lab.wording import size_name
from hatspace.figures.shared.results import has_two_predictors
from hatspace.figures.shared.time_units import scale_of
from hatspace.lesson.scene import Bounds, Scene

_SYMBOLS = {"x₁": rich("*x*_{1}"), "x₂": rich("*x*_{2}")}
_WIDE = 1.4
_ROOM_FOR_BARS = 1500, 700
_LIKE_SCALES = 3


def _initial_view(scene: Scene) -> Scene:
    """The scene with a range for the points and a mixture's clusters, so that resamples fit it too."""
    sample = sample_of(scene)
    held = [sample.rows.predictors, sample.data.excluded_points().predictors]
    if sample.mixture:
        held += [sample.mixture.means.reshape(-1, 2) + reach for reach in (-0.8, 0.8)]
    x, y = np.concatenate(held).T
    margin = 0.05 if sample.mixture else 0.08
    return scene.with_view(NAME, bounds_of(x, y, margin, margin))


def _refit_view(scene: Scene) -> Scene:
    """The scene with a new range if no point is in view, as when the stand-in replaces the data."""
    seen = in_view(bounds_in(NAME, scene), sample_of(scene).rows.predictors)
    return _initial_view(scene) if len(seen) and not seen.any() else scene


def _lay_out(scene: Scene, context: DrawContext, sample: Sample) -> tuple[Axes, Rect, bool]:
    """The axes, the rectangle of the errors, and whether that is beside the plot rather than above it."""
    bounds, wide = bounds_in(NAME, scene), context.width > _WIDE * context.height
    if wide:
        side = min(600, 0.43 * context.width)
        amounts = (
            settings.linear_amount(scene),
            settings.NEIGHBOURS.amount(scene),
            settings.BAYES.amount(scene),
        )
        area = below_heading(context, 0)
        # The errors slide in with the first classifier, and until then the plot has their room.
        area = area._replace(right=area.right - max(amounts) * (side + MARGIN))
        table = Rect(area.right + 1.5 * MARGIN, area.top + 8, area.right + MARGIN + side, area.bottom)
    else:
        area = below_heading(context, 3 if sample.mixture else 2)
        table = Rect(MARGIN, MARGIN, context.width - MARGIN, area.top - 6)
    across, up = (scale_of(sample.data, column) for column in sample.data.x_columns)
    axes = axes_in(area, bounds, context.measure, NAME, (across, up))
    # Predictors on like scales are drawn on one, so that what is near looks near.
    shape = (bounds.right - bounds.left) / (bounds.top - bounds.bottom)
    if 1 / _LIKE_SCALES < shape < _LIKE_SCALES:
        axes = axes.equal()
    return axes, table, wide


def _note(sketch: Sketch, scene: Scene, classifiers: ShownClassifiers) -> None:
    if not shows_own_data(scene) and class_columns(scene.data):
        sketch.note("Simulated: “Classes from the table” shows yours.", "muted")
    elif not shows_own_data(scene) and has_two_predictors(scene):
        sketch.note(rich("Simulated: your *y* does not have exactly two values."), "muted")
    elif shows_own_data(scene) and (scene.data.group_column, scene.data.weight_column) != (None, None):
        sketch.note("These classifiers take no notice of groups or weights.", "muted")
    if classifiers.linear.opacity and classifiers.linear.prediction is None:
        sketch.note("The points lie on one line, so least squares has no unique boundary.")
    if settings.NEIGHBOURS.amount(scene) and len(classifiers.sample.rows) > MOST_VOTERS:
        sketch.note(f"Nearest neighbours are drawn for up to {MOST_VOTERS:,} points.")
    if classifiers.pending:
        show_progress(sketch, sketch.area, classifiers.pending)


def _write_heading(
    sketch: Sketch, scene: Scene, table: Rect, wide: bool, classifiers: ShownClassifiers
) -> None:
    shown, simulated = classifiers.shown, classifiers.sample.mixture is not None
    caption = size_name(sketch.context.notation, len(classifiers.sample.rows))
    if classifiers.resampled:
        caption = f"{'new' if simulated else 'bootstrap'} sample {classifiers.resampled}"
    elif simulated:
        caption = f"{'Gaussian ' * wide}mixture, {caption}"
    if wide and shown:
        sketch.write(Label((table.left, table.top + 0.4 * ROW), caption, "muted"), table.width)
        if sketch.context.width > _ROOM_FOR_BARS[0] and sketch.context.height > _ROOM_FOR_BARS[1]:
            draw_error_bars(sketch, scene, table._replace(top=table.top + 1.8 * ROW), shown, simulated)
            return
        table = table._replace(top=table.top + 1.6 * ROW, bottom=table.top + (2.8 + 1.2 * len(shown)) * ROW)
    else:
        corners = in_corners(sketch.area, "SE SW NE NW")
        sketch.label(caption, corners, "muted", size=TICK_SIZE, gap=10, leader=False)
        table = table._replace(right=min(table.right, table.left + 220 * (len(shown) + 1.3)))
    if shown:
        write_errors(sketch, scene, table, shown, simulated, wide)


def _draw(scene: Scene, context: DrawContext) -> Picture:
    sample = sample_of(scene)
    axes, table, wide = _lay_out(scene, context, sample)
    sketch, add = Sketch(context, axes.rect, axes.rect), partial(points.add_at, axes)
    x_title, y_title = (
        _SYMBOLS.get(name) or axis_name(name, room, context.measure)
        for name, room in zip(
            sample.data.x_names,
            (0.7 * axes.rect.width, 0.7 * axes.rect.height),
            strict=True,
        )
    )
    # The origin is put out of sight, since lines through 0 would pass for boundaries.
    aside = axes.to_data((axes.rect.left - 9, axes.rect.top - 9))
    sketch.regions.append(axes.region())
    sketch.under(backdrop(axes, x_title, y_title, context.measure, axes.x_ticks(), axes.y_ticks(), aside))
    if not len(sample.rows):
        points.add_handles(sketch, axes, scene, sample, np.empty((0, 2)))
        sketch.note("No points yet: double-click to add some.")
        return sketch.picture("", axes, add)

    classifiers = shown_classifiers_of(scene, context, sample, DecisionGrid(axes))
    xy = points.draw_points(sketch, axes, classifiers.sample)
    if not classifiers.resampled:
        points.add_handles(sketch, axes, scene, sample, xy)
    for classifier in classifiers.shown:
        draw_boundary(sketch, classifier)
    points.name_classes(sketch, axes, sample)
    by_priority = classifiers.neighbours, classifiers.linear, classifiers.bayes
    tinting = next((each for each in by_priority if each.boundary_opacity), None)
    if tinting and tinting.prediction and (regions := settings.REGIONS.amount(scene)):
        draw_regions(sketch, tinting.prediction, regions * tinting.boundary_opacity)
    _write_heading(sketch, scene, table, wide, classifiers)
    _note(sketch, scene, classifiers)

    names = " and ".join(map(plain, sample.data.x_names))
    errors = [
        f" Training error of {r.name}: {error_texts(scene, r)[0]}." for r in classifiers.shown if r.prediction
    ]
    return sketch.picture(f"Two classes by {names}: {count(len(xy), 'point')}.{''.join(errors)}", axes, add)


FIGURE = Figure(
    _draw,
    settings.SETTINGS,
    (settings.RESAMPLING,),
    initial_view=_initial_view,
    refit_view=_refit_view,
    check=check_state,
    view_type=Bounds,
    free_caches=free_rankings,
    state=STATE,
    uses_points=shows_own_data,
    is_random=True,
)
