"""The line icons as Qt's, in the theme's ink."""

from functools import cache

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from hatspace.drawing.icons import icon_svg
from hatspace.render.qt.primitives import blank_image

_SIZE = 96


@cache
def icon(name: str, colour: str) -> QIcon:
    image = blank_image(_SIZE, _SIZE)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(icon_svg(name, colour).encode())).render(painter)
    return QIcon(QPixmap.fromImage(image))
