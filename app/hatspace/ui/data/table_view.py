"""The grid of the table view: its keys, and the selection that it shares with the figures."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

from hatspace.maths.arrays import Ints
from hatspace.ui.data.table_model import TableModel
from hatspace.ui.host import Host
from hatspace.ui.parts.cells import LazyTableView

MOST_SHARED = 2_000
"""The figures mark each selected point, so a larger selection stays in the table, for copying."""
_PAUSE_MS = 120
_MEASURED = 50
"""So many cells decide the width of a column of dates."""
_CURRENT_CELL = "QTableView::item:focus { border: 2px solid #E69F00; background: #0072B2; color: white }"
_SELECT = QItemSelectionModel.SelectionFlag


class TableView(LazyTableView):
    """The editable grid of points."""

    copy_wanted = Signal()
    too_many_selected = Signal()
    followed = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__("The points", "Type over a value of x or y to change it")
        self._editor, self._display = host.controller.editor, host.controller.display
        self.cells = TableModel(host.controller, self)
        self._shared: tuple[int, ...] | None = None
        self._following = False
        self.setModel(self.cells)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self._styled_for = ""
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setMinimumSectionSize(78)
        self.selectionModel().selectionChanged.connect(self._share_selection)
        self.cells.modelAboutToBeReset.connect(self._remember_place)
        self.cells.modelReset.connect(self._after_reset)
        self.cells.dataChanged.connect(self._make_room_for_dates)
        self._current = 0, self.cells.columns.index(self.cells.table_rows.chosen[0])
        # Painting the cells costs as much as a frame, so during a drag it waits until the hand rests.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.follow)
        host.drawn.connect(self._wait_for_pause)
        host.controls_changed.connect(self.follow)
        self._after_reset()

    def selected_ids(self) -> Ints:
        table_rows = self.cells.table_rows
        chosen = np.zeros(table_rows.lines, bool)
        spans = self.selectionModel().selection()
        for span in map(spans.at, range(spans.count())):
            chosen[span.top() : span.bottom() + 1] = True
        return table_rows.ids[:-1][chosen[:-1]]

    def add_row(self) -> None:
        first = self.cells.columns.index(self.cells.table_rows.chosen[0])
        self.setFocus()
        self.setCurrentIndex(self.cells.index(self.cells.table_rows.lines - 1, first))
        self.edit(self.currentIndex())

    def follow(self) -> None:
        if not self.isVisible():
            return
        if self._styled_for != self._display.theme.name:
            # A widget with a style sheet keeps its palette until it is given a sheet again.
            self._styled_for = self._display.theme.name
            self.setStyleSheet(_CURRENT_CELL)
        self._following = True
        try:
            self.cells.follow()
            if self._editor.scene.selection != self._shared:
                self._take_selection()
        finally:
            self._following = False
        self.followed.emit()

    def showEvent(self, event: object) -> None:
        self.follow()

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self._wants(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QTableView.State.EditingState
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.cells.setData(self.currentIndex(), QGuiApplication.clipboard().text())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not editing:
            self.edit(self.currentIndex(), QTableView.EditTrigger.EditKeyPressed, event)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Ignores what is typed on a cell that cannot be edited. Qt would look for it in every row."""

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Ends the typing in a cell. Tab passes over the columns that cannot be typed in."""
        index, cells = self.currentIndex(), self.cells
        at_end = cells.columns[index.column()] == cells.table_rows.data.y_column
        if hint == QAbstractItemDelegate.EndEditHint.EditNextItem and at_end:
            super().closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
            line = min(index.row() + 1, cells.table_rows.lines - 1)
            self.setCurrentIndex(cells.index(line, cells.columns.index(cells.table_rows.chosen[0])))
        else:
            super().closeEditor(editor, hint)

    def _wants(self, event: QKeyEvent) -> bool:
        """Whether the grid takes this key, which elsewhere is a command of the window."""
        if event.matches(QKeySequence.StandardKey.Paste):
            # One value goes into the cell; several cells are a new table.
            text = QGuiApplication.clipboard().text().strip()
            index = self.currentIndex()
            if not index.isValid():
                return False
            is_date = self.cells.table_rows.times(self.cells.columns[index.column()]) and text[:1].isdigit()
            return 0 < len(text) < 50 and not set("\n\t" if is_date else "\n\t/") & set(text)
        plain = not event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        )
        character = event.text().strip()
        starts_typing = plain and (
            (character != "" and character.isprintable()) or event.key() == Qt.Key.Key_F2
        )
        return starts_typing or event.matches(QKeySequence.StandardKey.Copy)

    def _wait_for_pause(self) -> None:
        if self._editor.dragged is not None and self.isVisible():
            self._pause.start()

    def _share_selection(self) -> None:
        if self._following:
            return
        ids = self.selected_ids()
        if len(ids) > MOST_SHARED:
            self.too_many_selected.emit()
        rows = set(ids.tolist()) if len(ids) <= MOST_SHARED else set()
        older = tuple(row for row in self._editor.scene.selection if row in rows)
        shared = self._shared = (*older, *sorted(rows.difference(older)))
        self._editor.select(shared)

    def _take_selection(self) -> None:
        self._shared = self._editor.scene.selection
        lines, last = self.cells.table_rows.lines_of(self._shared), len(self.cells.columns) - 1
        selection = QItemSelection()
        for line in lines:
            selection.select(self.cells.index(line, 0), self.cells.index(line, last))
        self.selectionModel().select(selection, _SELECT.ClearAndSelect)
        if lines:
            index = self.cells.index(lines[-1], max(0, self.currentIndex().column()))
            self.selectionModel().setCurrentIndex(index, _SELECT.NoUpdate)
            self.scrollTo(index)

    def _remember_place(self) -> None:
        self._current = self.currentIndex().row(), self.currentIndex().column()

    def _make_room_for_dates(self) -> None:
        header, cells = self.horizontalHeader(), self.cells
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for section, column in enumerate(cells.columns):
            if cells.table_rows.times(column):
                edited = cells.table_rows.lines_of(
                    tuple(row for row, _, _ in cells.table_rows.data.edits[-_MEASURED:])
                )
                lines = *range(min(cells.table_rows.lines, _MEASURED)), *edited
                texts = (cells.index(line, section).data() for line in lines)
                header.setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
                header.resizeSection(section, max(map(self.fontMetrics().horizontalAdvance, texts)) + 24)

    def _after_reset(self) -> None:
        self._shared = None
        self._make_room_for_dates()
        line, column = self._current
        index = self.cells.index(min(line, self.cells.table_rows.lines - 1), column)
        self.selectionModel().setCurrentIndex(index, _SELECT.NoUpdate)
