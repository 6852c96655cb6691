"""The pyqtgraph panel: for 2D figures, and for 3D ones where there is no OpenGL."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPainterStateGuard
from PySide6.QtWidgets import QWidget

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Mark
from hatspace.drawing.theme import LIGHT, Theme
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.primitives import pyqtgraph


def paint_widget(
    marks_painter: MarkPainter,
    painter: QPainter,
    widget: QWidget,
    marks: Iterable[Mark],
    scale: float,
    theme: Theme,
) -> None:
    """Fills a widget, counting in the screen's own pixels so that lines are sharp at any scaling."""
    ratio = widget.devicePixelRatioF()
    pixels = Rect(0, 0, -int(-widget.width() * ratio // 1), -int(-widget.height() * ratio // 1))
    with QPainterStateGuard(painter):
        painter.scale(1 / ratio, 1 / ratio)
        marks_painter.paint(painter, marks, pixels, scale * ratio, theme, opaque=True)


class FlatPanel(pyqtgraph.GraphicsView):
    """Its ranges live in the scene and its axes are marks, so it needs no ViewBox."""

    failed = Signal(object)
    """The marks could not be painted, with this exception."""
    _refined = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self._refined.connect(self.viewport().update, Qt.ConnectionType.QueuedConnection)
        self._painter = MarkPainter(on_refined=self._refined.emit)
        self._marks: tuple[Mark, ...] = ()
        self._scale, self._theme = 1.0, LIGHT

    @property
    def is_final(self) -> bool:
        return self._painter.is_final

    def show_marks(self, marks: tuple[Mark, ...], scale: float, theme: Theme) -> None:
        self._marks, self._scale, self._theme = marks, scale, theme
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.resetTransform()
        try:
            paint_widget(self._painter, painter, self.viewport(), self._marks, self._scale, self._theme)
        except Exception as error:
            painter.fillRect(self.viewport().rect(), qcolour(self._theme, "paper"))
            self._marks = ()
            self.failed.emit(error)

    def hideEvent(self, event: QHideEvent) -> None:
        """What it keeps is several times its own size in memory."""
        self._painter.close()
        self._painter = MarkPainter(on_refined=self._refined.emit)

    def release(self) -> None:
        self._painter.close()
