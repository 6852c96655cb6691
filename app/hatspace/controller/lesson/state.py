"""A lesson in use, as one value: its steps, the step on show, and what was improvised on each."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from hatspace.errors import InputError
from hatspace.figures.clicks import as_shown, changes_of, with_clicks, with_scene
from hatspace.figures.differences import with_changes
from hatspace.figures.scenes import refit_views, with_initial_views
from hatspace.lesson.data import Data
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
    last_points: Data | None = None
    """The points after the last click, if the clicks would not make them of `scene`'s."""


class StepState(NamedTuple):
    """All that a lesson's state holds for one step."""

    step_id: StepId | None
    step: Step | None
    improvised: UnsavedScene | None


@dataclass(frozen=True, eq=False)
class LessonState:
    """The steps in order, the one on show, and the improvisations. Each method returns a new state."""

    steps: dict[StepId, Step] = field(default_factory=dict)
    current: StepId | None = None
    """None while there are no steps."""
    improvised: dict[StepId | None, UnsavedScene] = field(default_factory=dict)

    @cached_property
    def ids(self) -> list[StepId]:
        return list(self.steps)

    @property
    def index(self) -> int:
        return self.ids.index(self.current) if self.current else -1

    @property
    def step(self) -> Step | None:
        return self.steps[self.current] if self.current else None

    def neighbour(self, by: int) -> StepId | None:
        index = self.index + by
        return self.ids[index] if self.current and 0 <= index < len(self.ids) else None

    def scene_at(self, step_id: StepId) -> Scene:
        """What going to this step shows. Its panels may have no views yet."""
        first = last = self.ids.index(step_id)
        while first and self.steps[self.ids[first]].keep_points:
            first -= 1
        points = None
        for each in self.ids[first : last + 1]:
            step = planned = self.steps[each]
            if left := self.improvised.get(each):
                step = replace(step, scene=left.scene, keep_points=step.keep_points and not left.own_points)
            scene = step.scene_after(points)
            if each is not step_id:
                points = (left and left.last_points) or planned.last_points(scene.data)
        return scene

    def scene(self) -> Scene:
        """The current step's scene, ready to draw."""
        left = self.improvised.get(self.current)
        if self.current is None:
            return with_initial_views(self.improvised[None].scene)
        scene = self.scene_at(self.current)
        points_came_along = scene.data != (left or self.steps[self.current]).scene.data
        return refit_views(scene) if points_came_along else with_initial_views(scene)

    def as_planned(self) -> "LessonState":
        """The state without what was improvised on the current step."""
        others = {step_id: left for step_id, left in self.improvised.items() if step_id is not self.current}
        return replace(self, improvised=others)

    @property
    def shown_step(self) -> Step:
        """The current step with each of its scenes as the clicker shows it, if nothing is improvised."""
        assert self.step
        return as_shown(self.step, replace(self, improvised={}).scene())

    def improvising(self, scene: Scene, last_points: Data | None = None) -> "LessonState":
        """The state with `scene` on show, and the current step left as it is."""
        planned = self.as_planned()
        opened = planned.scene() if self.current else None
        if scene == opened and not last_points:
            return planned
        left = UnsavedScene(scene, opened is None or scene.data != opened.data, last_points)
        return replace(self, improvised=self.improvised | {self.current: left})

    def edited(self, before: Scene, after: Scene) -> "LessonState":
        """The state with `after` on show, and the change from `before` made to the current step.

        Whatever was improvised in `before` stays an improvisation, and so does a change that builds on it.
        """
        planned = replace(self, improvised={}).scene()
        scene = with_changes(planned, before, after)
        return (self._with_scene(scene, planned) if scene else self).improvising(after)

    def click_edited(self, number: int, before: Scene, after: Scene) -> "LessonState":
        """The state with the change from `before` to `after` made part of this click, counted from 1."""
        step = self.shown_step
        changes, click = changes_of(step), step.clicks[number - 1]
        scene = with_changes(click.scene, before, after) or click.scene
        changes[number - 1] = replace(changes[number - 1], click=replace(click, scene=scene))
        return self.revised(with_clicks(step, step.scene, changes))

    def keeping(self, scene: Scene, clicks: int) -> "LessonState":
        """The state with `scene` as the current step's own, but for points that came from the step before.

        New ink and callouts may be about an answer, so they appear only after so many clicks.
        """
        opened, left = self.as_planned().scene(), self.improvised.get(self.current)
        own = replace(scene, ink=opened.ink, callouts=opened.callouts) if clicks else scene
        state = self.edited(opened, own) if own.data == opened.data else self._with_scene(own, opened)
        if own != scene:
            state = state.click_edited(clicks, own, scene)
        if left and left.last_points and (step := state.shown_step).clicks:
            last = step.scenes[-1]
            state = state.click_edited(len(step.clicks), last, replace(last, data=left.last_points))
        return state if own.data == opened.data else state.as_planned()

    def _with_scene(self, scene: Scene, opened: Scene) -> "LessonState":
        """The state with this scene in the step, which stops keeping the points if they have changed."""
        assert self.step
        keep = self.step.keep_points and scene.data == opened.data
        return self.revised(replace(with_scene(as_shown(self.step, opened), scene), keep_points=keep))

    def state_at(self, step_id: StepId | None) -> StepState:
        return StepState(step_id, self.steps.get(step_id) if step_id else None, self.improvised.get(step_id))

    def with_states(self, *states: StepState) -> "LessonState":
        steps, improvised = dict(self.steps), dict(self.improvised)
        for step_id, step, left in states:
            if step_id and step:
                steps[step_id] = step
            improvised.pop(step_id, None)
            if left:
                improvised[step_id] = left
        return replace(self, steps=steps, improvised=improvised)

    def revised(self, step: Step) -> "LessonState":
        assert self.current
        return replace(self, steps=self.steps | {self.current: step})

    def followed_by(self, *steps: Step) -> "LessonState":
        """The state with these steps after the current step, and the first of them on show."""
        if len(self.steps) + len(steps) > MAX_STEPS:
            raise InputError(f"a lesson can have at most {MAX_STEPS:,} steps")
        items, new = list(self.steps.items()), [(StepId(), step) for step in steps]
        items[self.index + 1 : self.index + 1] = new
        return LessonState(dict(items), new[0][0], self.improvised if self.current else {})

    def with_points_stored(self, step_id: StepId) -> "LessonState":
        """The state with this step holding the points that it opens on, instead of taking them."""
        step = with_scene(self.steps[step_id], replace(self, improvised={}).scene_at(step_id))
        return replace(self, steps=self.steps | {step_id: step})

    def moved_to(self, index: int) -> "LessonState":
        ids = list(self.ids)
        ids.insert(index, ids.pop(self.index))
        return self._in_order(ids)

    def deleted(self) -> "LessonState":
        ids = [step_id for step_id in self.ids if step_id is not self.current]
        if not ids:
            return LessonState(improvised={None: UnsavedScene(self.scene(), True)})
        return replace(self.as_planned()._in_order(ids), current=self.neighbour(1) or self.neighbour(-1))

    def _in_order(self, ids: list[StepId]) -> "LessonState":
        """The steps in this order. The first has none to take points from, so it holds those it showed."""
        steps = self.with_points_stored(ids[0]).steps
        return replace(self, steps={step_id: steps[step_id] for step_id in ids})
