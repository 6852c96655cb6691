"""Numbers in cells and fields, for the data dialogs and the table."""

from PySide6.QtCore import QAbstractItemModel, QItemSelectionModel, QLocale, Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QTableView,
)

from hatspace.drawing.text.numbers import MINUS
from hatspace.errors import InputError
from hatspace.tables.typed import typed_number
from hatspace.ui.parts.widgets import capitalised, set_accessible_text


def sentence(message: str) -> str:
    """An InputError's text, to stand alone."""
    return capitalised(message).rstrip(".") + "."


def read_typed(text: str) -> float:
    return typed_number(text, QLocale.system().decimalPoint())


def exact(value: float) -> str:
    """A number with every digit, so that confirming it changes nothing."""
    return repr(float(value)).removesuffix(".0").replace("-", MINUS)


class NumberField(QLineEdit):
    """A field for a number. Unlike a spin box, it takes any size and either decimal mark."""

    def __init__(self, name: str, value: float, tip: str) -> None:
        super().__init__(exact(value))
        set_accessible_text(self, name, tip)

    def number(self) -> float:
        try:
            return read_typed(self.text())
        except InputError as error:
            raise InputError(f"{self.accessibleName()}: {error}") from None


def brief(value: float, digits: int) -> str:
    """A number with so many digits. A large one keeps all its whole digits, as a time stamp must."""
    whole = len(f"{abs(value):.0f}")
    return f"{value + 0.0:.{max(digits, whole) if whole < 16 else digits}g}".replace("-", MINUS)


class LazyTableView(QTableView):
    """A table view that asks its model only about the cells in sight."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        set_accessible_text(self, name, tip)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 8)
        rows.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        columns.setSectionsClickable(False)
        columns.setTextElideMode(Qt.TextElideMode.ElideRight)
        for header in (rows, columns):
            header.setHighlightSections(False)

    def setModel(self, model: QAbstractItemModel | None) -> None:
        super().setModel(model)
        # A header that shared the selection would ask about each of a million selected rows.
        if model:
            self.horizontalHeader().setSelectionModel(QItemSelectionModel(model, self))
