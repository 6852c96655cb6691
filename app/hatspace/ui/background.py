"""Long work on a thread, with a bar and a Cancel button in the status line."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QWidget

from hatspace.tasks.progress import Progress
from hatspace.ui.appearance import dress
from hatspace.ui.widgets import push_button

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_POLL_MS = 15
_BAR_SECONDS = 0.25
"""Before the bar shows, and between its moves: beside OpenGL, each repaints the whole window."""


class _Cancelled(BaseException):
    """Not an Exception, so that no handler of failures in the work takes it for one."""


class Work(threading.Thread):
    """Runs `work(progress)`, and tells no one: it is asked, so that it never touches a widget."""

    def __init__(self, work: Callable[[Progress], Any]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.fraction, self.wanted, self.cancelled = 0.0, True, False
        self.result: Any = None
        self.error: Exception | None = None
        self.start()

    def run(self) -> None:
        try:
            self.result = self._work(self._report)
        except _Cancelled:
            self.cancelled = True
        except Exception as error:
            self.error = error

    def _report(self, fraction: float) -> None:
        if not self.wanted:
            raise _Cancelled
        self.fraction = fraction


class Task(QWidget):
    """Starts `work` at once. `done` gets its result, or `failed` its error, on the window's thread.

    A cancel takes effect at the work's next call of `progress`; then neither is called. Quitting asks
    before it stops a task that `writes` a file.
    """

    ended = Signal(bool)
    """With whether the work failed."""

    def __init__(
        self,
        window: "Window",
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None = None,
        writes: bool = False,
    ) -> None:
        super().__init__(window)
        self._window, self.title, self._done, self.writes = window, title, done, writes
        self._failed = failed or window.stage.report
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.setAccessibleName(title)
        self.bar.setFixedSize(180, 12)
        self.cancel_button = push_button("Cancel", "Stop, and leave things as they were", self.cancel)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        shortened = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, 320)
        for widget in (QLabel(shortened, textFormat=Qt.TextFormat.PlainText), self.bar, self.cancel_button):
            row.addWidget(widget)
        dress(self)
        self.hide()
        window.statusBar().addPermanentWidget(self)
        window.closing.connect(self._abandon)
        self.running = True
        self._moved, self._work = time.monotonic(), Work(work)
        self._timer = self.startTimer(_POLL_MS)

    @property
    def wanted(self) -> bool:
        """Whether it runs and has not been cancelled."""
        return self.running and self._work.wanted

    def cancel(self) -> None:
        self._work.wanted = False
        if self.running:
            self.cancel_button.setEnabled(False)

    def timerEvent(self, event: object) -> None:
        work = self._work
        if work.is_alive():
            if time.monotonic() - self._moved > _BAR_SECONDS:
                self._moved = time.monotonic()
                self.bar.setValue(round(1000 * work.fraction))
                self.show()
            return
        self._end()
        if work.cancelled:
            self._window.tell(f"{self.title}: cancelled.")
        elif work.error:
            self._failed(work.error)
        else:
            self._done(work.result)
        self.ended.emit(work.error is not None)

    def _abandon(self) -> None:
        self.cancel()
        self._work.join()
        self._end()

    def _end(self) -> None:
        self.running = False
        self.killTimer(self._timer)
        self._window.closing.disconnect(self._abandon)
        self._window.statusBar().removeWidget(self)
        self.deleteLater()
