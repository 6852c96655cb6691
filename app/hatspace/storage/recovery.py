"""All of a window's unsaved work as one lesson file, so that it is replaced whole and holds each table once.

The steps come first, then the improvised scenes, then the snapshots. Its `RecoveryIndex` says which is which.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hatspace.controller.lesson.state import LessonState, StepId, UnsavedScene
from hatspace.drawing.text.numbers import count
from hatspace.errors import InputError
from hatspace.figures.attached import pages_in
from hatspace.figures.scenes import uses_points
from hatspace.figures.slide import Slide
from hatspace.lesson.data import Data
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Click, Document, Lesson, RecoveryIndex, Step
from hatspace.lesson.pages import attachments_of
from hatspace.lesson.scene import Scene
from hatspace.storage.attachment_folder import keeping_attachments, remove_recovery
from hatspace.storage.lesson_files import LessonFile, read_document, save_lesson
from hatspace.storage.trimming import extras_in, trimmed


@dataclass(frozen=True)
class RecoveryState:
    """What a window would lose if it were killed."""

    lesson_state: LessonState | None
    """The lesson in use; None if only snapshots are left."""
    saved: Lesson
    """The title and summary, with the steps too if they are all in the lesson's own file."""
    file: LessonFile | None
    snapshots: list[Slide]
    extras: Extras = field(default_factory=Extras)

    def as_lesson(self) -> Lesson:
        """Every scene that the file holds, as a step. With no steps, there is nothing to recover."""
        return _packed(self).lesson

    def holds_same_as(self, other: "RecoveryState | None") -> bool:
        """Whether both would give the same file."""
        return other is not None and (_packed(self), self.extras) == (_packed(other), other.extras)

    def describe(self) -> str:
        """A few words for what would be restored, such as "week.hatspace (3 steps) and 1 snapshot"."""
        steps, snapshots = len(self.lesson_state.steps) if self.lesson_state else 0, len(self.snapshots)
        name = self.file.path.name if self.file else self.saved.title or "a lesson"
        parts = [
            f"{name} ({count(steps, 'step')})" if steps else "a scene" if self.lesson_state else "",
            count(snapshots, "snapshot") if snapshots else "",
        ]
        return " and ".join(filter(None, parts))


def write_recovery(state: RecoveryState, path: Path) -> None:
    """Replaces the file, or removes it if there is nothing to recover."""
    lesson, index = _packed(state)
    if lesson.steps:
        with keeping_attachments(path, attachments_of(pages_in(lesson))):
            save_lesson(trimmed(lesson, state.extras, _needed(state.lesson_state)), path, recovery=index)
    else:
        remove_recovery(path)


def read_recovery(path: Path) -> RecoveryState:
    """What a recovery file holds. Raises InputError if it cannot be read."""
    lesson, index = read_document(path)[0]
    if index and index.steps + len(index.improvised) + len(index.snapshots) == len(lesson.steps):
        with suppress(IndexError):
            return _unpacked(lesson, index)
    raise InputError("it is damaged")


def _packed(state: RecoveryState) -> Document:
    lesson_state = state.lesson_state or LessonState()
    ids: list[StepId | None] = list(lesson_state.ids) or [None]
    left = {k: lesson_state.improvised[each] for k, each in enumerate(ids) if each in lesson_state.improvised}
    index = RecoveryIndex(
        steps=len(lesson_state.steps),
        current=lesson_state.index,
        improvised=tuple((k, each.own_points) for k, each in left.items()),
        snapshots=tuple((each.animation, each.progress or 0.0) for each in state.snapshots),
        saved=bool(state.saved.steps),
        path=str(state.file.path) if state.file else "",
        digest=state.file.digest if state.file else "",
    )
    steps = (
        *lesson_state.steps.values(),
        *map(_improvised_step, left.values()),
        *(Step(each.scene, each.title, each.caption) for each in state.snapshots),
    )
    return Document(replace(state.saved, steps=steps), index)


def _improvised_step(left: UnsavedScene) -> Step:
    """An improvised scene as a step. Its one click, if it has any, holds the points after the last click."""
    if not left.last_points:
        return Step(left.scene)
    return Step(left.scene, clicks=(Click(Scene(left.last_points, shown=("data",))),))


def _unsaved_scene(step: Step, own_points: bool) -> UnsavedScene:
    return UnsavedScene(step.scene, own_points, step.clicks[0].scene.data if step.clicks else None)


def _needed(state: LessonState | None) -> list[Data]:
    """The points that improvised scenes show or hand on, which the order of the file does not tell."""
    if not state:
        return []
    keeps = [step.keep_points for step in state.steps.values()]
    left = (each for each in zip(state.ids, [*keeps[1:], False], strict=False) if each[0] in state.improvised)
    scenes = ((state.scene_at(step_id), hands_on) for step_id, hands_on in left)
    return [scene.data for scene, hands_on in scenes if hands_on or uses_points(scene)]


def _unpacked(lesson: Lesson, index: RecoveryIndex) -> RecoveryState:
    rest = iter(lesson.steps)
    steps = {StepId(): next(rest) for _ in range(index.steps)}
    ids: list[StepId | None] = list(steps) or [None]
    left = {ids[k]: _unsaved_scene(next(rest), own) for k, own in index.improvised}
    snapshots = [
        Slide(step.scene, step.title, step.caption, animation, progress if animation else None)
        for step, (animation, progress) in zip(rest, index.snapshots, strict=True)
    ]
    state = LessonState(steps, ids[index.current], left) if steps or left else None
    return RecoveryState(
        state,
        replace(lesson, steps=tuple(steps.values()) if index.saved else ()),
        LessonFile(Path(index.path), index.digest) if index.path else None,
        snapshots,
        extras_in(lesson, _needed(state)),
    )
