"""The command table, which feeds the menus, the keys, the toolbar and the sheet of keys."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QMenu, QMenuBar, QWidget

from hatspace.ui.widgets import tool_tip

_MENU_TITLES = "&File &Edit &Data Fi&gures &Layers &View &Play Le&sson P&resent E&xamples &Help"
MENUS = {title.replace("&", ""): title for title in _MENU_TITLES.split()}


@dataclass(frozen=True, eq=False)
class Command:
    menu: str
    """A menu's name, "Menu/Submenu", or "" for a key that has no menu entry."""
    title: str
    run: Callable[[], object]
    tip: str
    _: KW_ONLY
    keys: tuple[str, ...] = ()
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    vanishes: bool = False
    """While it is not enabled, its menu leaves it out."""
    on_board: bool = False
    """Its keys work only while the figures have the focus, since controls need them too."""
    icon: str = ""
    group: int = 50
    """Menus are sorted by group, with a line between groups."""


def finish_typing() -> None:
    """Enters a value that is being typed into a table's cell, as a spreadsheet does before any command."""
    editor = QApplication.focusWidget()
    viewport = editor.parentWidget() if editor else None
    if viewport and isinstance(view := viewport.parentWidget(), QAbstractItemView):
        view.setFocus()


class CommandTable(QObject):
    def __init__(self, menu_bar: QMenuBar) -> None:
        super().__init__(menu_bar)
        self.menus = {name: menu_bar.addMenu(title) for name, title in MENUS.items()}
        for menu in self.menus.values():
            menu.setToolTipsVisible(True)
            menu.aboutToShow.connect(self._before_menu)
        self._sets: dict[str, dict[Command, QAction]] = {}
        self._submenus: list[QMenu] = []
        self._boards: list[QWidget] = []
        self._menus_stale = False

    @property
    def actions(self) -> dict[Command, QAction]:
        return {command: action for each in self._sets.values() for command, action in each.items()}

    def action(self, title: str) -> QAction:
        return {command.title: action for command, action in self.actions.items()}[title]

    def offer(self, name: str, commands: Iterable[Command]) -> None:
        """Adds a set of commands, in place of any earlier set of this name."""
        for action in self._sets.get(name, {}).values():
            action.setEnabled(False)
            action.setShortcuts([])
            action.deleteLater()
        self._sets[name] = {command: self._make_action(command) for command in commands}
        for board in self._boards:
            board.addActions(list(self._sets[name].values()))
        self._menus_stale = True
        QTimer.singleShot(0, self, self.build_menus)

    def attach(self, board: QWidget) -> None:
        """Makes the keys work in this board's window, whether or not it shows menus."""
        self._boards.append(board)
        board.addActions(list(self.actions.values()))

    def detach(self, board: QWidget) -> None:
        self._boards.remove(board)

    def refresh(self) -> None:
        for command, action in self.actions.items():
            if command.enabled:
                action.setEnabled(enabled := command.enabled())
                if command.vanishes:
                    action.setVisible(enabled)
            if command.checked:
                action.setChecked(command.checked())

    def build_menus(self) -> None:
        if not self._menus_stale:
            return
        self._menus_stale = False
        for menu in self.menus.values():
            menu.clear()
        for submenu in self._submenus:
            submenu.deleteLater()
        menus, self._submenus = dict(self.menus), []
        groups: dict[str, int] = {}
        for command, action in sorted(self.actions.items(), key=lambda item: item[0].group):
            top, _, below = command.menu.partition("/")
            if not top:
                continue
            # A submenu joins its parent in the group of its first command.
            name = command.menu if command.menu in menus else top
            if groups.get(name, command.group) != command.group:
                menus[name].addSeparator()
            groups[name] = groups[command.menu] = command.group
            if command.menu not in menus:
                # With addMenu(title), PySide would keep each old submenu's wrapper for ever.
                menus[command.menu] = QMenu(below, menus[top])
                menus[top].addMenu(menus[command.menu])
                menus[command.menu].setToolTipsVisible(True)
                self._submenus.append(menus[command.menu])
            menus[command.menu].addAction(action)

    def _before_menu(self) -> None:
        self.refresh()
        for submenu in self._submenus:
            submenu.menuAction().setVisible(not submenu.isEmpty())

    def _make_action(self, command: Command) -> QAction:
        action = QAction(command.title.replace("&", "&&"), self)
        action.setShortcuts([QKeySequence(key) for key in command.keys])
        action.setCheckable(command.checked is not None)
        action.setToolTip(tool_tip(command.tip, command.keys[0] if command.keys else ""))
        action.setIconVisibleInMenu(False)
        if command.on_board:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: self._run(command))
        return action

    def _run(self, command: Command) -> None:
        try:
            finish_typing()
            command.run()
        finally:
            self.refresh()
