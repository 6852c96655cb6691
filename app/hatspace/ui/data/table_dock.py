"""The table beside the figures, with what was left out of it, and copying and saving."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from hatspace.drawing.text.numbers import count
from hatspace.lesson.data import Data
from hatspace.storage.atomic import refuse_sources, replacing
from hatspace.tasks.progress import Progress
from hatspace.ui.appearance import dress
from hatspace.ui.data.opening import FOLDER
from hatspace.ui.data.reading import summary
from hatspace.ui.data.sheet import Sheet
from hatspace.ui.data.table_view import MOST_SHARED, TableView
from hatspace.ui.storage import preferences
from hatspace.ui.tasks import TaskBar
from hatspace.ui.widgets import ask_for_file, plain_label, push_button

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_WIDTH = 560


class TableDock(QDockWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__("Table", window)
        self._window = window
        self._summarised: Data | None = None
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.setTitleBarWidget(QWidget())  # like the side panel, it has its button in the toolbar
        self.view, self.summary = TableView(window.stage), plain_label()
        row = QHBoxLayout()
        self.buttons = {}
        for title, tip, run in (
            ("Add a row", "Type a new point", self.view.add_row),
            ("Exclude", "Leave the selected points out of the fit, or take them back", self._exclude),
            ("Copy", "Copy the selected rows, or all, for a spreadsheet", self._copy),
            ("Save…", "Save all rows as CSV", partial(ask_where_to_save, window)),
        ):
            self.buttons[title] = push_button(title, tip, run)
            row.addWidget(self.buttons[title])
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(2, 4, 6, 6)
        column.addWidget(self.view, 1)
        column.addWidget(self.summary)
        column.addLayout(row)
        self.setWidget(page)
        dress(page)
        self.view.copy_wanted.connect(self._copy)
        self.view.followed.connect(self._follow)
        self.view.too_many_selected.connect(
            lambda: window.tell(f"More than {MOST_SHARED:,} selected rows can be copied, but not marked.")
        )
        self._hid_controls = False
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        window.resizeDocks([self], [min(_WIDTH, window.width() * 9 // 20)], Qt.Orientation.Horizontal)

    def reveal(self) -> None:
        """The table takes the place of the controls: beside both, the figures would be too small."""
        self._hid_controls = not self._window.side_panel.isHidden()
        self._window.side_panel.hide()
        self.show()
        self.view.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if self._hid_controls:
            self._window.side_panel.setVisible(True)
        self._window.board.setFocus()
        self._window.stage.refresh()

    def _follow(self) -> None:
        stage = self._window.stage
        data, selection = stage.scene.data, stage.scene.selection
        if data != self._summarised and stage.dragged is None:
            self._summarised = data
            excluded = len(data.excluded - data.removed)
            self.summary.setText(summary(data) + (f"  {excluded:,} excluded." if excluded else ""))
        self.buttons["Exclude"].setEnabled(bool(selection))
        self.buttons["Exclude"].setText(
            "Include" if selection and data.excluded >= set(selection) else "Exclude"
        )

    def _exclude(self) -> None:
        self._window.commands.action("Exclude the selected points").trigger()

    def _copy(self) -> None:
        sheet, ids = self.view.cells.sheet, self.view.selected_ids()
        ids = ids if len(ids) else sheet.ids[:-1]

        def copied(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._window.tell(f"Copied {count(len(ids), 'row')}.")

        TaskBar(self._window, "Copying", lambda progress: "".join(sheet.text(ids, "\t", progress)), copied)


def ask_where_to_save(window: "Window") -> None:
    if not window.may_ask():
        return
    sheet = Sheet(window.stage.scene)
    # Never the name of the file that was opened, which holds more than these columns.
    words = re.findall(r"\w+", sheet.data.table.source.rsplit(".", 1)[0])
    name, folder = "-".join([*words[:6], "points"]) + ".csv", str(preferences().value(FOLDER, ""))
    ask_for_file(window, "Save the table", folder, "CSV (*.csv)", partial(_save, window, sheet), name)


def _save(window: "Window", sheet: Sheet, path: Path) -> None:
    ids, sources = sheet.ids[:-1], window.files_read()

    def write(progress: Progress) -> None:
        refuse_sources([path], sources)
        # Excel takes a file for UTF-8 only if it starts with the mark.
        with (
            replacing([path]) as (draft,),
            draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream,
        ):
            stream.writelines(sheet.text(ids, ",", progress))

    preferences().setValue(FOLDER, str(path.parent))
    TaskBar(
        window,
        f"Saving {path.name}",
        write,
        lambda _: window.tell(f"Saved {count(len(ids), 'row')} to {path}."),
        writes=True,
    )
