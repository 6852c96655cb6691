"""Turns marks into the vertices that the OpenGL program reads."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hatspace.drawing.geometry import Rect, clip_if_far, segments
from hatspace.drawing.markers import DENSE_ABOVE, OUTLINES, rim_width, ring_width
from hatspace.drawing.marks import DASH_GAP, Curves, Group, Mark, Points, Polygons, Role, Segments, Solids
from hatspace.drawing.solids.flatten import flat_marks
from hatspace.drawing.theme import Theme
from hatspace.maths.arrays import Floats
from hatspace.render.gl.shaders import DISC, JOINED_STROKE, RING, STROKE, TRIANGLE
from hatspace.render.qt.colours import qcolour

_QUAD_CORNERS = 0, 1, 2, 2, 1, 3
_FAR, _HUGE = 8000, 1e6


def flattened(marks: Iterable[Mark], keep_solids: bool) -> Iterator[Mark]:
    """The visible marks with groups opened, and things in space too unless they are to be kept."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from flattened(mark.marks, keep_solids)
        elif isinstance(mark, Solids) and not keep_solids:
            yield from flattened(flat_marks(mark), keep_solids)
        elif mark.opacity > 0:
            yield mark


def is_geometry(mark: Mark) -> bool:
    """Whether the shaders can draw the mark. Any other is painted into a texture."""
    if isinstance(mark, Points):
        return len(mark.xy) <= DENSE_ABOVE and mark.shape != "cross"
    return isinstance(mark, Segments | Curves | Polygons)


@lru_cache(maxsize=1024)
def rgba(theme: Theme, role: Role, opacity: float = 1.0) -> tuple[float, ...]:
    colour = qcolour(theme, role, opacity)
    return colour.redF(), colour.greenF(), colour.blueF(), colour.alphaF()


def in_pixels(rows: Floats, scale: float) -> NDArray[np.float32]:
    """The finite rows of 16, with their first eight numbers turned from layout units into pixels."""
    rows = rows * np.array([scale] * 8 + [1.0] * 8)
    if not -_HUGE < rows.min(initial=0) <= rows.max(initial=0) < _HUGE:
        rows = rows[np.isfinite(rows).all(axis=1)].clip(-_HUGE, _HUGE)
    return rows.astype(np.float32)


def quads(rows: Floats, scale: float) -> NDArray[np.float32]:
    """Six vertices in pixels for each row."""
    vertices = np.repeat(in_pixels(rows, scale)[:, None], 6, axis=1)
    vertices[:, :, 9] = _QUAD_CORNERS
    return vertices


class VertexBatch:
    """Shapes in painting order, for one draw call."""

    def __init__(self, rect: Rect, scale: float, theme: Theme) -> None:
        self._rect, self._scale, self._theme = rect, scale, theme
        self._blocks: list[Floats] = []

    def add(self, mark: Mark) -> None:
        if isinstance(mark, Segments):
            ends = clip_if_far(mark.ends, self._rect, _FAR)
            self._strokes(ends, STROKE, mark.width, mark.dash, mark.role, mark.opacity)
        elif isinstance(mark, Curves):
            self._curves(mark.xy, mark.width, mark.dash, mark.role, mark.opacity)
        elif isinstance(mark, Polygons):
            self._polygons(mark.corners, mark.role, mark.opacity)
        elif isinstance(mark, Points):
            self._points(mark)

    def take(self) -> NDArray[np.float32]:
        """The vertices so far, (K, 6, 16), in pixels."""
        if not self._blocks:
            return np.empty((0, 6, 16), np.float32)
        rows = np.concatenate(self._blocks)
        self._blocks = []
        return quads(rows, self._scale)

    def _block(self, count: int, kind: int, role: Role, opacity: float, *shape: float) -> Floats:
        block = np.empty((count, 16))
        colour = rgba(self._theme, role, opacity)
        block[:, 4:] = *shape, *(0,) * (4 - len(shape)), kind, 0, 0, 0, *colour
        self._blocks.append(block)
        return block

    def _strokes(
        self, ends: Floats, kind: int, width: float, dash: float, role: Role, opacity: float
    ) -> Floats:
        block = self._block(len(ends), kind, role, opacity, width / 2, dash, dash * (1 + DASH_GAP))
        block[:, :4] = ends.reshape(-1, 4)
        return block

    def _curves(self, xy: Floats, width: float, dash: float, role: Role, opacity: float) -> None:
        ends = segments(xy[:, :-1].reshape(-1, 2), xy[:, 1:].reshape(-1, 2))
        block = self._strokes(ends, JOINED_STROKE, width, dash, role, opacity)
        if dash:
            lengths = np.nan_to_num(np.linalg.norm(np.diff(xy, axis=1), axis=2))
            block[:, 7] = (lengths.cumsum(axis=1) - lengths).ravel()

    def _polygons(self, corners: Floats, role: Role, opacity: float) -> None:
        count, sides = corners.shape[:2]
        if sides < 3:
            return
        fans = self._block(count * (sides - 2), TRIANGLE, role, opacity).reshape(count, sides - 2, 16)
        fans[..., 0:2], fans[..., 2:4], fans[..., 4:6] = corners[:, :1], corners[:, 1:-1], corners[:, 2:]
        if opacity > 0.6:
            # A triangle's own edge is jagged; only on a strong colour does that show.
            self._curves(np.concatenate([corners, corners[:, :1]], axis=1), 1 / self._scale, 0, role, opacity)

    def _points(self, mark: Points) -> None:
        radius = np.full(len(mark.xy), mark.size / 2)
        layers: list[tuple[Role, Floats]] = [(mark.role, radius)]
        if mark.rim and mark.shape != "ring":
            layers.insert(0, ("paper", radius + rim_width(mark.size)))
        if mark.shape in OUTLINES:
            for role, reach in layers:
                self._polygons(
                    mark.xy[:, None] + reach[:, None, None] * OUTLINES[mark.shape], role, mark.opacity
                )
            return
        for role, reach in layers:
            block = self._block(len(reach), RING if mark.shape == "ring" else DISC, role, mark.opacity)
            block[:, 0:2] = block[:, 2:4] = mark.xy
            block[:, 4], block[:, 5] = reach, ring_width(mark.size)
        # Each rim goes just under its own point, so that overlapping points stay apart.
        self._blocks[-len(layers) :] = [np.stack(self._blocks[-len(layers) :], axis=1).reshape(-1, 16)]
