"""New, Save and Save as, and the question before work is discarded."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox

from hatspace.errors import InputError
from hatspace.lesson.file import SUFFIX
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.scene import opening_scene
from hatspace.ui.lessons import recent
from hatspace.ui.lessons.editing import add_step
from hatspace.ui.lessons.errands import Errands
from hatspace.ui.lessons.lecture import Lecture, lecture_of
from hatspace.ui.widgets import ask_for_file, prepared

if TYPE_CHECKING:
    from hatspace.ui.window import Window

Then = Callable[[], object]
_Button = QMessageBox.StandardButton
_QUICK_TO_WRITE = 30_000
"""Values. A lesson with more is written by another process."""


def is_large(lesson: Lesson) -> bool:
    columns = {column for step in lesson.steps for column in step.scene.data.table.columns}
    edits = sum(len(step.scene.data.edits) + 100 for step in lesson.steps)
    return edits + sum(len(column.values) for column in columns) > _QUICK_TO_WRITE


class Files(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._lessons = window, window.lessons
        self._writer = Errands(self)
        self._stamp: object = None
        self._may_close = False
        window.lesson_given.connect(self._take)
        window.close_guards.append(self._guard_closing)
        window.closing.connect(self._writer.close)
        window.lessons.changed.connect(self._name_window)

    def new(self) -> None:
        """The scene stays, to start the lesson from."""
        if self._lessons.lecture.steps or self._lessons.path:
            self._take(Lesson(), None)

    def save(self, then: Then | None = None) -> None:
        path = self._lessons.path
        if path is None:
            self.save_as(then)
        elif not self._writer.busy and self._stamp and _stamp(path) not in (None, self._stamp):
            self._window.warn(
                f"{path.name} has changed since it was opened; replace it, or choose another name"
            )
            self.save_as(then)
        else:
            self._write(path, then)

    def save_as(self, then: Then | None = None, suggested: Path | None = None) -> None:
        if not self._window.may_ask():
            return
        folder = next((each.parent for each in recent.paths()), Path.cwd())
        suggested = suggested or self._lessons.path or folder / f"lesson{SUFFIX}"
        kinds, chosen = f"Lessons (*{SUFFIX})", partial(self._chosen, then=then)
        ask_for_file(self._window, "Save the lesson", str(suggested.parent), kinds, chosen, suggested.name)

    def after_asking(self, then: Then) -> None:
        """Goes on, unless that would lose work that the lecturer wants."""
        if not self._at_risk():
            then()
        elif self._window.may_ask():
            lessons = self._lessons
            what = lessons.path.name if lessons.path else "the lesson" if lessons.unsaved else "these points"
            buttons = _Button.Save | _Button.Discard | _Button.Cancel
            box = QMessageBox(QMessageBox.Icon.Question, "Unsaved changes", "", buttons, self._window)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText(f"Save the changes to {what}?")
            box.setDefaultButton(_Button.Save)
            prepared(box, "Unsaved changes")
            answers: dict[int, Then] = {
                _Button.Save.value: partial(self.save, then),
                _Button.Discard.value: then,
            }
            box.finished.connect(lambda answer: answer in answers and answers[answer]())
            box.open()

    def begin(self, lecture: Lecture, saved: Lesson, path: Path | None) -> None:
        self._lessons.begin(lecture, saved, path)
        self._stamp = _stamp(path) if path else None

    def _take(self, lesson: Lesson, path: Path | None) -> None:
        def begin() -> None:
            empty = Lecture().improvising(self._window.stage.scene, None)
            self.begin(lecture_of(lesson.steps) if lesson.steps else empty, lesson, path and path.absolute())
            if path:
                self._lessons.remember(path)

        self.after_asking(begin)

    def _at_risk(self) -> bool:
        """A lesson's improvisations are not meant to be saved, and nor are drags of the opening scene."""
        lessons, data = self._lessons, self._window.stage.scene.data
        if lessons.unsaved or lessons.lecture.steps:
            return lessons.unsaved
        if not data.edits or (data == lessons.first_scene.data and not lessons.restored):
            return False
        opening = opening_scene().data.table
        return data.next_id > data.table.rows or not np.array_equal(
            data.table.columns[0].values, opening.columns[0].values
        )

    def _chosen(self, path: Path, then: Then | None) -> None:
        named = path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
        if named != path and named.exists():
            self.save_as(then, named)  # so that the dialog asks before replacing it
        else:
            self._write(named, then)

    def _write(self, path: Path, then: Then | None) -> None:
        from hatspace.output.lesson_files import save_lesson

        lessons = self._lessons
        if not lessons.lecture.steps:
            add_step(lessons)
        lesson, beginnings = lessons.lesson, lessons.beginnings

        def finish(wait: Callable[[], object]) -> None:
            try:
                wait()
            except InputError as error:
                self._window.tell("Not saved.")
                self._window.stage.report(error)
                return
            if lessons.beginnings == beginnings:  # no other lesson has been opened meanwhile
                lessons.mark_saved(lesson, path)
                self._stamp = _stamp(path)
                self._window.tell(f"Saved {path.name}.{self._left_out()}")
                if then:
                    self.after_asking(then)

        def written(future: Future[None]) -> None:
            finish(future.result)

        if is_large(lesson) or self._writer.busy:
            self._window.tell(f"Saving {path.name}…")
            self._writer.run(partial(save_lesson, lesson, path), written, apart=True)
        else:
            finish(partial(save_lesson, lesson, path))

    def _left_out(self) -> str:
        if not self._lessons.improvising:
            return ""
        return "  The scene differs from its step; to save it too, choose Update step first."

    def _guard_closing(self) -> bool:
        if self._may_close or not self._at_risk():
            return True
        self.after_asking(self._close)
        return False

    def _close(self) -> None:
        self._may_close = True
        self._window.close()
        self._may_close = False

    def _name_window(self) -> None:
        lessons = self._lessons
        name = lessons.path.name if lessons.path else lessons.saved.title or "New lesson"
        named = lessons.path or lessons.lecture.steps
        self._window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*]" if named else "Hatspace[*]")
        self._window.setWindowModified(lessons.unsaved)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
