"""What the strip of steps and the list of clicks do alike with the mouse and the keys."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QListWidget

from hatspace.controller.controller import Controller

_DELETING = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


class ReorderableList(QListWidget):
    """A list in which a press goes to an item, a drag moves it, Delete removes it and Space plays."""

    menu_wanted = Signal(QPoint)

    def __init__(self, controller: Controller, delete_command: str) -> None:
        super().__init__()
        self._controller, self._lesson, self._delete_command = controller, controller.lesson, delete_command
        self._pressed: QPoint | None = None
        self._gap: int | None = None
        """Where the item that is being dragged would go: before the item of this row."""
        self.setUniformItemSizes(True)

    def _go(self, row: int) -> bool:
        """Shows what a row stands for, and says whether that can be dragged."""
        raise NotImplementedError

    def _drag_to(self, position: QPoint) -> int:
        """Scrolls towards a position, and returns the gap that is nearest to it."""
        raise NotImplementedError

    def _move_to(self, row: int) -> None:
        """Moves the current item to this row."""
        raise NotImplementedError

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        can_move = self._go(self.indexAt(position).row())
        self._pressed = position if can_move and event.button() == Qt.MouseButton.LeftButton else None
        if event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        position = event.position().toPoint()
        way = (position - self._pressed).manhattanLength()
        if self._gap is not None or way > QApplication.startDragDistance():
            self._gap = self._drag_to(position)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, self._gap, self._pressed = self._gap, None, None
        if gap is not None:
            self._move_to(gap - (gap > self.currentRow()))
            self.viewport().update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() in _DELETING)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _DELETING:
            self._controller.run(self._delete_command)
        elif event.key() == Qt.Key.Key_Space:
            self._controller.run("play.toggle")
        else:
            event.ignore()
