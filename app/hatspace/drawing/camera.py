"""The projection from three dimensions to the page, for OpenGL and for export alike."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from hatspace.drawing.geometry import Point
from hatspace.errors import InputError
from hatspace.lesson.scene import Camera, Scene
from hatspace.maths.arrays import Floats

_DEGREES_PER_UNIT = 0.3
ZOOM_LIMITS = 0.2, 12.0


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

    @cached_property
    def _rotation(self) -> Floats:
        """The rotation whose rows are the page's right and down, and the way to the viewer."""
        turn = math.radians(self.camera.heading + self.camera.azimuth)
        tilt = math.radians(self.camera.elevation)
        cos, sin, level, rise = math.cos(turn), math.sin(turn), math.cos(tilt), math.sin(tilt)
        return np.array([[cos, sin, 0], [sin * rise, -cos * rise, -level], [sin * level, -cos * level, rise]])

    @cached_property
    def matrix(self) -> Floats:
        """The matrix that takes a vector to (right, down, towards the viewer), in layout units."""
        matrix = self._rotation * (self.unit * self.camera.zoom)
        return matrix if self.to_world is None else matrix @ self.to_world

    @cached_property
    def origin(self) -> Floats:
        return self.centre - self._rotation[:2] @ self.pivot * (self.unit * self.camera.zoom)

    def to_page(self, points: ArrayLike) -> Floats:
        """Points of shape (..., 3) on the page, shape (..., 2)."""
        return np.asarray(points) @ self.matrix[:2].T + self.origin

    def nearness(self, points: ArrayLike) -> Floats:
        """How far each point is towards the viewer, for sorting by depth."""
        return np.asarray(points) @ self.matrix[2]

    def along_floor(self, by: Point) -> Floats:
        """The move in the first two coordinates that looks like `by`. Edge-on, it is the shortest one."""
        return np.linalg.lstsq(self.matrix[:2, :2], np.array(by), rcond=0.08)[0]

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
