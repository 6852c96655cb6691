"""Whether a table can go on show as it is, or the lecturer must choose its columns first."""

from typing import TYPE_CHECKING

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.tables.choose import choose_columns
from hatspace.ui.data.reading import (
    Origin,
    Reading,
    announce_opened,
    numeric_columns,
    origin_of,
    put_on_show,
    without_flags,
)

if TYPE_CHECKING:
    from hatspace.ui.window import Window


def receive(window: "Window", reading: Reading) -> None:
    origin, table = reading.origin, reading.table
    assert origin is not None
    data, error = None, reading.error
    try:
        data = choose_columns(table) if table else None
    except InputError as refusal:
        error = f"{origin.name}: {refusal}"
    if data and not len(data.points()):
        error = f"{origin.name}: no row has a value for both {data.x_names[0]} and {data.y_name}"
        data = None
    can_settle = without_flags(error) != error
    has_choices = len(origin.sheets or ()) > 1 or (table is not None and numeric_columns(table) > 2)
    # While presenting, the defaults serve: they are those of the command line, and the banner names them.
    if (has_choices or can_settle) and window.may_ask():
        _open_dialog(window, reading, None)
    elif data:
        _show(window, data, origin, previewed=False)
    elif can_settle or has_choices:
        window.warn(f"{without_flags(error)}. Stop presenting and open it again to settle that.")
    else:
        window.warn(error)


def change_columns(window: "Window") -> None:
    if not window.may_ask():
        return
    data = window.stage.scene.data
    origin = origin_of(data.table)
    _open_dialog(window, Reading(origin and origin.with_sheets(), data.table), data)


def _open_dialog(window: "Window", reading: Reading, current: Data | None) -> None:
    from hatspace.ui.data.columns_dialog import ColumnsDialog

    dialog = ColumnsDialog(window, reading, current, window.stage.theme.name)
    dialog.chosen.connect(lambda data, origin: _show(window, data, origin, previewed=True))
    window.open_dialog(dialog)


def _show(window: "Window", data: Data, origin: Origin | None, previewed: bool) -> None:
    current = window.stage.scene.data
    same_table = data.table.columns[0] is current.table.columns[0]
    if data.table is current.table and (data.x_columns, data.y_column) == (
        current.x_columns,
        current.y_column,
    ):
        window.stage.edit(
            "Label the points", lambda scene: scene.with_data(label_column=data.label_column), 0
        )
    elif put_on_show(window, "Choose columns" if same_table else "Open a table", data) and origin:
        announce_opened(window, origin, previewed)
