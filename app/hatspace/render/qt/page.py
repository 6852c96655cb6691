"""Paints a whole slide, at its own size whatever the window's."""

from dataclasses import dataclass

from PySide6.QtGui import QImage, QPainter

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label
from hatspace.drawing.notation import GEOMETRY, Notation
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.theme import LIGHT, Theme
from hatspace.errors import InputError
from hatspace.figures.slide import Composition, Slide, animated, compose
from hatspace.render.qt.application import ensure_application
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.missing_fonts import font_advice, missing_letters
from hatspace.render.qt.painter import MarkPainter, Medium
from hatspace.render.qt.primitives import blank_image
from hatspace.render.qt.text import measure
from hatspace.tasks.schedulers import InlineScheduler, Scheduler


@dataclass(frozen=True)
class PageStyle:
    """The size of a page in pixels, and its look."""

    width: int = 1920
    height: int = 1080
    theme: Theme = LIGHT
    transparent: bool = False
    text_size: float = 1.0
    needs_fonts: bool = False
    """Whether a letter that no font has is an error, and not a box on the page."""
    notation: Notation = GEOMETRY
    left_out: frozenset[Label] = frozenset()
    """The labels of the paragraphs that a deck writes itself."""


def compose_page(slide: Slide, style: PageStyle, jobs: Scheduler | None = None) -> Composition:
    """The slide as marks, measured in Qt's fonts."""
    page = DrawContext(style.width, style.height, measure, jobs or InlineScheduler(), notation=style.notation)
    return compose(animated(slide), page, style.text_size)


def paint_page(
    painter: QPainter,
    slide: Slide,
    style: PageStyle,
    medium: Medium = "pixels",
    jobs: Scheduler | None = None,
    marks: MarkPainter | None = None,
) -> None:
    """Paints a slide. Frames that share `marks` reuse the pairwise lines while those stand still."""
    composition = compose_page(slide, style, jobs)
    layout, panels = composition.layout, composition.panels.values()
    over, whole = composition.annotations.marks, Rect(0, 0, style.width, style.height)
    if style.needs_fonts:
        every_mark = (*layout.words, *over, *(mark for panel in panels for mark in panel.picture.marks))
        if letters := missing_letters(every_mark):
            raise InputError(font_advice(letters))
    if not style.transparent:
        painter.fillRect(0, 0, style.width, style.height, qcolour(style.theme, "paper"))
    marks = marks or MarkPainter(medium)
    for panel in panels:
        painted = panel.picture.marks
        if panel.picture.paragraphs:
            painted = tuple(mark for mark in painted if mark not in style.left_out)
        marks.paint(painter, painted, panel.rect, panel.scale, style.theme)
    marks.paint(painter, layout.marks, whole, layout.word_scale, style.theme)
    if over:
        marks.paint(painter, over, whole, layout.panel_scale, style.theme)


def page_image(slide: Slide, style: PageStyle | None = None, jobs: Scheduler | None = None) -> QImage:
    style = style or PageStyle()
    ensure_application()
    image = blank_image(style.width, style.height)
    with QPainter(image) as painter:
        paint_page(painter, slide, style, jobs=jobs)
    if not style.transparent:
        image.reinterpretAsFormat(QImage.Format.Format_RGB32)
    return image
