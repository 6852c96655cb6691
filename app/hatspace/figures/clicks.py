"""What a step's clicks do to its scene, for the clicker, for editing and for exports alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from hatspace.figures.base import Animation
from hatspace.figures.differences import with_changes, with_possible_changes
from hatspace.figures.scenes import advanced, animations_of, refit_views, with_initial_views
from hatspace.lesson.lesson import Click, Step
from hatspace.lesson.scene import Scene


@dataclass(frozen=True)
class ClickChange:
    """A click with the scene that it starts from, so that it can be made on any other."""

    before: Scene
    click: Click

    @property
    def is_empty(self) -> bool:
        return self.click == Click(self.before)

    def changed(self, scene: Scene) -> Scene:
        """The scene with this change. It may lack views."""
        return with_possible_changes(scene, self.before, self.click.scene)

    def made_on(self, scene: Scene) -> Scene:
        """The scene after the click, ready to draw and to play its animation."""
        after = self.changed(scene)
        as_planned = after.data == self.click.scene.data and all(
            self.click.scene.panel(name).view for name in after.shown
        )
        after = with_initial_views(after) if as_planned or after == scene else refit_views(after)
        animation = animations_of(after).get(self.click.animation)
        return ready_for(animation, after) if animation else after

    def animation_after(self, old: Scene, new: Scene, on_show: str) -> Animation | None:
        """The animation on show once the click has taken the scene from `old` to `new`.

        The last frame of an earlier one stays, unless it would hide the change or there is no change.
        """
        offered = animations_of(new)
        if self.click.animation:
            return offered.get(self.click.animation)
        held = offered.get(on_show)
        if not held or self.is_empty:
            return None
        return held if with_changes(held.at(old, 1.0), old, new) == held.at(new, 1.0) else None


def changes_of(step: Step) -> list[ClickChange]:
    return [ClickChange(before, click) for before, click in zip(step.scenes, step.clicks, strict=False)]


def with_clicks(step: Step, scene: Scene, changes: Iterable[ClickChange]) -> Step:
    """The step with this scene, and with these clicks made on it in order."""
    clicks, last = [], scene
    for change in changes:
        last = change.changed(last)
        clicks.append(replace(change.click, scene=last))
    return replace(step, scene=scene, clicks=tuple(clicks))


def with_scene(step: Step, scene: Scene) -> Step:
    """The step with another scene, to which its clicks do what they did before."""
    return step if scene is step.scene else with_clicks(step, scene, changes_of(step))


def as_shown(step: Step, opening: Scene) -> Step:
    """The step with each scene just as the clicker shows it, when it opens on this one."""
    scenes = [opening]
    for change in changes_of(step):
        scenes.append(change.made_on(scenes[-1]))
    return step.with_scenes(scenes)


def ready_for(animation: Animation, scene: Scene) -> Scene:
    """The scene with what the animation turns on, and with views that hold that."""
    prepared = animation.prepare(scene)
    return scene if prepared == scene else refit_views(prepared)


def further_lines(scene: Scene) -> Iterator[Scene]:
    """The scene after each press of the clicker that reveals another line."""
    while further := advanced(scene, 1):
        yield (scene := further)
