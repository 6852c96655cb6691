"""All of a window's unsaved work as one lesson file, so that it is replaced whole and holds each table once.

The steps come first, then the improvised scenes, then the snapshots. The summary says which is which.
"""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path

from hatspace.controller.lesson.state import LessonState, StepId, UnsavedScene
from hatspace.errors import InputError
from hatspace.figures.slide import Slide
from hatspace.lesson.extras import Extras
from hatspace.lesson.lesson import Lesson, Step
from hatspace.storage.lesson_files import LessonFile, open_lesson, save_lesson
from hatspace.storage.trimming import extras_in, trimmed


@dataclass(frozen=True)
class RecoveryState:
    """What a window would lose if it were killed."""

    lecture: LessonState | None
    """None if only snapshots are left."""
    saved: Lesson
    """Has the lecture's steps if they are all in the lesson's own file, and none if not."""
    file: LessonFile | None
    snapshots: list[Slide]
    extras: Extras = field(default_factory=Extras)

    def as_lesson(self) -> Lesson:
        """Every scene that the file holds, as a step. With no steps, there is nothing to recover."""
        return _packed(self)

    def holds_same_as(self, other: "RecoveryState | None") -> bool:
        """Whether both would give the same file."""
        return other is not None and (_packed(self), self.extras) == (_packed(other), other.extras)

    def describe(self) -> str:
        steps, count = len(self.lecture.steps) if self.lecture else 0, len(self.snapshots)
        name = self.file.path.name if self.file else self.saved.title or "a lesson"
        parts = [
            f"{name} ({steps} step{'s' * (steps > 1)})" if steps else "a scene" if self.lecture else "",
            f"{count} snapshot{'s' * (count > 1)}" if count else "",
        ]
        return " and ".join(filter(None, parts))


def write_recovery(state: RecoveryState, path: Path) -> None:
    """Replaces the file, or removes it if there is nothing to recover."""
    lesson = _packed(state)
    if lesson.steps:
        save_lesson(trimmed(lesson, state.extras), path)
    else:
        path.unlink(missing_ok=True)


def read_recovery(path: Path) -> RecoveryState:
    """What a recovery file holds. Raises InputError if it cannot be read."""
    return _unpacked(open_lesson(path))


def _packed(work: RecoveryState) -> Lesson:
    lecture = work.lecture or LessonState()
    places: list[StepId | None] = list(lecture.places) or [None]
    left = {
        index: lecture.improvised[each] for index, each in enumerate(places) if each in lecture.improvised
    }
    contents = {
        "summary": work.saved.summary,
        "path": str(work.file.path) if work.file else "",
        "digest": work.file.digest if work.file else "",
        "saved": bool(work.saved.steps),
        "steps": len(lecture.steps),
        "current": lecture.index,
        "improvised": [[index, each.own_points] for index, each in left.items()],
        "snapshots": [[each.animation, each.progress] for each in work.snapshots],
    }
    steps = (
        *lecture.steps.values(),
        *(Step(each.scene) for each in left.values()),
        *(Step(each.scene, each.title, each.caption) for each in work.snapshots),
    )
    return Lesson(steps, work.saved.title, json.dumps(contents))


def _unpacked(lesson: Lesson) -> RecoveryState:
    try:
        contents, rest = json.loads(lesson.summary), iter(lesson.steps)
        steps = {StepId(): next(rest) for _ in range(contents["steps"])}
        places: list[StepId | None] = list(steps) or [None]
        left = {places[index]: UnsavedScene(next(rest).scene, own) for index, own in contents["improvised"]}
        snapshots = [
            Slide(step.scene, step.title, step.caption, str(animation), float(progress))
            for step, (animation, progress) in zip(rest, contents["snapshots"], strict=True)
        ]
        saved = replace(lesson, steps=tuple(steps.values()) * contents["saved"], summary=contents["summary"])
        lecture = LessonState(steps, places[contents["current"]], left) if steps or left else None
        # Format 1 has no digest, so its work never replaces a file unasked.
        file = LessonFile(Path(contents["path"]), contents.get("digest", "")) if contents["path"] else None
        return RecoveryState(lecture, saved, file, snapshots, extras_in(lesson))
    except (ValueError, TypeError, LookupError, StopIteration):
        raise InputError("it is damaged") from None
