"""The window's lesson: where it stands, whether it is saved, and the class's snapshots."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand

from hatspace.controller.lesson.state import LessonState, StepId
from hatspace.figures.slide import Slide
from hatspace.figures.transition import between
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.scene import Scene
from hatspace.ui.history import SceneChange, State, with_own_views
from hatspace.ui.lessons import recent
from hatspace.ui.stage import GLIDE, Stage

if TYPE_CHECKING:
    from hatspace.storage.lesson_files import LessonFile

STEP_GLIDE = 1.25 * GLIDE
_REST_MS = 200
"""How long a view must be still before the strip and the window's title follow it."""
_OWN_POINTS = "This step now has points of its own, and no longer keeps those of the step before."
_NOT_IN_STEP = (
    "This builds on what was changed while presenting, so it is not in the lesson either. "
    "Keep changes puts both into the step."
)


class OpenLesson(QObject):
    """Whatever is done to the stage's scene goes into the current step or, while presenting, beside it."""

    changed = Signal()
    """The steps, the step on show, the file or the snapshots."""
    leaving = Signal(object, bool)
    """Before the stage moves to this Slide; with whether nothing of the present one can glide there."""
    remembered = Signal()
    explained = Signal(str)
    """An edit has done something to its step that the lecturer may not expect."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.stage = stage
        self.lecture = LessonState().improvising(stage.scene)
        """As of the last edit or change of step; `now()` adds what has been done since."""
        self.file: LessonFile | None = None
        self.saved = Lesson()
        """As it was last opened or saved. The lesson's title and summary come from here."""
        self.extras = self._saved_extras = Extras()
        self.snapshots: list[Slide] = []
        self.exported: list[Slide] = []
        self.restored = False
        """Whether the lecture came from a recovery file, and so holds work that is in no history."""
        self.beginnings = 0
        """How often another lesson has taken this one's place."""
        self.first_scene = self._recorded = stage.scene
        """`_recorded` is the stage's scene, without its clicks, as `lecture` has it."""
        self._saved_steps: dict[StepId, Step] = {}
        self._presenting = False
        self._before_edit = self._state()
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._record)
        stage.changed.connect(self._await_rest)
        stage.editing.connect(self._begin_edit)
        stage.edited.connect(self._end_edit)
        stage.displaced.connect(self._pass_over_scene)

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def lesson(self) -> Lesson:
        """With every edit, and no improvisation."""
        return replace(self.saved, steps=tuple(self.now().steps.values()))

    @property
    def to_save(self) -> Lesson:
        """The lesson or, if it has no steps, the scene as a lesson of one."""
        return self.lesson if self.lecture.steps else Lesson((Step(self.stage.scene),))

    @property
    def unsaved(self) -> bool:
        return self.lesson != self.saved or self.extras != self._saved_extras

    @property
    def improvising(self) -> bool:
        """Whether the step on show has changes that were made while presenting."""
        return self.lecture.place is not None and self.lecture.place in self.now().improvised

    @property
    def saved_step(self) -> Step | None:
        """The current step as it was last saved; None while presenting, when edits are out of reach."""
        place = self.lecture.place
        return self._saved_steps.get(place) if place and not self._presenting else None

    def now(self) -> LessonState:
        scene = self.stage.unrevealed
        if scene == self._recorded:
            return self.lecture
        if self._presenting or self.lecture.place is None:
            return self.lecture.improvising(scene)
        return self.lecture.edited(self._recorded, scene)

    def set_presenting(self, presenting: bool) -> None:
        self.stage.end_gesture()
        self._record()
        self._presenting = presenting
        # In front of a class, a press too many must not undo the lesson itself.
        self.stage.history.lock() if presenting and self.lecture.steps else self.stage.history.unlock()

    def remember(self, path: Path) -> None:
        """Puts a lesson or a table at the top of the recent files."""
        recent.add(path)
        self.remembered.emit()

    def set_extras(self, extras: Extras) -> None:
        self.extras = extras
        self.changed.emit()

    def set_snapshots(self, snapshots: list[Slide]) -> None:
        self.snapshots = snapshots
        self.changed.emit()

    def mark_exported(self, snapshots: list[Slide]) -> None:
        """Until then, snapshots outlive the window and are offered at the next start."""
        self.exported = list(snapshots)
        self.changed.emit()

    def mark_saved(self, lecture: LessonState, extras: Extras, file: "LessonFile") -> None:
        self.saved = replace(self.saved, steps=tuple(lecture.steps.values()))
        self._saved_steps, self._saved_extras, self.file = lecture.steps, extras, file
        self.remember(file.path)
        self.changed.emit()

    def begin(self, lecture: LessonState, saved: Lesson, file: "LessonFile | None", extras: Extras) -> None:
        """Another lesson takes the place of this one, and of its history."""
        self.stage.end_gesture()
        self.show(lecture)
        self.saved, self.file, self.first_scene = saved, file, self.stage.scene
        self._saved_steps = dict(zip(lecture.places, saved.steps, strict=False))
        self.extras = self._saved_extras = extras
        self.restored, self.beginnings = False, self.beginnings + 1
        self.stage.history.forget()
        self.changed.emit()

    def go(self, place: StepId | None) -> None:
        self.stage.end_gesture()
        if place is not self.lecture.place:
            self.show(replace(self.now(), place=place))

    def change(self, title: str, after: LessonState) -> None:
        """One undo step, to a lecture made from `now()`."""
        before = self.now()
        self.show(after)
        self.stage.history.push(_Rearranged(self, title, before, after))

    def reword(self, field: str, value: str) -> None:
        """A change to the current step that leaves its scene alone. Typing on is one undo step."""
        place, step = self.lecture.place, self.lecture.step
        if place and step and getattr(step, field) != value:
            self.stage.history.push(_Reworded(self, place, field, getattr(step, field), value))

    def show(self, lecture: LessonState) -> None:
        stage, playback, scene = self.stage, self.stage.playback, lecture.scene()
        step = lecture.step or Step(scene)
        if scene != stage.scene:
            start = stage.visible
            apart = (
                bool(playback.animation) or start.shown != scene.shown or between(start, scene, 0) is scene
            )
            self.leaving.emit(Slide(scene, step.title, step.caption), apart)
        stage.clicks, stage.place, stage.maximised, stage.hover = [], lecture.place, "", None
        playback.stop()
        playback.chosen = step.animation
        stage.look(lambda _: scene, STEP_GLIDE)
        self._recorded = stage.scene
        self.show_words(lecture)

    def show_words(self, lecture: LessonState) -> None:
        self.lecture, step = lecture, lecture.step
        self.stage.title, self.stage.caption = (step.title, step.caption) if step else ("", "")
        self.stage.refresh()
        self.changed.emit()

    def _await_rest(self) -> None:
        if self.lecture.place and self.stage.unrevealed != self._recorded:
            self._rest.start()

    def _record(self) -> None:
        if not self.stage.in_gesture and (lecture := self.now()) is not self.lecture:
            self.lecture, self._recorded = lecture, self.stage.unrevealed
            if lecture.place:
                self.changed.emit()

    def _pass_over_scene(self) -> None:
        """The stage has changed its scene, but not for an edit."""
        self._recorded = self.stage.unrevealed

    def _state(self) -> State:
        self._record()
        return State(self.stage.scene, self.stage.clicks, self.lecture.state_at(self.lecture.place))

    def _begin_edit(self) -> None:
        self._before_edit = self._state()

    def _end_edit(self, title: str, merge: bool) -> None:
        before, after = self._before_edit, self._state()
        self.stage.history.push(SceneChange(title, before, after, self._restore, merge))
        old, new = before.step.step, after.step.step
        if old and new and old.keep_points and not new.keep_points:
            self.explained.emit(_OWN_POINTS)
        elif old and old is new and after.step.improvised and not self._presenting:
            self.explained.emit(_NOT_IN_STEP)

    def _restore(self, wanted: State, left: Scene) -> None:
        stage = self.stage
        self.go(wanted.step.place)
        shown = stage.scene
        self.lecture, stage.clicks = self.now().with_states(wanted.step), wanted.clicks
        stage.look(lambda _: wanted.scene, GLIDE / 2)
        self._pass_over_scene()
        stage.look(lambda scene: with_own_views(scene, left, shown), GLIDE / 2)
        self.changed.emit()


class _Rearranged(QUndoCommand):
    def __init__(self, lessons: OpenLesson, title: str, before: LessonState, after: LessonState) -> None:
        super().__init__(title)
        self._lessons, self._before, self._after = lessons, before, after
        self._done = True

    def undo(self) -> None:
        self._done = False
        self._after = self._show(self._before, self._after)

    def redo(self) -> None:
        if not self._done:
            self._before = self._show(self._after, self._before)

    def _show(self, wanted: LessonState, left: LessonState) -> LessonState:
        """Returns `left` as it is now. Views and selections are in no history, so both take the latest."""
        now = self._lessons.now()
        latest = [now.state_at(place) for place in left.places]
        untouched = (each for each in latest if wanted.state_at(each.place) == left.state_at(each.place))
        self._lessons.show(wanted.with_states(*untouched))
        return left.with_states(*latest)


class _Reworded(QUndoCommand):
    def __init__(self, lessons: OpenLesson, place: StepId, field: str, before: str, after: str) -> None:
        super().__init__(f"Change the step's {field}")
        self._lessons, self._place, self._field = lessons, place, field
        self._before, self._after = before, after

    def id(self) -> int:
        return -1 if self._field == "animation" else 2

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Reworded) or (other._place, other._field) != (self._place, self._field):
            return False
        self._after = other._after
        return True

    def undo(self) -> None:
        self._write(self._before)

    def redo(self) -> None:
        self._write(self._after)

    def _write(self, value: str) -> None:
        self._lessons.go(self._place)
        lecture = self._lessons.lecture
        step = replace(lecture.steps[self._place], **{self._field: value})  # type: ignore[arg-type]
        self._lessons.show_words(lecture.revised(step))
