"""The bridge from tasks to the window's thread, and a task's bar in the status line."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QStatusBar, QWidget

from hatspace.tasks.progress import Progress
from hatspace.tasks.task import Task
from hatspace.ui.host import Host
from hatspace.ui.parts.appearance import apply_stylesheet
from hatspace.ui.parts.widgets import push_button

_BAR_MS = 250
"""Before the bar shows, and between its moves: beside OpenGL, each repaints the whole window."""


class _Bridge(QObject):
    """Calls whatever is posted to it, from any thread, on the thread that made it."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, callback: Callable[[], None]) -> None:
        callback()


_BRIDGE = _Bridge()


def to_window_thread(callback: Callable[[], None]) -> None:
    """Has the event loop call `callback`. This is the `deliver` of every task that touches a widget."""
    _BRIDGE.posted.emit(callback)


class TaskBar(QWidget):
    """A task with a progress bar and a Cancel button in the status line. It starts `work` at once.

    `done` gets the result on the window's thread, unless the work fails or is cancelled.
    Quitting asks before it stops a task that `writes` a file.
    """

    ended = Signal(bool)
    """With whether the work failed."""

    def __init__(
        self,
        host: Host,
        status_bar: QStatusBar,
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        writes: bool,
    ) -> None:
        super().__init__(status_bar)
        self.title, self._done, self.writes = title, done, writes
        self._host, self._messages, self._status_bar = host, host.controller.messages, status_bar
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.setAccessibleName(title)
        self.bar.setFixedSize(180, 12)
        self.cancel_button = push_button("Cancel", "Stop, and leave things as they were", self.cancel)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        shortened = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, 320)
        for widget in (QLabel(shortened, textFormat=Qt.TextFormat.PlainText), self.bar, self.cancel_button):
            row.addWidget(widget)
        apply_stylesheet(self)
        self.hide()
        status_bar.addPermanentWidget(self)
        host.closing.connect(self._abandon)
        self._bar_timer = QTimer(self, singleShot=True, interval=_BAR_MS)
        self._bar_timer.timeout.connect(self._move_bar)
        self._bar_timer.start()
        self._task = Task(work, self._finish, self._note_progress, to_window_thread)

    @property
    def running(self) -> bool:
        return self._task.running

    @property
    def wanted(self) -> bool:
        """Whether it runs and has not been cancelled."""
        return self.running and self._task.wanted

    def cancel(self) -> None:
        self._task.cancel()
        if self.running:
            self.cancel_button.setEnabled(False)

    def _note_progress(self, fraction: float) -> None:
        if not self._bar_timer.isActive():
            self._bar_timer.start()

    def _move_bar(self) -> None:
        self.bar.setValue(round(1000 * self._task.fraction))
        self.show()

    def _finish(self, task: Task[Any]) -> None:
        self._remove()
        if task.cancelled:
            self._messages.tell(f"{self.title}: cancelled.")
        elif task.error:
            self._messages.report(task.error)
        else:
            self._done(task.result())
        self.ended.emit(task.error is not None)

    def _abandon(self) -> None:
        self._task.close()
        self._remove()

    def _remove(self) -> None:
        self._bar_timer.stop()
        self._host.closing.disconnect(self._abandon)
        self._status_bar.removeWidget(self)
        self.deleteLater()


class TaskBars:
    """Starts tasks that show in one window's status line."""

    def __init__(self, host: Host, status_bar: QStatusBar) -> None:
        self._host, self._status_bar = host, status_bar

    def start(
        self, title: str, work: Callable[[Progress], Any], done: Callable[[Any], object], writes: bool = False
    ) -> TaskBar:
        return TaskBar(self._host, self._status_bar, title, work, done, writes)

    def writing(self) -> list[TaskBar]:
        """The tasks that are writing a file."""
        return [task for task in self._status_bar.findChildren(TaskBar) if task.writes and task.wanted]
