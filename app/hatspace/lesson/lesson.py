"""A lesson as a list of whole scenes."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from hatspace.lesson.scene import Panel, Scene


@dataclass(frozen=True)
class Step:
    """One slide of a lesson: a scene with its words."""

    scene: Scene
    title: str = ""
    caption: str = ""
    notes: str = ""
    """For the lecturer alone."""
    animation: str = ""
    """What the clicker plays before it moves on."""
    keep_points: bool = False
    """Take the points as the class left them in the step before, and change only what is revealed."""

    def scene_after(self, before: Scene | None) -> Scene:
        """The scene that this step opens on when the step before ended as `before`. It may lack views."""
        if not self.keep_points or before is None or before.data == self.scene.data:
            return self.scene
        data, scene = before.data, self.scene
        if not data.has_columns_of(scene.data):
            panels = tuple(Panel(panel.figure, panel.options) for panel in scene.panels)
            scene = replace(scene.in_other_units(), panels=panels)
        return replace(scene, data=data, selection=data.existing(scene.selection))


@dataclass(frozen=True)
class Lesson:
    """Steps in order, with a title and a summary."""

    steps: tuple[Step, ...] = ()
    title: str = ""
    summary: str = ""
    step_numbers: bool = False
    """Whether each slide shows the number of its step."""
    notation: str = ""
    """The name of its notation; nothing leaves that to the lecturer's preference."""

    def scenes(self) -> list[Scene]:
        """The scene that each step opens on, if the class changes nothing."""
        scenes: list[Scene] = []
        for step in self.steps:
            scenes.append(step.scene_after(scenes[-1] if scenes else None))
        return scenes


@dataclass(frozen=True)
class RecoveryIndex:
    """What a recovery file's steps stand for: the lesson's steps, then improvised scenes, then snapshots."""

    steps: int
    """How many are the lesson's own."""
    current: int
    """The index of the step on show; −1 if there are none."""
    improvised: tuple[tuple[int, bool], ...]
    """For each such scene, the index of its step, and whether its points were changed on that step."""
    snapshots: tuple[tuple[str, float], ...]
    """For each, its animation and the progress of that."""
    saved: bool
    """Whether the lesson's own file holds all its steps."""
    path: str
    """The path of that file; empty if there is none."""
    digest: str
    """The SHA-256 of that file. Without one, recovered work never replaces the file unasked."""


class Document(NamedTuple):
    """What a `.hatspace` file holds."""

    lesson: Lesson
    recovery: RecoveryIndex | None = None
    """Only in a recovery file."""
