"""The words of the current step, the animation of its click, and whether it keeps the points."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from hatspace.controller.lesson import editing
from hatspace.figures.scenes import animations_of
from hatspace.lesson.format.checks import MAX_LETTERS
from hatspace.lesson.lesson import Step
from hatspace.ui.host import Host
from hatspace.ui.parts.widgets import set_accessible_text

_FORMULAS = "$\\hat y = Hy$ is typeset"
_STILL_TYPING = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
_PAGING = Qt.Key.Key_PageUp, Qt.Key.Key_PageDown


class StepEditor(QWidget):
    """The fields of the current step. Esc gives the keys to `slide`."""

    def __init__(self, host: Host, slide: QWidget) -> None:
        super().__init__()
        self._lesson, self._messages, self._slide = host.controller.lesson, host.controller.messages, slide
        self._display = host.controller.display
        self.title = QLineEdit(placeholderText="Title")
        self.caption = QPlainTextEdit(placeholderText=f"Caption; {_FORMULAS}", tabChangesFocus=True)
        self.notes = QPlainTextEdit(placeholderText="Notes, for you alone", tabChangesFocus=True)
        self.animation = QComboBox()
        self.animation.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.keep_points = QCheckBox("Keep the points")
        self.show_notes = QPushButton("Notes")
        self.show_notes.setCheckable(True)
        for widget, name, tip in (
            (self.title, "Title", f"Above the figures; {_FORMULAS}"),
            (self.caption, "Caption", f"Below the figures; {_FORMULAS}"),
            (self.notes, "Notes", "Never shown to the class"),
            (
                self.animation,
                "Animation",
                "What this click plays. At the start, it adds a click",
            ),
            (
                self.keep_points,
                "Keep the points",
                "Take the points as the class left them in the step before",
            ),
            (self.show_notes, "Show the notes", "Hidden until asked for, since the screen may be mirrored"),
        ):
            set_accessible_text(widget, name, tip)
        for control in (self.animation, self.keep_points, self.show_notes):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._editors: dict[editing.StepField, QWidget] = {
            "title": self.title,
            "caption": self.caption,
            "notes": self.notes,
        }
        for field, editor in self._editors.items():
            assert isinstance(editor, QLineEdit | QPlainTextEdit)
            editor.setSizePolicy(QSizePolicy.Policy.Ignored, editor.sizePolicy().verticalPolicy())
            editor.textChanged.connect(partial(self._typed, field))
            editor.installEventFilter(self)
        for box in (self.caption, self.notes):
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            box.setUndoRedoEnabled(False)
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 4, 0, 0)
        grid.addWidget(self.title, 0, 0, 1, 3)
        grid.addWidget(self.caption, 1, 0, 1, 3)
        for column, each in enumerate((self.animation, self.keep_points, self.show_notes)):
            grid.addWidget(each, 2, column)
        grid.addWidget(self.notes, 0, 3, 3, 1)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(1, 1)

        clicks = host.controller.clicks
        self.animation.activated.connect(lambda: clicks.choose_animation(self.animation.currentData()))
        self.keep_points.clicked.connect(lambda keep: editing.keep_points(self._lesson, keep))
        self.show_notes.toggled.connect(self._reveal_notes)
        self._reveal_notes(False)
        host.lesson_changed.connect(self._follow)
        self._follow()

    def show_options(self, shown: bool) -> None:
        """Shows the row under the caption, for which a small screen with the table open has no room."""
        for control in (self.animation, self.keep_points, self.show_notes):
            control.setVisible(shown)
        self._grid.setColumnMinimumWidth(0, 130 if shown else 0)
        if not shown:
            self.show_notes.setChecked(False)

    def showEvent(self, event: object) -> None:
        self._follow()

    def hideEvent(self, event: QEvent) -> None:
        if not event.spontaneous():
            self.show_notes.setChecked(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.reason() not in _STILL_TYPING:
            self._show_words()
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # Typing is in the window's own history. Paging and erasing a word are the editor's.
            undoing = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            event.setAccepted(event.key() in (*_PAGING, Qt.Key.Key_Delete))
            return undoing or event.isAccepted()
        entered = watched is self.title and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.type() == QEvent.Type.KeyPress and (entered or event.key() == Qt.Key.Key_Escape):
            self._slide.setFocus()
            return True
        return False

    def _reveal_notes(self, shown: bool) -> None:
        self.notes.setVisible(shown)
        self._grid.setColumnStretch(3, 2 if shown else 0)
        self._grid.setColumnMinimumWidth(3, 200 if shown else 0)
        step = self._lesson.state.step
        # With the focus, notes that are only to be read would show their placeholders.
        if shown and (not step or self._display.notation.words(step.notes) == step.notes):
            self.notes.setFocus()

    def _text(self, field: editing.StepField) -> str:
        editor = self._editors[field]
        return editor.toPlainText() if isinstance(editor, QPlainTextEdit) else self.title.text()

    def _typed(self, field: editing.StepField, *_: object) -> None:
        text = self._text(field)
        if field != "notes" and len(text) > MAX_LETTERS:
            self._messages.warn(f"a {field} can have at most {MAX_LETTERS:,} letters")
            self._follow()
        else:
            editing.reword(self._lesson, field, text)

    def _show_words(self) -> None:
        """Fills the fields: the one that is being typed in with its placeholders, the others with symbols."""
        step = self._lesson.state.step or Step(self._lesson.editor.scene)
        made = min(self._lesson.editor.clicks_made, len(step.clicks))
        for field, editor in self._editors.items():
            text = editing.field_of(step, field, made)
            if editor is not self.window().focusWidget():
                text = self._display.notation.words(text)
            if self._text(field) != text:
                with QSignalBlocker(editor):
                    (editor.setPlainText if isinstance(editor, QPlainTextEdit) else self.title.setText)(text)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        step = self._lesson.state.step
        self.setEnabled(step is not None)
        step = step or Step(self._lesson.editor.scene)
        made = min(self._lesson.editor.clicks_made, len(step.clicks))
        self._show_words()
        self.animation.clear()
        self.animation.addItem("No animation" if made else "Animation…", "")
        for name, animation in animations_of(step.scenes[made]).items():
            self.animation.addItem(self._display.notation.plain(animation.title), name)
        played = step.clicks[made - 1].animation if made else ""
        self.animation.setCurrentIndex(max(0, self.animation.findData(played)))
        self.keep_points.setChecked(step.keep_points)
        self.keep_points.setEnabled(self._lesson.state.index > 0 or step.keep_points)
        self.show_notes.setText("Notes •" if step.notes else "Notes")
