"""Qt's mouse, wheel, trackpad and touch events, as calls of the controller."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QInputDevice, QMouseEvent, QNativeGestureEvent, QTouchEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from hatspace.controller.controller import Controller
from hatspace.controller.display.pointer import Cursor, Modifiers, PointerKind, TouchPhase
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
_CURSORS = {
    "grab": Qt.CursorShape.OpenHandCursor,
    "grabbing": Qt.CursorShape.ClosedHandCursor,
    "pointer": Qt.CursorShape.PointingHandCursor,
}


class PointerEvents(QObject):
    """An event filter on a slide's widget."""

    def __init__(self, controller: Controller, widget: SlideWidget) -> None:
        super().__init__(widget)
        self._controller, self._widget = controller, widget
        self._cursor: Cursor = ""
        widget.setMouseTracking(True)
        widget.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._mouse(event)
        elif isinstance(event, QWheelEvent):
            self._zoom(event.position(), 2 ** max(-2, min(2, event.angleDelta().y() / _WHEEL_TO_DOUBLE)))
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._zoom(event.position(), max(0.25, 1 + event.value()))
        elif isinstance(event, QTouchEvent):
            if event.device().type() != QInputDevice.DeviceType.TouchPad:
                self._touch(event)
        else:
            if event.type() == _Type.Leave:
                self._send("leave", QPointF())
            return False
        event.accept()
        return True

    def _mouse(self, event: QMouseEvent) -> None:
        kind = _BUTTONS.get((event.type(), event.button()))
        if event.type() == _Type.MouseMove:
            kind = "drag" if event.buttons() & _LEFT else "hover"
        if kind in ("press", "double-click"):
            self._widget.setFocus()
        if kind:
            self._send(kind, event.position(), _modifiers(event.modifiers()))

    def _send(self, kind: PointerKind, at: QPointF, modifiers: Modifiers = ()) -> None:
        cursor = self._controller.pointer(kind, at.x(), at.y(), modifiers, self._widget.screen_name)
        if cursor != self._cursor:
            self._cursor = cursor
            self._widget.setCursor(_CURSORS[cursor]) if cursor else self._widget.unsetCursor()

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
