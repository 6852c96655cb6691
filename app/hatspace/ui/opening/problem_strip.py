"""Why the chosen columns cannot be used yet, with a button for each way to settle it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout

from hatspace.lesson.table import Problem
from hatspace.tables.options import ReadOptions
from hatspace.ui.parts.cells import sentence
from hatspace.ui.parts.widgets import plain_label, push_button

_STYLE = "ProblemStrip { background: rgba(213, 94, 0, 36); border: 1px solid #D55E00; border-radius: 6px }"


class ProblemStrip(QFrame):
    """A problem's text, over a button for each remedy."""

    remedy_chosen = Signal(object)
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

    def say(self, problem: Problem | None, options: ReadOptions | None) -> None:
        """Shows a problem, or none. Without `options` there is no file to read again."""
        text = sentence(problem.text) if problem else ""
        if problem and problem.remedies and options is None:
            text += " Open the file again to settle that."
        self.message.setText(text)
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = []
        for remedy in problem.remedies if problem else ():
            if options and (changed := options.with_remedy(remedy)) != options:
                settle = partial(self.remedy_chosen.emit, changed)
                self.buttons.append(push_button(remedy.title, "Read the file again this way", settle))
                self._row.insertWidget(len(self.buttons) - 1, self.buttons[-1])
        self.setVisible(problem is not None)
