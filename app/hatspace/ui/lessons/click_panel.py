"""The list of the step's clicks, with the buttons that add and remove one."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from hatspace.ui.actions import Actions
from hatspace.ui.host import Host
from hatspace.ui.lessons.click_list import ClickList
from hatspace.ui.parts.icons import icon

_MENU = "click.add", "click.add-last", "click.move-earlier", "click.move-later", "click.merge", "click.remove"
_BESIDE_WORDS = 44
"""Pixels of the button that its icon and its margins take."""


class ClickPanel(QWidget):
    """The clicks. The button that adds one says which changes it would take."""

    def __init__(self, host: Host, actions: Actions) -> None:
        super().__init__()
        self._controller, self._actions = host.controller, actions
        self.list, self.add, self.remove = ClickList(host), QToolButton(), QToolButton()
        self.add.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.add.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        buttons = QHBoxLayout()
        buttons.addWidget(self.add, 1)
        buttons.addWidget(self.remove)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 4, 0, 0)
        column.setSpacing(2)
        column.addWidget(self.list, 1)
        column.addLayout(buttons)
        self.list.menu_wanted.connect(self._show_menu)
        for changed in (host.lesson_changed, host.controls_changed):
            changed.connect(self._follow)

    def showEvent(self, event: object) -> None:
        for button, command_id in ((self.add, "click.add"), (self.remove, "click.remove")):
            button.setDefaultAction(self._actions[command_id])
            button.setAccessibleName(button.defaultAction().text())
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._follow()

    def resizeEvent(self, event: object) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible() or not self.add.defaultAction():
            return
        controller, words = self._controller, "Add click"
        if controller.lesson.state.step and not (pending := controller.clicks.pending()).is_empty:
            words += f": {controller.clicks.name_of(pending)}"
        room = self.add.width() - _BESIDE_WORDS
        words = self.add.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room)
        self.add.defaultAction().setIconText(words.replace("&", "&&"))
        for button, name in ((self.add, "add"), (self.remove, "delete")):
            button.defaultAction().setIcon(icon(name, controller.display.theme.colours["ink"]))

    def _show_menu(self, at: QPoint) -> None:
        self._actions.pop_up(_MENU, self, at)
