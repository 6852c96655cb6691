"""The widget that paints ink and callouts over a slide's panels."""

import math
from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPixmap, QRegion
from PySide6.QtWidgets import QWidget

from hatspace.controller.display.display import Frame
from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Group
from hatspace.render.qt.painter import MarkPainter
from hatspace.render.qt.primitives import blank_image


class AnnotationLayer(QWidget):
    """Keeps its pixels, and paints again only where a stroke or a callout has come or gone.

    While nothing else changes, it also holds a picture of the figures, so that Qt need not paint those.
    """

    def __init__(self, slide: QWidget) -> None:
        super().__init__(slide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName("Ink and callouts")
        self._slide = slide
        self._frame: Frame | None = None
        self._boxes: dict[Group, QRect] = {}
        """Each mark, with the widget's pixels that it may paint."""
        self._image, self._figures = QImage(), QPixmap()
        self._stale, self._inked = QRegion(), QRect()
        self._grabbing = False
        self.hide()

    def show_frame(self, frame: Frame, is_complete: Callable[[], bool]) -> None:
        """`is_complete` says whether no panel is still refining its picture."""
        old, self._frame = self._frame, frame
        slide, known = frame.slide, self._boxes
        if not (known or slide.annotations.drawn):
            return
        same_page = old is not None and old.theme is frame.theme and old.slide.layout == slide.layout
        if not same_page or self._image.size() != self._slide.size() * self.devicePixelRatioF():
            self._image, known = QImage(), {}
            self.setGeometry(self._slide.rect())
            self.update()
        scale = slide.layout.panel_scale
        self._boxes = {
            each.mark: known[each.mark] if each.mark in known else _pixels(each.box, scale)
            for each in slide.annotations.drawn
        }
        changed = [(known.get(mark) or self._boxes[mark]) for mark in known.keys() ^ self._boxes.keys()]
        if not (self._boxes and same_page and old and old.slide.panels == slide.panels):
            self._hold(QPixmap())
        elif changed and self._figures.isNull() and is_complete():
            figures = self._grab_figures()  # which may be the first painting of a draft
            self._hold(figures if is_complete() else QPixmap())
        if changed:
            self._mark_stale(changed)
        if not old or old.slide.annotations.callouts != slide.annotations.callouts:
            self.setAccessibleDescription(slide.annotations.description)
        self.setVisible(bool(self._boxes))
        if not self._boxes:
            self._image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._grabbing:
            return
        self._bring_up_to_date()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._figures)
            painter.setClipRect(self._inked)
            painter.drawImage(0, 0, self._image)

    def _mark_stale(self, boxes: list[QRect]) -> None:
        region = QRegion(_about(boxes))
        if len(boxes) <= 16:
            region = QRegion()
            for box in boxes:
                region += box
        self._stale += region
        self._inked = _about(list(self._boxes.values()))
        self.update(region)

    def _grab_figures(self) -> QPixmap:
        self._grabbing = True
        figures = self._slide.grab()
        self._grabbing = False
        return figures

    def _hold(self, figures: QPixmap) -> None:
        if figures.isNull() and not self._figures.isNull():
            self.update()
        self._figures = figures
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, not figures.isNull())

    def _bring_up_to_date(self) -> None:
        frame, ratio, stale = self._frame, self.devicePixelRatioF(), self._stale
        if self._image.isNull():
            size, stale = self.size() * ratio, QRegion(self.rect())
            self._image = blank_image(size.width(), size.height())
            self._image.setDevicePixelRatio(ratio)
        if frame is None or stale.isEmpty():
            return
        self._stale = QRegion()
        marks = [mark for mark, box in self._boxes.items() if stale.intersects(box)]
        with QPainter(self._image) as painter:
            painter.setClipRegion(stale)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.scale(1 / ratio, 1 / ratio)
            pixels = Rect(0, 0, math.ceil(self.width() * ratio), math.ceil(self.height() * ratio))
            MarkPainter().paint(painter, marks, pixels, frame.slide.layout.panel_scale * ratio, frame.theme)


def _pixels(box: Rect, scale: float) -> QRect:
    exact = QRectF(box.left * scale, box.top * scale, box.width * scale, box.height * scale)
    return exact.toAlignedRect().adjusted(-2, -2, 2, 2)


def _about(boxes: list[QRect]) -> QRect:
    about = QRect()
    for box in boxes:
        about |= box
    return about
