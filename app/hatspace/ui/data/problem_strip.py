"""Why the chosen columns cannot be used yet, with a button for each way to settle it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout

from hatspace.lesson.table import Column
from hatspace.tables.options import ReadOptions
from hatspace.tables.wording import quoted
from hatspace.ui.data.columns_form import DATE_NAMES
from hatspace.ui.data.reading import without_flags
from hatspace.ui.data.widgets import sentence
from hatspace.ui.widgets import plain_label, push_button

_STYLE = "ProblemStrip { background: rgba(213, 94, 0, 36); border: 1px solid #D55E00; border-radius: 6px }"


def _remedies(message: str, column: Column | None, options: ReadOptions) -> dict[str, ReadOptions]:
    """Each button's text, with the options that it stands for."""
    remedy, advice = column and column.remedy, message.removeprefix(without_flags(message))
    found = {}
    if remedy and remedy.option == "decimal":
        for mark, name in ((".", "point"), (",", "comma")):
            meant = remedy.text.replace(".,".replace(mark, ""), "").replace(mark, ".")
            found[f"It is {meant} (decimal {name})"] = replace(options, decimal=mark)
    elif remedy and remedy.option == "dates":
        found = {name: replace(options, dates=key) for key, name in DATE_NAMES.items() if key in advice}
    elif remedy:
        missing = (*options.missing, remedy.text)
        found[f"Leave out rows with {quoted(remedy.text)}"] = replace(options, missing=missing)
    if "--skip-text" in advice:
        found["Leave out all rows with text"] = replace(options, skip_text=True)
    if "--header 0" in advice:
        found["Read it without column names"] = replace(options, header=0)
    return {text: changed for text, changed in found.items() if changed != options}


class ProblemStrip(QFrame):
    settled = Signal(object)
    """With the ReadOptions to read the file again by."""

    def __init__(self) -> None:
        super().__init__()
        self.setStyleSheet(_STYLE)
        self.message = plain_label()
        self.buttons: list[QPushButton] = []
        self._row = QHBoxLayout()
        self._row.addStretch()
        column = QVBoxLayout(self)
        column.addWidget(self.message)
        column.addLayout(self._row)

    def say(self, message: str, column: Column | None = None, options: ReadOptions | None = None) -> None:
        """Without `options` there is no file to read again."""
        text = sentence(without_flags(message)) if message else ""
        if column and column.remedy and options is None:
            text += " Open the file again to settle that."
        self.message.setText(text)
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = []
        for title, changed in _remedies(message, column, options).items() if options else ():
            button = push_button(title, "Read the file again this way", partial(self.settled.emit, changed))
            self._row.insertWidget(len(self.buttons), button)
            self.buttons.append(button)
        self.setVisible(bool(message))
