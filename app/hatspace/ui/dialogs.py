"""The opening of dialogs, which must wait while the class sees the window."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from hatspace.ui.host import Host


class Dialogs:
    """The one way to open a dialog over the main window."""

    def __init__(self, parent: QWidget, host: Host) -> None:
        self.parent, self._host = parent, host
        self._guards: list[Callable[[], bool]] = []

    def add_guard(self, guard: Callable[[], bool]) -> None:
        """Adds a function that may forbid a dialog by returning False, and that then says why."""
        self._guards.append(guard)

    def may_open(self) -> bool:
        return all(guard() for guard in self._guards)

    def ask(self, make_dialog: Callable[[], QDialog]) -> bool:
        """Makes a dialog and opens it, if one may open now; and says whether it did."""
        allowed = self.may_open()
        if allowed:
            dialog = make_dialog()
            self._host.closing.connect(dialog.reject)
            dialog.open()
        return allowed
