"""The lessons and tables that were opened last."""

import json
from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from hatspace.controller.commands.table import Command, CommandTable
from hatspace.ui.preferences import preferences

_KEPT = 10
_MENU = "File/Open recent"


class RecentFiles(QObject):
    """The list in the preferences, and its entries in the File menu."""

    chosen = Signal(object)
    """With the Path that is to be opened."""

    def __init__(self, table: CommandTable, parent: QObject) -> None:
        super().__init__(parent)
        self._table = table
        self._offer()

    def paths(self) -> list[Path]:
        """The files, newest first."""
        try:
            return [Path(each) for each in json.loads(str(preferences().value("recent", "[]")))]
        except (ValueError, TypeError):  # preferences edited by hand
            return []

    def add(self, path: Path) -> None:
        path = path.absolute()
        self._keep([path, *(each for each in self.paths() if each != path)][:_KEPT])

    def _keep(self, paths: list[Path]) -> None:
        preferences().setValue("recent", json.dumps([str(each) for each in paths]))
        self._offer()

    def _offer(self) -> None:
        paths = self.paths()
        uses = Counter(path.name for path in paths)
        commands = [
            Command(
                f"recent.{number}",
                _MENU,
                path.name if uses[path.name] == 1 else str(path),
                partial(self.chosen.emit, path),
                str(path),
                order=2,
            )
            for number, path in enumerate(paths, 1)
        ]
        clear = Command(
            "recent.clear",
            _MENU,
            "Clear this list",
            lambda: self._keep([]),
            "The files themselves stay",
            order=3,
        )
        self._table.replace("recent", [*commands, clear] if commands else [])
