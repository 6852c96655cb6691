"""New, Save and Save as, and the question before work is discarded."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QMessageBox

from hatspace.controller.commands.table import Command
from hatspace.controller.lesson.editing import add_step
from hatspace.controller.lesson.presentation import improvisations_note
from hatspace.controller.lesson.state import LessonState
from hatspace.errors import InputError
from hatspace.figures.attached import pages_in
from hatspace.lesson.extras import Extras
from hatspace.lesson.format.file import SUFFIX
from hatspace.lesson.lesson import Lesson
from hatspace.storage.trimming import extras_in, trimmed
from hatspace.tasks.progress import without_progress
from hatspace.tasks.task import Task, TaskQueue
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.host import Host
from hatspace.ui.lessons.recent import RecentFiles
from hatspace.ui.parts.widgets import ask_for_file, set_up_dialog
from hatspace.ui.tasks import to_window_thread

if TYPE_CHECKING:
    from hatspace.storage.lesson_files import LessonFile

Then = Callable[[], object]
_Button = QMessageBox.StandardButton
_MAXIMISED = "To save the step with only the maximised figure, choose Keep the changes first."
_QUICK_TO_WRITE = 30_000
"""Values. A lesson with more is written by another process."""
_QUICK_TO_ATTACH = 1_000_000
"""Likewise, bytes of pages and pictures."""


def is_large(lesson: Lesson, with_attachments: bool = True) -> bool:
    parts = {part for page in pages_in(lesson) for part in page.parts} if with_attachments else ()
    if sum(len(part.content) for part in parts) > _QUICK_TO_ATTACH:
        return True
    columns = {column for data in lesson.all_data() for column in data.table.columns}
    edits = sum(len(step.scene.data.edits) + 100 for step in lesson.steps)
    return edits + sum(len(column.values) for column in columns) > _QUICK_TO_WRITE


class LessonFiles(QObject):
    """The file of the lesson in use: takes another in its place, and saves it."""

    outdated = Signal(object)
    """With the Path of a lesson that has changed since it was read, and must be read again."""

    def __init__(self, host: Host, dialogs: Dialogs, recent: RecentFiles) -> None:
        super().__init__(host)
        self.file: LessonFile | None = None
        self._lesson, self._messages = host.controller.lesson, host.controller.messages
        self._dialogs, self._recent = dialogs, recent
        self._writer = TaskQueue(to_window_thread)
        self._next_save: Then | None = None
        host.closing.connect(self._writer.close)

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    def commands(self, on_new: Then) -> list[Command]:
        def new() -> None:
            if self._lesson.state.steps or self.file:
                self.open(Lesson(), None)
            on_new()

        def extras_dialog() -> QDialog:
            from hatspace.ui.lessons.extras_dialog import ExtrasDialog

            return ExtrasDialog(self._dialogs.parent, self._lesson)

        return [
            Command(
                "file.new",
                "File",
                "New lesson",
                new,
                "Start a list of steps from this scene",
                keys=("Ctrl+N",),
                order=0,
            ),
            Command(
                "file.save",
                "File",
                "Save",
                self.save,
                "Save the lesson, or else this scene",
                keys=("Ctrl+S",),
                order=10,
            ),
            Command(
                "file.save-as",
                "File",
                "Save as…",
                self.save_as,
                "Save the lesson under another name",
                keys=("Ctrl+Shift+S",),
                order=10,
            ),
            Command(
                "file.data-to-save",
                "File",
                "Data to save…",
                partial(self._dialogs.ask, extras_dialog),
                "Choose columns and rows for the lesson to hold although no step uses them",
                order=10,
            ),
        ]

    def open(self, lesson: Lesson, file: "LessonFile | None") -> None:
        """Begins a lesson that has been read, after any question about unsaved work."""

        def begin() -> None:
            if file and file.has_changed():  # such as by the Save that was just asked about
                self.outdated.emit(file.path)
                return
            self.file = file
            self._lesson.open(lesson, extras_in(lesson))
            if file:
                self._recent.add(file.path)

        self.after_asking(begin)

    def restore(self, state: LessonState, saved: Lesson, file: "LessonFile | None", extras: Extras) -> None:
        """Begins a lesson from a recovery file."""
        self.file = file
        self._lesson.begin(state, saved, extras, restored=True)

    def save(self, then: Then | None = None) -> None:
        if self._writer.busy:
            self._after_writing(partial(self.save, then))
        elif file := self.file:
            self._write(file.path, file, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None, suggested: Path | None = None) -> None:
        if self._writer.busy:
            self._after_writing(partial(self.save_as, then, suggested))
            return
        file = self.file
        if suggested is None and file and file.has_changed():
            self._messages.warn(
                f"{file.path.name} has been changed since this window read it. "
                "Save under another name, so that neither version is lost."
            )
            suggested = _free_name(file.path)
        if self._dialogs.may_open():
            folder = next((each.parent for each in self._recent.paths()), Path.cwd())
            suggested = suggested or self.path or folder / f"lesson{SUFFIX}"
            kinds, chosen = f"Lessons (*{SUFFIX})", partial(self._chosen, then=then)
            ask_for_file(
                self._dialogs.parent, "Save the lesson", str(suggested.parent), kinds, chosen, suggested.name
            )

    def after_asking(self, then: Then) -> None:
        """Calls `then`, but first asks if that would lose work that the lecturer wants."""
        if not self._lesson.at_risk:
            then()
        elif self._dialogs.may_open():
            lesson = self._lesson
            what = self.path.name if self.path else "the lesson" if lesson.unsaved else "these points"
            buttons = _Button.Save | _Button.Discard | _Button.Cancel
            box = QMessageBox(QMessageBox.Icon.Question, "Unsaved changes", "", buttons, self._dialogs.parent)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText(f"Save the changes to {what}?")
            box.setDefaultButton(_Button.Save)
            set_up_dialog(box, "Unsaved changes")
            answers: dict[int, Then] = {
                _Button.Save.value: partial(self.save, then),
                _Button.Discard.value: then,
            }
            box.finished.connect(lambda answer: answer in answers and answers[answer]())
            box.open()

    def _chosen(self, path: Path, then: Then | None) -> None:
        named = path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
        if named != path and named.exists():
            self.save_as(then, named)  # so that the dialog asks before replacing it
        else:
            self._write(named, None, then)

    def _after_writing(self, save: Then) -> None:
        """Queues a save behind the one under way, since it must know what that one puts in the file."""
        generation = self._lesson.generation
        self._next_save = lambda: self._lesson.generation == generation and save()

    def _write(self, path: Path, seen: "LessonFile | None", then: Then | None) -> None:
        from hatspace.storage.lesson_files import FileChangedError

        lesson = self._lesson
        lesson.editor.end_gesture()
        if not lesson.state.steps:
            add_step(lesson)
        state, extras, generation = lesson.now(), lesson.extras, lesson.generation
        edited = lesson.edited

        def finish(wait: "Callable[[], tuple[LessonFile, str]]") -> None:
            same_lesson = lesson.generation == generation
            try:
                file, data_note = wait()
            except InputError as error:
                self._messages.tell("Not saved.")
                if isinstance(error, FileChangedError) and same_lesson:
                    self.save_as(then)
                else:
                    self._messages.report(error)
                return
            if same_lesson:
                self.file = file
                self._recent.add(file.path)
                lesson.mark_saved(edited, state, extras)
                notes = (
                    f"Saved {path.name}.",
                    data_note,
                    improvisations_note(state),
                    _MAXIMISED * bool(lesson.editor.maximised),
                )
                self._messages.tell("  ".join(filter(None, notes)))
                if then:
                    self.after_asking(then)

        def written(task: "Task[tuple[LessonFile, str]]") -> None:
            next_save, self._next_save = self._next_save, None
            finish(task.result)
            if next_save and not task.error:
                next_save()

        save = partial(_save_trimmed, edited, extras, path, seen)
        if is_large(edited):
            self._messages.tell(f"Saving {path.name}…")
            self._writer.run(without_progress(save), written, in_subprocess=True)
        else:
            finish(save)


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
