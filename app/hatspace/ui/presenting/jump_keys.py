"""The keys that go to a step, taken before they can reach a command; and the number as it is typed."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from shiboken6 import isValid

from hatspace.controller.controller import Controller
from hatspace.controller.jumping import Jumping
from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import BOLD, END, elide, unstyled
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.text import measure, paint_label
from hatspace.ui.lessons.step_title import title_line

_MODIFIERS = Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta, Qt.Key.Key_NumLock
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)
_WIDTH, _HEIGHT, _MARGIN = 460, 84, 18


class JumpKeys(QObject):
    """Watches the widget that has the focus, while a key may be for `Jumping`. Text fields keep theirs."""

    def __init__(self, jumping: Jumping, parent: QObject) -> None:
        super().__init__(parent)
        self._jumping = jumping
        self._watched: QWidget | None = None
        self._held = 0
        """The last key that was taken. While it is held, its repeats must not reach a command."""
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._time_out)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self.follow)

    def follow(self) -> None:
        widget = QApplication.focusWidget() if self._jumping.listening else None
        if widget and isinstance(widget.window(), QDialog):
            widget = None
        elif widget and widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            widget = None
            if self._jumping.overview:
                self._jumping.close()  # so that nothing is typed unseen
        if widget is not self._watched:
            if self._watched and isValid(self._watched):
                self._watched.removeEventFilter(self)
            if widget:
                widget.installEventFilter(self)
            self._watched = widget

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        if not isinstance(event, QKeyEvent) or event.key() in _MODIFIERS:
            return False
        jumping, name = self._jumping, QKeySequence(event.key()).toString()
        wanted = not event.modifiers() & _COMMAND_MODIFIERS and jumping.wants(name)
        if not wanted and not (event.isAutoRepeat() and event.key() == self._held):
            self._held = 0
            jumping.interrupt()
            return False
        event.accept()
        if wanted and kind == QEvent.Type.KeyPress:
            self._held = event.key()
            jumping.press(name, bool(event.modifiers() & Qt.KeyboardModifier.KeypadModifier))
            self._wait()
        return True

    def _time_out(self) -> None:
        self._jumping.time_out()
        self._wait()

    def _wait(self) -> None:
        if seconds := self._jumping.patience:
            self._timer.start(round(1000 * seconds))


class TypedNumber(QWidget):
    """The number that is being typed and what will come of it, at the top of the lecturer's screen."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._parent = controller, parent
        self.lines = "", ""
        self.setAccessibleName("Step to go to")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def follow(self) -> None:
        jumping, state = self._controller.jumping, self._controller.lesson.state
        digits, index, notation = jumping.digits, jumping.typed_index, self._controller.display.notation
        self.setVisible(digits is not None)
        if digits is None:
            return
        title = "" if index is None else title_line(state.steps[state.ids[index]], notation)
        hint = "Enter goes there; Esc cancels"
        if index is None:
            hint = f"The steps run from 1 to {len(state.steps)}"
        if jumping.pending:
            hint = f"{hint.partition(';')[0]}. Or wait for “{notation.plain(jumping.pending.title)}”"
        self.lines = f"{BOLD}Step {digits}{END}   {title}", hint
        self.setAccessibleDescription(f"{digits} {unstyled(title)}. {hint}")
        self.setGeometry((self._parent.width() - _WIDTH) // 2, _MARGIN, _WIDTH, _HEIGHT)
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._controller.display.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(qcolour(theme, "ink"))
            painter.drawRoundedRect(self.rect(), 10, 10)
            for line, y, size in zip(self.lines, (28, 62), (24, 16), strict=True):
                line = elide(line, _WIDTH - 2 * _MARGIN, size, measure)
                paint_label(painter, Label((_MARGIN, y), line, "paper", size), theme)
