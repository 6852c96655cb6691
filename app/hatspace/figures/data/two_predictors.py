"""y over two predictors, with the fitted plane and the residuals (ESL Figure 3.1)."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from hatspace.drawing.camera import Projection, check_camera
from hatspace.drawing.easing import phase
from hatspace.drawing.geometry import Point, Rect, segments
from hatspace.drawing.marks import Balls, Lines, Plane, Points, Solid, Solids
from hatspace.drawing.picture import DrawContext, Move, Picture
from hatspace.drawing.plot.axes import drawable, span_of
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.text.markup import held_back, plain, rich
from hatspace.drawing.text.numbers import count, number, with_room_for_sign
from hatspace.errors import InputError
from hatspace.figures.data import influence, several_intervals
from hatspace.figures.data.axes_box import FLOOR, SYMBOLS, AxesBox, draw_walls
from hatspace.figures.data.context import NAME, DataContext, DataDepth
from hatspace.figures.data.fit import fit_opacity, quality_text
from hatspace.figures.data.points import make_draggable, point_marks
from hatspace.figures.data.residuals import residual_look, sampled_rows
from hatspace.figures.settings import Action
from hatspace.figures.shared.answers import (
    COEFFICIENTS,
)
from hatspace.figures.shared.equations import named_plane, plane_coefficients, plane_legend
from hatspace.figures.shared.groups import are_told_apart, weight_sizes
from hatspace.figures.shared.guessing import ERROR_DROPS, PROJECTION
from hatspace.figures.shared.placing import moved_y, rounded_to_scale
from hatspace.figures.shared.results import fit_of, has_two_predictors, rows_of
from hatspace.figures.shared.time_units import scale_of
from hatspace.figures.shared.variables import COLUMN_NAMES
from hatspace.figures.shared.wording import coefficient_name, degeneracy
from hatspace.lesson.data import Rows
from hatspace.lesson.edits import add_point
from hatspace.lesson.scene import AxisRanges, Bounds, Camera, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit
from hatspace.maths.moments import moments

_AZIMUTHS, _ELEVATION = (-28.0, 28.0, -62.0, 62.0, -118.0, 118.0, -152.0, 152.0), 22.0
_FACING = 0.35
"""The share of its area that a plane must show."""
_MOST_POINTS, _MOST_RESIDUALS, _MOST_SHADOWS = 2000, 300, 200
_GRID = np.linspace(-1, 1, 9)[1:-1]
_GRID_LINES = np.array([[(u, -1), (u, 1)] for u in _GRID] + [[(-1, v), (1, v)] for v in _GRID])
_SIDES = segments(FLOOR[:, :2], np.roll(FLOOR[:, :2], -1, axis=0))
_CROWD, _MOST_AVOIDED = 400, 12
_UP = np.array([0.0, 0, 1])


def camera_for(predictors: Floats, y: Floats, y_margin: float, fit: Fit) -> Camera:
    """A camera whose box holds the points, on the first side that shows the face of the fitted plane."""
    box = AxisRanges(
        *span_of(predictors[:, 0], 0.08), *span_of(predictors[:, 1], 0.08), *span_of(y, y_margin)
    )
    cameras = [Camera(azimuth, _ELEVATION, box=box) for azimuth in _AZIMUTHS]
    rise = _rise(cameras[0], fit)
    normal = np.append(-rise, 1) / math.hypot(*rise, 1)

    def facing(camera: Camera) -> float:
        return min(_FACING, Projection(NAME, camera, (0, 0), np.zeros(3), 1.0).nearness(normal).item())

    return max(cameras, key=facing)


def _rise(camera: Camera, fit: Fit) -> Floats:
    """The plane's two slopes inside the box."""
    return _height(AxesBox(Rect(0, 0, 1, 1), camera), fit)[1:] if fit.unique else np.zeros(2)


def holds(camera: Camera, scene: Scene) -> bool:
    """Whether the camera's box holds all the points."""
    rows, box = rows_of(scene.data), camera.box
    assert box
    return not len(rows) or all(
        low <= values.min() and values.max() <= high
        for values, low, high in zip((*rows.predictors.T, rows.y), box[::2], box[1::2], strict=True)
    )


def check(scene: Scene) -> None:
    check_camera(NAME, AxisRanges, scene)
    camera = scene.panel(NAME).view
    box = camera.box if isinstance(camera, Camera) else None
    if box and not all(drawable(Bounds(*box[k : k + 4])) for k in (0, 2)):
        raise InputError(f"the view of the figure {NAME!r} is not a box that can be drawn")


def draw(scene: Scene, base: DrawContext, camera: Camera, readouts: float) -> Picture:
    # The heading says when points are sampled, since a note would cover the axes.
    readouts += len(rows_of(scene.data)) > _MOST_RESIDUALS
    legend = plane_legend(scene.data, scene.model.intercept, SYMBOLS)
    readouts += len(legend)
    context = DataContext(scene, base, readouts)
    data, area = scene.data, context.heading.below
    box = AxesBox(area._replace(top=area.top + 16), camera, base.sway)
    context.sketch.area = area._replace(right=context.width - 8)
    if sentence := degeneracy(scene, base.notation):
        context.sketch.note(sentence)
    opacity = fit_opacity(context)
    if opacity:
        _write_heading(context, box, opacity)
    for line in legend:
        context.heading.append(1.0, (line, "ink"))
    influence.draw(context)
    plane, things = (
        _plane(_height(box, context.fit), opacity) if opacity and context.fit.unique else (None, [])
    )
    things += _draw_points(context, box)
    several_intervals.draw_in_box(context, box)
    context.sketch.regions.append(box.projection.region(area))
    context.sketch.add(Solids(box.projection, tuple(things), plane), depth=DataDepth.RESIDUALS)
    times = tuple(scale_of(data, column) for column in (*data.x_columns, data.y_column))
    draw_walls(context.sketch, box, (*data.x_names, data.y_name), times)
    names = " and ".join(plain(name) for name in data.x_names)
    description = f"{count(len(context.rows), 'point')} of {plain(data.y_name)} over {names}"
    description += ", with the fitted plane." if opacity and context.fit.unique else "."
    return context.sketch.picture(
        description + context.heading.description, box.projection, partial(_add, box)
    )


def _write_heading(context: DataContext, box: AxesBox, opacity: float) -> None:
    fit, fixed_width = context.fit, context.editing
    text = "No unique plane"
    if fit.coefficients is not None:
        bottom, top = box.ranges.y_low, box.ranges.y_high
        pixel = (top - bottom) / (box.area.height * max(1.0, box.camera.zoom))
        texts = plane_coefficients(context.scene.data, fit, (bottom, top), pixel, fixed_width)
        values, shown = enumerate(texts, 0 if fit.has_intercept else 1), COEFFICIENTS.amount(context.scene)
        text = "   ".join(
            f"{coefficient_name(context.notation, k)} = "
            + held_back(with_room_for_sign(value, fixed_width), shown)
            for k, value in values
        )
        if COLUMN_NAMES.amount(context.scene) >= 0.5:
            text = named_plane(context.scene.data, context, fit.has_intercept, texts, shown)
    context.heading.write(0, text, "fit", opacity)
    text, sums = (
        quality_text(context),
        moments(context.rows.x, context.rows.predictors[:, 1], context.rows.weights),
    )
    if sums.correlation is not None:
        near_one = (1 - abs(sums.correlation)) / 10 if abs(sums.correlation) < 1 - 1e-12 else 0.0
        text += f"   {rich('corr(*x*_{1}, *x*_{2})')} = {number(sums.correlation, False, near_one)}"
    context.heading.write(1, text, "fit", opacity)


def _height(box: AxesBox, fit: Fit) -> Floats:
    """The coefficients of the plane inside the box, where y = height · (1, x₁, x₂)."""
    at = box.centre[:2] + np.array([(0, 0), (1, 0), (0, 1)]) * box.reach[:2]
    middle, *others = ((fit.predict(at) - box.centre[2]) / box.reach[2]).tolist()
    return np.array([middle, *(other - middle for other in others)])


def _plane(height: Floats, opacity: float) -> tuple[Plane | None, list[Solid]]:
    """The plane with its grid and its rim, cut off at the box's floor and lid: it can be very steep."""

    def lifted(floor: Floats) -> Floats:
        return np.concatenate([floor, floor @ height[1:, None] + height[0]], axis=-1)

    outline = _within(lifted(_SIDES)).reshape(-1, 3)
    if not len(outline):
        return None, []
    following = np.concatenate([outline[1:], outline[:1]])
    rim = segments(outline, following)[np.abs(following - outline).max(axis=1) > 1e-9]
    if len(rim) < 3:
        return None, []
    _, first, second = height.tolist()
    normal = np.array([-first, -second, 1]) / math.hypot(first, second, 1)
    grid = Lines(_within(lifted(_GRID_LINES)), "fit", 1.4, 0.5 * opacity)
    # With the light overhead, a point's shadow lies at the foot of its residual.
    return Plane(rim[:, 0], normal, "fit", opacity, _UP), [grid, Lines(rim, "fit", 3, opacity)]


def _within(ends: Floats) -> Floats:
    """The parts of (K, 2, 3) segments between the floor and the lid."""
    ends = ends[(ends[:, :, 2].min(axis=1) <= 1) & (ends[:, :, 2].max(axis=1) >= -1)]
    step = ends[:, 1:] - ends[:, :1]
    excess = ends[:, :, 2:] - np.clip(ends[:, :, 2:], -1, 1)
    return ends - step * (excess / np.where(excess, step[:, :, 2:], 1))


def _draw_points(context: DataContext, box: AxesBox) -> list[Solid]:
    """Draws what goes with the points, and returns them and their residuals as things in space."""
    rows, sketch, to_page = context.rows, context.sketch, box.projection.to_page
    part = sampled_rows(context, _MOST_POINTS, "")
    drawn = np.union1d(np.arange(len(rows))[part], np.array(context.selected[-_MOST_POINTS:], dtype=np.intp))
    places = box.inside(rows.predictors[drawn], rows.y[drawn])
    xy, errors = to_page(places), context.fit.residuals[drawn] / box.reach[2]
    if len(drawn) <= _MOST_SHADOWS:
        shadows = to_page(places * (1, 1, 0) - (0, 0, 1))
        sketch.add(Points(shadows, "slate", 8, opacity=0.35, rim=False))
    size, sizes = point_size(len(drawn)), influence.sizes(context, point_size(len(drawn)))
    sizes = weight_sizes(context.scene.data, size) if sizes is None else sizes
    stride = max(1, -(-len(drawn) // _MOST_RESIDUALS))
    things: list[Solid] = []
    if context.fit_shown:
        ends = segments(places[::stride], places[::stride])
        ends[:, 1, 2] -= errors[::stride] * phase(context.during(PROJECTION.name), *ERROR_DROPS)
        width, strength = residual_look(context, "error", len(ends))
        things.append(Lines(ends, "error", width, strength * context.fit_shown))
        if len(ends) <= _MOST_AVOIDED:
            sketch.avoid_segments(to_page(ends))
    shadow = 1.0 if len(drawn) <= _MOST_SHADOWS else 0.0
    marks = []
    if are_told_apart(context.scene.data) and len(drawn) == len(rows):
        # A ball has no shape to tell its group by.
        marks = point_marks(context, xy)
        sketch.add(*marks, depth=DataDepth.POINTS)
    else:
        things.append(Balls(places, "data", size if sizes is None else sizes[drawn], shadow=shadow))
    if len(rows) > _MOST_RESIDUALS:
        shown = f"{len(drawn):,} of {len(rows):,} points" if len(drawn) < len(rows) else "every point"
        context.heading.append(1.0, (f"Drawn: {shown}, and one residual in {stride}", "muted"))

    def place(others: Rows) -> Floats:
        return to_page(box.inside(others.predictors, others.y))

    resolution = (box.reach / 3000).tolist()
    make_draggable(
        context,
        xy,
        drawn,
        place,
        partial(_move, box),
        (0.0,) * 3,
        resolution,
        marks,
        redraw=len(drawn) > _CROWD,
    )
    return things


def _move(box: AxesBox, scene: Scene, move: Move) -> Scene:
    """The scene after a point is dragged. Seen from above y would race away, so its pace is limited."""
    projection, data = box.projection, scene.data
    values = np.array([data.value(move.item, column) for column in (*data.x_columns, data.y_column)])
    _, y, _, magnification = projection.project((values - box.centre) / box.reach).tolist()
    # Under perspective the pace changes along the way, so this is its mean from the point to the pointer.
    _, down, nearer = projection.matrix[:, 2].tolist()
    target = y + move.by[1] - projection.centre[1]
    pace = magnification * (down + projection.convergence * target * nearer)
    if move.nudge or not math.isfinite(pace):
        pace = down  # the same at any height, so that the opposite key takes a nudge back
    per_unit = min(pace, -0.25 * projection.unit * projection.camera.zoom) / box.reach[2]
    return moved_y(scene, move, float(per_unit), box.ranges.y_low, box.ranges.y_high)


def _add(box: AxesBox, scene: Scene, at: Point) -> Scene:
    """The scene with a new point under the pointer, half-way up the box."""
    projection = box.projection
    across, back = projection.along_floor(tuple(at - projection.origin)).tolist()
    values = box.centre + np.clip([across, back, 0], -0.95, 0.95) * box.reach
    *predictors, y = map(partial(rounded_to_scale, scene), values.tolist(), projection.unit / box.reach)
    return add_point(scene, predictors, y)


def _look_along(scene: Scene) -> Scene:
    camera, fit = scene.panel(NAME).view, fit_of(scene)
    assert isinstance(camera, Camera)
    first, second = _rise(camera, fit)
    azimuth = float(np.degrees(np.arctan2(second, first)))
    return scene.with_view(NAME, replace(camera, azimuth=azimuth, elevation=0.0, zoom=1.0))


VIEWS = (
    Action(
        "Plane edge-on",
        "Look along the fitted plane, so that it shows as a line",
        _look_along,
        False,
        name="edge_on",
        applies=lambda scene: has_two_predictors(scene) and bool(scene.model.fit_shown),
    ),
)
