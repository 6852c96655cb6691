"""The editor of a `Text` setting."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from hatspace.controller.scene.editor import SceneEditor
from hatspace.controller.scene.settings import write_text
from hatspace.figures.settings import Text
from hatspace.lesson.scene import Scene

_OWN_KEYS = Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Delete, Qt.Key.Key_Escape


class TextBox(QPlainTextEdit):
    """Several lines that go onto the slide as they are typed. Undo is the window's own."""

    def __init__(self, setting: Text, editor: SceneEditor) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self._setting, self._editor = setting, editor
        self.setFixedHeight(self.screen().availableSize().height() // 3)
        self.textChanged.connect(self._typed)

    def follow(self, scene: Scene) -> None:
        self.setPlaceholderText(self._setting.example(scene))
        if (text := self._setting.get(scene)) != self._text():
            # After an undo or a refusal, the cursor stays as far from the end as it was.
            from_end = self.document().characterCount() - self.textCursor().position()
            self.setPlainText(text)
            cursor = QTextCursor(self.document())
            cursor.setPosition(max(0, self.document().characterCount() - from_end))
            self.setTextCursor(cursor)

    def begin(self) -> None:
        """Takes the keys, to go on at the end of the words or to replace those that the figure came with."""
        self.setFocus()
        self.moveCursor(QTextCursor.MoveOperation.End)
        if self._text() == self._setting.get(replace(self._editor.scene, panels=())):
            self.selectAll()
        self._editor.set_writing(self._setting)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo):
                return False
            if event.key() in _OWN_KEYS:
                event.accept()
                return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._editor.set_writing(self._setting)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._editor.set_writing(None)

    def _text(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n")

    def _typed(self) -> None:
        write_text(self._editor, self._setting, self._text())
