"""Keeps a copy of unsaved work on disk while the window is open. Each window has its own file and lock."""

import secrets
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from hatspace.errors import InputError
from hatspace.lesson.format.file import SUFFIX
from hatspace.lesson.lesson import Lesson
from hatspace.storage.attachment_folder import remove_recovery
from hatspace.storage.recovery import RecoveryState, write_recovery
from hatspace.tasks.progress import without_progress
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.host import Host
from hatspace.ui.lessons.files import LessonFiles, is_large
from hatspace.ui.preferences import home
from hatspace.ui.tasks import to_window_thread

_DELAY_MS = 400
_REST = 3
"""After a write, this many times its length go by before the next."""


def recovery_folder() -> Path:
    return home() / "recovery"


def lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # a lock is stale when its process has gone, never by age
    return lock


class Autosave(QObject):
    """Writes this window's recovery file, shortly after each change."""

    def __init__(self, host: Host, files: LessonFiles) -> None:
        super().__init__(host)
        self._lesson, self._messages, self._files = host.controller.lesson, host.controller.messages, files
        self._path = recovery_folder() / f"{secrets.token_hex(6)}{SUFFIX}"
        self._lock = lock_for(self._path)
        self._queue = TaskQueue(to_window_thread)
        self._written: RecoveryState | None = None
        self._superseded: list[tuple[Path, QLockFile]] = []
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._save)
        host.controls_changed.connect(self._note_change)
        host.lesson_changed.connect(self._note_change)
        host.closing.connect(self._close)

    def supersede(self, path: Path, lock: QLockFile) -> None:
        """Removes a file whose work has been restored, as soon as ours holds that work."""
        self._superseded.append((path, lock))
        self._written = None
        self._note_change()

    def _note_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _recovery_state(self) -> RecoveryState:
        lesson = self._lesson
        state = lesson.now() if lesson.worth_recovering else None
        saved = replace(lesson.edited, steps=()) if lesson.unsaved else lesson.saved
        return RecoveryState(state, saved, self._files.file, list(lesson.snapshots_to_keep), lesson.extras)

    def _save(self) -> None:
        if self._queue.busy or self._lesson.editor.dragged:
            self._timer.start()
            return
        state = self._recovery_state()
        lesson = state.as_lesson()
        if state.holds_same_as(self._written) or not (lesson.steps or self._lock.isLocked()):
            return
        self._written = state
        if self._take_lock():
            done = partial(self._saved, time.monotonic(), len(self._superseded))
            self._queue.run(
                without_progress(partial(write_recovery, state, self._path)),
                done,
                in_subprocess=is_large(lesson, with_attachments=False),
            )

    def _take_lock(self) -> bool:
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            self._warn_once("its folder cannot be written to")
        return self._lock.isLocked()

    def _saved(self, started: float, superseded: int, task: Task[None]) -> None:
        self._timer.setInterval(max(_DELAY_MS, round(1000 * _REST * (time.monotonic() - started))))
        if error := task.error:
            self._written = None
            self._warn_once(str(error))
        else:
            self._remove_superseded(superseded)

    def _warn_once(self, reason: str) -> None:
        if not self._warned:
            self._warned = True
            self._messages.tell(f"No recovery copy can be kept, so save often: {reason}")

    def _remove_superseded(self, count: int) -> None:
        for path, lock in self._superseded[:count]:
            with suppress(OSError):
                remove_recovery(path)
            lock.unlock()
        del self._superseded[:count]

    def _close(self) -> None:
        """Leaves only the snapshots for the next start, since the lecturer has been asked about the rest."""
        self._timer.stop()
        self._timer.blockSignals(True)
        self._queue.close()
        state = RecoveryState(None, Lesson(), None, self._lesson.snapshots_to_keep)
        with suppress(InputError, OSError):
            if not state.snapshots or self._take_lock():
                write_recovery(state, self._path)
                self._remove_superseded(len(self._superseded))
        self._lock.unlock()
