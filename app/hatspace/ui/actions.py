"""The controller's commands as Qt actions, in the menu bar and on the keys."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QMenu, QMenuBar, QWidget

from hatspace.controller.commands.table import Command
from hatspace.ui.host import Host
from hatspace.ui.parts.widgets import tool_tip

_MENU_TITLES = "&File &Edit &Data Fi&gures &Layers &View &Annotate &Play Le&sson P&resent E&xamples &Help"
MENUS = {title.replace("&", ""): title for title in _MENU_TITLES.split()}
_IN_PLACE_OF_MENUS = {"Figures": "figures.choose"}
"""Entries of the menu bar that run a command, which offers the menu's commands in its own way."""


def finish_typing() -> None:
    """Enters a value that is being typed into a table's cell, as a spreadsheet does before any command."""
    editor = QApplication.focusWidget()
    viewport = editor.parentWidget() if editor else None
    if viewport and isinstance(view := viewport.parentWidget(), QAbstractItemView):
        view.setFocus()


class Actions(QObject):
    """A QAction for each command of the table, which it follows as commands come and go."""

    def __init__(self, host: Host, menu_bar: QMenuBar) -> None:
        super().__init__(menu_bar)
        self._table, self._display = host.controller.commands, host.controller.display
        self._notation = self._display.notation
        self.menus: dict[str, QMenu] = {}
        for name, title in MENUS.items():
            if name in _IN_PLACE_OF_MENUS:
                menu_bar.addAction(title).triggered.connect(partial(self._trigger, _IN_PLACE_OF_MENUS[name]))
            else:
                self.menus[name] = menu_bar.addMenu(title)
        for menu in self.menus.values():
            menu.setToolTipsVisible(True)
            menu.aboutToShow.connect(self._before_menu)
        self._actions: dict[Command, QAction] = {}
        self._submenus: list[QMenu] = []
        self._key_receivers: list[QWidget] = []
        self._menus_stale = False
        self._table.changed.connect(self._follow_table)
        host.controls_changed.connect(self.refresh)
        host.presentation_changed.connect(self.refresh)
        host.tools_changed.connect(self.refresh)
        self._follow_table()

    def __getitem__(self, command_id: str) -> QAction:
        return self._actions[self._table.commands[command_id]]

    def attach(self, widget: QWidget) -> None:
        """Makes the keys work in this widget's window, whether or not it shows menus."""
        self._key_receivers.append(widget)
        widget.addActions(list(self._actions.values()))

    def detach(self, widget: QWidget) -> None:
        self._key_receivers.remove(widget)

    def pop_up(self, command_ids: Iterable[str], parent: QWidget, at: QPoint) -> None:
        """Opens a context menu of these commands."""
        self.refresh()
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([self[command_id] for command_id in command_ids])
        menu.popup(at)

    def refresh(self) -> None:
        outdated, self._notation = self._notation != self._display.notation, self._display.notation
        for command, action in self._actions.items():
            if outdated:
                self._name(command, action)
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
        for command, action in sorted(self._actions.items(), key=lambda item: item[0].order):
            top, _, below = command.menu.partition("/")
            if top not in self.menus:
                continue
            group = int(command.order)
            # A submenu joins its parent in the group of its first command.
            name = command.menu if command.menu in menus else top
            if groups.get(name, group) != group:
                menus[name].addSeparator()
            groups[name] = groups[command.menu] = group
            if command.menu not in menus:
                # With addMenu(title), PySide would keep each old submenu's wrapper for ever.
                menus[command.menu] = QMenu(below, menus[top])
                menus[top].addMenu(menus[command.menu])
                menus[command.menu].setToolTipsVisible(True)
                self._submenus.append(menus[command.menu])
            menus[command.menu].addAction(action)

    def _follow_table(self) -> None:
        commands = list(self._table.commands.values())
        for command in self._actions.keys() - commands:
            action = self._actions.pop(command)
            action.setEnabled(False)
            action.setShortcuts([])
            action.deleteLater()
        new = {command: self._make_action(command) for command in commands if command not in self._actions}
        self._actions |= new
        for widget in self._key_receivers:
            widget.addActions(list(new.values()))
        self._menus_stale = True
        QTimer.singleShot(0, self, self.build_menus)

    def _before_menu(self) -> None:
        self.refresh()
        for submenu in self._submenus:
            submenu.menuAction().setVisible(not submenu.isEmpty())

    def _make_action(self, command: Command) -> QAction:
        action = QAction(self)
        self._name(command, action)
        action.setShortcuts([QKeySequence(key) for key in command.keys])
        action.setCheckable(command.checked is not None)
        action.setIconVisibleInMenu(False)
        if command.needs_focus:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: self._run(command))
        return action

    def _name(self, command: Command, action: QAction) -> None:
        action.setText(self._notation.plain(command.title).replace("&", "&&"))
        action.setToolTip(
            tool_tip(self._notation.plain(command.tip), command.keys[0] if command.keys else "")
        )

    def _trigger(self, command_id: str, checked: bool = False) -> None:
        self[command_id].trigger()

    def _run(self, command: Command) -> None:
        try:
            finish_typing()
            self._table.run(command.id)
        finally:
            self.refresh()
