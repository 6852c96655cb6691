"""Switching the step's number on the slide on and off, as an undo step."""

from dataclasses import dataclass

from hatspace.controller.history import Change
from hatspace.controller.lesson.open_lesson import OpenLesson


def switch_step_numbers(lesson: OpenLesson) -> None:
    lesson.editor.end_gesture()
    change = _Switch("Step numbers", lesson)
    change.redo()
    lesson.history.add(change)


@dataclass(eq=False)
class _Switch(Change):
    """The undo step, which is its own inverse."""

    lesson: OpenLesson

    def redo(self) -> None:
        self.lesson.set_step_numbers(not self.lesson.step_numbers)

    def undo(self) -> None:
        self.redo()
