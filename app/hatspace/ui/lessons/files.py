"""New, Save and Save as, and the question before work is discarded."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox

from hatspace.controller.lesson.state import LessonState, lecture_of
from hatspace.errors import InputError
from hatspace.lesson.extras import Extras
from hatspace.lesson.format.file import SUFFIX
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.scene import opening_scene
from hatspace.storage.trimming import extras_in, trimmed
from hatspace.tasks.progress import without_progress
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.commands import finish_typing
from hatspace.ui.lessons import recent
from hatspace.ui.lessons.editing import add_step, improvisations_note
from hatspace.ui.tasks import to_window_thread
from hatspace.ui.widgets import ask_for_file, prepared

if TYPE_CHECKING:
    from hatspace.storage.lesson_files import LessonFile
    from hatspace.ui.window import Window

Then = Callable[[], object]
_Button = QMessageBox.StandardButton
_MAXIMISED = "To save the step with only the maximised figure, choose Keep the changes first."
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
        self._writer = TaskQueue(to_window_thread)
        self._next_save: Then | None = None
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
        if self._writer.busy:
            self._after_writing(partial(self.save, then))
        elif file := self._lessons.file:
            self._write(file.path, file, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None, suggested: Path | None = None) -> None:
        if self._writer.busy:
            self._after_writing(partial(self.save_as, then, suggested))
            return
        file = self._lessons.file
        if suggested is None and file and file.has_changed():
            self._window.warn(
                f"{file.path.name} has been changed since this window read it. "
                "Save under another name, so that neither version is lost."
            )
            suggested = _free_name(file.path)
        if self._window.may_ask():
            folder = next((each.parent for each in recent.paths()), Path.cwd())
            suggested = suggested or self._lessons.path or folder / f"lesson{SUFFIX}"
            kinds, chosen = f"Lessons (*{SUFFIX})", partial(self._chosen, then=then)
            ask_for_file(
                self._window, "Save the lesson", str(suggested.parent), kinds, chosen, suggested.name
            )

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

    def _take(self, lesson: Lesson, file: "LessonFile | None") -> None:
        def begin() -> None:
            if file and file.has_changed():  # such as by the Save that was just asked about
                self._window.file_wanted.emit(file.path)
                return
            lecture = lecture_of(lesson.steps) if lesson.steps else LessonState().improvising(stage.scene)
            self._lessons.begin(lecture, lesson, file, extras_in(lesson))
            if file:
                self._lessons.remember(file.path)

        stage = self._window.stage
        self.after_asking(begin)

    def _at_risk(self) -> bool:
        """Changes made while presenting are not meant to be saved, and nor are drags of the opening scene."""
        lessons, data = self._lessons, self._window.stage.scene.data
        if lessons.unsaved or lessons.lecture.steps:
            return lessons.unsaved
        if not (data.edits or data.removed or data.excluded) or (
            data == lessons.first_scene.data and not lessons.restored
        ):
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
            self._write(named, None, then)

    def _after_writing(self, save: Then) -> None:
        """A save waits for the one before, since it must know what that one has put in the file."""
        beginnings = self._lessons.beginnings
        self._next_save = lambda: self._lessons.beginnings == beginnings and save()

    def _write(self, path: Path, seen: "LessonFile | None", then: Then | None) -> None:
        from hatspace.storage.lesson_files import FileChangedError

        lessons = self._lessons
        lessons.stage.end_gesture()
        if not lessons.lecture.steps:
            add_step(lessons)
        lecture, extras, beginnings = lessons.now(), lessons.extras, lessons.beginnings
        lesson = replace(lessons.saved, steps=tuple(lecture.steps.values()))

        def finish(wait: "Callable[[], tuple[LessonFile, str]]") -> None:
            same_lesson = lessons.beginnings == beginnings
            try:
                file, data_note = wait()
            except InputError as error:
                self._window.tell("Not saved.")
                if isinstance(error, FileChangedError) and same_lesson:
                    self.save_as(then)
                else:
                    self._window.stage.report(error)
                return
            if same_lesson:
                lessons.mark_saved(lecture, extras, file)
                notes = (
                    f"Saved {path.name}.",
                    data_note,
                    improvisations_note(lecture),
                    _MAXIMISED * bool(lessons.stage.maximised),
                )
                self._window.tell("  ".join(filter(None, notes)))
                if then:
                    self.after_asking(then)

        def written(task: "Task[tuple[LessonFile, str]]") -> None:
            next_save, self._next_save = self._next_save, None
            finish(task.result)
            if next_save and not task.error:
                next_save()

        save = partial(_save_trimmed, lesson, extras, path, seen)
        if is_large(lesson):
            self._window.tell(f"Saving {path.name}…")
            self._writer.run(without_progress(save), written, in_subprocess=True)
        else:
            finish(save)

    def _guard_closing(self) -> bool:
        finish_typing()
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


def _save_trimmed(
    lesson: Lesson, extras: Extras, path: Path, seen: "LessonFile | None"
) -> "tuple[LessonFile, str]":
    """The file that was written, and a sentence on what it holds of the tables."""
    from hatspace.storage.lesson_files import save_lesson

    written = trimmed(lesson, extras)
    file = save_lesson(written, path, seen)
    if extras_in(written):
        return file, "It holds data that no step uses; File ▸ Data to save can leave that out."
    return file, "It holds only the columns and rows that its steps use." * bool(extras_in(lesson))


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(name for name in names if not name.exists())
