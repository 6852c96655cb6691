"""Parts that the data dialogs and the table share."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QAbstractItemModel, QItemSelectionModel, QLocale, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QTableView,
    QWidget,
)

from hatspace.errors import InputError
from hatspace.tables.typed import typed_number
from hatspace.ui.commands import tool_tip

W = TypeVar("W", bound=QWidget)


def plain_label(text: str = "") -> QLabel:
    """Wraps, and takes no text for markup. A long word in it never widens its window."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label


def described(widget: W, name: str, tip: str) -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(tool_tip(tip))
    return widget


def combo(name: str, tip: str, choices: Iterable[tuple[object, str]] = ()) -> QComboBox:
    """A long name in it never widens its window."""
    box = described(QComboBox(minimumContentsLength=8), name, tip)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, title in choices:
        box.addItem(title, value)
    return box


def answer_buttons(
    dialog: QDialog, title: str, finish: Callable[[], None]
) -> tuple[QDialogButtonBox, QPushButton]:
    """OK and Cancel, and the OK button alone. The dialog is deleted when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(dialog)
    ok_button = buttons.addButton(title, QDialogButtonBox.ButtonRole.AcceptRole)
    ok_button.setDefault(True)
    buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
    buttons.accepted.connect(finish)
    buttons.rejected.connect(dialog.reject)
    return buttons, ok_button


def sentence(message: str) -> str:
    """An InputError's text, to stand alone."""
    opens_with_word = message.split(" ")[0].isalpha()
    return (message[:1].upper() + message[1:] if opens_with_word else message).rstrip(".") + "."


def read_typed(text: str) -> float:
    return typed_number(text, QLocale.system().decimalPoint())


def exact(value: float) -> str:
    """Every digit, so that confirming it changes nothing."""
    return repr(float(value)).removesuffix(".0").replace("-", "−")


class NumberField(QLineEdit):
    """Unlike a spin box, it takes any size and either decimal mark."""

    def __init__(self, name: str, value: float, tip: str) -> None:
        super().__init__(exact(value))
        described(self, name, tip)

    def number(self) -> float:
        try:
            return read_typed(self.text())
        except InputError as error:
            raise InputError(f"{self.accessibleName()}: {error}") from None


def brief(value: float, digits: int) -> str:
    """A large number keeps all its whole digits, as a time stamp must."""
    whole = len(f"{abs(value):.0f}")
    return f"{value + 0.0:.{max(digits, whole) if whole < 16 else digits}g}".replace("-", "−")


class Grid(QTableView):
    """A table view that asks its model only about the cells in sight."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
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
