"""The camera of the column-space figure, chosen so that any data can be read, and never during a drag."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import Rect
from hatspace.drawing.plot.ticks import round_step
from hatspace.figures.base import ColumnShift
from hatspace.figures.column_space.literal_axes import axes_of, is_literal, side_of, tilt_of, turn_about_ones
from hatspace.figures.column_space.vectors import CENTRED, NAME, Vectors, can_centre, has_vectors, vectors_of
from hatspace.figures.shared.results import fit_of, moments_of
from hatspace.figures.shared.time_units import changing_time_units
from hatspace.lesson.scene import Camera, FixedExtents, Scene
from hatspace.maths.arrays import Floats

HOME = 15.0, 25.0
"""The first azimuth and elevation, at which h points right and a little towards the viewer."""
AXIS_LENGTH = 0.8
_SHORTEST, _LONGEST = 0.2, 1.4
# In standard deviations. Only the raw y slides along a literal axis, so it is given up later.
_LARGE_MEAN, _LITERAL_MEAN = 1.5, 5.0
_FAR_SHIFT = 4
_EYE_DISTANCE = 5.0
_PLANE = np.array([[-0.2, -0.6], [1.2, 0.6]])
_PLANE_MARGIN = 0.1
# A y that lies low needs less room above it, which lets a short panel draw it larger.
_HEADROOM, _LEAST_TOP = 0.5, 0.8


def camera_of(scene: Scene) -> Camera:
    camera = scene.panel(NAME).view
    assert isinstance(camera, Camera)
    return camera


def extents_of(camera: Camera) -> FixedExtents:
    assert isinstance(camera.box, FixedExtents)
    return camera.box


def to_world(scene: Scene, vectors: Vectors, camera: Camera) -> Floats:
    """The matrix from the plane's axes to the world's. It mirrors the second, to bring x to the front."""
    if not is_literal(scene):
        return np.diag([1.0, -1.0, 1.0])
    extents = extents_of(camera)
    return np.diag([1.0, -1.0, math.copysign(1, extents.side)]) @ turn_about_ones(
        tilt_of(vectors) - extents.tilt
    )


def upwards(scene: Scene, vectors: Vectors) -> float:
    """The side of the plane that y is drawn on: 1, or −1 once it has passed through on the literal axes."""
    return side_of(vectors) if is_literal(scene) else 1.0


def drawn_y(scene: Scene, vectors: Vectors) -> Floats:
    return vectors.y * (1, 1, upwards(scene, vectors))


def drawn_columns(vectors: Vectors, camera: Camera) -> Floats:
    factors = np.array(extents_of(camera)[: len(vectors.columns)])
    return vectors.columns * (factors[:, None] / camera.length)


def floor_axes(camera: Camera) -> Floats:
    """The directions of the plane's grid, as rows: along h when the view was chosen, and across."""
    cos, sin = math.cos(math.radians(camera.heading)), math.sin(math.radians(camera.heading))
    return np.array([[cos, -sin, 0], [-sin, -cos, 0]])


def plane_extent(tips: Floats, camera: Camera) -> Floats:
    """The least and greatest coordinates on `floor_axes` of a plane that holds these tips."""
    along = tips @ floor_axes(camera).T
    low = np.minimum(_PLANE[0], along.min(axis=0) - _PLANE_MARGIN)
    high = np.maximum(_PLANE[1], along.max(axis=0) + _PLANE_MARGIN)
    return np.clip([low, high], -4, 4)


def plane_corners(extent: Floats, camera: Camera) -> Floats:
    (left, near), (right, far) = extent.tolist()
    return np.array([(left, near), (right, near), (right, far), (left, far)]) @ floor_axes(camera)


@lru_cache(maxsize=4)
def projection_in(area: Rect, camera: Camera, world: tuple[float, ...]) -> Projection:
    extents = extents_of(camera)
    across, up = max(1.0, extents.right - extents.left), max(1.0, extents.top - extents.bottom)
    unit = min(area.width / across, area.height / up)
    # y is seldom near the top of its room, so most of the height that is spare goes below.
    centre = area.centre[0], area.top + unit * up / 2 + 0.3 * (area.height - unit * up)
    turn, reach = math.radians(camera.heading + HOME[0]), (extents.left + extents.right) / 2
    height = (extents.bottom + extents.top) / 2 / math.cos(math.radians(HOME[1]))
    pivot = np.array([reach * math.cos(turn), reach * math.sin(turn), height])
    return Projection(NAME, camera, centre, pivot, unit, np.reshape(world, (3, 3)), _EYE_DISTANCE)


@changing_time_units
def initial_view(scene: Scene) -> Scene:
    sums = moments_of(scene.data)
    if not has_vectors(scene):
        return scene.with_view(NAME, Camera(*HOME, box=FixedExtents()))
    if CENTRED.name not in scene.panel(NAME).options and can_centre(scene):
        # A large mean makes e tiny beside y. Where all y or all x are equal, centring would leave no h.
        limit = _LITERAL_MEAN if is_literal(scene) else _LARGE_MEAN
        scene = CENTRED.set(scene, 0 < limit * sums.sd_y < abs(sums.mean_y) and fit_of(scene).rank > 1)
    vectors = vectors_of(scene)
    length = math.hypot(*vectors.y) or math.hypot(*vectors.columns[-1]) or 1.0
    length = max(length, 1e-140)
    # Towards the foot of y, which is h but for ridge.
    pointer = vectors.y[:2] if math.hypot(*vectors.y[:2]) > 1e-9 * length else vectors.columns[-1]
    heading = math.degrees(math.atan2(-pointer[1], pointer[0])) if pointer.any() else -90.0
    if vectors.space.rank < 2 and vectors.has_ones:
        heading = 180.0 if vectors.h[0] < 0 else 0.0
    lengths = [math.hypot(*column) / length for column in vectors.columns]
    aims = (0.55, 1.15) if vectors.has_ones else (0.9, 1.1)
    factors = [_factor(each, aim) for each, aim in zip(lengths, aims, strict=False)]
    extents = FixedExtents(*[*factors, 1.0, 1.0][:2])
    if is_literal(scene):
        extents = extents._replace(tilt=tilt_of(vectors), side=side_of(vectors))
    camera = Camera(*HOME, length, 1.0, heading, extents)

    seen = _seen_from_home(scene, vectors, camera, everything=True)
    (left, bottom), (right, top) = (seen.min(axis=0) - 0.03).tolist(), (seen.max(axis=0) + 0.03).tolist()
    extents = extents._replace(
        left=min(extents.left, left),
        right=max(extents.right, right),
        bottom=min(extents.bottom, bottom),
        top=max(min(extents.top, max(_LEAST_TOP, top + _HEADROOM)), top),
    )
    return scene.with_view(NAME, replace(camera, box=extents))


def refit_keeping_angle(scene: Scene) -> Scene:
    """The scene with a new view, seen from where the camera stands."""
    return initial_view(scene).with_position_of(NAME, scene.panel(NAME).view)


@changing_time_units
def refit_view(scene: Scene) -> Scene:
    """The scene with a new view if y or a column has left it, or has become too short to see."""
    if not has_vectors(scene):
        return scene
    camera, vectors = camera_of(scene), vectors_of(scene)
    extents = extents_of(camera)
    across, up = _seen_from_home(scene, vectors, camera, everything=False).T
    inside = (extents.left < across) & (across < extents.right) & (extents.bottom < up) & (up < extents.top)
    too_short = 0 < math.hypot(*vectors.y) < 0.35 * camera.length
    columns = drawn_columns(vectors, camera) * (1 - vectors.as_directions)
    too_short |= any(0 < math.hypot(*column) < _SHORTEST / 2 for column in columns)
    return scene if inside.all() and not too_short else refit_keeping_angle(scene)


def after_column_shift(before: Scene, after: Scene, shift: ColumnShift) -> Scene:
    """The scene with its centring kept, so that y is seen to slide, unless y would dwarf e."""
    spread = abs(shift.scale) * moments_of(before.data).sd_y
    is_far = shift.column == before.data.y_column and abs(shift.shift) > _FAR_SHIFT * spread
    if is_far or CENTRED.name not in before.panel(NAME).options:
        return after
    return CENTRED.set(after, CENTRED.get(before))


def _factor(length: float, aim: float) -> float:
    """A round factor for a column too short or too long to draw beside y."""
    if length < 1e-200 or _SHORTEST <= length <= _LONGEST:
        return 1.0
    factor = round_step(aim / length / 1.6)
    return factor if factor * length <= _LONGEST else round_step(factor / 2.6)


def _seen_from_home(scene: Scene, vectors: Vectors, camera: Camera, everything: bool) -> Floats:
    """How far right of and above the origin the tips are; with `everything`, the plane and axes too."""
    columns = drawn_columns(vectors, camera) * (1 - vectors.as_directions)
    lying = np.vstack([vectors.h / camera.length, columns])
    points = [lying, drawn_y(scene, vectors)[None] / camera.length]
    if everything:
        points.append(plane_corners(plane_extent(lying, camera), camera))
        if is_literal(scene):
            points.append(axes_of(vectors) * (AXIS_LENGTH + 0.15))
    home = replace(camera, azimuth=HOME[0], elevation=HOME[1], zoom=1.0)
    projection = Projection(NAME, home, (0, 0), np.zeros(3), 1.0, to_world(scene, vectors, camera))
    return projection.to_page(np.vstack(points)) * (1, -1)
