"""The context that a topic reads while it writes its lines, and matrices with rows left out."""

from collections.abc import Callable, Sequence
from functools import cached_property

from hatspace.drawing.formula.notation import Formula, Live, Part, formula, matrix
from hatspace.drawing.picture import DrawContext
from hatspace.drawing.text.markup import Extent
from hatspace.figures.settings import Answer, Option
from hatspace.figures.shared.context import FigureContext
from hatspace.figures.shared.equations import Precision, pixel_of, stable_range
from hatspace.figures.shared.time_units import in_time_units
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

WrittenIndices = Sequence[int | None]
"""The rows or columns of a matrix that are written out, with None for each run that is left out."""

WORKING = Answer(
    "Worked numbers",
    "The sums, products, inverses and decompositions on the way to a result",
    Option("algebra", "working", True),
)
STANDARD_ERRORS = Answer(
    "Standard errors",
    "With the estimated variance that they come from",
    Option("algebra", "standard-errors", True),
)

_TALL = 1000
_NO_SURFACE = DrawContext(0, 0, lambda text, size: Extent(0, 0, 0))


class AlgebraContext(FigureContext):
    """What a topic reads while it writes its lines. Its scene is in time units."""

    def __init__(self, scene: Scene, context: DrawContext | None) -> None:
        super().__init__(in_time_units(scene), context or _NO_SURFACE)
        self.simulates = context is not None
        """Whether simulations are run: not when the lines are only being counted."""

    @cached_property
    def highlighted(self) -> list[int]:
        """The indices of the selected points and the touched one, the latest last."""
        row = self.touched_row
        touched = None if row is None else self.rows.index(row)
        highlighted = self.selected
        return highlighted if touched is None or touched in highlighted else [*highlighted, touched]

    @cached_property
    def y(self) -> Floats:
        """The y of the matrix algebra, which with weights is √w·y."""
        return self.fit.weighted(self.rows.y)

    @property
    def point(self) -> int:
        """The index of the point that serves as the example."""
        return self.highlighted[-1] if self.highlighted else 0

    def held(self, answer: Answer, number: Live) -> Live:
        """A number that is held back with this answer."""
        return number._replace(shown=min(number.shown, answer.amount(self.scene)))

    def count(self, answer: Answer, value: int) -> Part:
        """A whole number that is held back with this answer."""
        return value if answer.amount(self.scene) == 1 else self.held(answer, Live(value, use="count"))

    def result(self, answer: Answer, value: float, scale: float, resolution: float = 0.0) -> Part:
        """A live number that is held back with this answer, and hidden with the fit."""
        return self.unless_hidden(answer, Live(float(value), scale, resolution))

    def unless_hidden(self, answer: Answer, number: Live) -> Part:
        """The number, or a question mark while the fit is hidden."""
        return self.held(answer, number) if self.fit_shown else "{?}"

    def coefficients(
        self, values: Sequence[float], scales: Sequence[float], reaches: Sequence[float]
    ) -> list[Live]:
        """Coefficients with the digits that give their curve to within a pixel.

        `reaches` are the sizes of their terms.
        """
        precision = Precision(pixel_of(self.scene.data), reaches)
        steps = zip(values, scales, precision.finest, precision.resolutions(values), strict=True)
        return [Live(value, scale, finest, resting=resting) for value, scale, finest, resting in steps]

    def line(self, slope: float, intercept: float) -> list[Live]:
        """A line's m and C as live numbers."""
        data, sums = self.scene.data, self.sums
        low, high = stable_range(data, data.x_columns[0])
        # The margin is for a drag, which would otherwise change the digits as the last point moves out.
        reach = max(max(-low, high) + (high - low) / 5, float(abs(self.rows.x).max()))
        scales = sums.sd_y / sums.sd_x if sums.sd_x else 0.0, sums.sd_y
        return self.coefficients((slope, intercept), scales, (reach, 1.0))

    def shown_rows(self, most: int | None = None) -> WrittenIndices:
        most = most or (7 if self.height >= _TALL else 5)
        return elided(len(self.rows), most, self.highlighted)


def elided(count: int, most: int, wanted: Sequence[int] = ()) -> WrittenIndices:
    """The indices to write out: all, or exactly `most` places.

    Those are the latest of the wanted, both ends, and then their neighbours.
    """
    if count <= most:
        return range(count)
    wanted = wanted[: -most - 1 : -1]
    near = (index + step for step in range(1, most) for index in (0, *wanted) if index + step < count)
    kept: set[int] = set()
    for index in (*wanted, 0, count - 1, *near):
        if len(_with_gaps(kept | {index}, count)) <= most:
            kept.add(index)
    return _with_gaps(kept, count)


def _with_gaps(kept: set[int], count: int) -> WrittenIndices:
    places: list[int | None] = []
    last = -1
    for index in (*sorted(kept), count):
        # Dots that stood for one row would take as much room as the row.
        places += [None] if index > last + 2 else range(last + 1, index)
        places.append(index)
        last = index
    return places[:-1]


def table(
    rows: WrittenIndices,
    columns: WrittenIndices,
    entry: Callable[[int, int], Part],
    highlighted_rows: Sequence[int] = (),
    highlighted_columns: Sequence[int] = (),
) -> Formula:
    """A matrix with dots for what is left out."""

    def cell(i: int | None, j: int | None) -> Part:
        if i is None:
            return r"\ddots" if j is None else r"\vdots"
        part = r"\cdots" if j is None else entry(i, j)
        return formula(r"\lit #", part) if i in highlighted_rows or j in highlighted_columns else part

    return matrix([[cell(i, j) for j in columns] for i in rows])
