"""Changes to the list of steps, to a step's words, to the lesson's settings and to the snapshots.

Each is one undo step.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from hatspace.controller.history import Change
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.state import LessonState, StepId
from hatspace.controller.scene.reveals import without_reveals
from hatspace.figures.lesson_slides import step_of
from hatspace.figures.shared.explanations import unexplained
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Step

StepField = Literal["title", "caption", "notes"]


def add_step(lesson: OpenLesson) -> None:
    """Adds the picture on show as the next step. What was improvised moves there from the current one.

    The current step's ink and clicks stay behind. If it keeps the points, so does the new one.
    """
    state, slide = current_state(lesson).as_planned(), lesson.editor.slide()
    held = {stroke for scene in state.step.scenes for stroke in scene.ink} if state.step else set()
    ink = tuple(stroke for stroke in slide.scene.ink if stroke not in held)
    slide = replace(slide, scene=replace(slide.scene, ink=ink))
    if not state.steps:  # The opening scene's explanations were for the lecturer, and not for a class.
        slide = replace(slide, scene=unexplained(slide.scene))
    if not any(reveal.animation == slide.animation for reveal in lesson.editor.since_click) and state.step:
        slide = replace(slide, animation="")
    keep = (
        bool(state.step and state.step.keep_points) and state.shown_step.scenes[-1].data == slide.scene.data
    )
    rearrange(lesson, "Add step", state.followed_by(replace(step_of(slide), keep_points=keep)))


def insert_step(lesson: OpenLesson, title: str, step: Step) -> None:
    """Adds this step after the current one, as an undo step with this title, with no ink or callout."""
    step = replace(step, scene=replace(step.scene, ink=(), callouts=()))
    rearrange(lesson, title, current_state(lesson).followed_by(step))


def duplicate_step(lesson: OpenLesson) -> None:
    state = current_state(lesson)
    if state.step:
        rearrange(lesson, "Duplicate step", state.followed_by(state.step))


def delete_step(lesson: OpenLesson) -> None:
    if lesson.state.step:
        rearrange(lesson, "Delete step", current_state(lesson).deleted())


def move_step(lesson: OpenLesson, index: int) -> None:
    if index != lesson.state.index and 0 <= index < len(lesson.state.steps):
        rearrange(lesson, "Move step", current_state(lesson).moved_to(index))


def reword(lesson: OpenLesson, field: StepField, value: str) -> None:
    """Changes the words of the step, or the caption of the click on show. Typing on is one undo step."""
    step_id, step, click = lesson.state.current, lesson.state.step, lesson.editor.clicks_made
    if step_id and step and (before := field_of(step, field, click)) != value:
        _make(lesson, Rewording(f"Change the step's {field}", lesson, step_id, click, field, before, value))


def field_of(step: Step, field: StepField, clicks: int) -> str:
    """A field of the step when so many of its clicks have been made."""
    return step.captions[clicks] if field == "caption" else str(getattr(step, field))


def keep_points(lesson: OpenLesson, keep: bool) -> None:
    """Sets whether the step takes the points of the one before. If not, it holds those that it showed."""
    state = current_state(lesson)
    state = state.with_points_stored(state.current) if state.current else state
    if state.step:
        rearrange(
            lesson,
            "Keep the points",
            state.revised(replace(state.step, keep_points=keep)),
            lesson.editor.clicks_made,
        )


def keep_changes(lesson: OpenLesson) -> None:
    """Puts the picture on show into the step. What the clicker has revealed stays the clicker's to reveal."""
    state, editor = current_state(lesson), lesson.editor
    scene, clicks = without_reveals(editor.slide().scene, editor.reveals), editor.clicks_made
    rearrange(lesson, "Keep the changes", state.keeping(scene, clicks), clicks)


def keep_all_changes(lesson: OpenLesson) -> None:
    state = current_state(lesson)
    current = state.current
    for step_id in state.ids:
        if step_id in state.improvised:
            state = replace(state, current=step_id)
            state = state.keeping(state.scene(), len(state.steps[step_id].clicks))
    rearrange(lesson, "Keep all the changes", replace(state, current=current))


def return_to_saved(lesson: OpenLesson) -> None:
    """Puts away what was improvised on the step or, if nothing was, its scene's edits since the last Save."""
    state, saved, title = current_state(lesson), lesson.saved_step, "Return to the saved step"
    step = state.step
    if lesson.improvising:
        rearrange(lesson, title, state.as_planned())
    elif step and saved and (step.scene, step.clicks) != (saved.scene, saved.clicks):
        rearrange(
            lesson,
            title,
            state.revised(replace(saved, title=step.title, caption=step.caption, notes=step.notes)),
        )
    elif step:
        lesson.show(state)


def start_afresh(lesson: OpenLesson) -> None:
    state = current_state(lesson)
    if state.step:
        rearrange(lesson, "Start afresh", LessonState(state.steps, state.ids[0]))


def switch_step_numbers(lesson: OpenLesson) -> None:
    lesson.editor.end_gesture()
    _make(
        lesson,
        _Setting("Step numbers", lesson.set_step_numbers, lesson.step_numbers, not lesson.step_numbers),
    )


def choose_notation(lesson: OpenLesson, name: str) -> None:
    if name != lesson.notation:
        lesson.editor.end_gesture()
        _make(lesson, _Setting("Notation", lesson.set_notation, lesson.notation, name))


def add_snapshots(lesson: OpenLesson) -> None:
    steps = map(step_of, lesson.snapshots)
    rearrange(lesson, "Add snapshots", current_state(lesson).followed_by(*steps))


def clear_snapshots(lesson: OpenLesson) -> None:
    _make(lesson, _SnapshotClearing("Clear the snapshots", lesson, lesson.snapshots))


def current_state(lesson: OpenLesson) -> LessonState:
    """The state with every change so far, once any gesture has ended."""
    lesson.editor.end_gesture()
    return lesson.now()


def rearrange(lesson: OpenLesson, title: str, after: LessonState, clicks: int = 0) -> None:
    """Goes to another state of the lesson, with so many clicks made, as one undo step."""
    before, made = lesson.now(), lesson.editor.clicks_made
    lesson.show(after, clicks)
    lesson.history.add(_Rearrangement(title, lesson, before, after, (made, clicks)))


def _make(lesson: OpenLesson, change: Change) -> None:
    change.redo()
    lesson.history.add(change)


@dataclass(eq=False)
class _Rearrangement(Change):
    """The undo step from one whole state of the lesson to another."""

    lesson: OpenLesson
    before: LessonState
    after: LessonState
    clicks: tuple[int, int]
    """How many were on show, before and after."""

    def undo(self) -> None:
        self.after = self._show(self.before, self.after, self.clicks[0])

    def redo(self) -> None:
        self.before = self._show(self.after, self.before, self.clicks[1])

    def _show(self, wanted: LessonState, left: LessonState, clicks: int) -> LessonState:
        """Returns `left` as it is now. Views and selections are in no history, so both take the latest."""
        now = self.lesson.now()
        latest = [now.state_at(step_id) for step_id in left.ids]
        untouched = (each for each in latest if wanted.state_at(each.step_id) == left.state_at(each.step_id))
        self.lesson.show(wanted.with_states(*untouched), clicks)
        return left.with_states(*latest)


@dataclass(eq=False)
class Rewording(Change):
    """The undo step for one field of one step."""

    lesson: OpenLesson
    step_id: StepId
    click: int
    """How many of the step's clicks were on show."""
    field: StepField
    before: str
    after: str

    def undo(self) -> None:
        self._write(self.before)

    def redo(self) -> None:
        self._write(self.after)

    def absorb(self, later: Change) -> bool:
        if not isinstance(later, Rewording):
            return False
        if (later.step_id, later.click, later.field) != (self.step_id, self.click, self.field):
            return False
        if len(later.before) > 1 and len(later.after) <= 1:  # All was selected and typed over.
            return False
        self.after = later.after
        return True

    def written(self, step: Step, value: str) -> Step:
        """The step with this value in the field."""
        if self.field != "caption" or not self.click:
            changed: dict[str, Any] = {self.field: value}
            return replace(step, **changed)
        clicks, index = list(step.clicks), self.click - 1
        clicks[index] = replace(clicks[index], caption=None if value == step.captions[index] else value)
        return replace(step, clicks=tuple(clicks))

    def _write(self, value: str) -> None:
        self.lesson.go(self.step_id, self.click)
        state = self.lesson.state
        self.lesson.show_words(state.revised(self.written(state.steps[self.step_id], value)))


@dataclass(eq=False)
class _Setting(Change):
    """The undo step for a setting of the whole lesson."""

    write: Callable[[Any], None]
    before: object
    after: object

    def undo(self) -> None:
        self.write(self.before)

    def redo(self) -> None:
        self.write(self.after)


@dataclass(eq=False)
class _SnapshotClearing(Change):
    """The undo step that clears the snapshots. It leaves any that were taken later."""

    lesson: OpenLesson
    cleared: list[Slide]

    def undo(self) -> None:
        self.lesson.set_snapshots([*self.cleared, *self.lesson.snapshots])

    def redo(self) -> None:
        self.lesson.set_snapshots(self.lesson.snapshots[len(self.cleared) :])
