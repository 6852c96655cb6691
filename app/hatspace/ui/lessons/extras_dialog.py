"""Asks which unused columns and rows a saved lesson is to hold."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.drawing.text.numbers import count
from hatspace.figures.clicks import with_scene
from hatspace.lesson.extras import Extras
from hatspace.lesson.table import Column
from hatspace.storage.trimming import Usage, extras_in, usages_in
from hatspace.ui.parts.widgets import answer_buttons, plain_label, set_accessible_text, set_up_dialog

_ABOUT = (
    "A saved lesson holds the columns and rows that its steps use. "
    "Tick any others that it should hold too. Whoever gets the file can read them."
)
_NOTHING = "The steps use every column and row, so there is nothing more to choose."


class ExtrasDialog(QDialog):
    """A list of what no step uses, to tick."""

    def __init__(self, parent: QWidget, lesson: OpenLesson) -> None:
        super().__init__(parent)
        set_up_dialog(self, "Data to save")
        self._lesson = lesson
        self.list = set_accessible_text(
            QListWidget(), "Unused data", "What is ticked is saved with the lesson"
        )
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._columns: list[tuple[QListWidgetItem, Column]] = []
        self._rows: list[tuple[QListWidgetItem, Column]] = []
        self._hidden: list[tuple[QListWidgetItem, Column]] = []
        to_save = lesson.to_save
        # A step that keeps the points hides its own, but those are offered only if the file had them.
        opened = replace(to_save, steps=tuple(map(with_scene, to_save.steps, to_save.scenes())))
        self._hiding = extras_in(opened).hidden | lesson.extras.hidden
        sources: dict[Column, list[Usage]] = {}
        for usage in usages_in(to_save, Extras(hidden=self._hiding)):
            sources.setdefault(usage.table.columns[0], []).append(usage)
        for first, usages in sources.items():
            self._add_table(first, usages)
        self.list.setSpacing(2)
        self.list.setCurrentRow(1)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(_ABOUT if self.list.count() else _NOTHING))
        layout.addWidget(self.list, 1)
        self.list.setVisible(self.list.count() > 0)
        buttons, self.ok_button = answer_buttons(self, "OK", "This counts from the next Save", self._finish)
        layout.addWidget(buttons)
        self.resize(520, 420 if self.list.count() else 120)

    def _add_table(self, first: Column, usages: list[Usage]) -> None:
        """Lists one table. `usages` are of it, and of those that its logs and shifts have made of it."""
        extras = self._lesson.extras
        used = {usage.table.columns[index]: None for usage in usages for index in usage.cells}
        unused = {column: None for usage in usages for column in usage.table.columns if column not in used}
        has_unused_rows = any(usage.has_unused_rows for usage in usages)
        if not (unused or has_unused_rows or first in self._hiding):
            return
        names = ", ".join(column.name for column in used)
        heading = self._add(f"{usages[0].table.source or 'A table'} ({names})")
        font = heading.font()
        font.setBold(True)
        heading.setFont(font)
        if first in self._hiding:
            self._hidden.append((self._add("Points that no figure shows", first in extras.hidden), first))
        self._columns += [(self._add(each.name, each in extras.columns), each) for each in unused]
        if has_unused_rows:
            rows = int((~np.any([usage.rows[: usage.table.rows] for usage in usages], axis=0)).sum())
            title = f"{count(rows, 'row')} that no step shows" if rows else "What is left of removed points"
            self._rows.append((self._add(title, first in extras.rows), first))

    def _add(self, title: str, ticked: bool | None = None) -> QListWidgetItem:
        item = QListWidgetItem(" ".join(title[:300].split()), self.list)
        if ticked is not None:
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        return item

    def _finish(self) -> None:
        def ticked(items: list[tuple[QListWidgetItem, Column]]) -> frozenset[Column]:
            return frozenset(column for item, column in items if item.checkState() == Qt.CheckState.Checked)

        self._lesson.set_extras(Extras(*map(ticked, (self._columns, self._rows, self._hidden))))
        self.accept()
