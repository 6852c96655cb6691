"""Draws marks with OpenGL. Every method needs the context to be current."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtOpenGL import QOpenGLBuffer, QOpenGLShaderProgram, QOpenGLTexture, QOpenGLTextureBlitter

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Faces, Label, Lines, Mark, Solid, Solids
from hatspace.drawing.solids.flatten import flat_thing
from hatspace.drawing.solids.plane import plane_marks, shadow_marks
from hatspace.drawing.solids.sides import sides_of
from hatspace.drawing.theme import Theme
from hatspace.render.gl import solid_shaders
from hatspace.render.gl.geometry import VertexBatch, flattened, is_geometry
from hatspace.render.gl.shaders import ATTRIBUTES, linked_program
from hatspace.render.gl.solid_geometry import solid_vertices
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.primitives import blank_image, qrect
from hatspace.render.qt.text import LAYOUT, paint_label

_DEPTH_RANGE = 16
"""Units of the world that the depth buffer spans."""


class _Sprite(NamedTuple):
    """A texture that holds a label, or another mark that is not geometry."""

    texture: QOpenGLTexture
    box: QRect
    """Where it lies, in pixels from its anchor."""


class GLPainter:
    """The painter of one OpenGL panel: shapes in few draw calls, and labels over them as textures."""

    def __init__(self) -> None:
        self._program = linked_program()
        self._solid_program = linked_program(
            solid_shaders.VERTEX, solid_shaders.FRAGMENT, solid_shaders.ATTRIBUTES
        )
        self._buffer = QOpenGLBuffer()
        self._buffer.setUsagePattern(QOpenGLBuffer.UsagePattern.StreamDraw)
        self._blitter = QOpenGLTextureBlitter()
        if not (self._buffer.create() and self._blitter.create()):
            raise RuntimeError("OpenGL cannot make a buffer")
        self._sprites: dict[object, _Sprite] = {}

    def paint(self, marks: Iterable[Mark], width: int, height: int, scale: float, theme: Theme) -> None:
        self._viewport, self._scale, self._theme = QRect(0, 0, width, height), scale, theme
        unused, self._sprites = self._sprites, {}
        GL.glClearColor(*qcolour(theme, "paper").getRgbF())  # type: ignore[misc]
        GL.glClear(int(GL.GL_COLOR_BUFFER_BIT) | int(GL.GL_DEPTH_BUFFER_BIT))
        GL.glEnable(GL.GL_BLEND)
        batch = VertexBatch(Rect(0, 0, width / scale, height / scale), scale, theme)
        labels = []
        for mark in flattened(marks):
            if is_geometry(mark):
                batch.add(mark)
            elif isinstance(mark, Solids):
                self._paint_solids(mark, batch)
            elif isinstance(mark, Label):
                labels.append(mark)
            else:
                self._draw(batch)
                self._sprites[mark] = self._whole_panel(mark)
                self._blit([(self._sprites[mark], 0, 0, 1.0)])
        self._draw(batch)

        placed = []
        for label in labels:
            key = label.text, label.role, label.size, label.align, label.backed, label.upright, scale, theme
            self._sprites[key] = self._sprites.get(key) or unused.pop(key, None) or self._label(label)
            placed.append(
                (self._sprites[key], round(label.at[0] * scale), round(label.at[1] * scale), label.opacity)
            )
        self._blit(placed)
        for sprite in unused.values():
            sprite.texture.destroy()

    def close(self) -> None:
        for sprite in self._sprites.values():
            sprite.texture.destroy()
        self._sprites = {}
        self._blitter.destroy()
        self._buffer.destroy()

    def _paint_solids(self, solids: Solids, batch: VertexBatch) -> None:
        """Paints what is behind the plane, the plane, and then the rest, with depth tested throughout."""
        sides, projection = sides_of(solids), solids.projection
        self._paint_things(sides.behind, projection, batch)
        if solids.plane:
            batch.add_layers(*plane_marks(solids, sides.from_above))
            for shadow in shadow_marks(solids):
                batch.add(shadow)
        # Lines in the plane, such as its grid, are under everything there.
        round_things: list[Solid] = []
        for thing in sides.lying:
            if isinstance(thing, Lines | Faces):
                batch.add(*flat_thing(thing, projection))
            else:
                round_things.append(thing)
        self._paint_things([*round_things, *sides.before], projection, batch)

    def _paint_things(self, things: list[Solid], projection: Projection, batch: VertexBatch) -> None:
        for faces in (thing for thing in things if isinstance(thing, Faces)):
            batch.add(*flat_thing(faces, projection))
        others = [thing for thing in things if not isinstance(thing, Faces)]
        if not others:
            return
        self._draw(batch)
        vertices, program = solid_vertices(others, projection, self._scale, self._theme), self._solid_program
        with self._bound(program, vertices):
            GL.glUniform1f(
                program.uniformLocation("depth_range"),
                _DEPTH_RANGE * projection.unit * projection.camera.zoom * self._scale,
            )
            GL.glEnable(GL.GL_DEPTH_TEST)
            GL.glDepthFunc(GL.GL_LEQUAL)
            # Edges and whatever is translucent come second, and leave the depth as it is.
            for opaque in (True, False):
                GL.glUniform1f(program.uniformLocation("opaque_pass"), opaque)
                GL.glDepthMask(opaque)
                GL.glDrawArrays(GL.GL_TRIANGLES, 0, 6 * len(vertices))
            GL.glDepthMask(True)
            GL.glDisable(GL.GL_DEPTH_TEST)

    def _draw(self, batch: VertexBatch) -> None:
        if len(vertices := batch.take()):
            with self._bound(self._program, vertices):
                GL.glDrawArrays(GL.GL_TRIANGLES, 0, 6 * len(vertices))

    @contextmanager
    def _bound(self, program: QOpenGLShaderProgram, vertices: NDArray[np.float32]) -> Iterator[None]:
        """Sets a program up to draw these vertices."""
        program.bind()
        GL.glUniform2f(program.uniformLocation("size"), self._viewport.width(), self._viewport.height())
        self._buffer.bind()
        self._buffer.allocate(vertices.tobytes(), vertices.nbytes)
        for location in range(len(ATTRIBUTES)):
            program.enableAttributeArray(location)
            program.setAttributeBuffer(location, int(GL.GL_FLOAT), 16 * location, 4, 64)
        GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
        yield
        for location in range(len(ATTRIBUTES)):
            program.disableAttributeArray(location)
        self._buffer.release()
        program.release()

    def _blit(self, placed: list[tuple[_Sprite, int, int, float]]) -> None:
        # The panel itself must stay opaque, or the desktop would show through the letters.
        GL.glBlendFuncSeparate(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ZERO, GL.GL_ONE)
        self._blitter.bind()
        for sprite, x, y, opacity in placed:
            self._blitter.setOpacity(opacity)
            target = QOpenGLTextureBlitter.targetTransform(
                QRectF(sprite.box.translated(x, y)), self._viewport
            )
            self._blitter.blit(sprite.texture.textureId(), target, QOpenGLTextureBlitter.Origin.OriginTopLeft)
        self._blitter.release()

    def _label(self, label: Label) -> _Sprite:
        box = qrect(LAYOUT.bounds(label))
        if not label.upright:
            box = QRectF(box.top(), -box.right(), box.height(), box.width())
        left, top = math.floor(box.left() * self._scale), math.floor(box.top() * self._scale)
        image = blank_image(
            math.ceil(box.right() * self._scale) - left, math.ceil(box.bottom() * self._scale) - top
        )
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-left, -top)
            painter.scale(self._scale, self._scale)
            paint_label(painter, replace(label, at=(0, 0), opacity=1.0), self._theme)
        return _Sprite(_texture(image), image.rect().translated(left, top))

    def _whole_panel(self, mark: Mark) -> _Sprite:
        image = blank_image(self._viewport.width(), self._viewport.height())
        with QPainter(image) as painter:
            MarkPainter().paint(
                painter, [mark], Rect(0, 0, image.width(), image.height()), self._scale, self._theme
            )
        return _Sprite(_texture(image), image.rect())


def _texture(image: QImage) -> QOpenGLTexture:
    texture = QOpenGLTexture(image, QOpenGLTexture.MipMapGeneration.DontGenerateMipMaps)
    texture.setMinMagFilters(QOpenGLTexture.Filter.Nearest, QOpenGLTexture.Filter.Nearest)
    return texture
