"""Under the figures: the strip of steps, its buttons, the step's clicks and its editor."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from hatspace.controller.commands.table import Command
from hatspace.ui.actions import Actions
from hatspace.ui.host import Host
from hatspace.ui.lessons.click_panel import ClickPanel
from hatspace.ui.lessons.step_editor import StepEditor
from hatspace.ui.lessons.strip import StepStrip
from hatspace.ui.lessons.thumbnails import Thumbnails
from hatspace.ui.parts.appearance import apply_stylesheet
from hatspace.ui.parts.icons import icon

_BUTTONS = {
    "step.add": ("add", "Add step"),
    "step.duplicate": ("duplicate", "Duplicate"),
    "step.delete": ("delete", "Delete"),
    "step.keep-changes": ("update", "Keep changes"),
    "step.revert": ("restore", "As saved"),
}
"""Each command's icon and short title."""
_ROOM_FOR_WORDS = 1250
_ROOM_FOR_CLICKS = 660
_ROOM_FOR_OPTIONS = 520


class LessonPanel(QWidget):
    """The panel of steps. It is hidden until there is a lesson or it is asked for, and while presenting."""

    def __init__(self, host: Host, actions: Actions, thumbnails: Thumbnails, slide: QWidget) -> None:
        super().__init__()
        self._controller, self._actions, self._slide = host.controller, actions, slide
        self.wanted = self._had_steps = False
        self.strip, self.editor = StepStrip(host, thumbnails), StepEditor(host, slide)
        self.clicks = ClickPanel(host, actions)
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
        self._row.addWidget(self.clicks)
        self._row.addWidget(self.editor, 2)
        self._tools: dict[str, QToolButton] = {}
        # However narrow the table leaves it, this never pushes the window past the screen's edge.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()
        self.strip.menu_wanted.connect(self._show_menu)
        self.editor.show_notes.toggled.connect(lambda shown: self._row.setStretch(1, 5 if shown else 2))
        host.lesson_changed.connect(self._follow_lesson)
        host.presentation_changed.connect(self._follow)
        host.theme_changed.connect(self._follow_theme)

    def commands(self) -> list[Command]:
        lesson, presentation = self._controller.lesson, self._controller.presentation
        return [
            Command(
                "step.edit-title",
                "Lesson",
                "Edit the title",
                self._edit_title,
                "Tab goes on to the caption; Esc goes back to the figures",
                keys=("F2",),
                enabled=lambda: bool(lesson.state.steps) and not presentation.active,
                order=20,
            ),
            Command(
                "lesson.steps",
                "Lesson",
                "Steps",
                lambda: self.want(not self.wanted),
                "Show or hide the lesson's steps",
                keys=("F8",),
                checked=lambda: self.wanted,
                enabled=lambda: not presentation.active,
                order=1,
            ),
        ]

    def want(self, wanted: bool) -> None:
        self.wanted = wanted
        self._follow()

    def _edit_title(self) -> None:
        self.want(True)
        self.editor.title.setFocus()
        self.editor.title.selectAll()

    def _follow_lesson(self) -> None:
        has_steps = bool(self._controller.lesson.state.steps)
        if has_steps and not self._had_steps:
            self.want(True)
        self._had_steps = has_steps

    def _follow(self) -> None:
        shown = self.wanted and not self._controller.presentation.active
        if shown and not self._buttons.count():
            apply_stylesheet(self)
            self._add_buttons()
        if not shown and self.isAncestorOf(self.window().focusWidget()):
            self._slide.setFocus()
        self.setVisible(shown)

    def _add_buttons(self) -> None:
        for command_id, (name, label) in _BUTTONS.items():
            action, button = self._actions[command_id], QToolButton()
            action.setIconText(label)
            button.setDefaultAction(action)
            button.setAccessibleName(action.text())
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._buttons.addWidget(button)
            self._tools[name] = button
        self._buttons.addStretch()
        self._follow_theme()

    def _follow_theme(self) -> None:
        for name, button in self._tools.items():
            button.defaultAction().setIcon(icon(name, self._controller.display.theme.colours["ink"]))

    def resizeEvent(self, event: object) -> None:
        self.editor.show_options(self.width() >= _ROOM_FOR_OPTIONS)
        self.clicks.setVisible(self.width() >= _ROOM_FOR_CLICKS)
        self.clicks.setFixedWidth(min(300, max(160, self.width() // 6)))
        style = Qt.ToolButtonStyle
        roomy = self.width() >= _ROOM_FOR_WORDS
        for button in self._tools.values():
            button.setToolButtonStyle(style.ToolButtonTextBesideIcon if roomy else style.ToolButtonIconOnly)

    def _show_menu(self, at: QPoint) -> None:
        self._actions.pop_up(_BUTTONS, self, at)
