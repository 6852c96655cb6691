"""The command that opens the picker. Nothing else of it is loaded until then."""

from hatspace.controller.commands.table import Command
from hatspace.ui.actions import Actions
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.host import Host
from hatspace.ui.lessons.thumbnails import Thumbnails


def picker_command(host: Host, actions: Actions, dialogs: Dialogs, thumbnails: Thumbnails) -> Command:
    def show() -> None:
        if dialogs.may_open():
            from hatspace.ui.picker.popup import FigurePicker

            FigurePicker(host, actions, thumbnails, dialogs.parent).drop_down()

    tip = "Choose the figures by their pictures, or a ready-made arrangement"
    return Command("figures.choose", "View", "Choose figures…", show, tip, keys=("Ctrl+F",), order=0)
