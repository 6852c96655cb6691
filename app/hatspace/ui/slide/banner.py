"""Messages that never block: a strip in the lower left corner, clear of the numbers and the caption."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

from hatspace.controller.messages import Messages
from hatspace.ui.parts.widgets import capitalised

_STYLE = "Banner {{ background: {}; color: white; font-size: 17px; padding: 12px 18px; border-radius: 8px }}"
_WIDEST = 900
_IN_PUBLIC = "That did not work. Esc shows why."


class Banner(QLabel):
    """Shows the controller's warnings, notices and announcements over the figures."""

    def __init__(self, parent: QWidget, messages: Messages) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setAccessibleName("Message")
        self.setToolTip("Click to dismiss")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self._public = False
        self._problem = self._withheld = ""
        parent.installEventFilter(self)
        self.hide()
        messages.warning.connect(self._say)
        messages.notice.connect(lambda text: self._say(text, problem=False))
        messages.announcement.connect(lambda text: self._show(text, False))
        messages.outdated.connect(self.hide)

    def _say(self, text: str, problem: bool = True) -> None:
        if not self._public:
            self._show(text, problem)
        elif problem:
            self._withheld = text
            self._show(_IN_PUBLIC, False)

    def _show(self, text: str, problem: bool) -> None:
        self._problem = text if problem else ""
        self.setText(capitalised(text))
        self.setStyleSheet(_STYLE.format("#A63F00" if problem else "#334155"))
        # A problem stays long enough to be read twice.
        self._timer.start(8000 + 80 * len(text) if problem else 2000 + 50 * len(text))
        self._place()
        self.show()
        self.raise_()

    def set_public(self, public: bool) -> None:
        """Sets whether the class sees this screen. It then shows no private message; a problem waits."""
        was_public, self._public = self._public, public
        if public and not was_public and not self.isHidden():
            self._withheld = self._problem
            self.hide()
        elif not public and self._withheld:
            text, self._withheld = self._withheld, ""
            self._say(text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        room = self.parentWidget().size()  # type: ignore[union-attr]
        self.ensurePolished()
        width = min(_WIDEST, room.width() - 32, self.fontMetrics().horizontalAdvance(self.text()) + 56)
        height = self.heightForWidth(width)
        self.setGeometry(16, max(0, room.height() - height - 14), width, height)
