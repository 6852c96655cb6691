"""Under the figures: the strip of steps, its buttons and the step's editor."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from hatspace.ui.appearance import dress
from hatspace.ui.icons import icon
from hatspace.ui.lessons.step_editor import StepEditor
from hatspace.ui.lessons.strip import Strip

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_BUTTONS = {
    "Add step": ("add", "Add step"),
    "Duplicate step": ("duplicate", "Duplicate"),
    "Delete step": ("delete", "Delete"),
    "Keep the changes": ("update", "Keep changes"),
    "Return to the saved step": ("restore", "As saved"),
}
_ROOM_FOR_WORDS = 1000
_ROOM_FOR_OPTIONS = 520


class LessonPanel(QWidget):
    """Hidden until there is a lesson or it is asked for, and always while presenting."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        self.wanted = self._had_steps = False
        self.strip, self.editor = Strip(window.lessons, window.thumbnails), StepEditor(window)
        self._buttons = QHBoxLayout()
        self._buttons.setContentsMargins(6, 0, 0, 0)
        self._buttons.setSpacing(4)
        left = QVBoxLayout()
        left.setSpacing(0)
        left.addWidget(self.strip)
        left.addLayout(self._buttons)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(4, 2, 10, 2)
        self._row.setSpacing(12)
        self._row.addLayout(left, 5)
        self._row.addWidget(self.editor, 2)
        self._tools: dict[str, QToolButton] = {}
        self._ink = ""
        # However narrow the table leaves it, this never pushes the window past the screen's edge.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()
        self.strip.menu_wanted.connect(self._show_menu)
        self.editor.show_notes.toggled.connect(lambda shown: self._row.setStretch(1, 5 if shown else 2))
        window.lessons.changed.connect(self._follow_lesson)
        window.presenter.changed.connect(self._follow)

    def want(self, wanted: bool) -> None:
        self.wanted = wanted
        self._follow()

    def edit_title(self) -> None:
        self.want(True)
        self.editor.title.setFocus()
        self.editor.title.selectAll()

    def _follow_lesson(self) -> None:
        has_steps = bool(self._window.lessons.lecture.steps)
        if has_steps and not self._had_steps:
            self.want(True)
        self._had_steps = has_steps

    def _follow(self) -> None:
        shown = self.wanted and not self._window.presenter.active
        if shown and not self._buttons.count():
            dress(self)
            self._add_buttons()
        if not shown and self.isAncestorOf(self._window.focusWidget()):
            self._window.board.setFocus()
        self.setVisible(shown)

    def _add_buttons(self) -> None:
        for title, (name, label) in _BUTTONS.items():
            action, button = self._window.commands.action(title), QToolButton()
            action.setIconText(label)
            button.setDefaultAction(action)
            button.setAccessibleName(title)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._buttons.addWidget(button)
            self._tools[name] = button
        self._buttons.addStretch()
        self._window.stage.changed.connect(self._follow_theme)
        self._follow_theme()

    def _follow_theme(self) -> None:
        if self._ink != (ink := self._window.stage.theme.colours["ink"]):
            self._ink = ink
            for name, button in self._tools.items():
                button.defaultAction().setIcon(icon(name, ink))

    def resizeEvent(self, event: object) -> None:
        self.editor.show_options(self.width() >= _ROOM_FOR_OPTIONS)
        style = Qt.ToolButtonStyle
        roomy = self.width() >= _ROOM_FOR_WORDS
        for button in self._tools.values():
            button.setToolButtonStyle(style.ToolButtonTextBesideIcon if roomy else style.ToolButtonIconOnly)

    def _show_menu(self, at: QPoint) -> None:
        self._window.commands.refresh()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([self._window.commands.action(title) for title in _BUTTONS])
        menu.popup(at)
