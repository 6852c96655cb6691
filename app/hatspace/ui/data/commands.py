"""The commands of the Data menu that open a dialog or the table. Each is imported on first use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QMainWindow, QWidget

from hatspace.controller.commands.table import Command
from hatspace.lesson.generator import GeneratorSettings
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.host import Host
from hatspace.ui.tasks import TaskBars

if TYPE_CHECKING:
    from hatspace.ui.data.table_dock import TableDock


def data_commands(
    host: Host,
    dialogs: Dialogs,
    tasks: TaskBars,
    files_read: Callable[[], tuple[Path, ...]],
    window: QMainWindow,
    side_panel: QWidget,
    slide: QWidget,
) -> list[Command]:
    controller = host.controller
    dock: TableDock | None = None

    def save_table() -> None:
        from hatspace.ui.data.saving import ask_where_to_save

        ask_where_to_save(controller, dialogs, tasks, files_read)

    def table_is_shown() -> bool:
        return dock is not None and not dock.isHidden()

    def toggle_table() -> None:
        from hatspace.ui.data.table_dock import TableDock

        nonlocal dock
        shown = table_is_shown()
        dock = dock or TableDock(host, tasks, window, side_panel, slide)
        (dock.close if shown else dock.reveal)()

    def shift_dialog(axis: str) -> QDialog:
        from hatspace.ui.data.shift_dialog import ShiftDialog

        data = controller.editor.scene.data
        dialog = ShiftDialog(window, data, data.x_columns[0] if axis == "x" else data.y_column)
        dialog.chosen.connect(controller.data.shift)
        return dialog

    def generator_dialog() -> QDialog:
        from hatspace.ui.data.generator_dialog import GeneratorDialog

        dialog = GeneratorDialog(
            window,
            controller.data.recipe or GeneratorSettings(),
            controller.display.theme.name,
            controller.display.notation,
        )
        dialog.chosen.connect(controller.data.generate)
        return dialog

    def generate() -> None:
        if not dialogs.ask(generator_dialog):
            controller.data.generate_again()

    return [
        Command(
            "file.save-table",
            "File",
            "Save the table as CSV…",
            save_table,
            "The points with ŷ, e and leverage",
            order=60,
        ),
        Command(
            "data.table",
            "Data",
            "Table",
            toggle_table,
            "See and type the values",
            keys=("Ctrl+T",),
            checked=table_is_shown,
            order=1,
        ),
        *(
            Command(
                f"data.shift-{axis}",
                "Data",
                f"Shift or scale {axis}…",
                partial(dialogs.ask, partial(shift_dialog, axis)),
                "See what other units do to the fit",
                order=10,
            )
            for axis in "xy"
        ),
        Command(
            "data.generate",
            "Data",
            "Generate points…",
            generate,
            "Seeded data from a true line, with noise and outliers",
            keys=("Ctrl+Shift+N",),
            order=40,
        ),
    ]
