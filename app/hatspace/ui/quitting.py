"""The questions before the window closes: about unsaved work, and about a file that is being written."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPushButton, QWidget

from hatspace.ui.actions import finish_typing
from hatspace.ui.dialogs import Dialogs
from hatspace.ui.host import Host
from hatspace.ui.lessons.files import LessonFiles
from hatspace.ui.parts.widgets import set_accessible_text, set_up_dialog
from hatspace.ui.tasks import TaskBars

_Role = QMessageBox.ButtonRole


class QuitGuard:
    """Keeps the window open until every question about closing it has been answered."""

    def __init__(
        self, window: QWidget, host: Host, dialogs: Dialogs, tasks: TaskBars, files: LessonFiles
    ) -> None:
        self._window, self._lesson = window, host.controller.lesson
        self._dialogs, self._tasks, self._files = dialogs, tasks, files
        self._may_lose_work = self._may_stop_tasks = False

    def allows_closing(self) -> bool:
        """Whether the window may close; if not, it asks.

        Unsaved work comes first, so that no task is stopped for nothing.
        """
        finish_typing()
        if not self._may_lose_work and self._lesson.at_risk:
            self._files.after_asking(self.close_answered)
            return False
        if self._may_stop_tasks or not self._tasks.writing():
            return True
        if not any(each.isVisible() for each in self._window.findChildren(QuitQuestion)):
            answered = partial(self._quit, self._unsaved_work())
            self._dialogs.ask(lambda: QuitQuestion(self._window, self._tasks, answered))
        return False

    def close_answered(self, about_tasks: bool = False) -> None:
        """Closes the window with no question about unsaved work nor, if `about_tasks`, about those."""
        self._may_lose_work, self._may_stop_tasks = True, about_tasks
        self._window.close()
        self._may_lose_work = self._may_stop_tasks = False

    def _unsaved_work(self) -> object:
        return self._lesson.edited, self._lesson.editor.scene.data

    def _quit(self, work_when_asked: object, stopping: bool) -> None:
        if self._unsaved_work() == work_when_asked:
            self.close_answered(about_tasks=True)
            return
        # The projector's window took an edit meanwhile, which the earlier questions did not cover.
        for task in self._tasks.writing() if stopping else ():
            task.cancel()
        self._window.close()


class QuitQuestion(QMessageBox):
    """Asks whether to wait for the files being written, to stop them or to stay. It stays up in a wait."""

    def __init__(self, parent: QWidget, tasks: TaskBars, quit_: Callable[[bool], None]) -> None:
        """`quit_` is told whether the tasks are to be stopped."""
        super().__init__(parent)
        set_up_dialog(self, "Quit")
        self._tasks, self._quit = tasks, quit_
        # The system's own box could not be changed once it is up.
        self.setOption(QMessageBox.Option.DontUseNativeDialog)
        self.setIcon(QMessageBox.Icon.Question)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText("\n".join(f"{task.title} has not finished." for task in tasks.writing()))
        self.setInformativeText("Stopping it leaves any older files as they were.")
        self.wait_button = self._add("Wait, then quit", _Role.AcceptRole, "Quit when it has finished")
        self.stop_button = self._add("Stop it and quit", _Role.DestructiveRole, "Quit now")
        self.stay_button = self._add("Stay", _Role.RejectRole, "Do not quit")
        self.setDefaultButton(self.wait_button)
        self.setEscapeButton(self.stay_button)
        for task in tasks.writing():
            task.ended.connect(self._follow)

    def done(self, result: int) -> None:
        clicked = self.clickedButton()
        if clicked is self.wait_button and self.wait_button.isEnabled():
            self.setInformativeText("Hatspace will quit as soon as it has.")
            self.stay_button.setFocus()
            self.setDefaultButton(self.stay_button)
            self.wait_button.setEnabled(False)
            return
        was_up = self.isVisible()
        super().done(result)
        if was_up and clicked is self.stop_button:
            self._quit(True)

    def _add(self, title: str, role: QMessageBox.ButtonRole, tip: str) -> QPushButton:
        return set_accessible_text(self.addButton(title, role), title, tip)

    def _follow(self, failed: bool) -> None:
        """Quits once all is written. After a failure the window stays, to show why."""
        if self.isVisible() and (failed or not self._tasks.writing()):
            super().done(0)
            if not failed:
                self._quit(False)
