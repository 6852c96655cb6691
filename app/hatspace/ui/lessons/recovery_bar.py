"""Offers the work that an earlier run left behind. A bar, not a dialog, so that it never holds up a class."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QFileInfo, QLockFile, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from hatspace.controller.commands.table import Command
from hatspace.lesson.format.file import SUFFIX
from hatspace.lesson.lesson import Lesson
from hatspace.render.qt.colours import qcolour
from hatspace.storage.attachment_folder import remove_recovery
from hatspace.storage.recovery import RecoveryState, read_recovery
from hatspace.tasks.progress import without_progress
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.host import Host
from hatspace.ui.lessons.autosave import Autosave, lock_for, recovery_folder
from hatspace.ui.lessons.files import LessonFiles
from hatspace.ui.parts.appearance import apply_stylesheet
from hatspace.ui.parts.widgets import plain_label, push_button
from hatspace.ui.tasks import to_window_thread

_QUICK_TO_READ = 500_000
"""Bytes. A larger file is read by another process."""


def _written_at(path: Path) -> QDateTime:
    return QFileInfo(path).lastModified()


def _as_saved(work: RecoveryState) -> Lesson:
    """What the lesson's file holds of this work: nothing, if it has gone or been saved since."""
    gone_or_changed = work.file and (not work.file.path.exists() or work.file.has_changed())
    return replace(work.saved, steps=()) if gone_or_changed else work.saved


class RecoveryBar(QWidget):
    """Offers each recovery file in turn, newest first, and keeps this window's own."""

    def __init__(self, host: Host, files: LessonFiles) -> None:
        super().__init__()
        self._controller, self._files = host.controller, files
        self._autosave, self._reader = Autosave(host, files), TaskQueue(to_window_thread)
        self._offered: tuple[Path, QLockFile] | None = None
        self._seen: set[Path] = set()
        self.work: RecoveryState | None = None
        self.message = plain_label(wrap=False)
        self.setAccessibleName("Recovered work")
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 6, 12, 6)
        row.addWidget(self.message, 1)
        self.buttons = {
            "Restore": push_button("Restore", "Bring this work back", self.restore),
            "Discard": push_button("Discard", "Delete this work for good", self._discard),
            "Later": push_button("Later", "Ask again at the next start", self._next),
        }
        for button in self.buttons.values():
            row.addWidget(button)
        self._answered = True
        self.hide()
        host.presentation_changed.connect(self._follow)
        host.closing.connect(self._close)
        QTimer.singleShot(0, self, self._next)

    def commands(self) -> list[Command]:
        return [
            Command(
                "file.restore",
                "File",
                "Restore unsaved work",
                self.restore,
                "Bring back what an earlier run left behind",
                enabled=lambda: self.work is not None,
                vanishes=True,
                order=10,
            )
        ]

    def restore(self) -> None:
        work, lesson = self.work, self._controller.lesson

        def take() -> None:
            if work and work is self.work and self._offered:
                if work.lesson_state:
                    self._files.restore(work.lesson_state, _as_saved(work), work.file, work.extras)
                lesson.set_snapshots([*work.snapshots, *lesson.snapshots])
                self._autosave.supersede(*self._offered)
                self._offered = None
                self._controller.messages.tell(f"Restored {work.describe()}.")
                self._next()

        if work and work.lesson_state:
            self._files.after_asking(take)
        else:
            take()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), qcolour(self._controller.display.theme, "accent", 0.22))

    def _discard(self) -> None:
        if self._offered:
            with suppress(OSError):
                remove_recovery(self._offered[0])
        self._next()

    def _let_go(self) -> None:
        if self._offered:
            self._offered[1].unlock()
        self._offered, self.work, self._answered = None, None, True

    def _next(self) -> None:
        """Offers the next file that is not locked by a window which writes it or offers it."""
        self._let_go()
        self._follow()
        for path in sorted(
            set(recovery_folder().glob(f"*{SUFFIX}")) - self._seen, key=_written_at, reverse=True
        ):
            self._seen.add(path)
            if (lock := lock_for(path)).tryLock(0):
                self._offered = path, lock
                large = QFileInfo(path).size() > _QUICK_TO_READ
                self._reader.run(
                    without_progress(partial(read_recovery, path)),
                    partial(self._offer, path),
                    in_subprocess=large,
                )
                return

    def _offer(self, path: Path, task: Task[RecoveryState]) -> None:
        when = _written_at(path).toString("dddd d MMMM, HH:mm")
        try:
            self.work = task.result()
            self.message.setText(f"Unsaved work from {when}: {self.work.describe()}.")
        except Exception as error:
            self.message.setText(f"Unsaved work from {when} cannot be restored: {error}")
        self.buttons["Restore"].setEnabled(self.work is not None)
        self._answered = False
        apply_stylesheet(self)
        self._follow()
        self._controller.display.invalidate()

    def _follow(self) -> None:
        self.setVisible(not self._answered and not self._controller.presentation.active)

    def _close(self) -> None:
        self._reader.close(finish=False)
        self._let_go()
