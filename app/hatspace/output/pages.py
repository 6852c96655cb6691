"""A slide as the page that is painted for it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from hatspace.drawing.geometry import Rect
from hatspace.drawing.notation import NOTATIONS
from hatspace.drawing.picture import Picture
from hatspace.drawing.text.spoken import spoken_words
from hatspace.drawing.theme import THEMES
from hatspace.figures.registry import FIGURES
from hatspace.figures.scenes import heading_of, showing, with_initial_views
from hatspace.figures.slide import Composition, Slide
from hatspace.output.request import ExportOptions, ExportRequest
from hatspace.render.qt.page import PageStyle, compose_page, page_image
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.primitives import blank_image
from hatspace.tasks.progress import Progress
from hatspace.tasks.schedulers import InlineScheduler, Scheduler

# Type follows the root of a page's area, so half a slide needs √2 just to keep its size.
_HALF_SLIDE_TYPE = 1.2 * math.sqrt(2)
_CROP_MARGIN = 0.01


@dataclass(frozen=True)
class ExportPage:
    """A slide with all that is needed to paint it."""

    slide: Slide
    style: PageStyle
    box: QRect
    """The part that goes into the file."""
    jobs: Scheduler

    def image(self) -> QImage:
        image = page_image(self.slide, self.style, self.jobs)
        return image if self.box == image.rect() else image.copy(self.box)

    def description(self) -> str:
        """The page in words, for those who cannot see it."""
        composition = compose_page(self.slide, self.style, self.jobs)
        sentences = [self._described(panel.picture) for panel in composition.panels.values()]
        sentences.append(composition.annotations.description)
        return " ".join(filter(None, sentences))

    def _described(self, picture: Picture) -> str:
        painted = (each for each in picture.paragraphs if each.labels[0] not in self.style.left_out)
        return (
            " ".join(each.paragraph.sentence for each in painted)
            if picture.paragraphs
            else picture.description
        )

    def cropped(self) -> "ExportPage | None":
        """The page cut down to what is drawn on it; None if nothing is."""
        box = inked(replace(self, style=replace(self.style, transparent=True)).image())
        return replace(self, box=box.translated(self.box.topLeft())) if box else None


def checkpoint(progress: Progress, fraction: float) -> Scheduler:
    """Reports this fraction now, and again during any long computation, which can so be cancelled."""

    def report() -> None:
        progress(fraction)

    report()
    return InlineScheduler(report)


def style_of(options: ExportOptions) -> PageStyle:
    (width, height), text_size = options.size, options.text_size
    if options.half_slide:
        width, text_size = width // 2, text_size * _HALF_SLIDE_TYPE
    theme, notation = THEMES[options.theme], NOTATIONS[options.notation]
    return PageStyle(
        width, height, theme, options.transparent, text_size, needs_fonts=True, notation=notation
    )


def with_options(slide: Slide, options: ExportOptions) -> Slide:
    """The slide with the figures and the words that the options ask for, and without its notes."""
    scene = showing(slide.scene, options.figures) if options.figures else with_initial_views(slide.scene)
    title, caption = (slide.title, slide.caption) if options.captions else ("", "")
    slide = slide if options.captions else replace(slide, other_captions=())
    return replace(
        slide, scene=scene, title=title, caption=caption, notes="", shows_number=options.step_numbers
    )


def name_of(slide: Slide, options: ExportOptions) -> str:
    """What a slide is called, in plain text: its title, or else the heading or the names of its figures."""
    scene, notation = with_options(slide, options).scene, NOTATIONS[options.notation]
    figures = notation.plain(", ".join(FIGURES[name].title for name in scene.shown))
    return spoken_words(notation.words(slide.title)) or heading_of(scene, notation) or figures


def title_of(request: ExportRequest) -> str:
    """The title for a file's properties: that of the whole export, or else the name of its first slide."""
    return spoken_words(request.title) or name_of(request.slides[0], request.options)


def page_of(slide: Slide, options: ExportOptions, jobs: Scheduler, needs_fonts: bool = True) -> ExportPage:
    slide, style = with_options(slide, options), replace(style_of(options), needs_fonts=needs_fonts)
    whole = ExportPage(slide, style, QRect(0, 0, style.width, style.height), jobs)
    if options.half_slide:
        return whole.cropped() or whole
    return whole


def ink_finder(composition: Composition, style: PageStyle) -> Callable[[Rect], bool]:
    """A function that says whether ink or a callout lies over any of a rectangle of the page's pixels."""
    if not composition.annotations.marks:
        return lambda rect: False
    image, whole = blank_image(style.width, style.height), Rect(0, 0, style.width, style.height)
    with QPainter(image) as painter:
        scale = composition.layout.panel_scale
        MarkPainter("pixels").paint(painter, composition.annotations.marks, whole, scale, style.theme)
    covered = _pixels(image) != 0
    return lambda rect: bool(
        covered[int(rect.top) : int(rect.bottom), int(rect.left) : int(rect.right)].any()
    )


def _pixels(image: QImage) -> np.ndarray:
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)


def inked(image: QImage) -> QRect | None:
    """The part of a transparent image that is painted on, with a margin; None if there is none."""
    pixels = _pixels(image)
    across, down = (np.flatnonzero(pixels.any(axis=axis)).tolist() for axis in (0, 1))
    if not across:
        return None
    box = QRect(across[0], down[0], across[-1] - across[0] + 1, down[-1] - down[0] + 1)
    margin = round(_CROP_MARGIN * image.height())
    return box.adjusted(-margin, -margin, margin, margin) & image.rect()
