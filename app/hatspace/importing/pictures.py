"""A picture as a PDF of one page. It is drawn afresh, so nothing of its file is left but its look."""

import gzip
import re
import zlib
from collections.abc import Callable
from io import BytesIO
from typing import Literal
from xml.dom import minidom
from xml.parsers.expat import ExpatError

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgRenderer

from hatspace.errors import InputError
from hatspace.lesson.pages import MAX_FILE_BYTES
from hatspace.render.qt.application import ensure_application

MAX_PIXELS = 100_000_000
_LONGEST_SIDE = 4096
"""A larger picture is reduced to this, which still fills a 4K screen."""
_SVG_SIDE = 1920
_SAMPLE = 200
_FIT = Qt.AspectRatioMode.KeepAspectRatio
_INSIDE_THE_FILE = re.compile(r"#|data:image/(png|jpe?g|gif|webp);base64,")
_GZIP, _XML = b"\x1f\x8b", re.compile(rb"(\xef\xbb\xbf)?\s*<")
_DAMAGED = "it is damaged or incomplete"

Paper = Literal["light", "dark", "any"]
_Paint = Callable[[QPainter, QRectF], None]


def as_pdf(content: bytes, suffix: str) -> tuple[bytes, Paper]:
    """The PDF, and the paper that the picture needs. Raises InputError if it is no picture."""
    ensure_application()
    if content.startswith(_GZIP) or (_XML.match(content) and b"<svg" in content and suffix != ".pdf"):
        size, paint = _drawing(content)
    else:
        buffer = QBuffer()
        buffer.setData(content)
        reader = QImageReader(buffer, b"tga" if suffix == ".tga" else b"")  # That has no signature.
        try:
            size, paint = _pixels(reader, content, suffix)
        finally:
            # Some decoders touch the buffer as they are deleted, so they must go first.
            reader.setDevice(None)  # type: ignore[arg-type]
    return _painted(size, paint), _paper_for(paint)


def _pixels(reader: QImageReader, content: bytes, suffix: str) -> tuple[QSize, _Paint]:
    kind, size = bytes(reader.format().data()), reader.size()
    if not reader.canRead() or kind.startswith(b"svg"):
        raise InputError(f"it is not {'a PDF' if suffix == '.pdf' else 'a picture'}, or it is damaged")
    if size.width() * size.height() > MAX_PIXELS:
        sides = f"{size.width():,} × {size.height():,}"
        raise InputError(f"it has {sides} pixels, and the limit is {MAX_PIXELS // 10**6} million")
    reader.setAutoTransform(True)
    reader.setAllocationLimit(8 * MAX_PIXELS // 2**20 + 1)
    image = reader.read()
    # Qt would fill the rest of a JPEG that was cut short with grey.
    if image.isNull() or (kind == b"jpeg" and content.rfind(b"\xff\xd9") < content.find(b"\xff\xda")):
        raise InputError(_DAMAGED)
    if max(image.width(), image.height()) > _LONGEST_SIDE:
        fitted = image.size().scaled(_LONGEST_SIDE, _LONGEST_SIDE, _FIT).expandedTo(QSize(1, 1))
        image = image.scaled(fitted, mode=Qt.TransformationMode.SmoothTransformation)
    if image.colorSpace().isValid():
        image = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    image = image.convertToFormat(QImage.Format.Format_ARGB32)

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, kind != b"jpeg")
        painter.drawImage(box, image)

    return image.size(), paint


def _drawing(content: bytes) -> tuple[QSize, _Paint]:
    renderer = QSvgRenderer(QByteArray(_inert(content)))
    if not renderer.isValid() or renderer.viewBoxF().isEmpty():
        raise InputError(_DAMAGED)

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        renderer.render(painter, box)

    size = renderer.viewBoxF().size().scaled(_SVG_SIDE, _SVG_SIDE, _FIT).toSize()
    return size.expandedTo(QSize(1, 1)), paint


def _inert(svg: bytes) -> bytes:
    """An SVG without its references to other files, which Qt would read. Qt runs no scripts."""
    try:
        if svg.startswith(_GZIP):
            svg = gzip.GzipFile(fileobj=BytesIO(svg)).read(MAX_FILE_BYTES)
        root = minidom.parseString(svg).documentElement
        assert root
        for element in (root, *root.getElementsByTagName("*")):
            for name, value in element.attributes.items():
                if name.endswith("href") and not _INSIDE_THE_FILE.match(value.strip()):
                    element.removeAttribute(name)
            for child in list(element.childNodes):
                if child.nodeType == child.PROCESSING_INSTRUCTION_NODE:  # It can name a style sheet.
                    element.removeChild(child)
        return root.toxml().encode()
    except (ExpatError, OSError, EOFError, zlib.error, RecursionError, ValueError, LookupError):
        raise InputError(_DAMAGED) from None


def _painted(size: QSize, paint: _Paint) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(72)
    writer.setPageSize(
        QPageSize(QSizeF(size), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        paint(painter, QRectF(0, 0, size.width(), size.height()))
    return bytes(buffer.data().data())


def _paper_for(paint: _Paint) -> Paper:
    """Light paper for a transparent picture, unless nearly all of it is light."""
    sample = QImage(_SAMPLE, _SAMPLE, QImage.Format.Format_RGBA8888)
    sample.fill(0)
    with QPainter(sample) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter, QRectF(sample.rect()))
    pixels = np.frombuffer(sample.constBits(), np.uint8).reshape(-1, 4) / 255
    alpha, lightness = pixels[:, 3], pixels[:, :3] @ (0.3, 0.59, 0.11)
    if alpha.mean() > 0.98:
        return "any"
    dark, light = alpha[lightness < 0.4].sum(), alpha[lightness > 0.85].sum()
    return "dark" if light > 20 * dark + 0.02 * alpha.sum() else "light"
