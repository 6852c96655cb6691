"""The context that the parts of the hat-matrix figure draw on, with the layout of its rectangles."""

from functools import cached_property, lru_cache

import numpy as np

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import TICK_SIZE
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.sketch import MARGIN
from hatspace.figures.settings import Option, Toggle
from hatspace.figures.shared.answers import (
    HAT_ENTRIES,
    LEVERAGES,
)
from hatspace.figures.shared.context import FigureContext
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.data import Data
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.fit import Fit
from hatspace.maths.hat import BandedHat

NAME = "hat-matrix"
MOST_BANDS = 120
WRITTEN_UP_TO = 12

SORTED = Toggle(
    "Sort by x",
    "Orders the rows and columns by x, which brings out the pattern of H",
    Option(NAME, "sorted", True),
    applies=lambda scene: len(rows_of(scene.data)) > WRITTEN_UP_TO,
)

_LEFT, _ABOVE, _BELOW, _GAP = 50, 56, 58, 18
_NARROWEST_SIDE, _WIDEST_SIDE = 196, 400
_WIDEST_CELL, _NUMBER_WIDTH, _NUMBER_HEIGHT = 170, 104, 29
_SMALLEST_TYPE, _NUMBER_EMS = 22, 3.2


@lru_cache(maxsize=2)
def _banded(data: Data, fit: Fit, by_x: bool) -> BandedHat:
    # Tied rows keep their order where it can be seen; the other sort is several times quicker.
    order = np.argsort(rows_of(data).x, stable=fit.n <= MOST_BANDS) if by_x else np.arange(fit.n)
    if by_x and fit.layout.lines != "one":
        order = order[np.argsort(fit.x[order, -1], stable=True)]
    return BandedHat(fit, order, MOST_BANDS)


class HatMatrixContext(FigureContext):
    """The hat-matrix figure's context: H in bands of rows, and the rectangles of it and its margins."""

    def __init__(self, scene: Scene, context: DrawContext) -> None:
        super().__init__(scene, context)
        self.by_x = SORTED.amount(scene) > 0.5
        self.hat = _banded(scene.data, self.fit, self.by_x)

        entries, leverages = HAT_ENTRIES.amount(scene), LEVERAGES.amount(scene)
        self.shown = min(entries, leverages)
        """How far the whole of H is shown."""
        self.cells_shown = np.where(np.eye(self.hat.count), leverages, entries)
        count, area = self.hat.count, self.heading.below
        across = context.width - 2 * MARGIN - _LEFT - _GAP
        down = area.height - _ABOVE - _BELOW
        height = max(40.0, min(down, across - _NARROWEST_SIDE, _WIDEST_CELL * count))
        # Cells grow wider than tall where that makes room for their numbers.
        writable = count <= WRITTEN_UP_TO and height / count >= _NUMBER_HEIGHT
        width = max(height, min(across - _NARROWEST_SIDE, _NUMBER_WIDTH * count)) if writable else height
        side = min(across - width, _WIDEST_SIDE)
        x, y = MARGIN + _LEFT + (across - width - side) / 2, area.top + _ABOVE + (down - height) / 2
        self.matrix = Rect(x, y, x + width, y + height)
        self.above = Rect(x, y - _ABOVE, x + width, y - 6)
        self.side = Rect(x + width + _GAP, y, x + width + _GAP + side, y + height)
        self.foot = y + height + _BELOW / 2 + 4
        self.cell = width / count, height / count
        self.terse = self.cell[0] < _NUMBER_EMS * TICK_SIZE
        """Whether the numbers in the cells lose their leading 0, which they do before they lose size."""
        size = int(min(36, self.cell[0] / (_NUMBER_EMS - 0.65 * self.terse), self.cell[1] * 0.8))
        self.type_size = size if writable and size >= _SMALLEST_TYPE else 0
        """The size of the numbers in the cells; 0 where they do not fit."""

    @cached_property
    def column_xs(self) -> Floats:
        """The middle of each column, on the page."""
        return self.matrix.left + (np.arange(self.hat.count) + 0.5) * self.cell[0]

    @cached_property
    def row_ys(self) -> Floats:
        """The middle of each row, on the page."""
        return self.matrix.top + (np.arange(self.hat.count) + 0.5) * self.cell[1]

    def band(self, index: int) -> Rect:
        """The rectangle of one row, across the matrix."""
        top = self.matrix.top + index * self.cell[1]
        return self.matrix._replace(top=top, bottom=top + self.cell[1])
