"""The pyqtgraph panel: for 2D figures, and for 3D ones where there is no OpenGL."""

import math
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPainterStateGuard
from PySide6.QtWidgets import QWidget

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Mark
from hatspace.drawing.pair_lines.coverage import Steps, finished
from hatspace.drawing.theme import LIGHT, Theme
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.primitives import pyqtgraph
from hatspace.tasks.task import Task

_REST_MILLISECONDS = 60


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
    pixels = Rect(0, 0, math.ceil(widget.width() * ratio), math.ceil(widget.height() * ratio))
    with QPainterStateGuard(painter):
        painter.scale(1 / ratio, 1 / ratio)
        marks_painter.paint(painter, marks, pixels, scale * ratio, theme, opaque=True)


class ThreadedRefiner(QObject):
    """A `Refiner` that runs its steps as a task, once they have not been replaced for a moment."""

    refined = Signal()
    failed = Signal(object)
    """Both are emitted on the task's thread."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._steps: Steps[bool]
        self._task: Task[bool] | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._rest.timeout.connect(self._start)

    def run(self, steps: Steps[bool]) -> None:
        self.cancel()
        self._steps = steps
        self._rest.start()

    def cancel(self) -> None:
        self._rest.stop()
        if self._task:
            self._task.cancel()

    def close(self) -> None:
        self.cancel()
        if self._task:
            self._task.close()

    def _start(self) -> None:
        self._task = Task(partial(finished, self._steps), self._report, after=self._task)

    def _report(self, task: Task[bool]) -> None:
        if task.wanted and task.error:
            self.failed.emit(task.error)
        elif task.wanted and task.result():
            self.refined.emit()


class FlatPanel(pyqtgraph.GraphicsView):
    """A widget that shows marks. Its axes are marks too, so it has no ViewBox."""

    failed = Signal(object)
    """The marks could not be painted, with this exception."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self._refiner = ThreadedRefiner(self)
        self._refiner.refined.connect(self.viewport().update, Qt.ConnectionType.QueuedConnection)
        self._refiner.failed.connect(self.failed, Qt.ConnectionType.QueuedConnection)
        self._painter = MarkPainter(refiner=self._refiner)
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
        """Drops the kept pixels, which take several times the panel's own size in memory."""
        self._painter.close()
        self._painter = MarkPainter(refiner=self._refiner)

    def release(self) -> None:
        self._painter.close()
