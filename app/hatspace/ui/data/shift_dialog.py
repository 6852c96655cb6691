"""The dialog that shifts and scales a column."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from hatspace.errors import InputError
from hatspace.lesson.data import Data
from hatspace.lesson.rescaling import shift_and_scale
from hatspace.ui.parts.cells import NumberField, sentence
from hatspace.ui.parts.widgets import answer_buttons, combo, plain_label, set_up_dialog


class ShiftDialog(QDialog):
    """Asks for a column, a factor and a shift."""

    chosen = Signal(int, float, float)
    """The column, the factor and the shift."""

    def __init__(self, parent: QWidget, data: Data, column: int) -> None:
        super().__init__(parent)
        set_up_dialog(self, "Shift or scale")
        self._data = data
        self.column = combo("Column", "The column to change")
        self.column.setMinimumWidth(240)
        for index in (*data.x_columns, data.y_column):
            self.column.addItem(data.table.columns[index].name[:200], index)
        self.column.setCurrentIndex(self.column.findData(column))
        self.factor = NumberField("Multiply by", 1, "Every value is multiplied by this first")
        self.shift = NumberField("Then add", 0, "This is added to every value")
        self.outcome = plain_label()
        self.outcome.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        buttons, self.ok_button = answer_buttons(self, "Apply", "Change the column", self._finish)
        form = QFormLayout(self)
        form.addRow("&Column", self.column)
        form.addRow("&Multiply by", self.factor)
        form.addRow("Then &add", self.shift)
        form.addRow(self.outcome)
        form.addRow(buttons)
        for changed in (self.column.currentIndexChanged, self.factor.textChanged, self.shift.textChanged):
            changed.connect(self._follow)
        self.shift.setFocus()
        self.shift.selectAll()
        self._follow()

    def _answer(self) -> tuple[int, float, float]:
        return self.column.currentData(), self.factor.number(), self.shift.number()

    def _follow(self) -> None:
        try:
            changed = shift_and_scale(self._data, *self._answer())
        except InputError as error:
            self.outcome.setText(sentence(str(error)))
            self.ok_button.setEnabled(False)
            return
        name = (*changed.x_names, changed.y_name)[self.column.currentIndex()]
        self.outcome.setText("" if changed is self._data else f"The axis becomes {name[:200]}")
        self.ok_button.setEnabled(changed is not self._data)

    def _finish(self) -> None:
        self.chosen.emit(*self._answer())
        self.accept()
