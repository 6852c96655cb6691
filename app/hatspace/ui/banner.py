"""Messages that never block: a strip in the lower left corner, clear of the numbers and the caption."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

from hatspace.ui.widgets import capitalised

_STYLE = "Banner {{ background: {}; color: white; font-size: 17px; padding: 12px 18px; border-radius: 8px }}"
_WIDEST = 900
_IN_PUBLIC = "That did not work. Esc shows why."


class Banner(QLabel):
    def __init__(self, parent: QWidget) -> None:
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

    def say(self, text: str, problem: bool = True) -> None:
        """A problem stays long enough to be read twice."""
        if not self._public:
            self._show(text, problem)
        elif problem:
            self._withheld = text
            self.announce(_IN_PUBLIC)

    def announce(self, text: str) -> None:
        """Words of our own, which the class may see."""
        self._show(text, False)

    def _show(self, text: str, problem: bool) -> None:
        self._problem = text if problem else ""
        self.setText(capitalised(text))
        self.setStyleSheet(_STYLE.format("#A63F00" if problem else "#334155"))
        self._timer.start(8000 + 80 * len(text) if problem else 2000 + 50 * len(text))
        self._place()
        self.show()
        self.raise_()

    def set_public(self, public: bool) -> None:
        """A message may name a file or quote a cell, so the class sees none. A problem waits for later."""
        was_public, self._public = self._public, public
        if public and not was_public and not self.isHidden():
            self._withheld = self._problem
            self.hide()
        elif not public and self._withheld:
            text, self._withheld = self._withheld, ""
            self.say(text)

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
