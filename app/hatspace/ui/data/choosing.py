"""Whether a table can go on show as it is, or the lecturer must choose its columns first."""

from dataclasses import replace
from typing import TYPE_CHECKING

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.table import Problem
from hatspace.tables.choose import choose_columns
from hatspace.tables.problems import problem_of
from hatspace.ui.data.reading import (
    Origin,
    Reading,
    announce_opened,
    numeric_columns,
    origin_of,
    put_on_show,
)

if TYPE_CHECKING:
    from hatspace.ui.window import Window


def receive(window: "Window", reading: Reading) -> None:
    origin, table = reading.origin, reading.table
    assert origin is not None
    found = _default_data(reading, origin.name)
    has_choices = len(origin.sheets or ()) > 1 or (table is not None and numeric_columns(table) > 2)
    can_settle = has_choices or (isinstance(found, Problem) and bool(found.remedies))
    # While presenting, the defaults serve: they are those of the command line, and the banner names them.
    if can_settle and window.may_ask():
        _open_dialog(window, reading, None)
    elif isinstance(found, Data):
        _show(window, found, origin, previewed=False)
    else:
        window.warn(found.text + ". Stop presenting and open it again to settle that." * can_settle)


def _default_data(reading: Reading, name: str) -> Data | Problem:
    if reading.table is None:
        assert reading.problem is not None
        return reading.problem
    try:
        data = choose_columns(reading.table)
    except InputError as error:
        problem = problem_of(error)
        return replace(problem, text=f"{name}: {problem.text}")
    if not len(data.points()):
        return Problem(f"{name}: no row has a value for both {data.x_names[0]} and {data.y_name}")
    return data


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
