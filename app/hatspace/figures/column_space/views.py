"""The camera of the column-space figure, chosen so that any data can be read, and never during a drag."""

import math
import operator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.easing import mix
from hatspace.drawing.geometry import Point, Rect
from hatspace.figures.base import ColumnShift
from hatspace.figures.column_space.framing.cone import cone_camera, still_suits
from hatspace.figures.column_space.framing.contents import as_complex, layer_points
from hatspace.figures.column_space.framing.disc import (
    RIM,
    SHORTEST_COLUMN,
    USUAL_RADIUS,
    column_factors,
    disc_around,
)
from hatspace.figures.column_space.framing.home import USUAL_HOME, home_angles
from hatspace.figures.column_space.framing.page import (
    EYE_DISTANCE,
    Rings,
    fitted,
    outline_of,
    swept,
    windowed,
)
from hatspace.figures.column_space.framing.upright import (
    depth_for,
    has_left_sphere,
    upright_amount,
    with_sphere,
    with_turn_of,
)
from hatspace.figures.column_space.literal_axes import axes_at, side_of, tilt_of, turn_about_ones
from hatspace.figures.column_space.vectors import CENTRED, NAME, Vectors, can_centre, has_vectors, vectors_of
from hatspace.figures.shared.hypothesis import FRAMED_FOR_CONE, shows_cone, wants_cone
from hatspace.figures.shared.results import fit_of, moments_of
from hatspace.figures.shared.stack.numbering import LITERAL, UPRIGHT, can_be_literal, is_literal
from hatspace.figures.shared.time_units import changing_time_units
from hatspace.lesson.scene import Camera, FixedExtents, Scene
from hatspace.maths.arrays import Floats

AXIS_LENGTH = 0.8
# In standard deviations. Only the raw y slides along a literal axis, so it is given up later.
_LARGE_MEAN, _LITERAL_MEAN = 1.5, 5.0
_FAR_SHIFT = 4
_HEADROOM = 0.05
"""Room about the tip of y, which may also stray as far again before the view is chosen anew."""
_LEAST_Y = 0.7
_TURN_AFTER_EDIT = 20
_FLATTEST = 0.02
"""The least depth of a floor whose front and back are changing places."""


def camera_of(scene: Scene) -> Camera:
    camera = scene.panel(NAME).view
    assert isinstance(camera, Camera)
    return camera


def extents_of(camera: Camera) -> FixedExtents:
    assert isinstance(camera.box, FixedExtents)
    return camera.box


def to_world(scene: Scene, vectors: Vectors, camera: Camera) -> Floats:
    """The matrix from the plane's axes to the world's. It mirrors the second, to bring x to the front."""
    extents = extents_of(camera)
    second = -math.copysign(max(abs(extents.depth), _FLATTEST), extents.depth)
    if not is_literal(scene):
        return np.diag([1.0, second, 1.0])
    return np.diag([1.0, second, math.copysign(1, extents.side)]) @ turn_about_ones(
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


def projection_in(area: Rect, scene: Scene, vectors: Vectors, camera: Camera) -> Projection:
    """The projection that fills an area. It holds still during a drag, but for the plane's own tilt."""
    world, extents = to_world(scene, vectors, camera), extents_of(camera)
    literal = float(LITERAL.get(scene)) * can_be_literal(scene)
    as_framed = world @ turn_about_ones(extents.tilt - tilt_of(vectors)) if literal else world
    pivot, rings = _room(extents, tuple(as_framed.round(12).flat), literal)
    centre, unit = fitted(rings, area, camera.elevation, extents.home_elevation)
    if amount := min(1.0, max(0.0, extents.window)):
        own_pivot, (x, y), own_unit = windowed(extents, camera.heading, area)
        pivot, unit = pivot + amount * (own_pivot - pivot), mix(unit, own_unit, amount)
        centre = mix(centre[0], x, amount), mix(centre[1], y, amount)
    return _projection(camera, centre, tuple(pivot), unit, tuple(world.flat))


@lru_cache(maxsize=4)
def _projection(
    camera: Camera, centre: Point, pivot: tuple[float, ...], unit: float, world: tuple[float, ...]
) -> Projection:
    return Projection(NAME, camera, centre, np.array(pivot), unit, np.reshape(world, (3, 3)), EYE_DISTANCE)


@lru_cache(maxsize=4)
def _room(extents: FixedExtents, world: tuple[float, ...], literal: float) -> tuple[Floats, Rings]:
    """The pivot, and the room that the picture needs to turn about it, with so much of the literal axes."""
    points, matrix = (
        outline_of(extents, math.copysign(1, extents.side) if literal else 1),
        np.reshape(world, (3, 3)),
    )
    if literal:
        points = np.vstack([points, axes_at(extents.tilt) * (literal * (AXIS_LENGTH + _HEADROOM))])
    return swept(points @ matrix.T, matrix @ (extents.centre_1, extents.centre_2, 0))


@changing_time_units
def initial_view(scene: Scene) -> Scene:
    if FRAMED_FOR_CONE.get(scene) != (wanted := wants_cone(scene)):
        scene = FRAMED_FOR_CONE.set(scene, wanted)
    if wanted:
        return scene.with_view(NAME, cone_camera(scene))
    sums, before = moments_of(scene.data), scene.panel(NAME)
    if before.view is None and UPRIGHT.name not in before.options:
        scene = UPRIGHT.set(scene, True)
    if not has_vectors(scene):
        return scene.with_view(NAME, Camera(*USUAL_HOME, box=FixedExtents(radius=USUAL_RADIUS)))
    if CENTRED.name not in scene.panel(NAME).options and can_centre(scene):
        # A large mean makes e tiny beside y. Where all y or all x are equal, centring would leave no h.
        limit = _LITERAL_MEAN if is_literal(scene) else _LARGE_MEAN
        scene = CENTRED.set(scene, 0 < limit * sums.sd_y < abs(sums.mean_y) and fit_of(scene).rank > 1)
    vectors = vectors_of(scene)
    # Towards the foot of y, which is h but for ridge.
    pointer = vectors.y[:2] if math.hypot(*vectors.y[:2]) > 1e-9 * _length(vectors) else vectors.columns[-1]
    depth = depth_for(scene)
    heading = math.degrees(math.atan2(-depth * pointer[1], pointer[0])) if pointer.any() else -90.0 * depth
    if vectors.space.rank < 2 and vectors.has_ones:
        heading = 180.0 if vectors.h[0] < 0 else 0.0
    # Also with the axes off, so that the plane holds still while they fade.
    extents = (
        FixedExtents(tilt=tilt_of(vectors), side=side_of(vectors), depth=depth)
        if can_be_literal(scene)
        else FixedExtents()
    )
    camera = _sized(scene, vectors, Camera(*USUAL_HOME, heading=heading, box=extents))
    extents, world = extents_of(camera), to_world(scene, vectors, camera)
    arrows = np.vstack(
        [np.array([drawn_y(scene, vectors), vectors.h]) / camera.length, drawn_columns(vectors, camera)]
    )
    pivot = _room(extents, tuple(world.round(12).flat), is_literal(scene))[0]
    azimuth, elevation = home_angles(arrows @ world.T, pivot, heading, EYE_DISTANCE)
    extents = extents._replace(home_azimuth=azimuth, home_elevation=elevation)
    camera = replace(camera, azimuth=azimuth, elevation=elevation, box=extents)
    return with_sphere(scene.with_view(NAME, camera), before.view)


def _length(vectors: Vectors) -> float:
    return max(math.hypot(*vectors.y) or math.hypot(*vectors.columns[-1]) or 1.0, 1e-140)


def _sized(scene: Scene, vectors: Vectors, camera: Camera) -> Camera:
    """The camera with the length, the disc and the multiples of the columns that suit the scene."""
    length = _length(vectors)
    foot, h = as_complex(vectors.y) / length, as_complex(vectors.h) / length
    columns = [as_complex(column) / length for column in vectors.columns]
    others = [foot, *layer_points(scene, vectors, length)]
    # A layer may shrink the picture a little, sooner than change the columns under it.
    factors = column_factors(columns, h, others, USUAL_RADIUS + (0.17 if others[1:] else 0))
    centre, radius = disc_around([0j, h, *others, *map(operator.mul, factors, columns)])
    first, second = [*factors, 1.0][:2]
    extents = extents_of(camera)._replace(
        first_factor=first,
        second_factor=second,
        centre_1=centre.real,
        centre_2=centre.imag,
        radius=radius,
        reach=abs(foot - centre) + _HEADROOM,
        height=float(vectors.y[2]) / length + _HEADROOM,
    )
    return replace(camera, length=length, box=extents)


def complete_view(scene: Scene) -> Scene:
    """The scene with a disc for a saved camera that has none. The camera's direction and zoom are kept.

    A view that was chosen with the test on show, or without it, is no use the other way, and is replaced.
    """
    if FRAMED_FOR_CONE.get(scene) != wants_cone(scene):
        return initial_view(scene)
    if shows_cone(scene):
        return scene if extents_of(camera_of(scene)).radius > 0 else refit_keeping_angle(scene)
    scene = scene if extents_of(camera_of(scene)).radius > 0 else _with_disc(scene)
    if UPRIGHT.get(scene) and is_literal(scene) and extents_of(camera_of(scene)).sphere_radius <= 0:
        return refit_keeping_angle(scene)
    return scene


@changing_time_units
def _with_disc(scene: Scene) -> Scene:
    camera = camera_of(scene)
    if not has_vectors(scene):
        return scene.with_view(NAME, replace(camera, box=extents_of(camera)._replace(radius=USUAL_RADIUS)))
    sized = _sized(scene, vectors_of(scene), camera)
    extents = extents_of(sized)
    if extents.window:  # Its rectangle is in units of the camera's length.
        sides = {
            name: getattr(extents, name) * camera.length / sized.length
            for name in ("left", "right", "bottom", "top")
        }
        sized = replace(sized, box=extents._replace(**sides))
    return scene.with_view(NAME, sized)


def refit_keeping_angle(scene: Scene) -> Scene:
    """The scene with a new view, seen from where the camera stands."""
    old = scene.panel(NAME).view
    return with_turn_of(initial_view(scene).with_position_of(NAME, old), old)


def refit_for_other_vectors(scene: Scene, most_turn: float = math.inf) -> Scene:
    """The scene with a new view. A camera that stood at home goes to the new home; any other stays.

    It stays too if that is more than `most_turn` degrees of azimuth away.
    """
    old, new = scene.panel(NAME).view, initial_view(scene)
    if not (isinstance(old, Camera) and isinstance(old.box, FixedExtents)):
        return refit_keeping_angle(scene)
    has_sphere = old.box.sphere_radius > 0
    homes = old.box.home_elevation, old.box.upright_elevation if has_sphere else None
    turn = camera_of(new).azimuth - old.azimuth
    if has_sphere and upright_amount(scene):
        turn -= extents_of(camera_of(new)).turn - old.box.turn
    follows = (old.azimuth, old.zoom) == (old.box.home_azimuth, 1) and old.elevation in homes
    follows &= abs(turn) <= most_turn
    return new if follows else refit_keeping_angle(scene)


@changing_time_units
def refit_view(scene: Scene) -> Scene:
    """The scene with a new view if something has left the old one, or has become too small in it."""
    if not has_vectors(scene):
        return scene
    if shows_cone(scene):
        return scene if still_suits(camera_of(scene), cone_camera(scene)) else refit_keeping_angle(scene)
    camera, vectors = camera_of(scene), vectors_of(scene)
    extents, length = extents_of(camera), camera.length
    centre, foot = complex(extents.centre_1, extents.centre_2), as_complex(vectors.y) / length
    columns = [as_complex(column) for column in drawn_columns(vectors, camera)]
    layers = layer_points(scene, vectors, length)
    lying = [foot, as_complex(vectors.h) / length, *columns, *layers]
    height = (
        drawn_y(scene, vectors)[2] / length * (math.copysign(1, extents.side) if is_literal(scene) else 1)
    )
    fits = (
        max(abs(point - centre) for point in lying) < extents.radius - RIM / 4
        and abs(foot - centre) < extents.reach + _HEADROOM
        and min(0, extents.height) - _HEADROOM < height < max(0, extents.height) + _HEADROOM
    )
    too_small = (
        0 < math.hypot(*vectors.y) < _LEAST_Y * length
        or any(0 < abs(column) < 0.7 * SHORTEST_COLUMN for column in columns)
        or (extents.radius > USUAL_RADIUS + RIM / 2 and not layers)
    )
    if is_literal(scene) and UPRIGHT.get(scene):
        fits = not has_left_sphere(scene)
    if fits and not too_small:
        return scene
    if not is_literal(scene):
        return refit_for_other_vectors(scene, _TURN_AFTER_EDIT)
    refitted = refit_keeping_angle(scene)
    return refitted if UPRIGHT.get(scene) else _with_floor_of(refitted, extents)


def _with_floor_of(scene: Scene, before: FixedExtents) -> Scene:
    """The scene with its floor the same way up as before, so that a y that went through stays below."""
    camera = camera_of(scene)
    extents = extents_of(camera)
    if extents.side * before.side > 0:
        return scene
    heading = camera.heading * math.copysign(1, extents.depth * before.depth)
    extents = extents._replace(side=before.side, depth=before.depth, height=-extents.height)
    return scene.with_view(NAME, replace(camera, heading=heading, box=extents))


def after_column_shift(before: Scene, after: Scene, shift: ColumnShift) -> Scene:
    """The scene with its centring kept, so that y is seen to slide, unless y would dwarf e."""
    spread = abs(shift.scale) * moments_of(before.data).sd_y
    is_far = shift.column == before.data.y_column and abs(shift.shift) > _FAR_SHIFT * spread
    if is_far or CENTRED.name not in before.panel(NAME).options:
        return after
    return CENTRED.set(after, CENTRED.get(before))
