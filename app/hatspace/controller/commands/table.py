"""The command table, from which a host makes its menus, keys and buttons."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

from hatspace.controller.signal import Signal

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
"""Each arrow key, with its direction on the screen."""


@dataclass(frozen=True, eq=False)
class Command:
    """Something that the lecturer can do by a menu entry, a key or a button."""

    id: str
    """What code knows it by, such as "edit.undo"."""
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
    needs_focus: bool = False
    """Its keys work only while the figures have the focus, since controls need them too."""
    arrows_title: str = ""
    """For one of four commands on the arrow keys, the title of their one row in the sheet of keys."""
    order: float = 50
    """Menus are sorted by this, with a line wherever its whole part changes."""


class CommandTable:
    """Every command, by its id."""

    def __init__(self) -> None:
        self.commands: dict[str, Command] = {}
        self.changed: Signal[[]] = Signal()
        """Commands have come or gone."""
        self._sets: dict[str, list[Command]] = {}

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            if self.commands.setdefault(command.id, command) is not command:
                raise ValueError(f"two commands have the id {command.id!r}")
        self.changed.emit()

    def replace(self, name: str, commands: Iterable[Command]) -> None:
        """Adds a set of commands that come and go, in place of any earlier set of this name."""
        for command in self._sets.get(name, ()):
            del self.commands[command.id]
        self._sets[name] = list(commands)
        self.add(self._sets[name])

    def run(self, command_id: str) -> None:
        command = self.commands[command_id]
        if command.enabled is None or command.enabled():
            command.run()
