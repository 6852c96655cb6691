"""The command that opens the manual. Nothing else of it is loaded until then."""

from hatspace.controller.commands.table import Command
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.host import Host


def manual_command(host: Host, dialogs: Dialogs) -> Command:
    def show() -> None:
        if dialogs.may_open():
            from hatspace.ui.manual.window import ManualWindow

            window = dialogs.parent.findChild(ManualWindow) or ManualWindow(host, dialogs.parent)
            window.showNormal() if window.isMinimized() else window.show()
            window.raise_()
            window.activateWindow()

    tip = "Read and search the manual; it needs no network"
    return Command("help.manual", "Help", "Manual", show, tip, keys=("F1", "Ctrl+Shift+H"), order=1)
