"""The preview of a table, where its columns are chosen and its doubts are settled."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QProgressBar,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from hatspace.controller.data.changes import describe_data
from hatspace.drawing.notation import Notation
from hatspace.drawing.theme import THEMES
from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.table import Problem, Table
from hatspace.maths.fit import check_model
from hatspace.storage.table_files import TableReading, read
from hatspace.tables.choose import choose_columns, default_columns
from hatspace.tables.options import ReadOptions
from hatspace.tables.problems import problem_of
from hatspace.tables.wording import quoted
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.opening.columns_form import ColumnsForm, ReadingForm
from hatspace.ui.opening.problem_strip import ProblemStrip
from hatspace.ui.opening.table_preview import TablePreview
from hatspace.ui.parts.widgets import answer_buttons, plain_label, set_up_dialog
from hatspace.ui.previews import Scatter
from hatspace.ui.tasks import to_window_thread

_BAR_DELAY_MS = 15
"""A table that is read within this time shows no bar."""
_SIDE_WIDTH = 310


class ColumnsDialog(QDialog):
    """Shows a table as it was read, and asks for y, x and the label."""

    chosen = Signal(object, object)
    """With the Data and its TableOrigin, if that is known."""

    def __init__(
        self, parent: QWidget, reading: TableReading, current: Data | None, theme: str, notation: Notation
    ) -> None:
        """`current` is the data on show, if it is their columns that are to be changed."""
        super().__init__(parent)
        set_up_dialog(self, f"Columns of {reading.origin.name}" if reading.origin else "Columns")
        self._first = self._reading = reading
        self._current = self._base = current
        self.data: Data | None = None
        """What OK would give."""
        self._reads = TaskQueue(to_window_thread)
        self.columns, self.options, self.strip = ColumnsForm(), ReadingForm(), ProblemStrip()
        self.scatter = Scatter(theme, notation)
        self.rows, self.summary = TablePreview(THEMES[theme]), plain_label()
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._bar.setAccessibleName("Reading")
        self._bar.hide()
        self._bar_delay = QTimer(self, singleShot=True, interval=_BAR_DELAY_MS)
        self._bar_delay.timeout.connect(self._bar.show)
        buttons, self.ok_button = answer_buttons(self, "Use these columns", "Fit y on x", self._finish)
        self._lay_out(buttons)
        self.columns.changed.connect(self._follow)
        self.options.changed.connect(self._read_again)
        self.strip.remedy_chosen.connect(self._read_again)
        self._take(reading)
        self.columns.y_choice.setFocus()

    @property
    def idle(self) -> bool:
        return not self._reads.busy and self.scatter.idle

    def done(self, result: int) -> None:
        self.scatter.stop()
        self._reads.close(finish=False)
        super().done(result)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        # On a small screen the controls scroll, so that the question and its buttons stay in sight.
        side, controls = QScrollArea(widgetResizable=True), QWidget()
        side.setFrameShape(QScrollArea.Shape.NoFrame)
        side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side.setFixedWidth(_SIDE_WIDTH)
        column = QVBoxLayout(controls)
        column.setContentsMargins(0, 0, 4, 0)
        column.setSpacing(18)
        column.addWidget(self.columns, 1)
        column.addWidget(self.options)
        side.setWidget(controls)
        self._grid = grid = QGridLayout(self)
        grid.setHorizontalSpacing(16)
        grid.addWidget(side, 0, 0, 2, 1)
        grid.addWidget(self.scatter, 0, 1)
        grid.addWidget(self.rows, 1, 1)
        grid.addWidget(self.strip, 2, 0, 1, 2)
        grid.addWidget(self.summary, 3, 0, 1, 2)
        grid.addWidget(self._bar, 4, 0)
        grid.addWidget(buttons, 4, 1)
        grid.setRowStretch(1, 1)
        room = self.screen().availableSize()
        self.resize(min(1040, round(0.94 * room.width())), min(760, round(0.88 * room.height())))

    def _read_again(self, options: ReadOptions) -> None:
        assert self._reading.origin is not None
        origin = replace(self._reading.origin, options=options)
        self.options.fill(origin, self._reading.table)
        self._reads.cancel()
        self._reads.run(partial(read, origin), self._receive, self._show_progress)
        self.ok_button.setEnabled(False)
        self._bar.setValue(0)
        self._bar_delay.start()

    def _show_progress(self, fraction: float) -> None:
        self._bar.setValue(round(1000 * fraction))

    def _receive(self, task: Task[TableReading]) -> None:
        if self._reads.busy:
            return
        self._bar_delay.stop()
        self._bar.hide()
        if task.error:
            self._take(TableReading(self._reading.origin, None, Problem(f"it cannot be read ({task.error})")))
        else:
            self._take(task.result())

    def _take(self, reading: TableReading) -> None:
        """Keeps the choice of columns where the new table has them too."""
        names = self._chosen_names()
        self._reading, table = reading, reading.table
        self._base = self._with_edits(reading, table) if table else None
        table = self._base.table if self._base else None
        x, y, label = [], None, None
        places = {column.name: index for index, column in enumerate(table.columns)} if table else {}
        if self._current and reading is self._first:
            x, y, label = list(self._current.x_columns), self._current.y_column, self._current.label_column
        elif names and all(name in places for name in names[:-1]):
            x, y, label = [places[name] for name in names[:-2]], places[names[-2]], places.get(names[-1])
        elif table:
            with suppress(InputError):
                first, y = default_columns(table)
                x = [first]
        self.columns.fill(table, x, y, label)
        if origin := reading.origin:
            self.options.fill(origin, table)
        self.options.setVisible(origin is not None)
        self._follow()

    def _chosen_names(self) -> list[str]:
        """The names of the chosen x columns, y and label."""
        x, y, label = self._choice()
        if not self._base or not x or y is None:
            return []
        return [self._base.table.columns[each].name if each is not None else "" for each in (*x, y, label)]

    def _choice(self) -> tuple[list[int], int | None, int | None]:
        form = self.columns
        return form.x_columns, form.y_choice.currentData(), form.label_choice.currentData()

    def _with_edits(self, reading: TableReading, table: Table) -> Data:
        """The data with the edits that still apply.

        Edits stay while the same rows are read, and logs and the like while the same numbers are.
        """
        current, first, origin = self._current, self._first.origin, reading.origin
        if current is None or reading is self._first or first is None or origin is None:
            return current or Data(table)
        old = current.table
        same_rows = np.array_equal(old.file_rows, table.file_rows)  # type: ignore[arg-type]
        names = [[column.name for column in each.columns[: len(table.columns)]] for each in (old, table)]
        if first.options.sheet != origin.options.sheet or not same_rows or names[0] != names[1]:
            return Data(table)
        pairs = zip(old.columns, table.columns, strict=False)
        if all(np.array_equal(a.values, b.values, equal_nan=True) for a, b in pairs if a.numeric):
            table = replace(table, columns=table.columns + old.columns[len(table.columns) :])
        return replace(
            current, table=table, edits=tuple(cell for cell in current.edits if cell[1] < len(table.columns))
        )

    def _follow(self) -> None:
        base, origin = self._base, self._reading.origin
        x, y, label = self._choice()
        roles = {label: "label", y: "y"} | dict.fromkeys(x, "x")
        self.rows.show_table(base, {index: role for index, role in roles.items() if index is not None})
        self.data, problem = None, self._reading.problem
        if base:
            try:
                self.data = _checked(base, x, y, label)
            except InputError as error:
                problem = problem_of(error)
            # A question that all columns share is about whole rows, which their first cells name.
            about = [k for k, column in enumerate(base.table.columns) if column.problem is problem]
            self.rows.point_out(
                base.table, problem.row if problem else None, about[0] if len(about) == 1 else 0
            )
        self.strip.say(problem, origin.options if origin else None)
        self.scatter.show_points(self.data)
        # A question is answered by looking at the rows, so they take the room of the empty picture.
        self.scatter.setVisible(self.data is not None or base is None)
        self._grid.setRowStretch(0, 0 if self.scatter.isHidden() else 2)
        self.summary.setText(
            describe_data(self.data) if self.data else "  ".join(base.table.notes if base else ())
        )
        self.summary.setVisible(bool(self.summary.text()))
        self.ok_button.setEnabled(self.data is not None and not self._reads.busy)

    def _finish(self) -> None:
        if self.data and not self._reads.busy:
            self.chosen.emit(self.data, self._reading.origin)
            self.accept()


def _checked(base: Data, x: list[int], y: int | None, label: int | None) -> Data:
    table = base.table
    if not x or y is None:
        default_columns(table)  # It says why, if the table has too few columns of numbers.
        raise InputError("choose y, and at least one x")
    if y in x:
        raise InputError(f"column {quoted(table.columns[y].name)} cannot be both x and y")
    choose_columns(table, [each + 1 for each in x], y + 1)
    data = replace(base, x_columns=tuple(x), y_column=y, label_column=label)
    count = len(data.points())
    if table.rows and not count:
        raise InputError("no row has a value in each of these columns")
    check_model(count, len(x), degree=1, intercept=True, rbf_width=None, ridge=0)
    return data
