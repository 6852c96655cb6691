"""The controller under Qt's event loop."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hatspace.controller.controller import Controller
from hatspace.lesson.scene import Scene
from hatspace.render.qt.text import measure
from hatspace.tasks.schedulers import ThreadedScheduler

_FRAME_MS = 16
_JOB_FRAME_MS = 60
"""Between the frames that show the progress of a job."""
_REST_MS = 200
"""How long a view must be still before the strip of steps and the window's title follow it."""


class Host(QObject):
    """Owns the controller, ticks it, and repeats its signals as Qt's, which end with their receivers."""

    drawn = Signal()
    controls_changed = Signal()
    theme_changed = Signal()
    preferred_notation_changed = Signal()
    fade_begins = Signal(str)
    playback_changed = Signal()
    lesson_changed = Signal()
    presentation_changed = Signal()
    pointed = Signal()
    jumping_changed = Signal()
    tools_changed = Signal()
    callout_changed = Signal()
    closing = Signal()
    """The window is closing, and background work must end."""
    _job_progress = Signal()

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self._scheduler = ThreadedScheduler(self._job_progress.emit)
        self.controller = controller = Controller(scene, measure, self._scheduler, time.monotonic)
        self._ticked = 0.0
        self._soon, self._next_frame, self._job_frame = map(self._frame_timer, (0, _FRAME_MS, _JOB_FRAME_MS))
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(controller.lesson.catch_up)
        self._job_progress.connect(self._await_job_frame, Qt.ConnectionType.QueuedConnection)
        self.controls_changed.connect(self._await_rest)
        display = controller.display
        display.tick_wanted.connect(self._tick_soon)
        display.drawn.connect(self._after_tick)
        display.controls_changed.connect(self.controls_changed.emit)
        display.theme_changed.connect(self.theme_changed.emit)
        display.preferred_notation_changed.connect(self.preferred_notation_changed.emit)
        # A lesson's words and pictures are written in it.
        self.preferred_notation_changed.connect(self.lesson_changed)
        display.fade_begins.connect(self.fade_begins.emit)
        controller.editor.playback.changed.connect(self.playback_changed.emit)
        controller.lesson.changed.connect(self.lesson_changed.emit)
        controller.presentation.changed.connect(self.presentation_changed.emit)
        controller.presentation.pointed.connect(self.pointed.emit)
        controller.jumping.changed.connect(self.jumping_changed.emit)
        controller.tools.changed.connect(self.tools_changed.emit)
        controller.callouts.changed.connect(self.callout_changed.emit)
        self._tick_soon()

    @property
    def idle(self) -> bool:
        """Whether no frame is to come until the next event."""
        timers = self._soon, self._next_frame, self._job_frame
        return not (any(timer.isActive() for timer in timers) or self._scheduler.busy)

    def close(self) -> None:
        self.closing.emit()
        for timer in (self._soon, self._next_frame, self._job_frame):
            timer.stop()
            timer.blockSignals(True)
        self._scheduler.close()

    def _tick_soon(self) -> None:
        if not self.controller.display.moving:
            self._ticked = time.perf_counter()
        self._soon.start()

    def _tick(self) -> None:
        last, self._ticked = self._ticked, time.perf_counter()
        self.controller.tick(self._ticked - last)

    def _after_tick(self) -> None:
        """Has the frame painted and times the next, also after a tick that the controller made itself."""
        display = self.controller.display
        self.drawn.emit()
        if not display.stale:
            self._soon.stop()
        if display.moving:
            self._next_frame.start(max(1, _FRAME_MS - round(1000 * (time.perf_counter() - self._ticked))))

    def _await_job_frame(self) -> None:
        if not self._job_frame.isActive():
            self._job_frame.start()

    def _await_rest(self) -> None:
        if self.controller.lesson.lags:
            self._rest.start()

    def _frame_timer(self, milliseconds: int) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=milliseconds, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(self._tick)
        return timer
