"""The steps that words are written on, and the way back from them to the figures."""

from dataclasses import replace

from hatspace.controller.lesson.editing import insert_step
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.figures.registry import with_blank_text
from hatspace.figures.scenes import takes_text, uses_points, with_other_data
from hatspace.figures.shared.explanations import unexplained
from hatspace.lesson.lesson import Step
from hatspace.lesson.scene import Scene, opening_scene


def add_text_step(lesson: OpenLesson, is_title: bool) -> None:
    """Adds a step with no words yet. It hands the points on, as the class left them, to the step after it."""
    scene = with_blank_text(_planned_scene(lesson), is_title)
    step = Step(scene, keep_points=bool(lesson.state.steps))
    insert_step(lesson, "Add a title slide" if is_title else "Add a text step", step)
    lesson.editor.writing_wanted.emit()


def add_live_step(lesson: OpenLesson) -> None:
    """Adds a step with this step's points, in the figures of the nearest earlier step that showed any."""
    here, earlier = _planned_scene(lesson), lesson.edited.scenes()[: lesson.state.index + 1]
    scene = next(filter(uses_points, reversed(earlier)), replace(here, shown=Scene.shown))
    scene = replace(scene, shown=tuple(name for name in scene.shown if not takes_text(name)))
    if here.data.next_id and scene.data != here.data:
        scene = with_other_data(scene, here.data)
    elif not scene.data.next_id:  # a saved lesson holds no points where it shows none
        scene = next(filter(uses_points, lesson.edited.scenes()), opening_scene())
    insert_step(lesson, "Add a live step", Step(scene, keep_points=bool(earlier) and scene.data == here.data))


def _planned_scene(lesson: OpenLesson) -> Scene:
    """The current step's scene without clicks or improvisations; with no steps, the scene on show."""
    state = lesson.now()
    return replace(state, improvised={}).scene() if state.current else unexplained(state.scene())
