"""What can lie over a board in class: a large pointer, a spotlight, or black."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPointerEvent, QPolygonF, QRadialGradient

from hatspace.render.qt.colours import qcolour
from hatspace.ui.presenting.frame import Frame, Overlay

MODES = "", "pointer", "spotlight"
_ARROW = (0, 0), (0, 0.82), (0.2, 0.64), (0.35, 0.98), (0.5, 0.92), (0.35, 0.58), (0.61, 0.58)
_POINTER, _SPOT = 0.085, 0.16
"""As parts of the board's height."""
_POINTING = QEvent.Type.MouseMove, QEvent.Type.TouchBegin, QEvent.Type.TouchUpdate


class Pointing(QObject):
    """Shared by the boards, so that pointing on the laptop points on the projector."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.mode = ""
        self.at = 0.5, 0.5
        """As parts of a board's width and height."""

    def cycle(self) -> None:
        self.mode = MODES[(MODES.index(self.mode) + 1) % len(MODES)]
        self.changed.emit()


class Pointer(Overlay):
    def __init__(self, frame: Frame, pointing: Pointing) -> None:
        self._pointing, self._mode, self._painted = pointing, "", QRect()
        super().__init__(frame)
        pointing.changed.connect(self._follow)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _POINTING and isinstance(event, QPointerEvent) and event.pointCount():
            at = event.point(0).position()
            self._pointing.at = at.x() / self.width(), at.y() / self.height()
            if self._mode:
                self._pointing.changed.emit()
        return super().eventFilter(watched, event)

    def _centre(self) -> QPointF:
        return QPointF(self._pointing.at[0] * self.width(), self._pointing.at[1] * self.height())

    def _follow(self) -> None:
        reach = _SPOT * self.height() + 2
        near = QRectF(-reach, -reach, 2 * reach, 2 * reach).translated(self._centre()).toAlignedRect()
        self.update(near.united(self._painted) if self._mode == self._pointing.mode else self.rect())
        self._mode, self._painted = self._pointing.mode, near
        self.setVisible(bool(self._mode))

    def paintEvent(self, event: QPaintEvent) -> None:
        centre, theme = self._centre(), self.board.stage.theme
        with QPainter(self) as painter:
            if self._mode == "spotlight":
                shade = QRadialGradient(centre, _SPOT * self.height())
                shade.setColorAt(0.94, QColor(0, 0, 0, 0))
                shade.setColorAt(1, QColor(0, 0, 0, 160))
                painter.fillRect(event.rect(), shade)
            else:
                size = _POINTER * self.height()
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(qcolour(theme, "ink"), size / 24, j=Qt.PenJoinStyle.RoundJoin))
                painter.setBrush(qcolour(theme, "accent"))
                painter.drawPolygon(QPolygonF([centre + QPointF(*corner) * size for corner in _ARROW]))


class Blank(Overlay):
    """It takes the mouse, so that nothing is dragged unseen."""

    pressed = Signal()

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.BlankCursor)

    def mousePressEvent(self, event: object) -> None:
        self.pressed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
