"""Pages as PNG, SVG and PDF. Qt writes into memory, because it does not report a file that fails."""

from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from hatspace.errors import InputError
from hatspace.output.pages import Page
from hatspace.output.words import storable
from hatspace.render.page import paint_page
from hatspace.render.painter import Medium

# PNG is lossless at any "quality": this is zlib's quickest level, which packs these pictures well.
_QUICK = 80


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    if not image.save(buffer, "PNG", _QUICK):  # type: ignore[call-overload]
        raise InputError("there is not enough memory for a picture of this size")
    return bytes(buffer.data().data())


def svg(page: Page) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(page.box.size())
    generator.setViewBox(QRect(0, 0, page.box.width(), page.box.height()))
    generator.setTitle(storable(page.slide.title))
    generator.setDescription(storable(page.description()))
    with QPainter(generator) as painter:
        _paint(painter, page, "svg")
    return bytes(buffer.data().data())


def pdf(pages: Iterable[Page], title: str) -> bytes:
    """One pixel of a page is one point."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setResolution(72)
    writer.setTitle(storable(title))
    writer.setCreator("Hatspace")
    try:
        for page in pages:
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
    return bytes(buffer.data().data())


def _paint(painter: QPainter, page: Page, medium: Medium) -> None:
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.translate(-page.box.topLeft())
    paint_page(painter, page.slide, page.style, medium, page.jobs)
