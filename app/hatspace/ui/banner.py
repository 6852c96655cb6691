"""Messages that never block: a strip over the top of the figures."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

_STYLE = "QLabel {{ background: {}; color: white; font-size: 17px; padding: 12px 18px; border-radius: 8px }}"
_WIDEST = 900


class Banner(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setAccessibleName("Message")
        self.setToolTip("Click to dismiss")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        parent.installEventFilter(self)
        self.hide()

    def say(self, text: str, problem: bool = True) -> None:
        """A problem stays long enough to be read twice."""
        self.setText(text[:1].upper() + text[1:] if text.split(" ")[0].isalpha() else text)
        self.setStyleSheet(_STYLE.format("#A63F00" if problem else "#334155"))
        self._timer.start(8000 + 80 * len(text) if problem else 2500)
        self._place()
        self.show()
        self.raise_()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        room = self.parentWidget().width()  # type: ignore[union-attr]
        self.ensurePolished()
        width = min(_WIDEST, room - 32, self.fontMetrics().horizontalAdvance(self.text()) + 56)
        self.setGeometry((room - width) // 2, 14, width, self.heightForWidth(width))
