"""Adding pages and pictures, and replacing a PDF. Each is one undo step, and returns what it did in words."""

from collections.abc import Sequence

from hatspace.controller.lesson.editing import current_state, rearrange
from hatspace.controller.lesson.open_lesson import OpenLesson
from hatspace.controller.lesson.page_steps import held_pages, with_pages_added
from hatspace.drawing.text.numbers import count
from hatspace.errors import InputError
from hatspace.figures.attached import pages_in
from hatspace.figures.registry import PAGE
from hatspace.lesson.format.checks import located
from hatspace.lesson.lesson import Lesson
from hatspace.lesson.pages import Page, Pdf, attachments_of


def add_pages(lesson: OpenLesson, pages: Sequence[Page]) -> str:
    """Adds a step for each. One alone goes into the scene instead, if that has an empty place for it."""
    what = "page" if any(page.pdf for page in pages) else "picture"
    state, scene = current_state(lesson), lesson.editor.scene
    attachments_of([*held_pages(state), *pages])
    if len(pages) == 1 and PAGE.figure in scene.shown and not PAGE.get(scene):
        lesson.editor.edit(f"Add a {what}", lambda scene: PAGE.set(scene, pages[0]), glide=0)
        return f"Added the {what}."
    rearrange(lesson, f"Add {count(len(pages), what)}", with_pages_added(state, pages))
    first = lesson.state.index + 1
    steps = f"step {first}" if len(pages) == 1 else f"steps {first} to {first + len(pages) - 1}"
    return f"Added {count(len(pages), what)} as {steps}.  Add step (Ctrl+M) puts live figures after a page."


def replace_pdf(lesson: OpenLesson, old: Pdf, pages: Sequence[Page]) -> str:
    from hatspace.controller.lesson.page_replacement import with_pdf_replaced

    with located(f"cannot replace {old.name}"):
        if not pages[0].pdf:
            raise InputError("that file is a picture, not a PDF")
        state, report = with_pdf_replaced(current_state(lesson), old, pages)
    rearrange(lesson, "Replace the PDF", state)
    return f"Replaced {old.name}.  {report}"


def first_step_of(lesson: OpenLesson, pdf: Pdf) -> int:
    """The number of the first step that shows a page of this PDF."""
    steps = enumerate(lesson.state.steps.values(), 1)
    return next(number for number, step in steps if any(x.pdf == pdf for x in pages_in(Lesson((step,)))))
