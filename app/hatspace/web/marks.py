"""Marks as operations of the painter, by the same rules as `render/qt` follows."""

from collections.abc import Iterable
from itertools import count

import numpy as np

from hatspace.drawing import pixels
from hatspace.drawing.geometry import Rect, clip_if_far
from hatspace.drawing.markers import DENSE_ABOVE, OUTLINES, point_density, rim_width, ring_width
from hatspace.drawing.marks import (
    DASH_GAP,
    Curves,
    Group,
    Image,
    Label,
    Mark,
    PageImage,
    Points,
    Polygons,
    Segments,
    Solids,
)
from hatspace.drawing.solids.flatten import flat_marks
from hatspace.drawing.text.layout import TextLayout
from hatspace.drawing.theme import Theme
from hatspace.web.labels import label_parts, short
from hatspace.web.packet import Operation, Packet, css, shades
from hatspace.web.pair_lines import PairLinesEncoder

_FEW = 40
_ALPHAS = np.arange(256)
_OUTLINES = {shape: corners.round(4).ravel().tolist() for shape, corners in OUTLINES.items()}


class MarkEncoder:
    """The encoder of one layer. What the painter has kept from the layer's last frame is not sent again."""

    def __init__(self, layout: TextLayout, scale: float, theme: Theme) -> None:
        """`scale` is in pixels of the device for each layout unit."""
        self.scale, self.theme = scale, theme
        self.pair_lines = PairLinesEncoder()
        self._layout, self._numbers = layout, count()
        self._kept: dict[Group, int] = {}
        self._seen: dict[Group, int] = {}

    def encode(self, marks: Iterable[Mark], rect: Rect, packet: Packet) -> list[Operation]:
        self._kept, self._seen, self._packet = self._seen, {}, packet
        self._inside_kept = False
        return self._operations(marks, rect)

    def _operations(self, marks: Iterable[Mark], rect: Rect) -> list[Operation]:
        found: list[Operation | None] = []
        for mark in marks:
            if isinstance(mark, Polygons):  # First, since a solid is dozens of them.
                found.append(self._polygons(mark))
            elif isinstance(mark, Group):
                found.append(self._group(mark, rect))
            elif isinstance(mark, Solids):
                found += self._operations(flat_marks(mark), rect)
            elif mark.opacity <= 0:
                continue
            elif isinstance(mark, Label):
                found.append(self._label(mark))
            elif isinstance(mark, Segments):
                found.append(self._segments(mark, rect))
            elif isinstance(mark, Points):
                found.append(
                    self._density(mark, rect) if len(mark.xy) > DENSE_ABOVE else self._points(mark, rect)
                )
            elif isinstance(mark, Curves):
                xy = self._packet.floats(mark.xy.clip(-pixels.FAR, pixels.FAR))
                found.append(("lines", *self._pen(mark), xy, mark.xy.shape[1]))
            elif isinstance(mark, Image):
                found.append(self._image(mark))
            elif isinstance(mark, PageImage):
                found.append(self._page(mark))
            else:
                found += self.pair_lines.operations(mark, self.scale, self.theme, self._packet)
        return [each for each in found if each]

    def _group(self, group: Group, rect: Rect) -> Operation:
        # One inside another is sent whole, since the painter keeps only what a frame itself names.
        is_kept = group.still and not self._inside_kept
        if is_kept and group in self._kept:
            return "kept", self._seen.setdefault(group, self._kept[group])
        self._inside_kept |= is_kept
        clip = group.clip and [round(edge * self.scale) / self.scale for edge in group.clip]
        operation = "group", clip, self._operations(group.marks, group.clip or rect)
        if not is_kept:
            return operation
        self._inside_kept = False
        return "kept", self._seen.setdefault(group, next(self._numbers)), operation

    def _label(self, label: Label) -> Operation | None:
        x, y = label.at
        if not abs(x) + abs(y) < np.inf:
            return None
        look = label.text, label.role, label.size, label.align, label.backed, label.opacity
        parts = label_parts(look, self._layout, self.theme)
        return "label", *short(x, y), label.upright, parts

    def _pen(self, mark: Segments | Curves) -> tuple[str, float, tuple[float, ...], bool]:
        """The colour, the width, the dashes, and whether the ends are round."""
        if pixels.is_hairline(mark, self.scale):
            return (
                css(self.theme, mark.role, mark.opacity * mark.width * self.scale),
                1 / self.scale,
                (),
                False,
            )
        dashes = (mark.dash, DASH_GAP * mark.dash) if mark.dash else ()
        return css(self.theme, mark.role, mark.opacity), mark.width, dashes, getattr(mark, "rounded", False)

    def _segments(self, mark: Segments, rect: Rect) -> Operation | None:
        ends = clip_if_far(mark.ends, rect, pixels.FAR / 5)
        if not len(ends):
            return None
        if not mark.dash and (bars := pixels.bars_of(ends, mark.width, self.scale)):
            return "bars", css(self.theme, mark.role, mark.opacity * bars[1]), self._packet.floats(bars[0])
        return "lines", *self._pen(mark), self._packet.floats(ends), 2

    def _polygons(self, mark: Polygons) -> Operation:
        colour, corners = css(self.theme, mark.role, mark.opacity), mark.corners
        if not pixels.are_upright_boxes(corners):
            return "polygons", colour, self._packet.floats(corners), corners.shape[1]
        whole = np.rint(pixels.finite_polygons(corners) * self.scale)
        low = whole.min(axis=1)
        return "bars", colour, self._packet.floats(np.concatenate([low, whole.max(axis=1) - low], axis=1))

    def _points(self, mark: Points, rect: Rect) -> Operation:
        rows, is_ring = np.empty((len(mark.xy), 4)), mark.shape == "ring"
        rows[:, :2], rows[:, 2] = mark.xy, mark.size / 2
        rows[:, 3] = (ring_width if is_ring else rim_width)(mark.size)
        # A canvas passes over a few that are out of sight more quickly than they could be picked out.
        seen = self._packet.floats(
            rows[rect.inset(-pixels.POINT_REACH).holds(mark.xy)] if len(rows) > _FEW else rows
        )
        colour = css(self.theme, mark.role, mark.opacity)
        if is_ring:
            return "rings", colour, seen
        rim = css(self.theme, "paper", mark.opacity) if mark.rim else None
        return "points", colour, seen, rim, _OUTLINES.get(mark.shape)

    def _density(self, mark: Points, rect: Rect) -> Operation | None:
        density = point_density(mark.xy, rect)
        palette = shades(self.theme.colours[mark.role], _ALPHAS * mark.opacity)
        return density and self._cells(density.levels, palette, density.rect, smooth=False)

    def _image(self, mark: Image) -> Operation | None:
        if not mark.values.size:
            return None
        alphas, colours = _ALPHAS * mark.opacity, self.theme.colours
        palette = shades(colours[mark.negative_role], alphas[:0:-1]) + shades(colours[mark.role], alphas)
        return self._cells(pixels.image_levels(mark).astype(np.uint16), palette, mark.rect, mark.smooth)

    def _cells(self, levels: np.ndarray, palette: bytes, rect: Rect, smooth: bool) -> Operation:
        arrays = self._packet.raw(levels.tobytes()), self._packet.raw(palette)
        return (
            "image",
            "cells",
            (rect.left, rect.top, rect.width, rect.height),
            smooth,
            (*arrays, levels.shape[1]),
        )

    def _page(self, mark: PageImage) -> Operation:
        """In a page's lesson, the file of each page is its image."""
        under = pixels.theme_under(mark, self.theme)
        colour = css(self.theme, "slate", pixels.PAGE_OUTLINE_OPACITY)
        outline = (colour, pixels.page_outline_width(self.scale)) if mark.outlined else None
        return (
            "page",
            mark.page.digest,
            pixels.page_box(mark, self.scale),
            under and css(under, "paper"),
            outline,
        )
