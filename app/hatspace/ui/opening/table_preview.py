"""The columns dialog's grid of a table as it was read."""

import math
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from hatspace.drawing.theme import Theme
from hatspace.lesson.data import Data
from hatspace.lesson.table import Table
from hatspace.render.qt.colours import qcolour
from hatspace.ui.opening.columns_form import titled
from hatspace.ui.parts.cells import LazyTableView, brief
from hatspace.ui.parts.widgets import tool_tip

_ROLE = Qt.ItemDataRole


class TablePreview(LazyTableView):
    """A read-only grid of the table, with the chosen columns tinted."""

    def __init__(self, theme: Theme) -> None:
        super().__init__("The rows as they were read", "The chosen columns are tinted")
        self._model = _Model(theme, self)
        self._wanted = QModelIndex()
        self.setModel(self._model)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setDefaultSectionSize(
            124 if self.screen().availableSize().width() > 800 else 88
        )
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)

    def show_table(self, data: Data | None, roles: dict[int, str]) -> None:
        """Shows the table of `data`, with its edits. `roles` names the chosen columns."""
        self._model.show(data, roles)

    def point_out(self, table: Table, file_row: int | None, column: int) -> None:
        """Tints and shows the row that a problem is about, if any."""
        self._model.marked = None
        if file_row and table.file_rows is not None:
            self._model.marked = row = int(table.file_rows.searchsorted(file_row))
            self._wanted = self._model.index(row, column)
            self.scrollTo(self._wanted, QTableView.ScrollHint.PositionAtCenter)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._model.marked is not None:
            self.scrollTo(self._wanted, QTableView.ScrollHint.PositionAtCenter)


class _Model(QAbstractTableModel):
    """The cells of that grid, for Qt."""

    def __init__(self, theme: Theme, parent: QTableView) -> None:
        super().__init__(parent)
        self._theme = theme
        self._data: Data | None = None
        self._roles: dict[int, str] = {}
        self.marked: int | None = None

    def show(self, data: Data | None, roles: dict[int, str]) -> None:
        if data and self._data and data.table is self._data.table:
            self._data, self._roles = data, roles
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))
        else:
            self.beginResetModel()
            self._data, self._roles = data, roles
            self.marked = None
            self.endResetModel()

    def rowCount(self, parent: object = None) -> int:
        return self._data.next_id if self._data else 0

    def columnCount(self, parent: object = None) -> int:
        return len(self._data.table.columns) if self._data else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if not self._data:
            return None
        table = self._data.table
        if orientation == Qt.Orientation.Vertical:
            return str(table.file_row(section)) if role == _ROLE.DisplayRole else None
        name = table.columns[section].name[:200]
        if role == _ROLE.DisplayRole:
            return f"{self._roles[section]}: {name}" if section in self._roles else name
        return tool_tip(titled(table.columns[section])) if role == _ROLE.ToolTipRole else None

    def data(self, index: QModelIndex, role: int = _ROLE.DisplayRole) -> Any:  # type: ignore[override]
        if not self._data or role not in (_ROLE.DisplayRole, _ROLE.BackgroundRole, _ROLE.TextAlignmentRole):
            return None
        row, column = index.row(), self._data.table.columns[index.column()]
        value = self._data.value(row, index.column())
        is_text = column.texts is not None and not column.problem
        if role == _ROLE.TextAlignmentRole:
            return None if is_text else Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _ROLE.BackgroundRole:
            return self._tint(
                self._roles.get(index.column()), (math.isnan(value) and not is_text) or row == self.marked
            )
        if not math.isnan(value):
            return column.levels[int(value)][:200] if column.levels else brief(value, 10)
        if column.texts is not None:
            return column.texts[row][:200] if row < len(column.texts) else ""
        return "missing"

    def _tint(self, role: str | None, in_doubt: bool) -> QColor | None:
        if role not in ("x", "y", "group", "weights"):
            return None
        return qcolour(self._theme, "error", 0.3) if in_doubt else qcolour(self._theme, "data", 0.12)
