"""Changes to the list of steps. Each is one undo step."""

from dataclasses import replace

from PySide6.QtGui import QUndoCommand

from hatspace.controller.lesson.clicks import without_clicks
from hatspace.controller.lesson.state import LessonState
from hatspace.drawing.text.numbers import count
from hatspace.lesson.lesson import Step
from hatspace.ui.lessons.open_lesson import OpenLesson


def _now(lessons: OpenLesson) -> LessonState:
    lessons.stage.end_gesture()
    return lessons.now()


def add_step(lessons: OpenLesson) -> None:
    """Adds the picture on show as the next step. What was improvised moves there from the current one."""
    lecture, slide = _now(lessons).as_planned(), lessons.stage.slide()
    lessons.change("Add step", lecture.followed_by(Step(slide.scene, animation=slide.animation)))


def keep_changes(lessons: OpenLesson) -> None:
    """Puts the picture on show into the step. What the clicker has revealed stays the clicker's to reveal."""
    lecture, stage = _now(lessons), lessons.stage
    lessons.change("Keep the changes", lecture.keeping(without_clicks(stage.slide().scene, stage.clicks)))


def keep_all_changes(lessons: OpenLesson) -> None:
    lecture = _now(lessons)
    current = lecture.place
    for place in lecture.places:
        if place in lecture.improvised:
            lecture = replace(lecture, place=place)
            lecture = lecture.keeping(lecture.scene())
    lessons.change("Keep all the changes", replace(lecture, place=current))


def improvisations_note(lecture: LessonState) -> str:
    """A sentence on the steps that were changed while presenting; nothing if there are none."""
    changed = len(lecture.improvised) if lecture.steps else 0
    if not changed:
        return ""
    return (
        f"What you changed on {count(changed, 'step')} while presenting is not in the lesson; "
        "the Lesson menu keeps it or puts it away."
    )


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
    """A step that stops keeping the points holds on to those that it showed."""
    lecture = _now(lessons)
    lecture = lecture.with_points_stored(lecture.place) if lecture.place else lecture
    if lecture.step:
        lessons.change("Keep the points", lecture.revised(replace(lecture.step, keep_points=keep)))


def return_to_saved(lessons: OpenLesson) -> None:
    """Puts away what was improvised on the step or, if nothing was, its scene's edits since the last Save."""
    lecture, saved, title = _now(lessons), lessons.saved_step, "Return to the saved step"
    step = lecture.step
    if lessons.improvising:
        lessons.change(title, lecture.as_planned())
    elif step and saved and step.scene != saved.scene:
        lessons.change(
            title, lecture.revised(replace(step, scene=saved.scene, keep_points=saved.keep_points))
        )
    elif step:
        lessons.show(lecture)


def start_afresh(lessons: OpenLesson) -> None:
    lecture = _now(lessons)
    if lecture.step:
        lessons.change("Start afresh", LessonState(lecture.steps, lecture.places[0]))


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
