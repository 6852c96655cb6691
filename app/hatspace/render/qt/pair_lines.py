"""Paints the strokes and images that `drawing.pair_lines` makes of a PairLines mark."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hatspace.drawing.marks import PairLines
from hatspace.drawing.pair_lines.cache import Refiner, StaticLineCache
from hatspace.drawing.pair_lines.ink import STROKED_UP_TO, LineImage, LineStrokes, level_alphas
from hatspace.drawing.pair_lines.layers import FanImage, PairLayers
from hatspace.drawing.theme import Theme
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.primitives import blank_image

_PREMULTIPLIED = QImage.Format.Format_ARGB32_Premultiplied
_EMBEDDED_SCALE = 2
"""The least scale of an image of lines in a vector file."""


class PairLinesPainter:
    """The painter of one panel's pairwise lines. Only with a refiner does it ever paint a draft."""

    def __init__(self, refiner: Refiner | None = None) -> None:
        self._cache = StaticLineCache(refiner)
        self._blank = True
        self._static_key: object = None
        self._static: QImage
        self._fan_key: object = None
        self._whole: QImage | None = None
        """The fans over the static lines, kept from the second frame in which neither changes."""

    @property
    def is_final(self) -> bool:
        """Whether nothing is left to refine."""
        return self._blank or self._cache.is_final

    def paint(
        self, painter: QPainter, mark: PairLines, scale: float, theme: Theme, vector: bool = False
    ) -> None:
        """Paints in device pixels, which are layout units × `scale`. `vector` is for SVG and PDF."""
        self._blank = mark.is_blank
        if self._blank:
            return
        self._theme, self._embedded = theme, vector and len(mark.points) > STROKED_UP_TO
        drawn_scale = max(scale, _EMBEDDED_SCALE) if self._embedded else scale
        layers = PairLayers.of(mark, drawn_scale)
        painter.save()
        painter.setOpacity(painter.opacity() * mark.opacity)
        painter.scale(scale / drawn_scale, scale / drawn_scale)
        painter.translate(layers.left, layers.top)
        if vector and not self._embedded:
            for strokes in layers.all_strokes():
                self._stroke(painter, strokes)
        else:
            self._paint_layers(painter, layers, mark.moving is not None)
        painter.restore()

    def close(self) -> None:
        """Stops the background work and waits for it."""
        self._cache.close()

    def _paint_layers(self, painter: QPainter, layers: PairLayers, dragging: bool) -> None:
        static = self._cache.layer(layers.static, layers.raster, layers.plain, dragging)
        pixel = static.pixel if isinstance(static, LineImage) else 1
        if (key := (static, self._theme, self._embedded)) != self._static_key:
            self._static_key, self._static, self._fan_key = key, self._static_image(static, layers), None
        if (fan_key := layers.fan_key()) != self._fan_key:
            self._fan_key, self._whole = fan_key, None
        elif self._whole is None and layers.has_fans and pixel == 1 and not self._embedded:
            self._whole = self._static.copy()
            with QPainter(self._whole) as inner:
                self._paint_fans(inner, layers)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        if self._whole is not None:
            painter.drawImage(0, 0, self._whole)
        else:
            _blit(painter, self._static, pixel)
            self._paint_fans(painter, layers)

    def _static_image(self, static: LineImage | LineStrokes, layers: PairLayers) -> QImage:
        if isinstance(static, LineImage):
            return self._image(static)
        image = blank_image(layers.raster.width, layers.raster.height)
        with QPainter(image) as painter:
            self._stroke(painter, static)
        return image

    def _paint_fans(self, painter: QPainter, layers: PairLayers) -> None:
        for fan in layers.fans(quick=self._cache.is_live):
            if isinstance(fan, LineStrokes):
                self._stroke(painter, fan)
            elif isinstance(fan, FanImage):
                pixels = fan.pixels(
                    _premultiplied(qcolour(self._theme, fan.curve.role).rgb(), fan.curve.ceiling)
                )
                _blit(painter, QImage(pixels.data, fan.raster.width, fan.raster.height, _PREMULTIPLIED), 1)
            else:
                _blit(painter, self._image(fan), fan.pixel)

    def _image(self, lines: LineImage) -> QImage:
        indexed = _indexed(lines.levels, qcolour(self._theme, lines.curve.role).rgb(), lines.curve.ceiling)
        # Unless it is premultiplied, the image is one flat colour, and compresses well in a file.
        return indexed.convertToFormat(QImage.Format.Format_ARGB32 if self._embedded else _PREMULTIPLIED)

    def _stroke(self, painter: QPainter, strokes: LineStrokes) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        colour, pen = QColor(qcolour(self._theme, strokes.role)), QPen()
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        for ends, opacity, width in zip(
            strokes.ends.reshape(-1, 4).tolist(),
            strokes.opacities.tolist(),
            strokes.widths.tolist(),
            strict=True,
        ):
            colour.setAlphaF(opacity)
            pen.setColor(colour)
            pen.setWidthF(width)
            painter.setPen(pen)
            painter.drawLine(QLineF(*ends))


def _indexed(levels: NDArray[np.uint8], rgb: int, ceiling: float) -> QImage:
    """An image that shares the memory of `levels`."""
    height, width = levels.shape
    image = QImage(levels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_palette(rgb, ceiling))
    return image


@lru_cache(maxsize=8)
def _palette(rgb: int, ceiling: float) -> list[int]:
    return (level_alphas(ceiling) << 24 | rgb & 0xFFFFFF).tolist()


@lru_cache(maxsize=8)
def _premultiplied(rgb: int, ceiling: float) -> NDArray[np.uint32]:
    """The palette as premultiplied ARGB, rounded as Qt rounds it."""
    levels = np.arange(256, dtype=np.uint8)[None]
    image = _indexed(levels, rgb, ceiling).convertToFormat(_PREMULTIPLIED)
    return np.frombuffer(image.constBits(), np.uint32).copy()


def _blit(painter: QPainter, image: QImage, pixel: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, pixel != 1)
    painter.drawImage(QRectF(0, 0, image.width() * pixel, image.height() * pixel), image)
