"""What a picture offers to ink and callouts, so that they land on the same thing on a page of any shape."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hatspace.drawing.geometry import Point, Rect
from hatspace.lesson.scene import Bounds
from hatspace.maths.arrays import Floats

_UNIT_SQUARE = Bounds(0, 1, 1, 0)


@dataclass(frozen=True)
class Region:
    """A rectangle of a picture with coordinates of its own, in which ink that is drawn on it is kept.

    Words need none, since ink finds them by itself.
    """

    name: str
    """Saved in lessons. It differs wherever the coordinates mean something else, as on a log axis."""
    rect: Rect
    bounds: Bounds = _UNIT_SQUARE
    """The coordinates at its edges. They go on beyond them."""
    is_plot: bool = False
    """Whether ink is cut off at its edges."""
    ink: Literal["ink", "shade", "shine"] = "ink"
    """The role of the black or white pen here. A lecturer's page has its own ground, whatever the theme."""

    @staticmethod
    def about(name: str, rect: Rect, origin: Point, unit: float) -> "Region":
        """A region whose coordinates count so many layout units, across and down from a point."""
        left, top, right, bottom = (
            float(edge - zero) / unit for edge, zero in zip(rect, (*origin, *origin), strict=True)
        )
        return Region(name, rect, Bounds(left, right, bottom, top))

    @property
    def scale(self) -> Floats:
        """Layout units for a unit of each coordinate."""
        rect, bounds = self.rect, self.bounds
        return np.array([rect.width, rect.height]) / (bounds.right - bounds.left, bounds.bottom - bounds.top)

    def to_page(self, coordinates: ArrayLike) -> Floats:
        return np.subtract(coordinates, (self.bounds.left, self.bounds.top)) * self.scale + self.rect[:2]

    def from_page(self, xy: ArrayLike) -> Floats:
        return np.subtract(xy, self.rect[:2]) / self.scale + (self.bounds.left, self.bounds.top)


class Anchor(NamedTuple):
    """A point, a vector or a curve that a callout can be pinned to. Rows need none: handles give those."""

    name: str
    """Saved in lessons."""
    path: Floats
    """Shape (M, 2): one place, a vector's two ends, or a curve from left to right."""
    opacity: float = 1.0
    over_x: bool = False
    """Whether a place along it is an x of the picture's first region, and not a share of its length."""
