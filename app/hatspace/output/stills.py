"""Pages as PNG, SVG and PDF. Qt writes into memory, because it does not report a file that fails."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from hatspace.drawing.annotations.pictures import leaves
from hatspace.drawing.marks import Label
from hatspace.drawing.text.spoken import spoken_words
from hatspace.errors import InputError
from hatspace.figures.attached import page_on_show
from hatspace.output.pages import ExportPage
from hatspace.output.xml_text import storable
from hatspace.render.qt.page import compose_page, paint_page
from hatspace.render.qt.painter import Medium
from hatspace.render.qt.text import paint_label


class _SvgPainter(QPainter):
    """A painter for SVG.

    Qt's writer keeps an inner clip after a restore, which would hide whatever is painted next.
    """

    def restore(self) -> None:
        inner = self._clip()
        super().restore()
        if self.hasClipping() and self._clip() != inner:
            self.setClipRect(self.clipBoundingRect())

    def _clip(self) -> QRect:
        return self.transform().mapRect(self.clipBoundingRect()).toRect()


def png(image: QImage) -> bytes:
    """A page as PNG.

    Unfiltered rows pack these pictures as well as Qt's filtered ones do, in under half the time.
    """
    import av

    clear, width, height = image.hasAlphaChannel(), image.width(), image.height()
    image = image.convertToFormat(QImage.Format.Format_RGBA8888 if clear else QImage.Format.Format_RGB888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(height, image.bytesPerLine())
    pixels = rows[:, : (3 + clear) * width].reshape(height, width, -1)
    frame = av.VideoFrame.from_ndarray(pixels, "rgba" if clear else "rgb24")
    codec = av.CodecContext.create("png", "w")
    codec.width, codec.height, codec.pix_fmt, codec.thread_count = width, height, frame.format.name, 1
    codec.options = {"pred": "none", "compression_level": "1", "dpi": "96"}
    return b"".join(map(bytes, codec.encode(frame) + codec.encode(None)))


def svg(page: ExportPage) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRect(0, 0, page.box.width(), page.box.height()))
    generator.setTitle(storable(spoken_words(page.style.notation.words(page.slide.title))))
    generator.setDescription(storable(page.description()))
    with _SvgPainter(generator) as painter:
        _paint(painter, page, "svg")
        _write_callouts(painter, page)
    # Qt would give the size in rounded millimetres, which viewers turn into a pixel too many.
    sized = f'<svg width="{page.box.width()}" height="{page.box.height()}"'
    return bytes(buffer.data().data()).replace(b"<svg", sized.encode(), 1)


def pdf(pages: Iterable[ExportPage], title: str) -> bytes:
    """Pages as one PDF, in which a pixel is a point."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setResolution(72)
    writer.setTitle(storable(title))
    writer.setCreator("Hatspace")
    attached = []
    try:
        for page in pages:
            attached.append(page_on_show(page.slide.scene))
            size = QSizeF(page.box.size())
            writer.setPageSize(
                QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
            )
            writer.setPageMargins(QMarginsF())
            if not (writer.newPage() if painter.isActive() else painter.begin(writer)):
                raise InputError("a page of the PDF could not be started")
            _paint(painter, page, "pdf")
    finally:
        if painter.isActive():
            painter.end()
    file = bytes(buffer.data().data())
    if any(attached):
        from hatspace.pdf.embedding import with_pages

        file = with_pages(file, filter(None, attached))
    return file


def _write_callouts(painter: QPainter, page: ExportPage) -> None:
    """Lays the callouts' words, unseen, over their outlines, so that they can be found and copied."""
    if page.slide.scene.callouts:
        composition = compose_page(page.slide, page.style, page.jobs)
        painter.scale(composition.layout.panel_scale, composition.layout.panel_scale)
        for mark in leaves(each.mark for each in composition.annotations.callouts):
            if isinstance(mark, Label):
                paint_label(painter, replace(mark, opacity=0.0), page.style.theme)


def _paint(painter: QPainter, page: ExportPage, medium: Medium) -> None:
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.translate(-page.box.topLeft())
    paint_page(painter, page.slide, page.style, medium, page.jobs)
