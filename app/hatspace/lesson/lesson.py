"""A lecture as a list of whole scenes."""

from dataclasses import dataclass

from hatspace.lesson.scene import Scene


@dataclass(frozen=True)
class Step:
    scene: Scene
    title: str = ""
    caption: str = ""
    notes: str = ""
    """For the lecturer alone."""
    animation: str = ""
    """What the clicker plays before it moves on."""
    keep_points: bool = False
    """Take the points as the class left them in the step before, and change only what is revealed."""


@dataclass(frozen=True)
class Lesson:
    steps: tuple[Step, ...] = ()
    title: str = ""
    summary: str = ""
