"""The question before quitting would stop a file that is being written."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPushButton

from hatspace.ui.tasks import TaskBar
from hatspace.ui.widgets import described, prepared

if TYPE_CHECKING:
    from hatspace.ui.window import Window

_Role = QMessageBox.ButtonRole


def guard_exports(window: "Window") -> bool:
    """The last of the close guards, so that nothing is stopped before every other question is answered."""
    if not _writing(window):
        return True
    if window.may_ask() and not any(each.isVisible() for each in window.findChildren(QuitQuestion)):
        window.open_dialog(QuitQuestion(window))
    return False


class QuitQuestion(QMessageBox):
    """Wait, stop or stay. It stays up during the wait, and quits as soon as all is written."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        prepared(self, "Quit")
        self._window, self._tasks, self._work = window, _writing(window), _work_in(window)
        # The system's own box could not be changed once it is up.
        self.setOption(QMessageBox.Option.DontUseNativeDialog)
        self.setIcon(QMessageBox.Icon.Question)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText("\n".join(f"{task.title} has not finished." for task in self._tasks))
        self.setInformativeText("Stopping it leaves any older files as they were.")
        self.wait_button = self._add("Wait, then quit", _Role.AcceptRole, "Quit when it has finished")
        self.stop_button = self._add("Stop it and quit", _Role.DestructiveRole, "Quit now")
        self.stay_button = self._add("Stay", _Role.RejectRole, "Do not quit")
        self.setDefaultButton(self.wait_button)
        self.setEscapeButton(self.stay_button)
        for task in self._tasks:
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
            self._quit(stopping=True)

    def _add(self, title: str, role: QMessageBox.ButtonRole, tip: str) -> QPushButton:
        return described(self.addButton(title, role), title, tip)

    def _follow(self, failed: bool) -> None:
        """After a failure the window stays, to show why."""
        if self.isVisible() and (failed or not _writing(self._window)):
            super().done(0)
            if not failed:
                self._quit(stopping=False)

    def _quit(self, stopping: bool) -> None:
        window = self._window
        if _work_in(window) == self._work:
            window.close_unasked()
            return
        # The projector's window took an edit meanwhile, which the earlier questions did not cover.
        for task in _writing(window) if stopping else ():
            task.cancel()
        window.close()


def _writing(window: "Window") -> list[TaskBar]:
    return [task for task in window.findChildren(TaskBar) if task.writes and task.wanted]


def _work_in(window: "Window") -> tuple[object, ...]:
    return window.lessons.lesson, window.stage.scene.data
