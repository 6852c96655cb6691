"""A lesson in use, as one value: its steps, the step on show, and what was improvised on each."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from hatspace.controller.lesson.scene_changes import with_changes
from hatspace.errors import InputError
from hatspace.figures.scenes import refit_views, with_initial_views
from hatspace.lesson.format.checks import MAX_STEPS
from hatspace.lesson.lesson import Step
from hatspace.lesson.scene import Scene


class StepId:
    """What a step is known by, through every edit and move."""


class UnsavedScene(NamedTuple):
    """A step's scene as the class left it, or the scene of a window that has no steps."""

    scene: Scene
    own_points: bool
    """The points were changed on this very step, so it takes none from the step before."""


class StepState(NamedTuple):
    """All that a lecture holds for one place."""

    place: StepId | None
    step: Step | None
    improvised: UnsavedScene | None


@dataclass(frozen=True, eq=False)
class LessonState:
    steps: dict[StepId, Step] = field(default_factory=dict)
    place: StepId | None = None
    """None while there are no steps."""
    improvised: dict[StepId | None, UnsavedScene] = field(default_factory=dict)

    @cached_property
    def places(self) -> list[StepId]:
        return list(self.steps)

    @property
    def index(self) -> int:
        return self.places.index(self.place) if self.place else -1

    @property
    def step(self) -> Step | None:
        return self.steps[self.place] if self.place else None

    def neighbour(self, by: int) -> StepId | None:
        index = self.index + by
        return self.places[index] if self.place and 0 <= index < len(self.places) else None

    def scene_at(self, place: StepId) -> Scene:
        """What going to this step shows. It may need framing."""
        first = last = self.places.index(place)
        while first and self.steps[self.places[first]].keep_points:
            first -= 1
        scene = None
        for each in self.places[first : last + 1]:
            step, left = self.steps[each], self.improvised.get(each)
            if left:
                step = replace(step, scene=left.scene, keep_points=step.keep_points and not left.own_points)
            scene = step.scene_after(scene)
        assert scene
        return scene

    def scene(self) -> Scene:
        """The current one, ready to draw."""
        left = self.improvised.get(self.place)
        if self.place is None:
            return with_initial_views(self.improvised[None].scene)
        scene = self.scene_at(self.place)
        points_came_along = scene.data != (left or self.steps[self.place]).scene.data
        return refit_views(scene) if points_came_along else with_initial_views(scene)

    def as_planned(self) -> "LessonState":
        """Without what was improvised on the current step."""
        others = {place: left for place, left in self.improvised.items() if place is not self.place}
        return replace(self, improvised=others)

    def improvising(self, scene: Scene) -> "LessonState":
        """With `scene` on show, and the current step left as it is."""
        planned = self.as_planned()
        opened = planned.scene() if self.place else None
        if scene == opened:
            return planned
        left = UnsavedScene(scene, opened is None or scene.data != opened.data)
        return replace(self, improvised=self.improvised | {self.place: left})

    def edited(self, before: Scene, after: Scene) -> "LessonState":
        """With `after` on show, and the change from `before` made to the current step.

        Whatever was improvised in `before` stays an improvisation, and so does a change that builds on it.
        """
        planned = replace(self, improvised={}).scene()
        scene = with_changes(planned, before, after)
        return (self._with_scene(scene, planned) if scene else self).improvising(after)

    def keeping(self, scene: Scene) -> "LessonState":
        """With `scene` as the current step's own, but for points that came from the step before."""
        opened = self.as_planned().scene()
        if scene.data == opened.data:
            return self.edited(opened, scene)
        return self._with_scene(scene, opened).as_planned()

    def _with_scene(self, scene: Scene, opened: Scene) -> "LessonState":
        """A step whose points have been changed no longer takes them from the step before."""
        assert self.step
        keep = self.step.keep_points and scene.data == opened.data
        return self.revised(replace(self.step, scene=scene, keep_points=keep))

    def state_at(self, place: StepId | None) -> StepState:
        return StepState(place, self.steps.get(place) if place else None, self.improvised.get(place))

    def with_states(self, *states: StepState) -> "LessonState":
        steps, improvised = dict(self.steps), dict(self.improvised)
        for place, step, left in states:
            if place and step:
                steps[place] = step
            improvised.pop(place, None)
            if left:
                improvised[place] = left
        return replace(self, steps=steps, improvised=improvised)

    def revised(self, step: Step) -> "LessonState":
        assert self.place
        return replace(self, steps=self.steps | {self.place: step})

    def followed_by(self, *steps: Step) -> "LessonState":
        """With these after the current step, and the first of them on show."""
        if len(self.steps) + len(steps) > MAX_STEPS:
            raise InputError(f"a lesson can have at most {MAX_STEPS:,} steps")
        items, new = list(self.steps.items()), [(StepId(), step) for step in steps]
        items[self.index + 1 : self.index + 1] = new
        return LessonState(dict(items), new[0][0], self.improvised if self.place else {})

    def with_points_stored(self, place: StepId) -> "LessonState":
        """With this step holding the points that it opens on, for when it can no longer take them."""
        step = replace(self.steps[place], scene=replace(self, improvised={}).scene_at(place))
        return replace(self, steps=self.steps | {place: step})

    def moved_to(self, index: int) -> "LessonState":
        places = list(self.places)
        places.insert(index, places.pop(self.index))
        return self._in_order(places)

    def deleted(self) -> "LessonState":
        places = [place for place in self.places if place is not self.place]
        if not places:
            return LessonState(improvised={None: UnsavedScene(self.scene(), True)})
        return replace(self.as_planned()._in_order(places), place=self.neighbour(1) or self.neighbour(-1))

    def _in_order(self, places: list[StepId]) -> "LessonState":
        """The step that comes first has none to take points from, so it holds those that it showed."""
        steps = self.with_points_stored(places[0]).steps
        return replace(self, steps={place: steps[place] for place in places})


def lecture_of(steps: tuple[Step, ...]) -> LessonState:
    return LessonState().followed_by(*steps)
