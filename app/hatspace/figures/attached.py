"""The page or picture that a scene holds."""

from hatspace.figures.registry import PAGE
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.pages import Page
from hatspace.lesson.scene import Scene


def page_on_show(scene: Scene) -> Page | None:
    return (PAGE.get(scene) or None) if PAGE.figure in scene.shown else None


def shows_only_a_page(scene: Scene) -> bool:
    return scene.shown == (PAGE.figure,)


def pages_in(lesson: Lesson) -> list[Page]:
    """Each page or picture that a step or a click shows, once."""
    pages = (page_on_show(scene) for step in lesson.steps for scene in step.scenes)
    return list(dict.fromkeys(filter(None, pages)))
