"""The window's lesson: where it stands, whether it is saved, and the class's snapshots."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand

from hatspace.figures.transition import between
from hatspace.lesson.lesson import Lesson, Step
from hatspace.render.page import Slide
from hatspace.ui.lessons import recent
from hatspace.ui.lessons.clicks import Click, without_clicks
from hatspace.ui.lessons.lecture import Lecture, Place
from hatspace.ui.stage import GLIDE, Stage

STEP_GLIDE = 1.25 * GLIDE


class OpenLesson(QObject):
    changed = Signal()
    """The steps, the step on show, the file or the snapshots."""
    leaving = Signal(object, bool)
    """Before the stage moves to this Slide; with whether nothing of the present one can glide there."""
    remembered = Signal()

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.stage = stage
        self.lecture = Lecture()
        """As of the last change of step; `now()` adds what has been done since."""
        self.path: Path | None = None
        self.saved = Lesson()
        """What the file holds. The lesson's title and summary come from here."""
        self.snapshots: list[Slide] = []
        self.exported: list[Slide] = []
        self.restored = False
        """Whether the lecture came from a recovery file, and so holds work that is in no history."""
        self.beginnings = 0
        """How often another lesson has taken this one's place."""
        self._opened = self.first_scene = stage.scene
        stage.place_wanted.connect(self.go)

    @property
    def clicks(self) -> list[Click]:
        """Made on the current step."""
        return self.stage.clicks

    @property
    def lesson(self) -> Lesson:
        """As it would be saved."""
        return replace(self.saved, steps=tuple(self.lecture.steps.values()))

    @property
    def unsaved(self) -> bool:
        return self.lesson != self.saved

    @property
    def improvising(self) -> bool:
        place = self.lecture.place
        return place is not None and without_clicks(self.stage.scene, self.clicks) != self._opened

    def now(self) -> Lecture:
        scene = without_clicks(self.stage.scene, self.clicks)
        return self.lecture.improvising(scene, self._opened if self.lecture.place else None)

    def remember(self, path: Path) -> None:
        """Puts a lesson or a table at the top of the recent files."""
        recent.add(path)
        self.remembered.emit()

    def set_snapshots(self, snapshots: list[Slide]) -> None:
        self.snapshots = snapshots
        self.changed.emit()

    def mark_exported(self, snapshots: list[Slide]) -> None:
        """Until then, snapshots outlive the window and are offered at the next start."""
        self.exported = list(snapshots)
        self.changed.emit()

    def mark_saved(self, lesson: Lesson, path: Path) -> None:
        self.saved, self.path = lesson, path
        self.remember(path)
        self.changed.emit()

    def begin(self, lecture: Lecture, saved: Lesson, path: Path | None) -> None:
        """Another lesson takes the place of this one, and of its history."""
        self.stage.end_gesture()
        self.show(lecture)
        self.saved, self.path, self.first_scene = saved, path, self.stage.scene
        self.restored, self.beginnings = False, self.beginnings + 1
        self.stage.history.clear()
        self.changed.emit()

    def go(self, place: Place) -> None:
        self.stage.end_gesture()
        if place is not self.lecture.place:
            self.show(replace(self.now(), place=place))

    def change(self, title: str, after: Lecture) -> None:
        """One undo step, to a lecture made from `now()`."""
        before = self.now()
        self.show(after)
        self.stage.history.push(_Rearranged(self, title, before, after))

    def reword(self, field: str, value: str) -> None:
        """A change to the current step that leaves its scene alone. Typing on is one undo step."""
        place, step = self.lecture.place, self.lecture.step
        if place and step and getattr(step, field) != value:
            self.stage.history.push(_Reworded(self, place, field, getattr(step, field), value))

    def show(self, lecture: Lecture) -> None:
        stage, playback, scene = self.stage, self.stage.playback, lecture.scene()
        opened = (
            lecture.as_saved().scene() if lecture.place and lecture.place in lecture.improvised else scene
        )
        step = lecture.step or Step(scene)
        if scene != stage.scene:
            start = stage.visible
            apart = (
                bool(playback.animation) or start.shown != scene.shown or between(start, scene, 0) is scene
            )
            self.leaving.emit(Slide(scene, step.title, step.caption), apart)
        self.lecture, self._opened, stage.clicks = lecture, opened, []
        stage.place, stage.maximised, stage.hover = lecture.place, "", None
        playback.stop()
        playback.chosen = step.animation
        stage.look(lambda _: scene, STEP_GLIDE)
        self.show_words(lecture)

    def show_words(self, lecture: Lecture) -> None:
        self.lecture, step = lecture, lecture.step
        self.stage.title, self.stage.caption = (step.title, step.caption) if step else ("", "")
        self.stage.refresh()
        self.changed.emit()


class _Rearranged(QUndoCommand):
    def __init__(self, lessons: OpenLesson, title: str, before: Lecture, after: Lecture) -> None:
        super().__init__(title)
        self._lessons, self._before, self._after = lessons, before, after
        self._done = True

    def undo(self) -> None:
        self._done = False
        self._lessons.show(self._before)

    def redo(self) -> None:
        if not self._done:
            self._lessons.show(self._after)


class _Reworded(QUndoCommand):
    def __init__(self, lessons: OpenLesson, place: Place, field: str, before: str, after: str) -> None:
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
