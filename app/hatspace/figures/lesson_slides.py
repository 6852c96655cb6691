"""A lesson as the slides of an export."""

from collections.abc import Iterator
from dataclasses import replace

from hatspace.figures.clicks import changes_of, further_lines, with_scene
from hatspace.figures.scenes import refit_views, with_initial_views
from hatspace.figures.slide import Slide
from hatspace.lesson.lesson import Click, Lesson, Step
from hatspace.lesson.scene import Scene


def slides_of(lesson: Lesson, clicks: bool = False) -> tuple[Slide, ...]:
    """A slide for each step as its last click leaves it or, with `clicks`, for each press of the clicker."""
    slides: list[Slide] = []
    for number, (step, scene) in enumerate(zip(lesson.steps, lesson.scenes(), strict=True), 1):
        presses = list(_presses(step, scene, number))
        played = next((each.animation for each in reversed(presses) if each.animation), "")
        slides += (
            presses if clicks else [replace(presses[-1], animation=played, held=False, other_captions=())]
        )
    return tuple(slides)


def step_of(slide: Slide) -> Step:
    """A slide as a step, with a click that plays its animation."""
    clicks = (Click(slide.scene, animation=slide.animation),) if slide.animation else ()
    return Step(slide.scene, slide.title, slide.caption, slide.notes, clicks)


def only_step(lesson: Lesson, index: int) -> Lesson:
    """The lesson cut down to one step, which has the points that the steps before would hand it."""
    step = with_scene(lesson.steps[index], lesson.scenes()[index])
    return replace(lesson, steps=(replace(step, keep_points=False),), title=step.title)


def _presses(step: Step, scene: Scene, number: int) -> Iterator[Slide]:
    """The step on arrival, and after each press. An animation is at its end."""
    scene = with_initial_views(scene) if scene is step.scene else refit_views(scene)
    slide = Slide(scene, step.title, step.caption, notes=step.notes, number=number)
    yield (slide := replace(slide, other_captions=step.captions))
    for change, caption in zip(changes_of(step), step.captions[1:], strict=True):
        scene = change.made_on(slide.scene)
        animation = change.animation_after(slide.scene, scene, slide.animation)
        slide = replace(slide, scene=scene, caption=caption, held=not change.click.animation)
        name, progress = (animation.name, 1.0) if animation else ("", None)
        yield (slide := replace(slide, animation=name, progress=progress))
    for line in further_lines(scene):
        yield replace(slide, scene=line, held=True)
