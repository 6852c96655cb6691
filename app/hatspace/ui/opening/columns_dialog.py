"""The preview of a table, where its columns are chosen and its doubts are settled."""

from collections.abc import Sequence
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
from hatspace.lesson.fitting import check_levels
from hatspace.lesson.rescaling import with_logs
from hatspace.lesson.scene import Model
from hatspace.lesson.table import Problem, Table
from hatspace.maths.fit import check_model
from hatspace.maths.terms import LINES, Lines
from hatspace.storage.table_files import TableReading, read
from hatspace.tables.choose import choose_columns, default_columns, may_be_fitted, may_be_levels
from hatspace.tables.options import ReadOptions
from hatspace.tables.problems import problem_of
from hatspace.tables.wording import quoted
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.opening.columns_form import Choice, ColumnsForm, ReadingForm
from hatspace.ui.opening.problem_strip import ProblemStrip
from hatspace.ui.opening.table_preview import TablePreview
from hatspace.ui.parts.widgets import answer_buttons, plain_label, set_up_dialog
from hatspace.ui.previews import Scatter
from hatspace.ui.tasks import to_window_thread

_BAR_DELAY_MS = 15
"""A table that is read within this time shows no bar."""
_SIDE_WIDTH = 310


class ColumnsDialog(QDialog):
    """Shows a table as it was read, and asks for its columns."""

    chosen = Signal(object, object, str)
    """With the Data, its TableOrigin if that is known, and the lines of its groups."""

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

    @property
    def lines(self) -> Lines:
        return LINES[self.columns.lines_choice.currentIndex()]

    @lines.setter
    def lines(self, lines: Lines) -> None:
        self.columns.lines_choice.setCurrentIndex(LINES.index(lines))
        self._follow()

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
        x_names, names = self._chosen_names()
        self._reading, table = reading, reading.table
        self._base = self._with_edits(reading, table) if table else None
        table = self._base.table if self._base else None
        places = {column.name: index for index, column in enumerate(table.columns)} if table else {}
        if (data := self._current) and reading is self._first:
            choice = Choice(
                list(data.x_columns), data.y_column, data.label_column, data.group_column, data.weight_column
            )
        elif x_names and all(name in places for name in (*x_names, names[0])):
            choice = Choice([places[name] for name in x_names], *(places.get(name) for name in names))
        else:
            choice = _default_choice(table) if table else Choice([])
        self.columns.fill(table, choice)
        if origin := reading.origin:
            self.options.fill(origin, table)
        self.options.setVisible(origin is not None)
        self._follow()

    def _chosen_names(self) -> tuple[list[str], list[str]]:
        """The names of the chosen x columns, and of those in the other roles."""
        choice = self.columns.choice
        if not self._base or choice.y is None:
            return [], []
        columns = self._base.table.columns
        return [columns[k].name for k in choice.x], ["" if k is None else columns[k].name for k in choice[1:]]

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
        # Read again, a column may have other levels.
        edits = (
            cell for cell in current.edits if cell[1] < len(table.columns) and not current.is_text(cell[1])
        )
        return replace(current, table=table, edits=tuple(edits))

    def _follow(self) -> None:
        base, origin = self._base, self._reading.origin
        form, choice = self.columns, self.columns.choice
        roles = {choice.label: "label", choice.weights: "weights", choice.group: "group", choice.y: "y"}
        roles |= dict.fromkeys(choice.x, "x")
        self.rows.show_table(base, {index: role for index, role in roles.items() if index is not None})
        self.data, problem = None, self._reading.problem
        if base:
            try:
                data = _checked(base, choice, origin.options.missing if origin else ())
                check_levels(data, Model(lines=self.lines))
                logs = [k for k in data.x_columns if form.log_x.isChecked() and not data.is_text(k)]
                self.data = with_logs(data, logs + [data.y_column] * form.log_y.isChecked())
            except InputError as error:
                problem = problem_of(error)
            # A question that all columns share is about whole rows, which their first cells name.
            about = [k for k, column in enumerate(base.table.columns) if column.problem is problem]
            self.rows.point_out(
                base.table, problem.row if problem else None, about[0] if len(about) == 1 else 0
            )
        self.strip.say(problem, origin.options if origin else None)
        self.scatter.show_points(self.data, self.lines)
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
            self.chosen.emit(self.data, self._reading.origin, self.lines)
            self.accept()


def _default_choice(table: Table) -> Choice:
    """The default x and y or, in a table with one column of numbers, that by the first column of levels."""
    with suppress(InputError):
        x, y = default_columns(table)
        return Choice([x], y)
    numbers = [k for k, column in enumerate(table.columns) if may_be_fitted(column)]
    levels = [k for k, column in enumerate(table.columns) if k not in numbers and may_be_levels(column)]
    return Choice(levels[:1], numbers[0]) if numbers and levels else Choice([])


def _checked(base: Data, choice: Choice, missing: Sequence[str]) -> Data:
    table, (x, y, label, group, weights) = base.table, choice
    if not x or y is None:
        default_columns(table)  # It says why, if the table has too few columns of numbers.
        raise InputError("choose y, and at least one x")
    if y in x:
        raise InputError(f"column {quoted(table.columns[y].name)} cannot be both x and y")
    group_number, weights_number = (None if each is None else each + 1 for each in (group, weights))
    table = choose_columns(
        table, [each + 1 for each in x], y + 1, None, group_number, weights_number, (), missing
    ).table
    data = replace(
        base,
        table=table,
        x_columns=tuple(x),
        y_column=y,
        label_column=label,
        group_column=group,
        weight_column=weights,
    )
    count = len(data.points())
    if table.rows and not count:
        raise InputError("no row has a value in each of these columns")
    check_model(count, len(x), degree=1, intercept=True, rbf_width=None, ridge=0)
    return data
