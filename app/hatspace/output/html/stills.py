"""The pictures that a web page shows until it is live, and in place of that."""

from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from hatspace.drawing.geometry import Rect
from hatspace.drawing.text.spoken import spoken_words
from hatspace.figures.lesson_slides import slides_of
from hatspace.lesson.lesson import Lesson
from hatspace.output.pages import ExportPage, checkpoint, name_of, page_of
from hatspace.output.request import ExportOptions
from hatspace.render.qt.page import compose_page
from hatspace.tasks.progress import Progress

_QUALITY = 70
"""Of WebP. Type stays sharp at this, in a third of the bytes of a PNG."""


@dataclass(frozen=True)
class Still:
    """A step after some presses of the clicker, as a picture with its words in plain text."""

    presses: int
    webp: bytes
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


def stills_of(
    lesson: Lesson, options: ExportOptions, every_click: bool, progress: Progress
) -> list[StepStills]:
    """Each step as it opens and as it ends or, with `every_click`, after each press."""
    steps = []
    for number, group in groupby(slides_of(lesson, clicks=True), lambda slide: slide.number):
        slides, jobs = list(group), checkpoint(progress, (number - 1) / len(lesson.steps))
        step = lesson.steps[number - 1]
        wanted = range(len(slides)) if every_click else sorted({0, len(slides) - 1})
        stills = tuple(_still(presses, page_of(slides[presses], options, jobs)) for presses in wanted)
        steps.append(StepStills(name_of(slides[0], options), step.notes, len(step.clicks), stills))
    return steps


def _still(presses: int, page: ExportPage) -> Still:
    caption = spoken_words(page.style.notation.words(page.slide.caption))
    panels = compose_page(page.slide, page.style, page.jobs).layout.panels
    return Still(presses, _webp(page.image()), caption, page.description(), panels)


def _webp(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"webp")
    writer.setQuality(_QUALITY)
    writer.write(image)
    return bytes(buffer.data().data())
