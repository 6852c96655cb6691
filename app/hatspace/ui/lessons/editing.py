"""Changes to the list of steps. Each is one undo step."""

from dataclasses import replace

from PySide6.QtGui import QUndoCommand

from hatspace.lesson.lesson import Step
from hatspace.ui.lessons.clicks import without_clicks
from hatspace.ui.lessons.lecture import Lecture
from hatspace.ui.lessons.open_lesson import OpenLesson


def _now(lessons: OpenLesson) -> Lecture:
    lessons.stage.end_gesture()
    return lessons.now()


def add_step(lessons: OpenLesson) -> None:
    """What was improvised moves into the new step, and leaves the one before as it was saved."""
    lecture, slide = _now(lessons).as_saved(), lessons.stage.slide()
    lessons.change("Add step", lecture.followed_by(Step(slide.scene, animation=slide.animation)))


def update_step(lessons: OpenLesson) -> None:
    """What the clicker has revealed stays the clicker's to reveal."""
    lecture, scene = _now(lessons), without_clicks(lessons.stage.slide().scene, lessons.clicks)
    if step := lecture.step:
        lecture = lecture.revised(replace(step, scene=scene)).as_saved()
        # Points moved on a step that takes them from the one before stay on show, as an improvisation.
        lessons.change("Update step", lecture.improvising(scene, lecture.scene()))


def duplicate_step(lessons: OpenLesson) -> None:
    lecture = _now(lessons)
    if lecture.step:
        lessons.change("Duplicate step", lecture.followed_by(lecture.step))


def delete_step(lessons: OpenLesson) -> None:
    if lessons.lecture.step:
        lessons.change("Delete step", _now(lessons).deleted())


def move_step(lessons: OpenLesson, index: int) -> None:
    if index != lessons.lecture.index and 0 <= index < len(lessons.lecture.steps):
        lessons.change("Move step", _now(lessons).moved_to(index))


def keep_points(lessons: OpenLesson, keep: bool) -> None:
    lecture = _now(lessons)
    if lecture.step:
        lessons.change("Keep the points", lecture.revised(replace(lecture.step, keep_points=keep)))


def return_to_saved(lessons: OpenLesson) -> None:
    lecture = _now(lessons)
    if lessons.improvising:
        lessons.change("Return to the saved step", lecture.as_saved())
    elif lecture.step:
        lessons.show(lecture)


def return_all_to_saved(lessons: OpenLesson) -> None:
    lecture = _now(lessons)
    if lecture.step:
        lessons.change("Start afresh", Lecture(lecture.steps, lecture.places[0]))


def add_snapshots(lessons: OpenLesson) -> None:
    steps = (
        Step(each.scene, each.title, each.caption, animation=each.animation) for each in lessons.snapshots
    )
    lessons.change("Add snapshots", _now(lessons).followed_by(*steps))


def clear_snapshots(lessons: OpenLesson) -> None:
    lessons.stage.history.push(_Cleared(lessons))


class _Cleared(QUndoCommand):
    def __init__(self, lessons: OpenLesson) -> None:
        super().__init__("Clear the snapshots")
        self._lessons, self._cleared = lessons, lessons.snapshots

    def redo(self) -> None:
        self._lessons.set_snapshots(self._lessons.snapshots[len(self._cleared) :])

    def undo(self) -> None:
        self._lessons.set_snapshots([*self._cleared, *self._lessons.snapshots])
