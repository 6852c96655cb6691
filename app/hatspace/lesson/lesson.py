"""A lesson as a list of whole scenes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from hatspace.lesson.data import Data
from hatspace.lesson.differences import data_after_click
from hatspace.lesson.scene import Panel, Scene


@dataclass(frozen=True)
class Click:
    """One press of the clicker. It changes whatever differs between its scene and the one before it."""

    scene: Scene
    caption: str | None = None
    """None leaves the caption as it is."""
    animation: str = ""
    """What plays once the scene has changed."""


@dataclass(frozen=True)
class Step:
    """One slide of a lesson: a scene with its words."""

    scene: Scene
    title: str = ""
    caption: str = ""
    notes: str = ""
    """For the lecturer alone."""
    clicks: tuple[Click, ...] = ()
    keep_points: bool = False
    """Take the points as the class left them in the step before, and change only what is revealed."""

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """Its own scene, then that of each click."""
        return self.scene, *(click.scene for click in self.clicks)

    def with_scenes(self, scenes: Iterable[Scene]) -> "Step":
        first, *later = scenes
        clicks = (replace(click, scene=scene) for click, scene in zip(self.clicks, later, strict=True))
        return replace(self, scene=first, clicks=tuple(clicks))

    @property
    def captions(self) -> tuple[str, ...]:
        """The caption on arrival, then that after each click."""
        captions = [self.caption]
        for click in self.clicks:
            captions.append(captions[-1] if click.caption is None else click.caption)
        return tuple(captions)

    def last_points(self, opening: Data) -> Data:
        """The points after the last click, if the step opened on these."""
        for before, after in pairwise(self.scenes):
            opening = data_after_click(opening, before.data, after.data)
        return opening

    def scene_after(self, data: Data | None) -> Scene:
        """The scene that this step opens on when the step before ended with `data`. It may lack views."""
        scene = self.scene
        if not self.keep_points or data is None or data == scene.data:
            return scene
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
        points = None
        for step in self.steps:
            scenes.append(step.scene_after(points))
            points = step.last_points(scenes[-1].data)
        return scenes

    def all_data(self) -> list[Data]:
        """The data of every step and of every click."""
        return [scene.data for step in self.steps for scene in step.scenes]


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
