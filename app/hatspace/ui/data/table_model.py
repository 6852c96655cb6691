"""The rows of the table view as a model for Qt. A typed value becomes an edit of the scene."""

import math
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QFont

from hatspace.controller.controller import Controller
from hatspace.drawing.marks import Role
from hatspace.errors import InputError
from hatspace.render.qt.colours import qcolour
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
        self.sheet = TableRows(controller.editor.scene)
        self.columns = _columns(self.sheet)
        """The index of a column of the data, the title of a result, or the label or the state."""

    def follow(self) -> None:
        scene, old = self._controller.editor.scene, self.sheet
        if (scene.data, scene.model, self._controller.display.theme) == (
            old.data,
            old.scene.model,
            self._theme,
        ):
            return
        sheet, self._theme = TableRows(scene), self._controller.display.theme
        alike = _columns(sheet) == self.columns and sheet.data.table is old.data.table
        if not alike or sheet.data.removed != old.data.removed or sheet.lines < old.lines:
            self.beginResetModel()
            self.sheet, self.columns = sheet, _columns(sheet)
            self.endResetModel()
            return
        if sheet.lines > old.lines:
            self.beginInsertRows(QModelIndex(), old.lines, sheet.lines - 1)
            self.sheet = sheet
            self.endInsertRows()
            self.headerDataChanged.emit(Qt.Orientation.Vertical, old.lines - 1, old.lines - 1)
        self.sheet = sheet
        self.dataChanged.emit(self.index(0, 0), self.index(sheet.lines - 1, len(self.columns) - 1))

    def rowCount(self, parent: object = None) -> int:
        return self.sheet.lines

    def columnCount(self, parent: object = None) -> int:
        return len(self.columns)

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:  # type: ignore[override]
        return _EDITABLE if index.isValid() and isinstance(self.columns[index.column()], int) else _READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role not in (_ROLE.DisplayRole, _ROLE.ToolTipRole):
            return None
        data = self.sheet.data
        if orientation == Qt.Orientation.Vertical:
            if role != _ROLE.DisplayRole or section >= self.sheet.lines:
                return None
            row = int(self.sheet.ids[section])
            return "+" if row == data.next_id else str(data.table.file_row(row))
        column = self.columns[section]
        index = data.label_column if column == _LABEL else column
        title = (
            data.table.columns[index].name[:200] if isinstance(index, int) else self.sheet.title(str(column))
        )
        if role == _ROLE.DisplayRole:
            return "" if column == _STATE else title
        return tool_tip(_MEANINGS.get(column, title) if isinstance(column, str) else title)

    def data(self, index: QModelIndex, role: int = _ROLE.DisplayRole) -> Any:  # type: ignore[override]
        if role not in _ANSWERED:
            return None
        sheet, column = self.sheet, self.columns[index.column()]
        if role == _ROLE.TextAlignmentRole:
            return None if column in (_LABEL, _STATE) else _RIGHT
        row = int(sheet.ids[index.row()])
        if role in (_ROLE.ForegroundRole, _ROLE.FontRole):
            return self._look(row, column, role)
        if column == "ŷ" and sheet.state(row):
            column = _STATE
        if column in (_LABEL, _STATE):
            text = sheet.state(row) if column == _STATE else sheet.data.label(row)[:200]
            if role == _ROLE.ToolTipRole:
                return tool_tip(_STATES[text] if column == _STATE else text) if text else None
            return text
        value = sheet.data.value(row, column) if isinstance(column, int) else sheet.result(row, column)
        if math.isnan(value):
            lacking = isinstance(column, int) and row < sheet.data.next_id and role == _ROLE.DisplayRole
            return "missing" if lacking else ""
        if times := sheet.times(column):
            return time_text(value, times)
        return brief(value, sheet.digits(column)) if role == _ROLE.DisplayRole else exact(value)

    def setData(self, index: QModelIndex, text: Any, role: int = _ROLE.EditRole) -> bool:  # type: ignore[override]
        row, column = int(self.sheet.ids[index.row()]), self.columns[index.column()]
        # The cells follow the scene a frame later, and meanwhile may be those of another table.
        stale = self.sheet.data.table is not self._controller.editor.scene.data.table
        if stale or not isinstance(column, int) or not text.strip():
            return False
        times, old = self.sheet.times(column), self.sheet.data.value(row, column)
        if times and text == time_text(old, times):
            return True  # Read again, it would lose what is finer than a millisecond.
        try:
            value = read_time(text, self.sheet.nearest_value(row, column)) if times else read_typed(text)
        except InputError as error:
            self._controller.messages.report(error)
            return False
        if value != old:
            self._controller.data.type_value(row, column, value)
            self.follow()
        return True

    def _look(self, row: int, column: int | str, role: int) -> Any:
        aside = self.sheet.state(row)
        if role == _ROLE.FontRole:
            if not aside:
                return None
            font = QFont()
            font.setItalic(True)
            font.setStrikeOut(aside == "excluded" and isinstance(column, int))
            return font
        colour: Role = "muted" if aside else _COLOURS.get(str(column), "ink")
        return qcolour(self._theme, colour, text=True)


def _columns(sheet: TableRows) -> tuple[int | str, ...]:
    label = () if sheet.data.label_column is None else (_LABEL,)
    return (*label, *sheet.chosen, *(sheet.results or [_STATE]))
