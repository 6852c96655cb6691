"""The controls of the preview: the role of each column, and how the file is read."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from hatspace.figures.shared.modelling import LINES
from hatspace.lesson.scene import Model
from hatspace.lesson.table import Column, Table
from hatspace.storage.table_files import TableOrigin
from hatspace.tables.choose import find_name, has_numbers, may_be_levels
from hatspace.tables.options import ALL_TABLES, SPARE_ROWS, ReadOptions
from hatspace.tables.wording import DATE_NAMES
from hatspace.ui.parts.widgets import combo, push_button, set_accessible_text, tool_tip

# Offered in the preview. The reader takes the name of any encoding.
_ENCODINGS = {
    None: "Automatic",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_MOST_JUDGED = 500
"""Of a wider table's columns, only so many are looked at for levels."""
_MOST_TABLES = 9_999
# The options that a problem's buttons set.
_NO_ANSWERS: dict[str, Any] = dict.fromkeys(("keep_value", "skip_rows", "keep_rows"), ())
_NO_ANSWERS |= dict.fromkeys(("table", "hidden", "uncalculated", "flagged", "lines_per_row"))
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_INDEX = Qt.ItemDataRole.UserRole


def titled(column: Column) -> str:
    """A column's name, and its description if it has one."""
    return " ".join(": ".join(filter(None, (column.name, column.description))).split())[:200]


def _asks_which_table(table: Table | None) -> bool:
    problems = [column.problem for column in table.columns if column.problem] if table else []
    return any(remedy.option == "table" for problem in problems[:1] for remedy in problem.remedies)


class Choice(NamedTuple):
    """The indices of the columns in each role."""

    x: list[int]
    y: int | None = None
    label: int | None = None
    group: int | None = None
    weights: int | None = None


class ColumnsForm(QWidget):
    """The choice of y, x, the label, the group and the weights, and of logs."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.y_choice = combo("y", "The column to predict")
        self.x_choices = set_accessible_text(
            QListWidget(), "x", "Click a name to use it alone; tick boxes for several predictors"
        )
        self.x_choices.setUniformItemSizes(True)
        self.x_choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.x_choices.setMinimumHeight(72)
        self.label_choice = combo("Label", "The column that names the points")
        self.group_choice = combo("Group", "The column that puts the points into groups")
        self.lines_choice = combo(LINES.title, LINES.tip, LINES.choices.items())
        self.lines_choice.setCurrentIndex(self.lines_choice.findData(Model.lines))
        self.weight_choice = combo("Weights", "The column that gives each point's precision")
        self.log_y, self.log_x = (
            set_accessible_text(QCheckBox(axis), f"Log of {axis}", f"Fit the natural log of {of}")
            for axis, of in (("y", "y"), ("x", "each x of numbers"))
        )
        logs = QHBoxLayout()
        logs.addWidget(self.log_y)
        logs.addWidget(self.log_x, 1)
        self._just_ticked = False
        self._y: int | None = None
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Predict &y", self.y_choice)
        form.addRow("From &x", self.x_choices)
        form.addRow("Log of", logs)
        form.addRow("&Group by", self.group_choice)
        form.addRow("L&ines", self.lines_choice)
        form.addRow("&Weights", self.weight_choice)
        form.addRow("&Label with", self.label_choice)
        self.y_choice.activated.connect(self._choose_y)
        self.x_choices.itemPressed.connect(lambda: setattr(self, "_just_ticked", False))
        self.x_choices.itemChanged.connect(self._tick)
        self.x_choices.itemClicked.connect(self._use_alone)
        for box in (self.label_choice, self.group_choice, self.lines_choice, self.weight_choice):
            box.activated.connect(self.changed)
        for log in (self.log_y, self.log_x):
            log.clicked.connect(self.changed)
        self.changed.connect(self._show_lines)

    @property
    def x_columns(self) -> list[int]:
        return [item.data(_INDEX) for item in self._items() if item.checkState() == _TICKED]

    @property
    def choice(self) -> Choice:
        boxes = self.y_choice, self.label_choice, self.group_choice, self.weight_choice
        return Choice(self.x_columns, *(box.currentData() for box in boxes))

    def fill(self, table: Table | None, choice: Choice) -> None:
        x, y, label, group, weights = choice
        optional = {self.label_choice: label, self.group_choice: group, self.weight_choice: weights}
        with QSignalBlocker(self.x_choices):
            self.y_choice.clear()
            self.x_choices.clear()
            for box in optional:
                box.clear()
                box.addItem("Nothing", None)
            for index, column in enumerate(table.columns if table else ()):
                name = titled(column)
                self.label_choice.addItem(name, index)
                has_levels = index < _MOST_JUDGED and may_be_levels(column)
                if has_levels or index == group:
                    self.group_choice.addItem(name, index)
                if is_numeric := not column.levels and (
                    column.problem or has_numbers(column) or index in (y, weights)
                ):
                    self.y_choice.addItem(name, index)
                    self.weight_choice.addItem(name, index)
                if is_numeric or has_levels or index in x:
                    item = QListWidgetItem(name, self.x_choices)
                    item.setData(_INDEX, index)
                    item.setToolTip(tool_tip(name))
        for box, chosen in optional.items():
            box.setCurrentIndex(0 if chosen is None else box.findData(chosen))
        self._form.setRowVisible(self.group_choice, self.group_choice.count() > 1)
        self._show_lines()
        self._set(x, y)
        if ticked := [item for item in self._items() if item.checkState() == _TICKED]:
            self.x_choices.setCurrentItem(ticked[0])

    def _show_lines(self) -> None:
        self._form.setRowVisible(self.lines_choice, self.group_choice.currentData() is not None)

    def _items(self) -> list[QListWidgetItem]:
        return [self.x_choices.item(row) for row in range(self.x_choices.count())]

    def _set(self, x: list[int], y: int | None) -> None:
        self._y = y
        self.y_choice.setCurrentIndex(self.y_choice.findData(y))
        with QSignalBlocker(self.x_choices):
            for item in self._items():
                item.setCheckState(_TICKED if item.data(_INDEX) in x else _UNTICKED)

    def _choose_y(self) -> None:
        """Takes a new y. A column cannot be both, so the only x and y change places."""
        x, y = self.x_columns, self.y_choice.currentData()
        self._set([self._y] if x == [y] and self._y is not None else [each for each in x if each != y], y)
        self.changed.emit()

    def _tick(self) -> None:
        self._just_ticked = True
        self.changed.emit()

    def _use_alone(self, item: QListWidgetItem) -> None:
        if not self._just_ticked:
            x = item.data(_INDEX)
            others = [each for each in self.x_columns if each != x]
            self._set([x], others[0] if x == self._y and others else self._y)
            self.changed.emit()


class ReadingForm(QWidget):
    """The options of the reader, as controls. A change to any has the file read again."""

    changed = Signal(object)
    """With the new ReadOptions."""

    def __init__(self) -> None:
        super().__init__()
        self._options = ReadOptions()
        self.sheet = combo("Sheet", "The workbook's sheet to read")
        self.header = QSpinBox(minimum=-1, maximum=SPARE_ROWS)
        self.header.setSpecialValueText("Automatic")
        self.header.setKeyboardTracking(False)
        set_accessible_text(
            self.header, "Names in row", "The row that holds the column names; 0 if there is none"
        )
        marks = {None: "Automatic", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
        self.decimal = combo("Decimal mark", "The mark before a fraction", marks.items())
        self.dates = combo(
            "Dates", "The order in dates such as 01/02/2024", [(None, "Automatic"), *DATE_NAMES.items()]
        )
        self.missing = QLineEdit(placeholderText="such as -999; none")
        set_accessible_text(
            self.missing,
            "No value",
            "Further texts or numbers that mean no value, with semicolons between them",
        )
        self.skip_text = QCheckBox("All &text among numbers is missing")
        set_accessible_text(
            self.skip_text, "All text is missing", "Leave out every row whose cell is not a number"
        )
        self.table = QSpinBox(minimum=0, maximum=_MOST_TABLES)
        self.table.setSpecialValueText("All as one")
        self.table.setKeyboardTracking(False)
        set_accessible_text(self.table, "Table", "Which of the file's tables to read")
        self.encoding = combo("Encoding", "Choose another if the letters look wrong", _ENCODINGS.items())
        self.forget = push_button(
            "Forget my answers", "Have the reader's questions asked again", self._forget
        )
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("&Sheet", self.sheet)
        form.addRow("Ta&ble", self.table)
        form.addRow("&Names in row", self.header)
        form.addRow("Decimal &mark", self.decimal)
        form.addRow("&Dates", self.dates)
        form.addRow("No &value", self.missing)
        form.addRow("&Encoding", self.encoding)
        form.addRow(self.skip_text)
        form.addRow(self.forget)
        # Another sheet or table has its own rows.
        self.sheet.activated.connect(lambda index: self._change(sheet=index + 1, header=None, **_NO_ANSWERS))
        self.table.valueChanged.connect(lambda number: self._change(table=number or ALL_TABLES, header=None))
        self.encoding.activated.connect(lambda: self._change(encoding=self.encoding.currentData()))
        self.header.valueChanged.connect(lambda row: self._change(header=None if row < 0 else row))
        self.decimal.activated.connect(lambda: self._change(decimal=self.decimal.currentData()))
        self.dates.activated.connect(lambda: self._change(dates=self.dates.currentData()))
        self.missing.editingFinished.connect(self._read_missing)
        self.skip_text.clicked.connect(lambda on: self._change(skip_text=on))

    def fill(self, origin: TableOrigin, table: Table | None) -> None:
        self._options = options = origin.options
        sheets = origin.sheets or ()
        if self.sheet.count() != len(sheets):
            self.sheet.addItems(sheets)
        self._form.setRowVisible(self.sheet, len(sheets) > 1)
        index = find_name(sheets, options.sheet or (table.sheet if table else ""))
        self.sheet.setCurrentIndex(-1 if index is None else index)
        self._form.setRowVisible(self.table, options.table is not None or _asks_which_table(table))
        with QSignalBlocker(self.table):
            self.table.setValue(0 if options.table == ALL_TABLES else int(options.table or 1))
        self._form.setRowVisible(self.encoding, isinstance(origin.source, Path) and not sheets)
        if self.encoding.findData(options.encoding) < 0 and options.encoding:
            self.encoding.addItem(options.encoding, options.encoding)
        self.encoding.setCurrentIndex(max(0, self.encoding.findData(options.encoding)))
        self._form.setRowVisible(self.forget, replace(options, **_NO_ANSWERS) != options)
        with QSignalBlocker(self.header):
            self.header.setValue(-1 if options.header is None else options.header)
        self.decimal.setCurrentIndex(max(0, self.decimal.findData(options.decimal)))
        self.dates.setCurrentIndex(max(0, self.dates.findData(options.dates)))
        self.missing.setText("; ".join(options.missing))
        self.skip_text.setChecked(options.skip_text)

    def _forget(self) -> None:
        self._change(**_NO_ANSWERS)

    def _read_missing(self) -> None:
        if self.missing.isModified():
            self._change(missing=tuple(filter(None, map(str.strip, self.missing.text().split(";")))))

    def _change(self, **changes: object) -> None:
        options = replace(self._options, **changes)  # type: ignore[arg-type]
        if options != self._options:
            self.changed.emit(options)
