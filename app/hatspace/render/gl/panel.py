"""The OpenGL panel for a graphics processor."""

import logging

from PySide6.QtCore import Signal
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QWidget

from hatspace.drawing.marks import Mark
from hatspace.drawing.theme import LIGHT, Theme
from hatspace.render.gl.painter import GLPainter


class GLPanel(QOpenGLWidget):
    """A widget that shows marks with OpenGL."""

    failed = Signal()
    """OpenGL has stopped working, and another panel must take over."""
    is_final = True

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._painter: GLPainter | None = None
        self._marks: tuple[Mark, ...] = ()
        self._scale, self._theme = 1.0, LIGHT

    def show_marks(self, marks: tuple[Mark, ...], scale: float, theme: Theme) -> None:
        self._marks, self._scale, self._theme = marks, scale, theme
        self.update()

    def initializeGL(self) -> None:
        # Also called with a fresh context after sleep, or a change of screen.
        self._painter = None
        self.context().aboutToBeDestroyed.connect(self.release)

    def paintGL(self) -> None:
        ratio = self.devicePixelRatioF()
        try:
            self._painter = self._painter or GLPainter()
            width, height = round(self.width() * ratio), round(self.height() * ratio)
            self._painter.paint(self._marks, width, height, self._scale * ratio, self._theme)
        except Exception:
            logging.getLogger("hatspace").exception("OpenGL failed; drawing without it")
            self.failed.emit()

    def release(self) -> None:
        if self._painter:
            self.makeCurrent()
            self._painter.close()
            self._painter = None
            self.doneCurrent()
