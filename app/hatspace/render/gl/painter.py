"""Draws marks with OpenGL. Every method needs the context to be current."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QOpenGLContext, QPainter
from PySide6.QtOpenGL import QOpenGLBuffer, QOpenGLShaderProgram, QOpenGLTexture, QOpenGLTextureBlitter

from hatspace.drawing.camera import Projection
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Faces, Label, Lines, Mark, Polygons, Solid, Solids
from hatspace.drawing.solids.flatten import flat_thing
from hatspace.drawing.solids.plane import plane_marks, shadows_of
from hatspace.drawing.solids.sides import sides_of
from hatspace.drawing.theme import Theme
from hatspace.render.gl.fills import fill_program, fill_vertices, shadow_vertices
from hatspace.render.gl.geometry import VertexBatch, flattened, is_geometry, rgba
from hatspace.render.gl.shaders import ATTRIBUTES, linked_program
from hatspace.render.gl.solid_geometry import Run, solid_vertices
from hatspace.render.gl.solid_shaders import CROWD, solid_programs
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.primitives import blank_image, qrect
from hatspace.render.qt.text import LAYOUT, paint_label

_DEPTH_RANGE = 16_000
"""Layout units that the depth buffer spans, before the zoom."""
_OPAQUE = 0.995
_LARGE = 150
"""The width in layout units from which a fill is worth a draw call of its own."""
_POINTS, _TRIANGLES, _TEXTURE = int(GL.GL_POINTS), int(GL.GL_TRIANGLES), int(GL.GL_TEXTURE_2D)
_SAMPLING = (
    (int(GL.GL_TEXTURE_MIN_FILTER), int(GL.GL_NEAREST)),
    (int(GL.GL_TEXTURE_MAG_FILTER), int(GL.GL_NEAREST)),
    (int(GL.GL_TEXTURE_WRAP_S), int(GL.GL_CLAMP_TO_EDGE)),
    (int(GL.GL_TEXTURE_WRAP_T), int(GL.GL_CLAMP_TO_EDGE)),
)


class _Sprite(NamedTuple):
    """A texture that holds a label, or another mark that is not geometry."""

    texture: QOpenGLTexture
    box: QRect
    """Where it lies, in pixels from its anchor."""


class GLPainter:
    """The painter of one OpenGL panel: shapes in few draw calls, and labels over them as textures."""

    def __init__(self) -> None:
        self._program = linked_program()
        self._fill_program = fill_program()
        self._solid_programs = solid_programs() if _has_depth_buffer() else {}
        """Without them, things in space are drawn as flat marks."""
        self._locations: dict[tuple[QOpenGLShaderProgram, str], int] = {}
        # For the calls that a frame makes many of: PyOpenGL checks for an error after each.
        self._gl = QOpenGLContext.currentContext().functions()
        self._embedded = QOpenGLContext.currentContext().isOpenGLES()
        self._loaded = False
        self._buffer = QOpenGLBuffer()
        self._buffer.setUsagePattern(QOpenGLBuffer.UsagePattern.StreamDraw)
        self._blitter = QOpenGLTextureBlitter()
        if not (self._buffer.create() and self._blitter.create()):
            raise RuntimeError("OpenGL cannot make a buffer")
        self._sprites: dict[object, _Sprite] = {}

    def paint(self, marks: Iterable[Mark], width: int, height: int, scale: float, theme: Theme) -> None:
        self._viewport, self._scale, self._theme = QRect(0, 0, width, height), scale, theme
        unused, self._sprites = self._sprites, {}
        GL.glClearColor(*rgba(theme, "paper"))
        # The stencil shares its words with the depth, and keeping it would triple the cost of clearing.
        GL.glClear(int(GL.GL_COLOR_BUFFER_BIT) | int(GL.GL_DEPTH_BUFFER_BIT) | int(GL.GL_STENCIL_BUFFER_BIT))
        GL.glEnable(GL.GL_BLEND)
        GL.glDepthFunc(GL.GL_LEQUAL)
        batch = VertexBatch(Rect(0, 0, width / scale, height / scale), scale, theme)
        labels = []
        for mark in flattened(marks, keep_solids=bool(self._solid_programs)):
            if is_geometry(mark):
                self._add(mark, batch)
            elif isinstance(mark, Solids):
                self._paint_solids(mark, batch)
            elif isinstance(mark, Label):
                labels.append(mark)
            else:
                self._draw_batch(batch)
                self._sprites[mark] = self._whole_panel(mark)
                self._blit([(self._sprites[mark], 0, 0, 1.0)])
        self._draw_batch(batch)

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
            fills = [fill_vertices(plane_marks(solids, sides.from_above), self._scale, self._theme)]
            if shadows := shadows_of(solids):
                fills.append(shadow_vertices(shadows, projection, self._scale, self._theme))
            self._draw_batch(batch)
            self._draw(self._fill_program, np.concatenate(fills))
        # Lines in the plane, such as its grid, are under everything there.
        round_things: list[Solid] = []
        for thing in sides.lying:
            if isinstance(thing, Lines | Faces):
                self._add(flat_thing(thing, projection)[0], batch)
            else:
                round_things.append(thing)
        self._paint_things([*round_things, *sides.before], projection, batch)

    def _add(self, mark: Mark, batch: VertexBatch) -> None:
        """Adds a flat mark to the batch, unless it is a large fill, which is drawn at once."""
        if isinstance(mark, Polygons) and _is_large(mark):
            self._draw_batch(batch)
            self._draw(self._fill_program, fill_vertices((mark,), self._scale, self._theme))
        else:
            batch.add(mark)

    def _paint_things(self, things: list[Solid], projection: Projection, batch: VertexBatch) -> None:
        for faces in (thing for thing in things if isinstance(thing, Faces)):
            self._add(flat_thing(faces, projection)[0], batch)
        others = [thing for thing in things if not isinstance(thing, Faces)]
        if not others:
            return
        self._draw_batch(batch)
        vertices, runs = solid_vertices(others, projection, self._scale, self._theme)
        self._load(vertices)
        depth_range = _DEPTH_RANGE * projection.camera.zoom * self._scale

        def draw(run: Run, least: float, most: float) -> None:
            program = self._solid_programs[run.kind]
            self._use(program)
            self._gl.glUniform1f(self._location(program, "depth_range"), depth_range)
            self._gl.glUniform2f(self._location(program, "covers"), least, most)
            self._gl.glDrawArrays(_POINTS if run.kind == CROWD else _TRIANGLES, run.first, run.vertices)

        GL.glEnable(GL.GL_DEPTH_TEST)
        if not self._embedded:
            GL.glEnable(GL.GL_VERTEX_PROGRAM_POINT_SIZE)
        # A crowd comes first and from far to near, so one pass does for it.
        for run in runs:
            if run.any_opaque:
                draw(run, 0.02 if run.kind == CROWD else _OPAQUE, 2.0)
        # Edges and whatever is translucent come second, and leave the depth as it is.
        GL.glDepthMask(False)
        for run in runs:
            if run.kind != CROWD:
                draw(run, 0.0, _OPAQUE if run.any_opaque else 2.0)
        GL.glDepthMask(True)
        GL.glDisable(GL.GL_DEPTH_TEST)

    def _draw_batch(self, batch: VertexBatch) -> None:
        self._draw(self._program, batch.take())

    def _draw(self, program: QOpenGLShaderProgram, vertices: NDArray[np.float32]) -> None:
        if vertices.size:
            self._load(vertices)
            self._use(program)
            self._gl.glDrawArrays(_TRIANGLES, 0, vertices.size // 16)

    def _use(self, program: QOpenGLShaderProgram) -> None:
        program.bind()
        self._gl.glUniform2f(self._location(program, "size"), self._viewport.width(), self._viewport.height())

    def _location(self, program: QOpenGLShaderProgram, uniform: str) -> int:
        if (program, uniform) not in self._locations:
            self._locations[program, uniform] = program.uniformLocation(uniform)
        return self._locations[program, uniform]

    def _load(self, vertices: NDArray[np.float32]) -> None:
        """Fills the buffer. All the programs read four attributes of four floats from it."""
        if not self._loaded:
            self._loaded = True
            self._buffer.bind()
            for location in range(len(ATTRIBUTES)):
                self._program.enableAttributeArray(location)
                self._program.setAttributeBuffer(location, int(GL.GL_FLOAT), 16 * location, 4, 64)
            GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
        self._buffer.allocate(vertices.data, vertices.nbytes)  # type: ignore[call-overload]

    def _unload(self) -> None:
        if self._loaded:
            self._loaded = False
            for location in range(len(ATTRIBUTES)):
                self._program.disableAttributeArray(location)
            self._buffer.release()
            self._program.release()

    def _blit(self, placed: list[tuple[_Sprite, int, int, float]]) -> None:
        self._unload()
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


def _has_depth_buffer() -> bool:
    return int(GL.glGetIntegerv(GL.GL_DEPTH_BITS)) >= 16


def _is_large(mark: Polygons) -> bool:
    if not 0 < len(mark.corners) <= 4 or not mark.corners.size:
        return False
    across = mark.corners[0, :, 0].tolist()
    return _LARGE < max(across) - min(across) < 1e5


def _texture(image: QImage) -> QOpenGLTexture:
    """A new texture. QOpenGLTexture's own upload would ask for what OpenGL ES 2 does not have."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    gl, texture = QOpenGLContext.currentContext().functions(), QOpenGLTexture(QOpenGLTexture.Target.Target2D)
    texture.create()
    texture.bind()
    for name, value in _SAMPLING:
        gl.glTexParameteri(_TEXTURE, name, value)
    layout, size = int(GL.GL_RGBA), (image.width(), image.height())
    gl.glTexImage2D(_TEXTURE, 0, layout, *size, 0, layout, int(GL.GL_UNSIGNED_BYTE), image.constBits())  # type: ignore[arg-type]
    return texture
