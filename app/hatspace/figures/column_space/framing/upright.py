"""ℝ³ standing upright, with y₃ up: its framing, and the turn that makes the plane the floor."""

import math
from dataclasses import replace

import numpy as np

from hatspace.drawing.camera import Projection
from hatspace.drawing.easing import ease, mix
from hatspace.drawing.geometry import Rect
from hatspace.figures.column_space.framing.page import FLAT_CIRCLE
from hatspace.figures.column_space.framing.upright_home import clearest_view
from hatspace.figures.column_space.literal_axes import axes_of, side_of
from hatspace.figures.column_space.vectors import NAME, Vectors, vectors_of
from hatspace.figures.shared.stack.numbering import LITERAL, UPRIGHT, can_be_literal
from hatspace.lesson.scene import Camera, FixedExtents, Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.rotations import about_axis, part_way

_ROOM = 0.16
"""Between y, or a column, and the edge of the sphere."""
_LEAST_AXIS, _STRAY = 0.36, 0.02
_CORNERS = np.array([[k & 1, k >> 1 & 1, k >> 2] for k in range(8)])
_PERSPECTIVE_EASES = math.radians(14)
_UP = np.array([0.0, 0, 1])


def upright_amount(scene: Scene) -> float:
    """How far ℝ³ stands upright: 0 with the plane as the floor."""
    return float(UPRIGHT.get(scene) * LITERAL.get(scene)) if can_be_literal(scene) else 0.0


def _camera(scene: Scene) -> tuple[Camera, FixedExtents]:
    camera = scene.panel(NAME).view
    assert isinstance(camera, Camera) and isinstance(camera.box, FixedExtents)
    return camera, camera.box


def _tips(vectors: Vectors, camera: Camera, extents: FixedExtents) -> Floats:
    """y, h and the two columns in ℝ³, as rows."""
    columns = vectors.columns * np.array(extents[:2])[:, None]
    return (
        np.vstack([vectors.y * (1, 1, side_of(vectors)), vectors.h, columns])
        @ axes_of(vectors).T
        / camera.length
    )


def _can_stand_up(scene: Scene) -> bool:
    """Whether there are three points, and no camera from before they could stand upright."""
    return can_be_literal(scene) and UPRIGHT.name in scene.panel(NAME).options


def depth_for(scene: Scene) -> float:
    """The depth of a new floor. A mirrored one could not be reached from the upright axes by turning."""
    return -side_of(vectors_of(scene)) if _can_stand_up(scene) else 1.0


def _contents(scene: Scene, room: float) -> tuple[Floats, Floats]:
    """What the sphere must hold, in ℝ³: the box, the axes and the disc; and the room that each needs."""
    (camera, extents), vectors = _camera(scene), vectors_of(scene)
    tips = _tips(vectors, camera, extents)
    rim = extents.radius * FLAT_CIRCLE[:-1:3] * (1, vectors.space.rank == 2, 0) + (
        extents.centre_1,
        extents.centre_2,
        0,
    )
    points = np.vstack([_CORNERS * tips[0], tips, _LEAST_AXIS * np.eye(3), rim @ axes_of(vectors).T])
    return points, np.repeat([room, 0.0], [len(points) - len(rim), len(rim)])


def with_sphere(scene: Scene, before: object) -> Scene:
    """A newly framed scene, with the sphere that ℝ³ fills when it is upright. `before` is its former view."""
    if not _can_stand_up(scene):
        return scene
    camera, extents = _camera(scene)
    points, rooms = _contents(scene, _ROOM)
    centre = points[len(_CORNERS)] / 2
    for step in range(6, 80):  # Bădoiu and Clarkson: ever smaller steps towards the furthest point.
        centre = centre + (points[(np.linalg.norm(points - centre, axis=1) + rooms).argmax()] - centre) / step
    radius = float((np.linalg.norm(points - centre, axis=1) + rooms).max())
    first, second, third = centre.tolist()
    extents = extents._replace(sphere_1=first, sphere_2=second, sphere_3=third, sphere_radius=radius)
    return _at_home(with_turn_of(scene.with_view(NAME, replace(camera, box=extents)), before))


def with_turn_of(scene: Scene, before: object) -> Scene:
    """The scene with its upright axes turned as in a former view, if that had any."""
    camera, extents = _camera(scene)
    if isinstance(before, Camera) and isinstance(before.box, FixedExtents) and before.box.sphere_radius > 0:
        return scene.with_view(NAME, replace(camera, box=extents._replace(turn=before.box.turn)))
    return scene


def centre_of(extents: FixedExtents) -> Floats:
    return np.array([extents.sphere_1, extents.sphere_2, extents.sphere_3])


def radius_of(extents: FixedExtents) -> float:
    """The sphere's radius. It is never less than the disc's, also in a glide from a view that had none."""
    return max(extents.sphere_radius, extents.radius, 0.1)


def has_left_sphere(scene: Scene) -> bool:
    """Whether the upright view must be framed again."""
    (camera, extents), vectors = _camera(scene), vectors_of(scene)
    points, rooms = _contents(scene, _ROOM / 2)
    reach = (np.linalg.norm(points - centre_of(extents), axis=1) + rooms).max()
    lying = np.vstack([vectors.h, vectors.columns * np.array(extents[:2])[:, None]]) / camera.length
    spread = np.hypot(lying[:, 0] - extents.centre_1, lying[:, 1] - extents.centre_2).max()
    crossed = bool(vectors.y[2]) and side_of(vectors) != extents.side
    return bool(reach > extents.sphere_radius + _STRAY or spread > extents.radius or crossed)


def _at_home(scene: Scene) -> Scene:
    """The scene with ℝ³ turned about y₃, and the camera raised if it is upright, to the clearest view."""
    (camera, extents), vectors = _camera(scene), vectors_of(scene)
    normal = axes_of(vectors)[:, 2] * side_of(vectors) * (vectors.space.rank == 2)
    azimuth, elevation = clearest_view(_tips(vectors, camera, extents), normal)
    turn = camera.azimuth - azimuth
    extents = extents._replace(
        turn=turn + 360 * round((extents.turn - turn) / 360), upright_elevation=elevation
    )
    elevation = elevation if upright_amount(scene) else camera.elevation
    return scene.with_view(NAME, replace(camera, elevation=elevation, box=extents))


def looking(scene: Scene, down_e: bool) -> Scene:
    """The upright scene seen down e, or else along the plane and square to h."""
    (camera, extents), vectors = _camera(scene), vectors_of(scene)
    direction = _UP * side_of(vectors)
    if not down_e:
        along = vectors.y * (1, 1, 0) if vectors.y[:2].any() else np.array([1.0, 0, 0])
        direction = np.cross(along / math.hypot(*along), direction)
    x, y, z = (axes_of(vectors) @ direction).tolist()
    if z < -1e-9 and not down_e:
        x, y, z = -x, -y, -z
    azimuth, elevation = math.degrees(math.atan2(x, -y)), math.degrees(math.atan2(z, math.hypot(x, y)))
    return scene.with_view(
        NAME, replace(camera, azimuth=azimuth + extents.turn, elevation=elevation, zoom=1.0)
    )


def stood_up(floor: Projection, vectors: Vectors, amount: float, area: Rect, lift: float = 0.0) -> Projection:
    """The projection that has the plane as its floor, turned `amount` of the way to upright in `area`.

    Upright, it is seen from `lift` degrees higher than the camera stands.
    """
    camera, extents = floor.camera, floor.camera.box
    assert isinstance(extents, FixedExtents) and floor.to_world is not None
    # A floor that is mirrored, from front to back, is put right on the way.
    hand, axes = float(np.linalg.det(floor.to_world)), axes_of(vectors)
    start = np.diag([1, 1 / hand, 1]) @ floor.to_world
    end = about_axis(_UP, math.radians(camera.heading + extents.turn)) @ axes
    if lift:
        right = math.radians(camera.heading + camera.azimuth)
        end = about_axis(np.array([math.cos(right), math.sin(right), 0]), math.radians(lift)) @ end
    turned = part_way(start, end, amount)
    world = turned @ start.T @ np.diag([1, mix(hand, 1, amount) or 1e-3, 1]) @ start
    projection = towards_sphere(floor, world, centre_of(extents) @ axes, radius_of(extents), area, amount)
    # Right angles must be true along the plane and down e, wherever those now are.
    tilt = math.asin(min(1.0, abs(projection.matrix[2, 2]) / (projection.unit * camera.zoom)))
    perspective = mix(1, ease(min(tilt, math.pi / 2 - tilt) / _PERSPECTIVE_EASES), amount)
    return replace(projection, distance=floor.distance / perspective if perspective else math.inf)


def towards_sphere(
    floor: Projection, world: Floats, middle: Floats, radius: float, area: Rect, amount: float
) -> Projection:
    """A projection with another `to_world`, moved so far towards filling `area` with a sphere."""
    assert floor.to_world is not None
    pivot = np.linalg.solve(floor.to_world, floor.pivot)
    # It draws back sooner than it turns, since a plane that leans needs more height.
    amount = 1 - (1 - amount) ** 3
    unit = mix(floor.unit, max(1.0, min(area.width, area.height) / 2 / radius), amount)
    centre = mix(floor.centre[0], area.centre[0], amount), mix(floor.centre[1], area.centre[1], amount)
    pivot = world @ (pivot + amount * (middle - pivot))
    return replace(floor, centre=centre, pivot=pivot, unit=unit, to_world=world)
