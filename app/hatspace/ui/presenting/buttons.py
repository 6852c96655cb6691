"""Buttons large enough for a finger. Over the figures they show only while a mouse or finger is about."""

from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QWidget

from hatspace.ui.actions import Actions
from hatspace.ui.host import Host
from hatspace.ui.parts.icons import icon
from hatspace.ui.slide.surface import Surface

_COMMANDS = {
    "back": "clicker.back",
    "play": "play.toggle",
    "next": "clicker.next",
    "overview": "step.overview",
    "pen": "ink.pen",
    "undo": "edit.undo",
    "controls": "view.controls",
    "close": "present.stop",
}
"""Each button, by the name of its icon, with the id of its command."""
_STYLE = """
Buttons { background: rgba(27, 36, 48, 225); border-radius: 14px }
QToolButton { border: none; border-radius: 10px; background: transparent }
QToolButton:hover { background: rgba(255, 255, 255, 36) }
QToolButton:pressed { background: rgba(255, 255, 255, 72) }
"""
_SIDE, _SMALLEST_SIDE = 60, 44
_AFTER_MOUSE_MS, _AFTER_TOUCH_MS = 2000, 6000
_A_REAL_MOVE = 24


class Buttons(QFrame):
    """A row of buttons for what a clicker and the commonest keys do."""

    def __init__(self, host: Host, actions: Actions, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._playback = host.controller.editor.playback
        self.setStyleSheet(_STYLE)
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 4, 4, 4)
        row.setSpacing(0)
        self.buttons = {name: QToolButton() for name in _COMMANDS}
        for name, button in self.buttons.items():
            button.setIcon(icon(name, "#FFFFFF"))
            button.setIconSize(QSize(30, 30))
            button.setFixedSize(_SIDE, _SIDE)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            action = actions[_COMMANDS[name]]
            button.setAccessibleName(action.text())
            button.setToolTip(action.toolTip())
            button.clicked.connect(action.trigger)
            row.addWidget(button)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetFixedSize)
        self.adjustSize()
        host.playback_changed.connect(self._follow)

    def fit_screen(self, width: int) -> None:
        """Makes the buttons smaller where they would take over a third of the screen's width."""
        side = max(_SMALLEST_SIDE, min(_SIDE, width // 3 // len(self.buttons)))
        for button in self.buttons.values():
            button.setFixedSize(side, side)

    def leave_out(self, name: str) -> None:
        self.buttons[name].hide()
        self.adjustSize()

    def _follow(self) -> None:
        self.buttons["play"].setIcon(icon("pause" if self._playback.playing else "play", "#FFFFFF"))


class FloatingButtons(Buttons):
    """The buttons in a corner of the slide. They and the cursor hide while nothing moves."""

    def __init__(self, host: Host, actions: Actions, surface: Surface) -> None:
        super().__init__(host, actions, surface)
        self._surface = surface
        self._mouse: QPointF | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._rest)
        for button in self.buttons.values():
            button.pressed.connect(lambda: self._timer.start(_AFTER_TOUCH_MS))
        self.hide()
        surface.setCursor(Qt.CursorShape.BlankCursor)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        surface.slide.installEventFilter(self)

    def remove(self) -> None:
        self._surface.slide.removeEventFilter(self)
        self._surface.unsetCursor()
        self._timer.stop()
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseMove and isinstance(event, QMouseEvent) and not event.buttons():
            # A window that changes size under a still mouse is sent a move too.
            at = event.globalPosition()
            self._mouse = self._mouse or at
            if (at - self._mouse).manhattanLength() > _A_REAL_MOVE:
                self._mouse = at
                self._appear(_AFTER_MOUSE_MS)
        elif kind == QEvent.Type.TouchEnd:
            self._appear(_AFTER_TOUCH_MS)
        elif kind in (QEvent.Type.MouseButtonPress, QEvent.Type.TouchBegin, QEvent.Type.Resize):
            self.hide()
        return False

    def _appear(self, milliseconds: int) -> None:
        slide = self._surface.slide.geometry()
        self.move(slide.right() - self.width() - 16, slide.bottom() - self.height() - 16)
        self._surface.unsetCursor()
        self.show()
        self._timer.start(milliseconds)

    def _rest(self) -> None:
        if QGuiApplication.mouseButtons():
            self._timer.start()
        else:
            self.hide()
            self._surface.setCursor(Qt.CursorShape.BlankCursor)
