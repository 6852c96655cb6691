"""Draws marks with OpenGL. Every method needs the context to be current."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from OpenGL import GL
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtOpenGL import QOpenGLBuffer, QOpenGLTexture, QOpenGLTextureBlitter

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label, Mark
from hatspace.drawing.theme import Theme
from hatspace.render.gl.geometry import VertexBatch, flattened, is_geometry
from hatspace.render.gl.shaders import ATTRIBUTES, linked_program
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.primitives import blank_image, qrect
from hatspace.render.qt.text import LAYOUT, paint_label


class _Sprite(NamedTuple):
    """A texture that holds a label, or another mark that is not geometry."""

    texture: QOpenGLTexture
    box: QRect
    """Where it lies, in pixels from its anchor."""


class GLPainter:
    """The painter of one OpenGL panel: shapes in one draw call, and labels over them as textures."""

    def __init__(self) -> None:
        self._program = linked_program()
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
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glEnable(GL.GL_BLEND)
        batch = VertexBatch(Rect(0, 0, width / scale, height / scale), scale, theme)
        labels = []
        for mark in flattened(marks):
            if is_geometry(mark):
                batch.add(mark)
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

    def _draw(self, batch: VertexBatch) -> None:
        vertices = batch.take()
        if not len(vertices):
            return
        program = self._program
        program.bind()
        GL.glUniform2f(program.uniformLocation("size"), self._viewport.width(), self._viewport.height())
        self._buffer.bind()
        self._buffer.allocate(vertices.tobytes(), vertices.nbytes)
        for location in range(len(ATTRIBUTES)):
            program.enableAttributeArray(location)
            program.setAttributeBuffer(location, int(GL.GL_FLOAT), 16 * location, 4, 64)
        GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 6 * len(vertices))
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
