"""Paints the pair-lines mark: a veil of resting lines, under the fans of the lit and moving points."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hatspace.drawing.marks import PairLines
from hatspace.drawing.pair_lines.fan import polar_grid
from hatspace.drawing.pair_lines.geometry import (
    ComplexPoints,
    DistinctPoints,
    LineBatch,
    Raster,
    all_lines,
    points_drawn,
)
from hatspace.render.qt.pair_ink import (
    PREMULTIPLIED,
    STROKED_UP_TO,
    Tone,
    bunching,
    line_width,
    lit_tone,
    plain_tone,
)
from hatspace.render.qt.pair_layer import DRAFT_LINES, Layer, exact_depth, layer_of, quick_depth
from hatspace.render.qt.pair_veil import Veil

_STROKED_FAN = 12
"""So few lines are quicker as strokes than as a picture."""
_HAIRLINE_FAN = 110
"""And so few as hairlines, if they are thin."""
_EMBEDDED_SCALE = 2


@dataclass(frozen=True)
class _Plan:
    """A mark in the pixels of its sheet, whose corner is at `left`, `top` on the device."""

    left: int
    top: int
    sheet: Raster
    box: tuple[float, float, float, float]
    resting: ComplexPoints
    dragged: ComplexPoints
    """The moving point, unless it is lit."""
    lit: ComplexPoints
    plain: Tone
    bright: Tone

    @classmethod
    def of(cls, mark: PairLines, scale: float, ink: QColor, lit_ink: QColor, embedded: bool) -> "_Plan":
        x0, y0, x1, y1 = (side * scale for side in mark.rect)
        left, top = math.floor(x0), math.floor(y0)
        width, height = math.ceil(x1) - left, math.ceil(y1) - top
        drawn = points_drawn(len(mark.points))
        lit = sorted({index for index in mark.lit if index < len(mark.points)})
        dragged = [mark.moving] if mark.moving not in (None, *lit) and mark.moving in drawn else []
        apart = np.array(dragged + lit, np.intp)
        resting = drawn[(drawn != apart[:, None]).all(axis=0)]
        x, y = mark.anchors(np.concatenate([resting, apart])).T * scale
        points = (x - left) + 1j * (y - top)

        # The mean of (xi − xj)² is twice the variance, so weighting leaves the total ink as it was.
        mean_weight = 2 * np.var(mark.points[drawn, 0] * (scale / width), ddof=1) if mark.weighted else 0
        weighted = mark.weighted / float(mean_weight) if mean_weight > 1e-20 else mark.weighted
        boost = 1 - mark.weighted + weighted
        n = len(drawn)
        pen = line_width(n) * scale
        sheet = Raster(width, height, scale, max(pen, 1), weighted / boost, 1 - mark.collapse)
        boost *= min(pen, 1) * bunching(n, mark.weighted, mark.collapse)
        return cls(
            left,
            top,
            sheet,
            (x0 - left, y0 - top, x1 - left, y1 - top),
            resting=points[: len(resting)],
            dragged=points[len(resting) : len(resting) + len(dragged)],
            lit=points[len(resting) + len(dragged) :],
            plain=plain_tone(ink, n, boost)._replace(embedded=embedded),
            bright=lit_tone(lit_ink, n, len(lit), boost)._replace(embedded=embedded),
        )

    def fans(self) -> list[tuple[ComplexPoints, ComplexPoints, Tone]]:
        """Centres, the other points that their lines run to, and the tone; from the bottom up."""
        unlit = np.concatenate([self.resting, self.dragged])
        fans = (self.dragged, self.resting, self.plain), (self.lit, unlit, self.bright)
        return [fan for fan in fans if len(fan[0])]

    def fan_key(self) -> tuple[object, ...]:
        return self.dragged.tobytes(), self.lit.tobytes(), self.bright, self.box


class PairLinesPainter:
    """One for each panel, since it owns the cache.

    Without `on_refined` it is exact and synchronous, for export. With it, it may paint a draft and refine
    that in the background, and then calls `on_refined` from any thread to ask for a repaint.
    """

    def __init__(self, on_refined: Callable[[], None] | None = None) -> None:
        self._live = on_refined is not None
        self._veil = Veil(on_refined)
        self._shown: tuple[Layer, tuple[object, ...]] | None = None
        self._flat: QImage | None = None
        self._blank = True

    @property
    def is_final(self) -> bool:
        """Whether nothing is left to refine."""
        return self._blank or self._veil.is_final

    def paint(
        self,
        painter: QPainter,
        mark: PairLines,
        scale: float,
        ink: QColor,
        lit_ink: QColor,
        vector: bool = False,
    ) -> None:
        """Paint in device pixels, which are layout units × `scale`. `vector` is for SVG and PDF."""
        left, top, right, bottom = mark.rect
        self._blank = len(mark.points) < 2 or mark.opacity <= 0 or right <= left or bottom <= top
        if self._blank:
            return
        embedded = vector and len(mark.points) > STROKED_UP_TO
        drawn_scale = max(scale, _EMBEDDED_SCALE) if embedded else scale
        plan = _Plan.of(mark, drawn_scale, ink, lit_ink, embedded)
        painter.save()
        painter.setOpacity(painter.opacity() * mark.opacity)
        painter.scale(scale / drawn_scale, scale / drawn_scale)
        painter.translate(plan.left, plan.top)
        if vector and not embedded:
            _stroke_all(painter, plan)
        else:
            self._paint_layers(painter, plan, mark.moving is not None)
        painter.restore()

    def close(self) -> None:
        """Stop the background work and wait for it."""
        self._veil.close()
        self._live = False

    def _paint_layers(self, painter: QPainter, plan: _Plan, dragging: bool) -> None:
        veil = self._veil.layer(plan.resting, plan.sheet, plan.plain, dragging)
        key = plan.fan_key()
        repeated = self._shown is not None and self._shown[0] is veil and self._shown[1] == key
        if not repeated:
            self._shown, self._flat = (veil, key), None
        if self._flat is None and repeated and plan.fans() and veil.pixel == 1 and not plan.plain.embedded:
            self._flat = veil.image.copy()
            with QPainter(self._flat) as flattener:
                self._paint_fans(flattener, plan)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        if self._flat is not None:
            painter.drawImage(0, 0, self._flat)
        else:
            _blit(painter, veil)
            self._paint_fans(painter, plan)

    def _paint_fans(self, painter: QPainter, plan: _Plan) -> None:
        sheet = plan.sheet
        for centres, points, tone in plan.fans():
            count = len(centres) * (len(points) + len(centres) - 1)
            if count <= _STROKED_FAN * max(1, sheet.scale) ** 2:
                _stroke(painter, _fan_lines(centres, points, sheet), tone, plan)
            elif not self._live:
                lines = _fan_lines(centres, points, sheet)
                _blit(painter, layer_of(exact_depth([lines], sheet), sheet, tone))
            elif count <= _HAIRLINE_FAN and sheet.pen <= 1.5:
                _stroke(painter, _fan_lines(centres, points, sheet), tone, plan, quick=True)
            elif len(centres) <= 3 and all(sheet.holds(centre) for centre in centres):
                grid = polar_grid(sheet)
                for index, centre in enumerate(centres):
                    others = np.concatenate([points, centres[:index]])
                    colours = tone.pixels(
                        grid.coverage_of(centre, DistinctPoints(others, np.ones(len(others))), sheet)
                    )
                    pixels = grid.spread(colours, centre, sheet)
                    _blit(painter, Layer(QImage(pixels.data, sheet.width, sheet.height, PREMULTIPLIED)))
            else:
                lines = _fan_lines(centres, points, sheet, DRAFT_LINES)
                _blit(painter, layer_of(quick_depth(lines, sheet), sheet, tone))


def _fan_lines(
    centres: ComplexPoints, points: ComplexPoints, sheet: Raster, at_most: float = math.inf
) -> LineBatch:
    """The lines from each centre to the points and to the other centres; thinned to about `at_most`."""
    ends = np.concatenate([centres, points])
    stride = max(1, math.ceil(len(centres) * len(ends) / at_most))
    i, j = np.divmod(np.arange(0, len(centres) * len(ends), stride), len(ends))
    return LineBatch.between(ends[i], ends[j], np.where(j > i, float(stride), 0.0), sheet)


def _stroke_all(painter: QPainter, plan: _Plan) -> None:
    for lines in all_lines(DistinctPoints.of(plan.resting), plan.sheet):
        _stroke(painter, lines, plan.plain, plan)
    for centres, points, tone in plan.fans():
        _stroke(painter, _fan_lines(centres, points, plan.sheet), tone, plan)


def _stroke(painter: QPainter, lines: LineBatch, tone: Tone, plan: _Plan, quick: bool = False) -> None:
    tone.stroke(painter, *lines.segments(*plan.box), plan.sheet.pen, quick)


def _blit(painter: QPainter, layer: Layer) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, layer.pixel != 1)
    painter.drawImage(
        QRectF(0, 0, layer.image.width() * layer.pixel, layer.image.height() * layer.pixel), layer.image
    )
