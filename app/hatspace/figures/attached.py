"""The page or picture that a scene holds."""

from dataclasses import replace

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


def without_hidden_page(scene: Scene) -> Scene:
    """The scene without a page that it does not show, which a saved file must not give away."""
    if page_on_show(scene) or not PAGE.get(scene):
        return scene
    return replace(scene, panels=tuple(panel for panel in scene.panels if panel.figure != PAGE.figure))
