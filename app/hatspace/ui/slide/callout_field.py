"""The line in which a callout's words are typed. It lies over the lecturer's slide, and is no dialog."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from hatspace.controller.display.display import MAIN
from hatspace.drawing.annotations.anchors import subject_of
from hatspace.lesson.annotations import MAX_CALLOUT_LETTERS
from hatspace.ui.host import Host

_STYLE = """QLineEdit { font-size: 19px; padding: 8px 12px; background: palette(base);
    border: 2px solid palette(highlight); border-radius: 8px }"""
_WIDEST, _MARGIN = 640, 14
_Key = Qt.Key
_ENDING = _Key.Key_Return, _Key.Key_Enter, _Key.Key_Escape


class CalloutField(QLineEdit):
    """Shows while the controller writes a callout. Enter keeps that, and Esc leaves it as it was."""

    def __init__(self, host: Host, slide: QWidget) -> None:
        super().__init__(slide.parentWidget())
        self._writer, self._display, self._slide = host.controller.callouts, host.controller.display, slide
        self.setStyleSheet(_STYLE)
        self.setAccessibleName("The callout's words")
        self.setPlaceholderText("The callout's words, with $…$ for a formula.  Enter keeps them.")
        self.setMaxLength(MAX_CALLOUT_LETTERS)
        self.textEdited.connect(self._writer.write)
        host.callout_changed.connect(self._follow)
        self._follow()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() in _ENDING:
                event.accept()
                return True
            super().event(event)
            is_chord = (
                event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() < _Key.Key_Escape
            )
            if not event.isAccepted() and (is_chord or _is_command(event.key())):
                self._writer.finish()  # so that the clicker and Save find it in the step
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Escape:
            self._writer.cancel()
        elif event.key() in _ENDING:
            self._writer.finish()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # A click on the slide is the controller's to judge: it may choose another thing to pin to.
        stays = self._slide.hasFocus() or not self.isActiveWindow() or self.window().focusWidget() is self
        if not stays:
            self._writer.finish()

    def _follow(self) -> None:
        callout = self._writer.callout
        if callout is None:
            if self.hasFocus():
                self._slide.setFocus()
            self.hide()
            return
        self.setText(callout.text)
        self.selectAll()
        slide, shown = self._slide.geometry(), self._display.slide_on(MAIN)
        subject = subject_of(callout, shown.annotations.pictures) if shown else None
        is_low = shown and subject and subject.at[1] * shown.layout.panel_scale > 0.6 * slide.height()
        self.resize(min(_WIDEST, slide.width() - 2 * _MARGIN), self.sizeHint().height())
        top = slide.top() + _MARGIN if is_low else slide.bottom() - self.height() - _MARGIN
        self.move(slide.center().x() - self.width() // 2, top)
        self.show()
        self.raise_()
        self.activateWindow()
        self.setFocus()


def _is_command(key: int) -> bool:
    return key in (_Key.Key_PageUp, _Key.Key_PageDown) or _Key.Key_F1 <= key <= _Key.Key_F12
