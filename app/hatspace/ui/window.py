"""The main window. It assembles the parts, and holds no logic."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QMainWindow, QVBoxLayout, QWidget

from hatspace.drawing.theme import LIGHT, THEMES
from hatspace.lesson.scene import Scene
from hatspace.ui.appearance import dress_application
from hatspace.ui.banner import Banner
from hatspace.ui.board import Board
from hatspace.ui.commands import CommandTable
from hatspace.ui.features import FEATURES
from hatspace.ui.font_warning import watch_fonts
from hatspace.ui.lessons.open_lesson import OpenLesson
from hatspace.ui.lessons.thumbnails import Thumbnails
from hatspace.ui.presenting.overlays import Pointing
from hatspace.ui.presenting.presenter import Presenter
from hatspace.ui.presenting.surface import Surface
from hatspace.ui.quitting import guard_exports
from hatspace.ui.side_panel import SidePanel
from hatspace.ui.stage import Stage
from hatspace.ui.storage import preferences
from hatspace.ui.toolbar import Toolbar
from hatspace.ui.widgets import plain_label

HINT = "Drag a point.  Space plays the projection.  Ctrl+G opens a lesson.  ? lists keys."
_SMALLEST_BOARD = QSize(110, 120)
"""So that the table, the controls and the steps together never push the window off a small screen."""


class Window(QMainWindow):
    lesson_given = Signal(object, object)
    """A lesson has been read and is to be shown; with the LessonFile to save it to, or None."""
    file_wanted = Signal(object)
    """The Path of a recent lesson or table, which is to be opened."""
    closing = Signal()

    def __init__(self, scene: Scene, opengl: bool) -> None:
        theme = THEMES.get(str(preferences().value("theme")), LIGHT)
        dress_application(theme)  # first, since a widget takes its font when it is made
        super().__init__()
        self.setWindowTitle("Hatspace")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.stage = Stage(scene, self)
        self.stage.theme = theme
        self.lessons = OpenLesson(self.stage)
        self.pointing = Pointing(self)
        self.board = Board(self.stage, opengl)
        self.board.setMinimumSize(_SMALLEST_BOARD)
        self.thumbnails = Thumbnails(self.stage, self.board)
        self.surface = Surface(self.board, self.lessons, self.pointing)
        self.gestures = self.surface.gestures
        self.banner = Banner(self.surface)
        self.side_panel = SidePanel(self.stage)
        self.status = plain_label(HINT, wrap=False)
        self.status.setIndent(8)
        self.statusBar().addWidget(self.status, 1)
        self.close_guards: list[Callable[[], bool]] = []
        """Each may keep the window open by returning False."""
        self.dialog_guards: list[Callable[[], bool]] = []
        """Each may forbid a dialog by returning False."""
        self.presenter = Presenter(self)

        centre, row = QWidget(), QHBoxLayout()
        row.addWidget(self.surface, 1)
        row.addWidget(self.side_panel)
        self.column = QVBoxLayout(centre)
        """Features put bars above and below the figures here."""
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addLayout(row, 1)
        self.setCentralWidget(centre)
        self.resize(self.screen().availableSize() * 0.9)

        self.commands = CommandTable(self.menuBar())
        self.commands.attach(self.board)
        for feature in FEATURES:
            self.commands.offer(feature.__name__, feature.install(self))
        self.commands.build_menus()
        self.toolbar = Toolbar(self.stage, self.commands)
        self.addToolBar(self.toolbar)
        self.side_panel.fit_window(self.screen().availableSize().width())
        self.side_panel.setVisible(True)
        self.close_guards.append(partial(guard_exports, self))
        watch_fonts(self)

        self.stage.changed.connect(self.commands.refresh)
        self.stage.failed.connect(self.warn)
        self.board.opengl_lost.connect(
            lambda: self.tell("OpenGL stopped working, so 3D is drawn without it.")
        )
        self.board.setFocus()

    def tell(self, text: str) -> None:
        """In the status line, which the class does not see."""
        self.status.setText(text)

    def warn(self, text: str) -> None:
        self.banner.say(text)

    def may_ask(self) -> bool:
        """Whether a dialog may open now. Every command that opens one asks first."""
        return all(guard() for guard in self.dialog_guards)

    def ask(self, make_dialog: Callable[[], QDialog]) -> None:
        """Opens a dialog, if one may open now."""
        if self.may_ask():
            self.open_dialog(make_dialog())

    def files_read(self) -> tuple[Path, ...]:
        """The lesson's file and those of the tables in use, which no export may replace."""
        from hatspace.ui.data.reading import table_files

        return (*table_files(), *filter(None, [self.lessons.path]))

    def open_dialog(self, dialog: QDialog) -> None:
        self.closing.connect(dialog.reject)
        dialog.open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """From any control, Esc gives the keys back to the figures."""
        if event.key() == Qt.Key.Key_Escape:
            self.board.setFocus()

    def resizeEvent(self, event: object) -> None:
        self.side_panel.fit_window(self.width())

    def close_unasked(self) -> None:
        """For the last guard, when all have had their answers."""
        guards, self.close_guards = self.close_guards, []
        self.close()
        self.close_guards = guards

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(guard() for guard in self.close_guards):
            event.ignore()
            return
        self.closing.emit()
        self.thumbnails.close()
        self.stage.close()
        self.board.release()
