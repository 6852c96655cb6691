"""The pictures that a web page shows until it is live, and in place of that."""

from dataclasses import dataclass, replace
from itertools import groupby

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from hatspace.drawing.geometry import Rect
from hatspace.drawing.notation import NOTATIONS
from hatspace.drawing.text.spoken import spoken_words
from hatspace.figures.lesson_slides import slides_of
from hatspace.lesson.lesson import Lesson
from hatspace.output.pages import ExportPage, checkpoint, name_of, page_of
from hatspace.output.request import ExportRequest
from hatspace.render.qt.page import compose_page
from hatspace.tasks.progress import Progress

_QUALITY = 70
"""Of WebP. Type stays sharp at this, in a third of the bytes of a PNG."""


@dataclass(frozen=True)
class Still:
    """A step after some presses of the clicker, as a picture with its words in plain text."""

    presses: int
    in_handout: bool
    webp: bytes
    size: tuple[int, int]
    caption: str
    description: str
    panels: tuple[Rect, ...]
    """Where its figures are, in pixels."""


@dataclass(frozen=True)
class StepStills:
    """One step of the handout."""

    name: str
    notes: str
    clicks: int
    stills: tuple[Still, ...]
    animation: str
    progress: float | None
    """How far the animation has come as the step opens, if it is a moment that was caught in one."""


def stills_of(lesson: Lesson, request: ExportRequest, progress: Progress) -> list[StepStills]:
    """Each step as it opens and as it ends, and also in between if the request has a slide for each click."""
    steps, options = [], request.options
    every_click = len(request.slides) > len(lesson.steps)
    for index, group in groupby(slides_of(lesson, clicks=True), lambda slide: slide.number - 1):
        step, slides = lesson.steps[index], list(group)
        if request.lesson is None:
            moment = request.slides[index]
            slides = [replace(each, animation=moment.animation, progress=moment.progress) for each in slides]
        first, last = slides[0], len(slides) - 1
        jobs = checkpoint(progress, index / len(lesson.steps))
        handout = range(last + 1) if every_click else [last if request.lesson else 0]
        stills = tuple(
            _still(page_of(slides[presses], options, jobs), presses, presses in handout)
            for presses in sorted({0, *handout})
        )
        name, notes = name_of(first, options), NOTATIONS[options.notation].words(step.notes)
        notes = "\n".join(map(spoken_words, notes.splitlines()))
        steps.append(StepStills(name, notes, len(step.clicks), stills, first.animation, first.progress))
    return steps


def _still(page: ExportPage, presses: int, in_handout: bool) -> Still:
    style = page.style
    caption = spoken_words(style.notation.words(page.slide.caption))
    panels = compose_page(page.slide, style, page.jobs).layout.panels
    size = style.width, style.height
    return Still(presses, in_handout, _webp(page.image()), size, caption, page.description(), panels)


def _webp(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"webp")
    writer.setQuality(_QUALITY)
    writer.write(image)
    return bytes(buffer.data().data())
