"""The OpenGL panel for a renderer that works on the processor.

Qt composes a whole window through OpenGL as soon as it holds one OpenGL widget. On a software renderer that
costs more than the picture does, so this panel draws off the screen and shows the pixels as an image.
"""

import logging

from OpenGL import GL
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage, QOffscreenSurface, QOpenGLContext, QPainter, QPaintEvent
from PySide6.QtOpenGL import QOpenGLFramebufferObject
from PySide6.QtWidgets import QWidget

from hatspace.drawing.marks import Mark
from hatspace.drawing.theme import LIGHT, Theme
from hatspace.render.gl.painter import GLPainter
from hatspace.render.qt.colours import qcolour


class SoftwareGLPanel(QWidget):
    """A plain widget that shows what OpenGL has drawn in a buffer."""

    failed = Signal()
    """OpenGL has stopped working, and another panel must take over."""
    is_final = True

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._marks: tuple[Mark, ...] = ()
        self._scale, self._theme = 1.0, LIGHT
        self._image = QImage()
        """Null until the marks have been drawn."""
        self._context, self._surface = QOpenGLContext(self), QOffscreenSurface(parent=self)
        self._painter: GLPainter | None = None
        self._buffer: QOpenGLFramebufferObject | None = None

    def show_marks(self, marks: tuple[Mark, ...], scale: float, theme: Theme) -> None:
        self._marks, self._scale, self._theme, self._image = marks, scale, theme, QImage()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        size = (self.size() * ratio).expandedTo(QSize(1, 1))
        if self._image.size() != size:
            try:
                self._image = self._draw(size, ratio)
            except Exception:
                logging.getLogger("hatspace").exception("OpenGL failed; drawing without it")
                self._image = QImage(size, QImage.Format.Format_RGB32)
                self._image.fill(qcolour(self._theme, "paper"))
                self.failed.emit()
            self._image.setDevicePixelRatio(ratio)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)

    def release(self) -> None:
        if self._painter and self._context.makeCurrent(self._surface):
            self._painter.close()
            self._painter = self._buffer = None
            self._context.doneCurrent()

    def _draw(self, size: QSize, ratio: float) -> QImage:
        if not self._context.isValid():
            self._surface.create()
            self._context.create()
        if not self._context.makeCurrent(self._surface):
            raise RuntimeError("OpenGL cannot make a context")
        if self._buffer is None or self._buffer.size() != size:
            self._buffer = QOpenGLFramebufferObject(
                size, QOpenGLFramebufferObject.Attachment.CombinedDepthStencil
            )
        if not self._buffer.bind():
            raise RuntimeError("OpenGL cannot make a frame buffer")
        width, height = size.width(), size.height()
        GL.glViewport(0, 0, width, height)
        self._painter = self._painter or GLPainter()
        self._painter.paint(self._marks, width, height, self._scale * ratio, self._theme)
        # In the byte order of the screen, so that painting it is a plain copy.
        image = QImage(size, QImage.Format.Format_RGB32)
        GL.glReadPixels(0, 0, width, height, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, image.bits())
        image.flip(Qt.Orientation.Vertical)  # OpenGL counts rows from the bottom
        return image
