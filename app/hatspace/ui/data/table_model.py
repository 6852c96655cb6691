"""The rows of the table view as a model for Qt. A typed value becomes an edit of the scene."""

import math
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QFont

from hatspace.controller.controller import Controller
from hatspace.drawing.marks import Role
from hatspace.errors import InputError
from hatspace.render.qt.colours import qcolour
from hatspace.tables.choose import level_named
from hatspace.ui.data.table_rows import TableRows
from hatspace.ui.data.time_cells import read_time, time_text
from hatspace.ui.parts.cells import brief, exact, read_typed
from hatspace.ui.parts.widgets import tool_tip

_ROLE, _FLAG = Qt.ItemDataRole, Qt.ItemFlag
_TEXTS = _ROLE.DisplayRole, _ROLE.EditRole, _ROLE.ToolTipRole
_ANSWERED = frozenset((*_TEXTS, _ROLE.ForegroundRole, _ROLE.FontRole, _ROLE.TextAlignmentRole))
_READ_ONLY = _FLAG.ItemIsEnabled | _FLAG.ItemIsSelectable
_EDITABLE = _READ_ONLY | _FLAG.ItemIsEditable
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_COLOURS: dict[str, Role] = {"ŷ": "fit", "e": "error"}
_MEANINGS = {"ŷ": "The fitted value", "e": "The residual, y − ŷ", "leverage": "The diagonal of H"}
_STATES = {"excluded": "Drawn, but not fitted", "left out": "Not fitted: a value is missing"}
_LABEL, _STATE = "label", "state"


class TableModel(QAbstractTableModel):
    """The cells of the scene on show, as of the last `follow`."""

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller, self._theme = controller, controller.display.theme
        self.table_rows = TableRows(controller.editor.scene)
        self.columns = _columns(self.table_rows)
        """The index of a column of the data, the title of a result, or the label or the state."""

    def follow(self) -> None:
        scene, old = self._controller.editor.scene, self.table_rows
        if (scene.data, scene.model, self._controller.display.theme) == (
            old.data,
            old.scene.model,
            self._theme,
        ):
            return
        table_rows, self._theme = TableRows(scene), self._controller.display.theme
        alike = _columns(table_rows) == self.columns and table_rows.data.table is old.data.table
        if not alike or table_rows.data.removed != old.data.removed or table_rows.lines < old.lines:
            self.beginResetModel()
            self.table_rows, self.columns = table_rows, _columns(table_rows)
            self.endResetModel()
            return
        if table_rows.lines > old.lines:
            self.beginInsertRows(QModelIndex(), old.lines, table_rows.lines - 1)
            self.table_rows = table_rows
            self.endInsertRows()
            self.headerDataChanged.emit(Qt.Orientation.Vertical, old.lines - 1, old.lines - 1)
        self.table_rows = table_rows
        self.dataChanged.emit(self.index(0, 0), self.index(table_rows.lines - 1, len(self.columns) - 1))

    def rowCount(self, parent: object = None) -> int:
        return self.table_rows.lines

    def columnCount(self, parent: object = None) -> int:
        return len(self.columns)

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:  # type: ignore[override]
        return _EDITABLE if index.isValid() and isinstance(self.columns[index.column()], int) else _READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role not in (_ROLE.DisplayRole, _ROLE.ToolTipRole):
            return None
        data = self.table_rows.data
        if orientation == Qt.Orientation.Vertical:
            if role != _ROLE.DisplayRole or section >= self.table_rows.lines:
                return None
            row = int(self.table_rows.ids[section])
            # Figures number the points, so a file's row says that it is one.
            word = "row " * (data.table.file_rows is not None and row < data.table.rows)
            return "+" if row == data.next_id else f"{word}{data.table.file_row(row)}"
        column = self.columns[section]
        index = data.label_column if column == _LABEL else column
        title = (
            data.table.columns[index].name[:200]
            if isinstance(index, int)
            else self.table_rows.title(str(column))
        )
        if role == _ROLE.DisplayRole:
            return "" if column == _STATE else title
        return tool_tip(_MEANINGS.get(column, title) if isinstance(column, str) else title)

    def data(self, index: QModelIndex, role: int = _ROLE.DisplayRole) -> Any:  # type: ignore[override]
        if role not in _ANSWERED:
            return None
        table_rows, column = self.table_rows, self.columns[index.column()]
        if role == _ROLE.TextAlignmentRole:
            return None if column in (_LABEL, _STATE) else _RIGHT
        row = int(table_rows.ids[index.row()])
        if role in (_ROLE.ForegroundRole, _ROLE.FontRole):
            return self._style(row, column, role)
        if column == "ŷ" and table_rows.state(row):
            column = _STATE
        if column in (_LABEL, _STATE):
            text = table_rows.state(row) if column == _STATE else table_rows.data.label(row)[:200]
            if role == _ROLE.ToolTipRole:
                return tool_tip(_STATES[text] if column == _STATE else text) if text else None
            return text
        value = (
            table_rows.data.value(row, column) if isinstance(column, int) else table_rows.result(row, column)
        )
        if math.isnan(value):
            lacking = isinstance(column, int) and row < table_rows.data.next_id and role == _ROLE.DisplayRole
            return "missing" if lacking else ""
        if isinstance(column, int) and table_rows.data.is_text(column):
            return table_rows.data.level_name(column, value)[:200]
        if times := table_rows.times(column):
            return time_text(value, times)
        return brief(value, table_rows.digits(column)) if role == _ROLE.DisplayRole else exact(value)

    def setData(self, index: QModelIndex, text: Any, role: int = _ROLE.EditRole) -> bool:  # type: ignore[override]
        row, column = int(self.table_rows.ids[index.row()]), self.columns[index.column()]
        # The cells follow the scene a frame later, and meanwhile may be those of another table.
        stale = self.table_rows.data.table is not self._controller.editor.scene.data.table
        if stale or not isinstance(column, int) or not text.strip():
            return False
        times, old = self.table_rows.times(column), self.table_rows.data.value(row, column)
        if times and text == time_text(old, times):
            return True  # Read again, it would lose what is finer than a millisecond.
        try:
            if self.table_rows.data.is_text(column):
                value = level_named(self.table_rows.data.table.columns[column], text)
            else:
                value = (
                    read_time(text, self.table_rows.nearest_value(row, column)) if times else read_typed(text)
                )
        except InputError as error:
            self._controller.messages.report(error)
            return False
        if value != old:
            self._controller.data.type_value(row, column, value)
            self.follow()
        return True

    def _style(self, row: int, column: int | str, role: int) -> Any:
        state = self.table_rows.state(row)
        if role == _ROLE.FontRole:
            if not state:
                return None
            font = QFont()
            font.setItalic(True)
            font.setStrikeOut(state == "excluded" and isinstance(column, int))
            return font
        colour: Role = "muted" if state else _COLOURS.get(str(column), "ink")
        return qcolour(self._theme, colour, text=True)


def _columns(table_rows: TableRows) -> tuple[int | str, ...]:
    label = () if table_rows.data.label_column is None else (_LABEL,)
    return (*label, *table_rows.chosen, *(table_rows.results or [_STATE]))
