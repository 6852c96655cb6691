"""What can lie over a slide: the last step as it fades, a large pointer, a spotlight, or black."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPointerEvent,
    QPolygonF,
    QRadialGradient,
)
from PySide6.QtWidgets import QWidget

from hatspace.render.qt.colours import qcolour
from hatspace.ui.host import Host
from hatspace.ui.slide.slide_widget import SlideWidget

_ARROW = (0, 0), (0, 0.82), (0.2, 0.64), (0.35, 0.98), (0.5, 0.92), (0.35, 0.58), (0.61, 0.58)
_POINTER, _SPOT = 0.085, 0.16
"""As parts of the slide's height."""
_POINTING = QEvent.Type.MouseMove, QEvent.Type.TabletMove, QEvent.Type.TouchBegin, QEvent.Type.TouchUpdate


class Overlay(QWidget):
    """Covers a slide's widget, as its sibling, and lets the mouse through."""

    def __init__(self, slide: SlideWidget) -> None:
        super().__init__(slide.parentWidget())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._slide = slide
        self.setGeometry(slide.geometry())
        self.hide()
        slide.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self.setGeometry(self._slide.geometry())
        return False


class Fade(Overlay):
    """The picture of the step before, during a cross-fade."""

    def __init__(self, host: Host, slide: SlideWidget) -> None:
        super().__init__(slide)
        self._old, self._opacity = QPixmap(), 0.0
        host.fade_begins.connect(self._begin)
        host.drawn.connect(self._follow)

    def _begin(self, screen_name: str) -> None:
        if screen_name == self._slide.screen_name:
            self._old, self._opacity = self._slide.grab(), 1.0
            self.show()

    def _follow(self) -> None:
        if self.isHidden():
            return
        self._opacity = self._slide.frame.fading if self._slide.frame else 0.0
        if self._opacity:
            self.update()
        else:
            self._old = QPixmap()
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(self._opacity)
            painter.drawPixmap(self.rect(), self._old)


class LargePointer(Overlay):
    """A large arrow, or a spotlight, that follows the mouse on any screen."""

    def __init__(self, host: Host, slide: SlideWidget) -> None:
        self._presentation, self._display = host.controller.presentation, host.controller.display
        self._mode, self._painted = "", QRect()
        super().__init__(slide)
        host.pointed.connect(self._follow)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _POINTING and isinstance(event, QPointerEvent) and event.pointCount():
            at = event.point(0).position()
            self._presentation.point_at((at.x() / self.width(), at.y() / self.height()))
        return super().eventFilter(watched, event)

    def _centre(self) -> QPointF:
        across, down = self._presentation.pointer_at
        return QPointF(across * self.width(), down * self.height())

    def _follow(self) -> None:
        reach = _SPOT * self.height() + 2
        near = QRectF(-reach, -reach, 2 * reach, 2 * reach).translated(self._centre()).toAlignedRect()
        self.update(
            near.united(self._painted) if self._mode == self._presentation.pointer_style else self.rect()
        )
        self._mode, self._painted = self._presentation.pointer_style, near
        self.setVisible(bool(self._mode))

    def paintEvent(self, event: QPaintEvent) -> None:
        centre, theme = self._centre(), self._display.theme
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
    """Black over the slide. It takes the mouse, so that nothing is dragged unseen."""

    def __init__(self, host: Host, slide: SlideWidget) -> None:
        super().__init__(slide)
        self._presentation = host.controller.presentation
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.BlankCursor)

    def mousePressEvent(self, event: object) -> None:
        self._presentation.unblank()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
