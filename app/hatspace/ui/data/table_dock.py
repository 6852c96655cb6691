"""The table beside the figures, with what was left out of it, and its buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QMainWindow,
    QVBoxLayout,
    QWidget,
)

from hatspace.controller.data.changes import describe_data
from hatspace.drawing.text.numbers import count
from hatspace.lesson.data import Data
from hatspace.ui.actions import finish_typing
from hatspace.ui.data.table_view import MOST_SHARED, TableView
from hatspace.ui.host import Host
from hatspace.ui.parts.appearance import apply_stylesheet
from hatspace.ui.parts.widgets import plain_label, push_button
from hatspace.ui.tasks import TaskBars

_WIDTH = 560


class TableDock(QDockWidget):
    """The table of points, docked in place of the side panel. Closing it gives the keys to `slide`."""

    def __init__(
        self, host: Host, tasks: TaskBars, window: QMainWindow, side_panel: QWidget, slide: QWidget
    ) -> None:
        super().__init__("Table", window)
        self._controller = controller = host.controller
        self._tasks, self._side_panel, self._slide = tasks, side_panel, slide
        self._summarised: Data | None = None
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.setTitleBarWidget(QWidget())  # like the side panel, it has its button in the toolbar
        self.view, self.summary = TableView(host), plain_label()
        row = QHBoxLayout()
        self.buttons = {}
        for title, tip, run in (
            ("Add a row", "Type a new point", self.view.add_row),
            ("Exclude", "Leave the selected points out of the fit, or take them back", self._exclude),
            ("Copy", "Copy the selected rows, or all, for a spreadsheet", self._copy),
            ("Save…", "Save all rows as CSV", partial(controller.run, "file.save-table")),
        ):
            self.buttons[title] = push_button(title, tip, partial(_after_typing, run))
            row.addWidget(self.buttons[title])
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(2, 4, 6, 6)
        column.addWidget(self.view, 1)
        column.addWidget(self.summary)
        column.addLayout(row)
        self.setWidget(page)
        apply_stylesheet(page)
        self.view.copy_wanted.connect(self._copy)
        self.view.followed.connect(self._follow)
        self.view.too_many_selected.connect(
            lambda: controller.messages.tell(
                f"More than {MOST_SHARED:,} selected rows can be copied, but not marked."
            )
        )
        self._hid_controls = False
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        window.resizeDocks([self], [min(_WIDTH, window.width() * 9 // 20)], Qt.Orientation.Horizontal)

    def reveal(self) -> None:
        """Shows the table in place of the controls: beside both, the figures would be too small."""
        self._hid_controls = not self._side_panel.isHidden()
        self._side_panel.hide()
        self.show()
        self.view.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if self._hid_controls:
            self._side_panel.setVisible(True)
        self._slide.setFocus()
        self._controller.display.invalidate()

    def _follow(self) -> None:
        editor = self._controller.editor
        data, selection = editor.scene.data, editor.scene.selection
        if data != self._summarised and editor.dragged is None:
            self._summarised = data
            excluded = len(data.excluded - data.removed)
            self.summary.setText(describe_data(data) + (f"  {excluded:,} excluded." if excluded else ""))
        self.buttons["Exclude"].setEnabled(bool(selection))
        self.buttons["Exclude"].setText(
            "Include" if selection and data.excluded >= set(selection) else "Exclude"
        )

    def _exclude(self) -> None:
        self._controller.run("data.exclude")

    def _copy(self) -> None:
        table_rows, ids = self.view.cells.table_rows, self.view.selected_ids()
        ids = ids if len(ids) else table_rows.ids[:-1]

        def copied(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._controller.messages.tell(f"Copied {count(len(ids), 'row')}.")

        self._tasks.start("Copying", lambda progress: "".join(table_rows.text(ids, "\t", progress)), copied)


def _after_typing(run: Callable[[], None]) -> None:
    finish_typing()
    run()
