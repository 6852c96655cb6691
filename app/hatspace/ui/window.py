"""The main window. It assembles the parts, and holds no logic."""

from importlib import resources
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QIcon, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QVBoxLayout, QWidget

from hatspace.controller.commands.table import Command
from hatspace.controller.display.display import MAIN
from hatspace.drawing.notation import GEOMETRY, NOTATIONS
from hatspace.drawing.theme import LIGHT, THEMES
from hatspace.lesson.scene import Scene
from hatspace.render.probe import OpenGLKind
from hatspace.ui.actions import Actions
from hatspace.ui.controls.side_panel import SidePanel
from hatspace.ui.controls.toolbar import Toolbar
from hatspace.ui.data.commands import data_commands
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.export.commands import export_commands
from hatspace.ui.host import Host
from hatspace.ui.key_sheet import key_sheet_command
from hatspace.ui.lessons.examples import example_commands
from hatspace.ui.lessons.files import LessonFiles
from hatspace.ui.lessons.panel import LessonPanel
from hatspace.ui.lessons.recent import RecentFiles
from hatspace.ui.lessons.recovery_bar import RecoveryBar
from hatspace.ui.lessons.thumbnails import Thumbnails
from hatspace.ui.manual.command import manual_command
from hatspace.ui.opening.opener import Opener
from hatspace.ui.parts.appearance import apply_theme
from hatspace.ui.parts.widgets import plain_label
from hatspace.ui.picker.command import picker_command
from hatspace.ui.preferences import preferences
from hatspace.ui.presenting.presenter import Presenter, WindowParts
from hatspace.ui.quitting import QuitGuard
from hatspace.ui.slide.banner import Banner
from hatspace.ui.slide.font_warning import watch_fonts
from hatspace.ui.slide.slide_widget import SlideWidget
from hatspace.ui.slide.surface import Surface
from hatspace.ui.tasks import TaskBars

if TYPE_CHECKING:
    from hatspace.lesson.lesson import Lesson
    from hatspace.storage.lesson_files import LessonFile
    from hatspace.storage.table_files import TableOrigin

HINT = (
    "Drag a point.  Space plays the projection.  Ctrl+G opens a lesson.  ? lists keys.  F1 opens the manual."
)
_SMALLEST_SLIDE = QSize(110, 120)
"""So that the table, the controls and the steps together never push the window off a small screen."""


class Window(QMainWindow):
    """The main window. Each part is handed what it needs, and none knows this class."""

    def __init__(self, scene: Scene, opengl: OpenGLKind) -> None:
        theme = THEMES.get(str(preferences().value("theme")), LIGHT)
        apply_theme(theme)  # first, since a widget takes its font when it is made
        super().__init__()
        QGuiApplication.setWindowIcon(QIcon(str(resources.files("hatspace.resources") / "icon.svg")))
        self.setWindowTitle("Hatspace")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.resize(self.screen().availableSize() * 0.9)
        self.host = host = Host(scene, self)
        self.controller = host.controller
        self.controller.display.set_theme(theme)
        self.controller.display.prefer_notation(NOTATIONS.get(str(preferences().value("notation")), GEOMETRY))
        host.theme_changed.connect(self._follow_theme)
        host.preferred_notation_changed.connect(self._keep_notation)
        host.lesson_changed.connect(self._follow_lesson)

        self.status = plain_label(HINT, wrap=False)
        self.status.setIndent(8)
        self.statusBar().addWidget(self.status, 1)
        self.controller.messages.status.connect(self.status.setText)
        self.menu_actions = actions = Actions(host, self.menuBar())
        self.dialogs, self.tasks = Dialogs(self, host), TaskBars(host, self.statusBar())
        recent = RecentFiles(self.controller.commands, self)
        self.files = LessonFiles(host, self.dialogs, recent)
        self.opener = Opener(host, self.dialogs, self.tasks, self.files, recent)
        self.quit_guard = QuitGuard(self, host, self.dialogs, self.tasks, self.files)

        self.slide = SlideWidget(host, MAIN, opengl)
        self.slide.setMinimumSize(_SMALLEST_SLIDE)
        actions.attach(self.slide)
        self.surface = Surface(host, self.slide)
        self.banner = Banner(self.surface, self.controller.messages)
        self.side_panel = SidePanel(host)
        self.thumbnails = Thumbnails(host, self.slide)
        self.recovery_bar = RecoveryBar(host, self.files)
        self.lesson_panel = LessonPanel(host, actions, self.thumbnails, self.slide)
        parts = WindowParts(self, self._lay_out(), self.surface, self.side_panel, self.banner)
        self.presenter = Presenter(host, actions, self.dialogs, self.thumbnails, parts)
        self.controller.commands.add(self._commands())
        actions.build_menus()
        self.toolbar = Toolbar(host, actions)
        self.addToolBar(self.toolbar)
        self.side_panel.fit_window(self.screen().availableSize().width())
        self.side_panel.setVisible(True)
        watch_fonts(host)
        self.slide.setFocus()

    def open_lesson(self, lesson: "Lesson", file: "LessonFile | None") -> None:
        """Shows a lesson that has been read, with the file to save it to."""
        self.files.open(lesson, file)

    def announce_table(self, origin: "TableOrigin") -> None:
        """Says where the table on show came from."""
        self.opener.announce(origin)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Gives the keys back to the figures at Esc, from any control."""
        if event.key() == Qt.Key.Key_Escape:
            self.slide.setFocus()

    def resizeEvent(self, event: object) -> None:
        self.side_panel.fit_window(self.width())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.quit_guard.allows_closing():
            self.host.close()
            self.slide.release()
        else:
            event.ignore()

    def _lay_out(self) -> QVBoxLayout:
        centre, row = QWidget(), QHBoxLayout()
        row.addWidget(self.surface, 1)
        row.addWidget(self.side_panel)
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.recovery_bar)
        column.addLayout(row, 1)
        column.addWidget(self.lesson_panel)
        self.setCentralWidget(centre)
        return column

    def _commands(self) -> list[Command]:
        """The commands that need a widget, a file or the clipboard. The controller has the rest."""
        host, dialogs, tasks, files_read = self.host, self.dialogs, self.tasks, self.opener.files_read
        return [
            *self.side_panel.commands(),
            *self.opener.commands(),
            *data_commands(host, dialogs, tasks, files_read, self, self.side_panel, self.slide),
            *self.presenter.commands(),
            *self.files.commands(on_new=lambda: self.lesson_panel.want(True)),
            *self.recovery_bar.commands(),
            *self.lesson_panel.commands(),
            *export_commands(host, dialogs, tasks, files_read),
            *example_commands(host, dialogs, self.files),
            picker_command(host, self.menu_actions, dialogs, self.thumbnails),
            manual_command(host, dialogs),
            key_sheet_command(self.controller, dialogs),
            Command("file.quit", "File", "Quit", self.close, "Close Hatspace", keys=("Ctrl+Q",), order=99),
        ]

    def _follow_theme(self) -> None:
        theme = self.controller.display.theme
        apply_theme(theme)
        preferences().setValue("theme", theme.name)

    def _keep_notation(self) -> None:
        preferences().setValue("notation", self.controller.display.preferred_notation.name)

    def _follow_lesson(self) -> None:
        lesson, path = self.controller.lesson, self.files.path
        name = path.name if path else lesson.saved.title or "New lesson"
        self.setWindowTitle(
            f"{name.replace('[*]', '[*][*]')}[*]" if path or lesson.state.steps else "Hatspace[*]"
        )
        self.setWindowModified(lesson.unsaved)
