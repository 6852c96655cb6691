"""What a point is called where every point needs a name."""

from dataclasses import dataclass, field

from hatspace.drawing.text.markup import Measure, elide
from hatspace.figures.shared.results import rows_of
from hatspace.lesson.data import Data
from hatspace.lesson.table import Table


@dataclass(frozen=True, eq=False)
class GlidingTable(Table):
    """The numbers of one frame between two scenes. The rows' names are those of the data at the `end`."""

    end: Data = field(kw_only=True)


def row_name(data: Data, row: int, width: float, size: float, measure: Measure) -> str:
    """A row's label, cut short to a width; or else its place among the fitted rows, the i of yᵢ and Hᵢᵢ."""
    place = int(rows_of(data).ids.searchsorted(row))
    while isinstance(data.table, GlidingTable):
        data = data.table.end
    return elide(data.label(row).strip(), width, size, measure) or str(place + 1)
