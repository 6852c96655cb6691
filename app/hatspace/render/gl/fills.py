"""The OpenGL program for planes and their shadows, and its vertices.

A large fill is the dearest part of a frame on a software renderer, so this program does very little.
"""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtOpenGL import QOpenGLShaderProgram

from hatspace.drawing.camera import Projection
from hatspace.drawing.marks import Polygons
from hatspace.drawing.solids.plane import Shadows
from hatspace.drawing.theme import Theme
from hatspace.render.gl.geometry import rgba
from hatspace.render.gl.shaders import linked_program

_ATTRIBUTES = "at", "blur", "unused", "colour"
"""Four floats each. `at` is x, y and the distance inside the outline, in pixels. `blur` is the step from a
shadow's middle line, and its radius. The colour is premultiplied."""

_VERTEX = """
attribute vec4 at, blur, colour;
uniform vec2 size;
varying vec4 ink, place;
void main() {
    ink = colour;
    place = vec4(blur.xyz, at.z);
    gl_Position = vec4(2.0 * at.x / size.x - 1.0, 1.0 - 2.0 * at.y / size.y, 0.0, 1.0);
}
"""
_FRAGMENT = """
#ifdef GL_ES
precision highp float;
#endif
varying vec4 ink, place;
void main() {
    float near = max(1.0 - dot(place.xy, place.xy) / (place.z * place.z), 0.0);
    gl_FragColor = ink * (near * near * clamp(place.w, 0.0, 1.0));
}
"""

_ENDS = np.array([0, 0, 0, 0, 1, 1, 1, 1])
_STEPS = np.array([(-1.0, -1), (-1, 1), (0, -1), (0, 1), (0, -1), (0, 1), (1, -1), (1, 1)])
"""The corners of a shadow's three quads: a cap, the middle and a cap. Each is a step from one of its ends."""
_TRIANGLES = (np.array([0, 1, 2, 2, 1, 3]) + np.array([[0], [2], [4]])).ravel()


def fill_program() -> QOpenGLShaderProgram:
    return linked_program(_VERTEX, _FRAGMENT, _ATTRIBUTES)


def fill_vertices(layers: tuple[Polygons, ...], scale: float, theme: Theme) -> NDArray[np.float32]:
    """Layers with the same outlines as one fan of triangles each, smooth at the rim: shape (vertices, 16)."""
    ink = [0.0] * 4
    for layer in layers:
        *rgb, opacity = rgba(theme, layer.role, layer.opacity)
        ink = [below * (1 - opacity) + above * opacity for below, above in zip(ink, (*rgb, 1), strict=True)]
    corners = layers[0].corners * scale
    if corners.shape[1] < 3 or not np.isfinite(corners.sum()):
        return np.empty((0, 16), np.float32)
    middle = corners.sum(axis=1, keepdims=True) / corners.shape[1]
    following = np.concatenate([corners[:, 1:], corners[:, :1]], axis=1)
    side, spoke = following - corners, middle - corners
    area = np.abs(side[..., 0] * spoke[..., 1] - side[..., 1] * spoke[..., 0])
    vertices = np.empty((*corners.shape[:2], 3, 16), np.float32)
    vertices[:] = 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, *ink
    vertices[:, :, 0, :2], vertices[:, :, 1, :2], vertices[:, :, 2, :2] = middle, corners, following
    vertices[:, :, 0, 2] = area / (np.hypot(side[..., 0], side[..., 1]) + 1e-9)
    return vertices.reshape(-1, 16)


def shadow_vertices(
    shadows: Shadows, projection: Projection, scale: float, theme: Theme
) -> NDArray[np.float32]:
    """Shape (vertices, 16)."""
    radii = shadows.radii[:, _ENDS, None]
    corners = np.zeros((len(radii), len(_ENDS), 16), np.float32)
    corners[..., :2] = projection.to_page(shadows.feet[:, _ENDS] + radii * (_STEPS @ shadows.axes)) * scale
    radii = radii * projection.unit
    corners[..., 2], corners[..., 4:6], corners[..., 6:7] = 1, radii * _STEPS, radii
    corners[..., 15] = theme.shadow_strength * shadows.opacities[:, None]
    return corners.take(_TRIANGLES, axis=1).reshape(-1, 16)
