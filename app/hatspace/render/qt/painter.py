"""Paints marks with QPainter: on screen, on a page of pixels and into vector files."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from hatspace.drawing.geometry import Rect, clip_if_far, segments
from hatspace.drawing.marks import (
    DASH_GAP,
    Curves,
    Group,
    Image,
    Label,
    Mark,
    PageImage,
    PairLines,
    Points,
    Polygons,
    Segments,
    Solids,
)
from hatspace.drawing.pair_lines.cache import Refiner
from hatspace.drawing.pixels import (
    FAR,
    are_upright_boxes,
    bars_of,
    finite_polygons,
    image_levels,
    is_hairline,
    unbroken_pieces,
)
from hatspace.drawing.solids.flatten import flat_marks
from hatspace.drawing.theme import Theme
from hatspace.maths.arrays import Floats
from hatspace.render.qt.colours import qcolour
from hatspace.render.qt.pair_lines import PairLinesPainter
from hatspace.render.qt.points import paint_points
from hatspace.render.qt.primitives import (
    blank_image,
    draw_lines,
    draw_rects,
    image_of,
    polygon,
    qrect,
    shades,
)
from hatspace.render.qt.text import paint_label

Medium = Literal["pixels", "pdf", "svg"]

_FAINT = 0.03
_CROWD = 15_000
_LEVELS = np.linspace(0, 1, 256)


class MarkPainter:
    """The painter of one panel. A live one, with a refiner, keeps pixels from one frame for the next."""

    def __init__(self, medium: Medium = "pixels", refiner: Refiner | None = None) -> None:
        self._pair_lines = PairLinesPainter(refiner)
        self._medium, self._live = medium, refiner is not None
        self._stills: dict[Group, QImage | None] = {}
        self._seen: dict[Group, QImage | None] = {}
        self._look: tuple[object, ...] = ()
        self._has_pair_lines = False
        self._refiner, self._is_sharp = refiner, True

    def paint(
        self,
        painter: QPainter,
        marks: Iterable[Mark],
        pixels: Rect,
        scale: float,
        theme: Theme,
        opaque: bool = False,
    ) -> None:
        """Paints marks into `pixels`, at whose corner layout units start. The painter counts in pixels."""
        look = pixels, scale, theme
        self._stills, self._seen, self._look = self._seen if look == self._look else {}, {}, look
        self._scale, self._theme = scale, theme
        self._size = int(pixels.width), int(pixels.height)
        self._unpainted, self._has_pair_lines, self._is_sharp = opaque, False, True
        painter.save()
        painter.translate(pixels.left, pixels.top)
        painter.setClipRect(QRectF(0, 0, *self._size), Qt.ClipOperation.IntersectClip)
        self._begin(painter)
        whole = Rect(0, 0, pixels.width / scale, pixels.height / scale)
        for mark in marks:
            if not (self._live and isinstance(mark, Group) and mark.still):
                self._paint_paper(painter)
            self._paint(painter, mark, whole)
        self._paint_paper(painter)
        painter.restore()

    @property
    def is_final(self) -> bool:
        """Whether the last frame was final, with nothing still being refined."""
        return self._is_sharp and (not self._has_pair_lines or self._pair_lines.is_final)

    def close(self) -> None:
        self._pair_lines.close()

    def _begin(self, painter: QPainter) -> None:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        painter.scale(self._scale, self._scale)

    def _in_pixels(self, painter: QPainter) -> None:
        """Counts in pixels until the next `restore`, exactly: a rounding error would slow every blit."""
        painter.save()
        world = painter.worldTransform()
        unit = float(f"{world.m11() / self._scale:.12g}")
        world.setMatrix(unit, 0, 0, 0, unit, 0, world.dx(), world.dy(), 1)
        painter.setWorldTransform(world)

    def _paint_paper(self, painter: QPainter) -> None:
        if self._unpainted:
            self._unpainted = False
            self._in_pixels(painter)
            painter.fillRect(0, 0, *self._size, qcolour(self._theme, "paper"))
            painter.restore()

    def _paint(self, painter: QPainter, mark: Mark, rect: Rect) -> None:
        if isinstance(mark, Group):
            if not (self._live and mark.still and self._paint_still(painter, mark, rect)):
                self._paint_group(painter, mark, rect)
        elif isinstance(mark, Solids):
            for flat in flat_marks(mark):
                self._paint(painter, flat, rect)
        elif mark.opacity <= 0:
            return
        elif isinstance(mark, Label):
            paint_label(painter, mark, self._theme, self._medium == "svg")
        elif isinstance(mark, Segments):
            self._paint_segments(painter, mark, mark.ends, rect)
        elif isinstance(mark, Points):
            paint_points(painter, mark, self._theme, self._scale, rect, self._medium != "pixels")
        elif isinstance(mark, Polygons):
            self._paint_polygons(painter, mark)
        elif isinstance(mark, Curves):
            self._paint_curves(painter, mark, rect)
        elif isinstance(mark, Image):
            self._paint_image(painter, mark)
        elif isinstance(mark, PageImage):
            self._paint_page_image(painter, mark)
        else:
            self._paint_pair_lines(painter, mark)

    def _paint_group(self, painter: QPainter, group: Group, rect: Rect) -> None:
        painter.save()
        if group.clip:
            rect = group.clip
            whole_pixels = Rect(*(round(edge * self._scale) / self._scale for edge in rect))
            painter.setClipRect(qrect(whole_pixels), Qt.ClipOperation.IntersectClip)
        for mark in group.marks:
            self._paint(painter, mark, rect)
        painter.restore()

    def _paint_still(self, painter: QPainter, group: Group, rect: Rect) -> bool:
        """Keeps a group's pixels from its second frame on: one that changes each frame is not worth it."""
        if group not in self._stills:
            self._seen[group] = None
            self._paint_paper(painter)
            return False
        image = self._stills[group]
        if image is None:
            image = blank_image(*self._size)
            if self._unpainted:
                image.fill(qcolour(self._theme, "paper"))
                image.reinterpretAsFormat(QImage.Format.Format_RGB32)
            self._unpainted = False
            with QPainter(image) as keeper:
                self._begin(keeper)
                self._paint_group(keeper, group, rect)
        if image.hasAlphaChannel():
            self._paint_paper(painter)
        self._seen[group], self._unpainted = image, False
        self._in_pixels(painter)
        painter.drawImage(QPoint(), image)
        painter.restore()
        return True

    def _is_hairline(self, mark: Segments | Curves) -> bool:
        return self._medium == "pixels" and is_hairline(mark, self._scale)

    def _pen(self, mark: Segments | Curves) -> QPen:
        if self._is_hairline(mark):
            return QPen(qcolour(self._theme, mark.role, mark.opacity * mark.width * self._scale), 0)
        pen = QPen(qcolour(self._theme, mark.role, mark.opacity), mark.width)
        rounded = isinstance(mark, Curves) and mark.rounded
        pen.setCapStyle(Qt.PenCapStyle.RoundCap if rounded else Qt.PenCapStyle.FlatCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin if rounded else Qt.PenJoinStyle.BevelJoin)
        if mark.dash:
            pen.setDashPattern([mark.dash / mark.width, DASH_GAP * mark.dash / mark.width])
        return pen

    def _paint_segments(self, painter: QPainter, mark: Segments | Curves, ends: Floats, rect: Rect) -> None:
        if not len(ends):
            return
        ends = clip_if_far(ends, rect, FAR / 5)
        if self._medium == "pixels" and not mark.dash and (bars := bars_of(ends, mark.width, self._scale)):
            self._paint_bars(painter, mark, *bars)
            return
        painter.setPen(self._pen(mark))
        # In a crowd of faint hairlines no single edge shows, and smoothing them is most of the cost.
        crowd = self._live and len(ends) > _CROWD and self._is_hairline(mark)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not crowd)
        draw_lines(painter, ends)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _paint_bars(self, painter: QPainter, mark: Segments | Curves, boxes: Floats, ink: float) -> None:
        self._in_pixels(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(qcolour(self._theme, mark.role, mark.opacity * ink))
        draw_rects(painter, boxes)
        painter.restore()

    def _paint_curves(self, painter: QPainter, mark: Curves, rect: Rect) -> None:
        xy = np.clip(mark.xy, -FAR, FAR)
        if self._is_hairline(mark):
            self._paint_segments(
                painter, mark, segments(xy[:, :-1].reshape(-1, 2), xy[:, 1:].reshape(-1, 2)), rect
            )
            return
        painter.setPen(self._pen(mark))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for piece in unbroken_pieces(xy):
            painter.drawPolyline(polygon(piece))

    def _paint_polygons(self, painter: QPainter, mark: Polygons) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(qcolour(self._theme, mark.role, mark.opacity))
        corners = finite_polygons(mark.corners)
        if are_upright_boxes(corners):
            low = corners.min(axis=1)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._medium != "pixels")
            draw_rects(painter, np.concatenate([low, corners.max(axis=1) - low], axis=1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            return
        # The edge of a very faint fill, such as one layer of a shadow, needs no smoothing.
        painter.setRenderHint(
            QPainter.RenderHint.Antialiasing, self._medium != "pixels" or mark.opacity > _FAINT
        )
        for shape in corners:
            painter.drawPolygon(polygon(shape))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _paint_image(self, painter: QPainter, mark: Image) -> None:
        if not mark.values.size:
            return
        opacities = _LEVELS * mark.opacity
        below, above = (
            shades(qcolour(self._theme, role), opacities) for role in (mark.negative_role, mark.role)
        )
        image = image_of(np.concatenate([below[:0:-1], above])[image_levels(mark)])
        if self._medium != "pixels" and not mark.smooth:
            # Viewers blur an enlarged image, so the cells are enlarged here.
            factor = max(1, int(1000 / max(mark.values.shape)))
            image = image.scaled(image.size() * factor)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, mark.smooth)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(qrect(mark.rect), image)
        painter.restore()

    def _paint_page_image(self, painter: QPainter, mark: PageImage) -> None:
        from hatspace.render.qt.page_images import paint_page_image

        self._in_pixels(painter)
        try:
            self._is_sharp = paint_page_image(
                painter, mark, self._scale, self._theme, self._medium, self._refiner
            )
        finally:
            painter.restore()

    def _paint_pair_lines(self, painter: QPainter, mark: PairLines) -> None:
        self._has_pair_lines = True
        self._in_pixels(painter)
        self._pair_lines.paint(painter, mark, self._scale, self._theme, self._medium != "pixels")
        painter.restore()
