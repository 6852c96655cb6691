"""Rectangles and clipping, in layout units: pixels of a 1920×1080 slide, with y pointing down."""

import math
from typing import NamedTuple

import numpy as np

from hatspace.maths.arrays import Flags, Floats

Point = tuple[float, float]

_TURN = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.stack([np.cos(_TURN), np.sin(_TURN)], axis=1)
"""The unit circle, as a closed curve."""


class Rect(NamedTuple):
    """An upright rectangle, by its edges."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Floats:
        left, top, right, bottom = self
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], dtype=float)

    def inset(self, margin: float) -> "Rect":
        return Rect(self.left + margin, self.top + margin, self.right - margin, self.bottom - margin)

    def contains(self, point: Point | Floats) -> bool:
        return bool(self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom)

    def nearest(self, point: Point) -> Point:
        """The point of the rectangle that is nearest to another."""
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def distance_to(self, point: Point) -> float:
        return math.dist(point, self.nearest(point))

    def meet(self, other: "Rect") -> "Rect | None":
        """The part that two rectangles share, if any."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(left, top, right, bottom) if left < right and top < bottom else None

    def holds(self, points: Floats) -> Flags:
        """Whether it contains each of the (..., 2) points."""
        x, y = points[..., 0], points[..., 1]
        return (x >= self.left) & (x <= self.right) & (y >= self.top) & (y <= self.bottom)


def clip_lines(
    start: Floats, step: Floats, rect: Rect, first: float = -np.inf, last: float = np.inf
) -> tuple[Floats, Floats]:
    """The parts in the rectangle of the (K, 2) lines start + t·step, for t from `first` to `last`.

    Returns their (K, 2, 2) ends and their lengths in t, which are below 0 for a miss (Liang-Barsky).
    """
    step = np.where(step == 0, 1e-200, step)
    with np.errstate(over="ignore", invalid="ignore"):
        near, far = (rect[:2] - start) / step, (rect[2:] - start) / step
        enter = np.maximum(np.minimum(near, far).max(axis=1), first)
        leave = np.minimum(np.maximum(near, far).min(axis=1), last)
        along = np.stack([enter, leave], axis=1)
        return start[:, None] + along[..., None] * step[:, None], leave - enter


def clip_segments(ends: Floats, rect: Rect) -> Floats:
    """The parts of (K, 2, 2) segments that lie in the rectangle."""
    clipped, lengths = clip_lines(ends[:, 0], ends[:, 1] - ends[:, 0], rect, 0, 1)
    return clipped[lengths >= 0]


def clip_if_far(ends: Floats, rect: Rect, limit: float) -> Floats:
    """Segments that a painter can take: cut just outside the rectangle if any coordinate reaches `limit`."""
    if len(ends) and not np.abs(ends).max() < limit:
        return clip_segments(ends[np.isfinite(ends).all(axis=(1, 2))], rect.inset(-20))
    return ends


def line_across(through: Point | Floats, direction: Point | Floats, rect: Rect) -> Floats:
    """The part of an endless line that lies in the rectangle: shape (1, 2, 2), or (0, 2, 2) if it misses."""
    enter, leave = -np.inf, np.inf
    for start, step, low, high in zip(through, direction, rect[:2], rect[2:], strict=True):
        if step:
            first, second = sorted((float(low - start) / float(step), float(high - start) / float(step)))
            enter, leave = max(enter, first), min(leave, second)
        elif not low <= start <= high:
            return np.empty((0, 2, 2))
    if not -np.inf < enter < leave < np.inf:
        return np.empty((0, 2, 2))
    return np.array(
        [[[through[0] + t * direction[0], through[1] + t * direction[1]] for t in (enter, leave)]]
    )


def distances_to(starts: Floats, ends: Floats | None, at: Point) -> Floats:
    """From a point to each of (K, 2) places or, with `ends`, segments. It is infinite in place of NaN."""
    across, down = at[0] - starts[:, 0], at[1] - starts[:, 1]
    if ends is not None:
        run, rise = (ends - starts).T
        along = np.clip((across * run + down * rise) / np.maximum(run**2 + rise**2, 1e-12), 0, 1)
        across, down = across - along * run, down - along * rise
    with np.errstate(over="ignore"):
        distances = np.sqrt(across * across + down * down)
    distances[np.isnan(distances)] = np.inf
    return distances


def segments(starts: Floats, ends: Floats) -> Floats:
    """(K, 2, D) segments from their (K, D) ends."""
    joined = np.empty((len(starts), 2, starts.shape[1]))
    joined[:, 0], joined[:, 1] = starts, ends
    return joined
