"""Holds a board, and whatever lies over it."""

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtWidgets import QWidget

from hatspace.ui.board import Board


class Frame(QWidget):
    """Overlays are the board's siblings, so that they get their own touches and stay out of its pictures."""

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self._shape: QSize | None = None
        board.setParent(self)
        self.setMinimumSize(board.minimumSize())

    def keep_shape(self, shape: QSize | None) -> None:
        """In the shape of another board, this one shows the very same picture."""
        self._shape = shape
        self.resizeEvent(None)

    def resizeEvent(self, event: object) -> None:
        size = (
            self._shape.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            if self._shape
            else self.size()
        )
        spare = self.size() - size
        self.board.setGeometry(QRect(spare.width() // 2, spare.height() // 2, size.width(), size.height()))


class Overlay(QWidget):
    """Covers the board, and lets the mouse through."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.board = frame.board
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(self.board.geometry())
        self.hide()
        self.board.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self.setGeometry(self.board.geometry())
        return False
