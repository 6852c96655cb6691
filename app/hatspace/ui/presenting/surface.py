"""A board with all that can lie over it, and the projector's window, which holds nothing else."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from hatspace.render.qt.flat_panel import FlatPanel
from hatspace.ui.board import Board
from hatspace.ui.gestures import Gestures
from hatspace.ui.lessons.fade import Fade
from hatspace.ui.lessons.open_lesson import OpenLesson
from hatspace.ui.presenting.buttons import FloatingButtons
from hatspace.ui.presenting.frame import Frame
from hatspace.ui.presenting.overlays import Blank, Pointer, Pointing

if TYPE_CHECKING:
    from hatspace.ui.window import Window


class Surface(Frame):
    def __init__(self, board: Board, lessons: OpenLesson, pointing: Pointing) -> None:
        super().__init__(board)
        self.gestures = Gestures(board)
        self.fade = Fade(self, lessons)
        self.pointer = Pointer(self, pointing)
        self.blank = Blank(self)

    def repaint_afresh(self) -> None:
        """After sleep, what OpenGL held may be gone without a word."""
        for shown in self.board.shown.values():
            if not isinstance(shown.panel, FlatPanel):
                shown.panel.release()
            shown.panel.show_marks(shown.picture.marks, shown.scale, self.board.stage.theme)
        self.board.update()


class Projector(QWidget):
    closed = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._commands = window.commands
        self.setWindowTitle("Projector")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.board = Board(window.stage, window.board.opengl)
        self.surface = Surface(self.board, window.lessons, window.pointing)
        self.buttons = FloatingButtons(self.surface, window.commands)
        self.buttons.leave_out("controls")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.surface)
        self._commands.attach(self.board)
        self.board.setFocus()

    def remove(self) -> None:
        self._commands.detach(self.board)
        self.board.release()
        self.hide()
        self.deleteLater()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.closed.emit()
