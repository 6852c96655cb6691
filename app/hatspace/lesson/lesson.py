"""A lecture as a list of whole scenes."""

from dataclasses import dataclass, replace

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

    def scene_after(self, before: Scene | None) -> Scene:
        """What this step opens on when the step before ended as `before`. It may need framing."""
        if not self.keep_points or before is None or before.data == self.scene.data:
            return self.scene
        data, scene = before.data, self.scene
        if not data.has_columns_of(scene.data):
            panels = tuple(replace(panel, view=None) for panel in scene.panels)
            scene = replace(scene.in_other_units(), panels=panels)
        return replace(scene, data=data, selection=data.existing(scene.selection))


@dataclass(frozen=True)
class Lesson:
    steps: tuple[Step, ...] = ()
    title: str = ""
    summary: str = ""

    def scenes(self) -> list[Scene]:
        """What each step opens on, if the class changes nothing."""
        scenes: list[Scene] = []
        for step in self.steps:
            scenes.append(step.scene_after(scenes[-1] if scenes else None))
        return scenes
