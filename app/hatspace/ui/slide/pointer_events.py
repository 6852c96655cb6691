"""Qt's mouse, wheel, trackpad, stylus and touch events, as calls of the controller."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import (
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QPointingDevice,
    QTabletEvent,
    QTouchEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from hatspace.controller.display.events import Cursor, Modifiers, PointerKind, TouchPhase
from hatspace.ui.host import Host
from hatspace.ui.slide.cursors import qcursor
from hatspace.ui.slide.slide_widget import SlideWidget

_WHEEL_TO_DOUBLE = 600
_LEFT, _RIGHT, _Type = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, QEvent.Type
_BUTTONS: dict[tuple[QEvent.Type, Qt.MouseButton], PointerKind] = {
    (_Type.MouseButtonPress, _LEFT): "press",
    (_Type.MouseButtonDblClick, _LEFT): "double-click",
    (_Type.MouseButtonRelease, _LEFT): "release",
    (_Type.MouseButtonPress, _RIGHT): "right-click",
    (_Type.MouseButtonDblClick, _RIGHT): "right-click",
}
_PHASES: dict[QEvent.Type, TouchPhase] = {
    _Type.TouchBegin: "begin",
    _Type.TouchUpdate: "move",
    _Type.TouchEnd: "end",
    _Type.TouchCancel: "cancel",
}
_AS_MOUSE = {
    _Type.TabletPress: _Type.MouseButtonPress,
    _Type.TabletMove: _Type.MouseMove,
    _Type.TabletRelease: _Type.MouseButtonRelease,
}


class PointerEvents(QObject):
    """An event filter on a slide's widget."""

    def __init__(self, host: Host, widget: SlideWidget) -> None:
        super().__init__(widget)
        self._controller, self._widget = host.controller, widget
        self._cursor: Cursor = ""
        self._stylus_down = False
        widget.setTabletTracking(True)
        widget.setMouseTracking(True)
        widget.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        widget.installEventFilter(self)
        host.tools_changed.connect(self._follow_tool)
        host.theme_changed.connect(self._follow_tool)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            # Some systems repeat a stylus as the mouse.
            self._stylus_down &= event.buttons() != Qt.MouseButton.NoButton
            if not self._stylus_down:
                self._mouse(event, event.type())
        elif isinstance(event, QTabletEvent):
            if not self._stylus(event):
                event.ignore()  # Qt then sends it as the mouse, with double-clicks
                return True
        elif isinstance(event, QWheelEvent):
            self._zoom(event.position(), 2 ** max(-2, min(2, event.angleDelta().y() / _WHEEL_TO_DOUBLE)))
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._zoom(event.position(), max(0.25, 1 + event.value()))
        elif isinstance(event, QTouchEvent):
            # While the stylus is down, a touch is the hand that holds it.
            if event.device().type() != QInputDevice.DeviceType.TouchPad and not self._stylus_down:
                self._touch(event)
        else:
            if event.type() == _Type.Leave:
                self._stylus_down = False  # in case its release is lost
                self._send("leave", QPointF())
            return False
        event.accept()
        return True

    def _stylus(self, event: QTabletEvent) -> bool:
        """Takes the eraser end, and the tip while it draws: its places are finer than the mouse's."""
        erases = event.pointerType() == QPointingDevice.PointerType.Eraser
        if not (erases or self._stylus_down or self._controller.tools.draws):
            return False
        self._stylus_down = event.buttons() != Qt.MouseButton.NoButton
        if erases:
            self._send("erase" if self._stylus_down else "release", event.position())
        else:
            self._mouse(event, _AS_MOUSE[event.type()])
        return True

    def _mouse(self, event: QMouseEvent | QTabletEvent, happening: QEvent.Type) -> None:
        kind, held = _BUTTONS.get((happening, event.button())), event.buttons()
        if happening == _Type.MouseMove:
            kind = "right-drag" if held == _RIGHT else "drag" if held & _LEFT else "hover"
        if kind in ("press", "double-click"):
            self._widget.setFocus()
        if kind:
            self._send(kind, event.position(), _modifiers(event.modifiers()))

    def _send(self, kind: PointerKind, at: QPointF, modifiers: Modifiers = ()) -> None:
        cursor = self._controller.pointer(kind, at.x(), at.y(), modifiers, self._widget.screen_name)
        if cursor != self._cursor:
            self._show_cursor(cursor)

    def _follow_tool(self) -> None:
        self._show_cursor(self._controller.tools.tool)

    def _show_cursor(self, cursor: Cursor) -> None:
        self._cursor, widget = cursor, self._widget
        if cursor and (frame := widget.frame):
            scale, theme = frame.slide.layout.panel_scale, self._controller.display.theme
            widget.setCursor(
                qcursor(cursor, self._controller.tools.colour, theme, scale, widget.devicePixelRatioF())
            )
        else:
            widget.unsetCursor()

    def _zoom(self, at: QPointF, factor: float) -> None:
        self._controller.wheel(at.x(), at.y(), factor, self._widget.screen_name)

    def _touch(self, event: QTouchEvent) -> None:
        if event.type() == _Type.TouchBegin:
            self._widget.setFocus()
        fingers = [(point.position().x(), point.position().y()) for point in event.points()]
        double_tap = QApplication.doubleClickInterval() / 1000
        self._controller.touch(_PHASES[event.type()], fingers, double_tap, self._widget.screen_name)


def _modifiers(held: Qt.KeyboardModifier) -> Modifiers:
    shift: Modifiers = ["shift"] if held & Qt.KeyboardModifier.ShiftModifier else []
    return [*shift, "control"] if held & Qt.KeyboardModifier.ControlModifier else shift
