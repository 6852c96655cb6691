"""Changes to the list of steps, to a step's words and to the snapshots. Each is one undo step."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from hatspace.controller.history import Change
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.state import LessonState, StepId
from hatspace.controller.scene.clicks import without_clicks
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Step

StepField = Literal["title", "caption", "notes", "animation"]


def add_step(lesson: OpenLesson) -> None:
    """Adds the picture on show as the next step. What was improvised moves there from the current one."""
    state, slide = _now(lesson).as_planned(), lesson.editor.slide()
    _change(lesson, "Add step", state.followed_by(Step(slide.scene, animation=slide.animation)))


def insert_step(lesson: OpenLesson, title: str, step: Step) -> None:
    """Adds this step after the current one, as an undo step with this title."""
    _change(lesson, title, _now(lesson).followed_by(step))


def duplicate_step(lesson: OpenLesson) -> None:
    state = _now(lesson)
    if state.step:
        _change(lesson, "Duplicate step", state.followed_by(state.step))


def delete_step(lesson: OpenLesson) -> None:
    if lesson.state.step:
        _change(lesson, "Delete step", _now(lesson).deleted())


def move_step(lesson: OpenLesson, index: int) -> None:
    if index != lesson.state.index and 0 <= index < len(lesson.state.steps):
        _change(lesson, "Move step", _now(lesson).moved_to(index))


def reword(lesson: OpenLesson, field: StepField, value: str) -> None:
    """Changes the current step and leaves its scene alone. Typing on is one undo step."""
    step_id, step = lesson.state.current, lesson.state.step
    if step_id and step and (before := getattr(step, field)) != value:
        _make(lesson, _Rewording(f"Change the step's {field}", lesson, step_id, field, before, value))


def keep_points(lesson: OpenLesson, keep: bool) -> None:
    """Sets whether the step takes the points of the one before. If not, it holds those that it showed."""
    state = _now(lesson)
    state = state.with_points_stored(state.current) if state.current else state
    if state.step:
        _change(lesson, "Keep the points", state.revised(replace(state.step, keep_points=keep)))


def keep_changes(lesson: OpenLesson) -> None:
    """Puts the picture on show into the step. What the clicker has revealed stays the clicker's to reveal."""
    state, editor = _now(lesson), lesson.editor
    _change(lesson, "Keep the changes", state.keeping(without_clicks(editor.slide().scene, editor.clicks)))


def keep_all_changes(lesson: OpenLesson) -> None:
    state = _now(lesson)
    current = state.current
    for step_id in state.ids:
        if step_id in state.improvised:
            state = replace(state, current=step_id)
            state = state.keeping(state.scene())
    _change(lesson, "Keep all the changes", replace(state, current=current))


def return_to_saved(lesson: OpenLesson) -> None:
    """Puts away what was improvised on the step or, if nothing was, its scene's edits since the last Save."""
    state, saved, title = _now(lesson), lesson.saved_step, "Return to the saved step"
    step = state.step
    if lesson.improvising:
        _change(lesson, title, state.as_planned())
    elif step and saved and step.scene != saved.scene:
        _change(lesson, title, state.revised(replace(step, scene=saved.scene, keep_points=saved.keep_points)))
    elif step:
        lesson.show(state)


def start_afresh(lesson: OpenLesson) -> None:
    state = _now(lesson)
    if state.step:
        _change(lesson, "Start afresh", LessonState(state.steps, state.ids[0]))


def add_snapshots(lesson: OpenLesson) -> None:
    steps = (
        Step(each.scene, each.title, each.caption, animation=each.animation) for each in lesson.snapshots
    )
    _change(lesson, "Add snapshots", _now(lesson).followed_by(*steps))


def clear_snapshots(lesson: OpenLesson) -> None:
    _make(lesson, _SnapshotClearing("Clear the snapshots", lesson, lesson.snapshots))


def _now(lesson: OpenLesson) -> LessonState:
    lesson.editor.end_gesture()
    return lesson.now()


def _change(lesson: OpenLesson, title: str, after: LessonState) -> None:
    before = lesson.now()
    lesson.show(after)
    lesson.history.add(_Rearrangement(title, lesson, before, after))


def _make(lesson: OpenLesson, change: Change) -> None:
    change.redo()
    lesson.history.add(change)


@dataclass(eq=False)
class _Rearrangement(Change):
    """The undo step from one whole state of the lesson to another."""

    lesson: OpenLesson
    before: LessonState
    after: LessonState

    def undo(self) -> None:
        self.after = self._show(self.before, self.after)

    def redo(self) -> None:
        self.before = self._show(self.after, self.before)

    def _show(self, wanted: LessonState, left: LessonState) -> LessonState:
        """Returns `left` as it is now. Views and selections are in no history, so both take the latest."""
        now = self.lesson.now()
        latest = [now.state_at(step_id) for step_id in left.ids]
        untouched = (each for each in latest if wanted.state_at(each.step_id) == left.state_at(each.step_id))
        self.lesson.show(wanted.with_states(*untouched))
        return left.with_states(*latest)


@dataclass(eq=False)
class _Rewording(Change):
    """The undo step for one field of one step."""

    lesson: OpenLesson
    step_id: StepId
    field: StepField
    before: str
    after: str

    def undo(self) -> None:
        self._write(self.before)

    def redo(self) -> None:
        self._write(self.after)

    def absorb(self, later: Change) -> bool:
        if not isinstance(later, _Rewording) or self.field == "animation":
            return False
        if (later.step_id, later.field) != (self.step_id, self.field):
            return False
        self.after = later.after
        return True

    def _write(self, value: str) -> None:
        self.lesson.go(self.step_id)
        state = self.lesson.state
        changed: dict[str, Any] = {self.field: value}
        self.lesson.show_words(state.revised(replace(state.steps[self.step_id], **changed)))


@dataclass(eq=False)
class _SnapshotClearing(Change):
    """The undo step that clears the snapshots. It leaves any that were taken later."""

    lesson: OpenLesson
    cleared: list[Slide]

    def undo(self) -> None:
        self.lesson.set_snapshots([*self.cleared, *self.lesson.snapshots])

    def redo(self) -> None:
        self.lesson.set_snapshots(self.lesson.snapshots[len(self.cleared) :])
