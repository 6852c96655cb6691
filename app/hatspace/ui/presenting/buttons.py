"""Buttons large enough for a finger. Over the figures they show only while a mouse or finger is about."""

from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QWidget

from hatspace.ui.commands import CommandTable
from hatspace.ui.icons import icon
from hatspace.ui.presenting.frame import Frame
from hatspace.ui.stage import Stage

_COMMANDS = {
    "back": "Back",
    "play": "Play or pause",
    "next": "Next",
    "undo": "Undo",
    "controls": "Controls",
    "close": "Stop presenting",
}
_STYLE = """
Buttons { background: rgba(27, 36, 48, 225); border-radius: 14px }
QToolButton { border: none; border-radius: 10px; background: transparent }
QToolButton:hover { background: rgba(255, 255, 255, 36) }
QToolButton:pressed { background: rgba(255, 255, 255, 72) }
"""
_SIDE = 60
_AFTER_MOUSE_MS, _AFTER_TOUCH_MS = 2000, 6000
_A_REAL_MOVE = 24


class Buttons(QFrame):
    def __init__(self, stage: Stage, commands: CommandTable, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._stage = stage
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
            button.setAccessibleName(_COMMANDS[name])
            action = commands.action(_COMMANDS[name])
            button.setToolTip(action.toolTip())
            button.clicked.connect(action.trigger)
            row.addWidget(button)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetFixedSize)
        self.adjustSize()
        stage.playback.changed.connect(self._follow)

    def leave_out(self, name: str) -> None:
        self.buttons[name].hide()
        self.adjustSize()

    def _follow(self) -> None:
        self.buttons["play"].setIcon(icon("pause" if self._stage.playback.playing else "play", "#FFFFFF"))


class FloatingButtons(Buttons):
    def __init__(self, frame: Frame, commands: CommandTable) -> None:
        super().__init__(frame.board.stage, commands, frame)
        self._frame = frame
        self._mouse: QPointF | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._rest)
        for button in self.buttons.values():
            button.pressed.connect(lambda: self._timer.start(_AFTER_TOUCH_MS))
        self.hide()
        frame.setCursor(Qt.CursorShape.BlankCursor)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        frame.board.installEventFilter(self)

    def remove(self) -> None:
        self._frame.board.removeEventFilter(self)
        self._frame.unsetCursor()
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
        board = self._frame.board.geometry()
        self.move(board.right() - self.width() - 16, board.bottom() - self.height() - 16)
        self._frame.unsetCursor()
        self.show()
        self._timer.start(milliseconds)

    def _rest(self) -> None:
        if QGuiApplication.mouseButtons():
            self._timer.start()
        else:
            self.hide()
            self._frame.setCursor(Qt.CursorShape.BlankCursor)
