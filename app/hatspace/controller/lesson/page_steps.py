"""Steps that show a page or a picture."""

from collections.abc import Sequence
from dataclasses import replace

from hatspace.controller.lesson.state import LessonState
from hatspace.figures.attached import page_on_show, pages_in
from hatspace.figures.registry import PAGE
from hatspace.figures.shared.explanations import unexplained
from hatspace.lesson.lesson import Lesson, Step
from hatspace.lesson.pages import Page, Pdf
from hatspace.lesson.scene import Scene


def page_step(page: Page, scene: Scene) -> Step:
    """A step that shows only a page, and hands on the points of the step before, or else the scene's."""
    bare = Scene(scene.data, scene.model, scene.experiment, scene.panels, (PAGE.figure,))
    return Step(PAGE.set(bare, page), keep_points=True)


def with_pages_added(state: LessonState, pages: Sequence[Page]) -> LessonState:
    """The state with a step for each page after the current step, and the first of them on show."""
    # With no steps to hold the figures' settings for a later live step, the pages hold them.
    scene = Scene(replace(state, improvised={}).scene().data) if state.current else unexplained(state.scene())
    return state.followed_by(*(page_step(page, scene) for page in pages))


def held_pages(state: LessonState) -> list[Page]:
    return pages_in(Lesson(tuple(state.steps.values())))


def has_pdf(state: LessonState) -> bool:
    """Quicker than `pdfs_in`, for a menu that asks after every change."""
    pages = (page_on_show(scene) for step in state.steps.values() for scene in step.scenes)
    return any(page and page.pdf for page in pages)


def pdfs_in(state: LessonState) -> list[Pdf]:
    return list(dict.fromkeys(page.pdf for page in held_pages(state) if page.pdf))
