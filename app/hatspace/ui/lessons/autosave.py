"""Keeps a copy of unsaved work on disk while the window is open. Each window has its own file and lock."""

import secrets
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer

from hatspace.errors import InputError
from hatspace.figures.slide import Slide
from hatspace.lesson.format.file import SUFFIX
from hatspace.lesson.lesson import Lesson
from hatspace.storage.recovery import RecoveryState, write_recovery
from hatspace.tasks.progress import without_progress
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.lessons.files import is_large
from hatspace.ui.storage import home
from hatspace.ui.tasks import to_window_thread

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_DELAY_MS = 400
_REST = 3
"""After a write, this many times its length go by before the next."""


def rescue_folder() -> Path:
    return home() / "recovery"


def lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # a lock is stale when its process has gone, never by age
    return lock


class Autosave(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._lessons = window, window.lessons
        self._path = rescue_folder() / f"{secrets.token_hex(6)}{SUFFIX}"
        self._lock = lock_for(self._path)
        self._queue = TaskQueue(to_window_thread)
        self._written: RecoveryState | None = None
        self._spent: list[tuple[Path, QLockFile]] = []
        self._complained = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._save)
        window.stage.changed.connect(self._note_change)
        window.lessons.changed.connect(self._note_change)
        window.closing.connect(self._close)

    def supersede(self, path: Path, lock: QLockFile) -> None:
        """A file whose work has been restored goes only when ours holds that work."""
        self._spent.append((path, lock))
        self._written = None
        self._note_change()

    def _note_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _snapshots(self) -> list[Slide]:
        lessons = self._lessons
        exported = set(map(id, lessons.exported))
        return [] if all(id(each) in exported for each in lessons.snapshots) else lessons.snapshots

    def _work(self) -> RecoveryState:
        lessons, stage = self._lessons, self._window.stage
        # Looking around is not work. Every edit is in the history.
        edited = stage.history.index() > 0 or lessons.restored
        lecture = lessons.now()
        at_risk = lessons.unsaved or (edited and bool(lecture.improvised))
        saved = replace(lessons.saved, steps=()) if lessons.unsaved else lessons.saved
        return RecoveryState(
            lecture if at_risk else None, saved, lessons.file, list(self._snapshots()), lessons.extras
        )

    def _save(self) -> None:
        if self._queue.busy or self._window.stage.dragged:
            self._timer.start()
            return
        state = self._work()
        lesson = state.as_lesson()
        if state.holds_same_as(self._written) or not (lesson.steps or self._lock.isLocked()):
            return
        self._written = state
        if self._claim():
            done = partial(self._saved, time.monotonic(), len(self._spent))
            self._queue.run(
                without_progress(partial(write_recovery, state, self._path)),
                done,
                in_subprocess=is_large(lesson),
            )

    def _claim(self) -> bool:
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            self._complain("its folder cannot be written to")
        return self._lock.isLocked()

    def _saved(self, started: float, spent: int, task: Task[None]) -> None:
        self._timer.setInterval(max(_DELAY_MS, round(1000 * _REST * (time.monotonic() - started))))
        if error := task.error:
            self._written = None
            self._complain(str(error))
        else:
            self._remove_spent(spent)

    def _complain(self, reason: str) -> None:
        if not self._complained:
            self._complained = True
            self._window.tell(f"No recovery copy can be kept, so save often: {reason}")

    def _remove_spent(self, count: int) -> None:
        for path, lock in self._spent[:count]:
            with suppress(OSError):
                path.unlink()
            lock.unlock()
        del self._spent[:count]

    def _close(self) -> None:
        """The lecturer has been asked about the lesson. Snapshots wait for the next start."""
        self._timer.stop()
        self._timer.blockSignals(True)
        self._queue.close()
        state = RecoveryState(None, Lesson(), None, self._snapshots())
        with suppress(InputError, OSError):
            if not state.snapshots or self._claim():
                write_recovery(state, self._path)
                self._remove_spent(len(self._spent))
        self._lock.unlock()
