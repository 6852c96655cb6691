"""The projection from three dimensions to the page, for OpenGL and for export alike."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from hatspace.drawing.easing import ease
from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.regions import Region
from hatspace.errors import InputError
from hatspace.lesson.scene import Camera, Scene
from hatspace.maths.arrays import Floats

_DEGREES_PER_UNIT = 0.3
ZOOM_LIMITS = 0.2, 12.0
_PERSPECTIVE_EASES = 14.0
"""Degrees from the edge-on and the from-above view over which perspective sets in."""
_LARGEST_MAGNIFICATION = 8.0


def rotation(azimuth: float | Floats, elevation: float | Floats) -> Floats:
    """The rotation whose rows are the page's right and down, and the way to the viewer.

    The angles are in degrees. For K of each, the shape is (3, 3, K).
    """
    turn, tilt = np.radians(azimuth), np.radians(elevation)
    cos, sin, level, rise = np.cos(turn), np.sin(turn), np.cos(tilt), np.sin(tilt)
    return np.array(
        [[cos, sin, 0 * cos], [sin * rise, -cos * rise, -level], [sin * level, -cos * level, rise]]
    )


@dataclass(frozen=True, eq=False)
class Projection:
    """A camera's map from space to the page. As the navigator of `figure`, it orbits and zooms."""

    figure: str
    camera: Camera
    centre: Point
    """The place on the page at which the pivot is drawn."""
    pivot: Floats
    unit: float
    """Layout units for one unit of the world, before the zoom."""
    to_world: Floats | None = None
    """The matrix from the figure's coordinates to the world's, if they differ."""
    distance: float = math.inf
    """From the eye to the pivot, in units of the world. Without one there is no perspective."""

    @cached_property
    def _rotation(self) -> Floats:
        return rotation(self.camera.heading + self.camera.azimuth, self.camera.elevation)

    @cached_property
    def matrix(self) -> Floats:
        """The matrix that takes a vector to (right, down, towards the viewer), before any perspective."""
        matrix = self._rotation * (self.unit * self.camera.zoom)
        return matrix if self.to_world is None else matrix @ self.to_world

    @cached_property
    def convergence(self) -> float:
        """1 / the eye's distance in layout units. It is 0 edge-on and from above, for true angles."""
        tilt = abs(self.camera.elevation)
        amount = ease(min(1.0, min(tilt, 90 - tilt) / _PERSPECTIVE_EASES))
        return amount / (self.distance * self.unit * self.camera.zoom)

    @cached_property
    def _offset(self) -> Floats:
        return self._rotation @ self.pivot * -(self.unit * self.camera.zoom)

    @cached_property
    def _homogeneous(self) -> tuple[Floats, Floats, Floats]:
        """The matrix and the shift that give (right, down, nearness, 1 / magnification), and the centre."""
        widen = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, -self.convergence]])
        constant = self._offset @ widen
        constant[3] += 1
        return self.matrix.T @ widen, constant, np.array(self.centre, dtype=float)

    @cached_property
    def origin(self) -> Floats:
        return self.to_page(np.zeros(3))

    def project(self, points: ArrayLike) -> Floats:
        """Points of shape (..., 3) as (x, y, nearness, magnification), shape (..., 4).

        x and y are on the page. Nearness counts layout units from the pivot towards the viewer, and the
        magnification is that of a width drawn there.
        """
        linear, constant, centre = self._homogeneous
        projected = np.asarray(points) @ linear
        projected += constant
        on_page, magnification = projected[..., :2], projected[..., 3:]
        np.maximum(magnification, 1 / _LARGEST_MAGNIFICATION, out=magnification)
        np.reciprocal(magnification, out=magnification)
        on_page *= magnification
        on_page += centre
        return projected

    def to_page(self, points: ArrayLike) -> Floats:
        """Points of shape (..., 3) on the page, shape (..., 2)."""
        return self.project(points)[..., :2]

    def with_depth(self, points: ArrayLike) -> Floats:
        """As `project`, with the nearness magnified too: such a depth is linear along a line on the page."""
        projected = self.project(points)
        projected[..., 2] *= projected[..., 3]
        return projected

    def nearness(self, points: ArrayLike) -> Floats:
        """How far each point is towards the viewer from the origin, for sorting by depth."""
        return np.asarray(points) @ self.matrix[2]

    def towards_eye(self, point: Floats) -> Floats:
        """The unit vector from a point to the eye, in the figure's coordinates."""
        seen = self.matrix @ point + self._offset
        direction = ((0, 0, 1) - self.convergence * seen) @ self._rotation
        if self.to_world is not None:
            direction = np.linalg.solve(self.to_world, direction).astype(float)
        return direction / math.hypot(*direction)

    def move_along(self, point: Floats, directions: ArrayLike, by: Point, least: float = 0.08) -> Floats:
        """The multiples of some directions, shape (K, 3), that move a point by `by` on the page.

        Where none does so exactly, they come nearest. A direction that is seen at less than `least` of its
        length is left out, since the point would race away along it.
        """
        x, y, _, magnification = self.project(point).tolist()
        target = np.array([x + by[0], y + by[1]]) - self.centre
        directions = np.atleast_2d(directions)
        lengths = np.maximum(np.linalg.norm(directions, axis=1), 1e-300)
        seen = self.matrix @ (directions.T / lengths)
        left, singular, right = np.linalg.svd(seen[:2] + self.convergence * np.outer(target, seen[2]), False)
        kept = singular > least * self.unit * self.camera.zoom
        return right[kept].T @ (left.T[kept] @ by / singular[kept]) / (magnification * lengths)

    def along_floor(self, by: Point, point: Floats | None = None) -> Floats:
        """The move in the first two coordinates that shifts a point, or else the origin, by `by`."""
        return self.move_along(np.zeros(3) if point is None else point, np.eye(2, 3), by)

    def region(self, rect: Rect) -> Region:
        """The region in which ink keeps its place and size beside the things in space."""
        return Region.about("space", rect, self.centre, self.unit * self.camera.zoom)

    def drag(self, scene: Scene, by: Point) -> Scene:
        azimuth = self.camera.azimuth - by[0] * _DEGREES_PER_UNIT
        elevation = min(90.0, max(-90.0, self.camera.elevation + by[1] * _DEGREES_PER_UNIT))
        return scene.with_view(self.figure, replace(self.camera, azimuth=azimuth, elevation=elevation))

    def zoom(self, scene: Scene, at: Point, factor: float) -> Scene:
        zoom = min(max(self.camera.zoom * factor, ZOOM_LIMITS[0]), ZOOM_LIMITS[1])
        return scene.with_view(self.figure, replace(self.camera, zoom=zoom))


def check_camera(figure: str, box_type: type, scene: Scene) -> None:
    """Raises InputError unless the figure's view, if it has one, is a usable camera with such a box."""
    camera = scene.panel(figure).view
    if camera is None:
        return
    if not (
        isinstance(camera, Camera)
        and isinstance(camera.box, box_type | None)
        and all(abs(extent) < 1e250 for extent in camera.box or ())
        and 1e-150 < camera.length < 1e150
        and ZOOM_LIMITS[0] <= camera.zoom <= ZOOM_LIMITS[1]
        and abs(camera.elevation) <= 90
    ):
        raise InputError(f"the view of the figure {figure!r} is not a camera that it can use")
