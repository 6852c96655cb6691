"""The table of coefficients, whose rows choose what is tested."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from hatspace.drawing.geometry import Point, Rect
from hatspace.drawing.marks import Curves, Label, Points, Polygons, Role, Segments
from hatspace.drawing.picture import Handle
from hatspace.drawing.plot.number_table import NumberTable, TableColumn
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import FIGURE_SPACE, count, number
from hatspace.figures.settings import Answer, Option
from hatspace.figures.shared.answers import COEFFICIENTS
from hatspace.figures.shared.hypothesis import (
    FIRST_ROW,
    P_VALUE,
    STATISTIC,
    choices_of,
    revealed,
    tested,
    with_tested,
)
from hatspace.figures.test.cells import row_cells, usual_cells
from hatspace.figures.test.context import NAME, HypothesisContext
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats
from hatspace.maths.estimates import estimates
from hatspace.maths.terms import Block

INTERVALS = Answer(
    "Intervals",
    "The confidence interval of each coefficient",
    Option(NAME, "intervals", True),
    after=(COEFFICIENTS,),
)
TICK_ROOM = 1.3
"""Left of the names, in ems."""
SECOND_TIER = 3
"""The `spare` from which a column is not worth smaller type."""

_ROW, _TICK, _MORE = "the tested term", "the tested terms", "other terms"
_BARS = FIGURE_SPACE * 10


@dataclass(frozen=True)
class Scroller:
    """Moves a long table by the wheel, or by a drag."""

    first: int
    last: int
    """The greatest first row."""
    pitch: float

    def by(self, scene: Scene, rows: int) -> Scene:
        return FIRST_ROW.set(scene, min(max(self.first + rows, 0), self.last))

    def drag(self, scene: Scene, by: Point) -> Scene:
        return self.by(scene, -round(by[1] / self.pitch))

    def zoom(self, scene: Scene, at: Point, factor: float) -> Scene:
        return self.by(scene, (factor < 1) - (factor > 1))


class Coefficients:
    """The rows of as many terms as fit so many lines. A table that is cut takes a line to say so."""

    def __init__(self, context: HypothesisContext, lines: int) -> None:
        self._context, total = context, len(context.fit.terms)
        self.count = total if total <= lines else max(1, lines - 1)
        first = FIRST_ROW.get(context.scene)
        if first < 0:
            first = context.test.dropped[0] - max(0, self.count - len(context.test.dropped)) // 2
        self.first = min(max(first, 0), total - self.count)
        self._places = range(self.first, self.first + self.count)
        self.is_cut = self.count < total

    @cached_property
    def _numbers(self) -> list[TableColumn]:
        context, fit = self._context, self._context.fit
        lacking = "out of range" if fit.unique else "not unique"
        rows = row_cells(fit, context.alpha, self._places)
        if not any(rows):
            found = estimates(fit, context.alpha)
            cells = [
                context.held(COEFFICIENTS, number(found[k].coefficient, context.editing))
                if k in found
                else lacking
                for k in self._places
            ]
            return [TableColumn("estimate", cells)]
        titles = "estimate", "s.e.", "*t*", "*p*", f"{100 * (1 - context.alpha):g}% interval"
        answers, spares = (COEFFICIENTS, COEFFICIENTS, STATISTIC, P_VALUE, INTERVALS), (0, 1, 2, 0, 0)
        usual = usual_cells(context.scene, context.alpha, self._places)
        if not all(rows):
            usual = usual._replace(estimate=max(usual.estimate, lacking, key=len))
        columns = [
            TableColumn(
                rich(titles[k]),
                [context.held(answers[k], row[k]) if row else lacking * (k == 0) for row in rows],
                usual[k],
                spares[k],
            )
            for k in range(len(titles))
        ]
        return [*columns, TableColumn("", [], _BARS, SECOND_TIER)]

    def _names(self, room: float, size: float) -> list[str]:
        return [self._context.term_name(self._context.fit.terms[k], room, size) for k in self._places]

    def _name_room(self, width: float, size: float) -> float:
        if len(self._numbers) == 1:
            return max(4.4 * size, width - 10 * size)
        return max(4.4 * size, min(14 * size, 0.3 * width, width - 24 * size))

    def cuts_names(self, width: float, size: float) -> bool:
        return self._names(self._name_room(width, size), size) != self._names(10 * width, size)

    def table(self, width: float, size: float) -> NumberTable:
        context, names = self._context, self._names(self._name_room(width, size), size)
        columns = [TableColumn("term", names, align=0), *self._numbers]
        return NumberTable(columns, width - TICK_ROOM * size, size, context.measure)

    def draw(self, table: NumberTable, rect: Rect, pitch: float) -> Scroller | None:
        context, sketch, size = self._context, self._context.sketch, table.size
        inner = rect._replace(left=rect.left + TICK_ROOM * size)
        places = self._places
        chosen = [place in context.test.dropped for place in places]
        roles: list[Role] = ["fit" if each else "ink" for each in chosen]
        heights = np.array(table.write(sketch, inner, pitch, roles))
        right = inner.left + table.width
        block_of = {place: block for block in choices_of(context.fit.layout) for place in block.columns}
        blocks = [block_of[place] for place in places]
        touched = [row for name in (_ROW, _TICK) if (row := context.touches(name)) is not None]
        lit = [blocks[row] for row in touched if row < len(blocks)]
        for y, block, is_chosen in zip(heights.tolist(), blocks, chosen, strict=True):
            if is_chosen or block in lit:
                band = Rect(rect.left - 8, y - pitch / 2, right + 8, y + pitch / 2).corners[None]
                sketch.under(Polygons(band, "fit" if is_chosen else "slate", 0.12 + 0.06 * (block in lit)))
        ticks = np.column_stack([np.full(self.count, rect.left + 0.45 * size), heights])
        _draw_ticks(context, ticks, chosen, 0.36 * size)
        starts, ends = (np.column_stack([np.full(self.count, x), heights]) for x in (inner.left + 12, right))
        sketch.handles += [
            Handle(_TICK, ticks, None, click=partial(self._choose, blocks, True)),
            Handle(_ROW, starts, None, until=ends, click=partial(self._choose, blocks, False)),
        ]
        if table.columns[-1].usual == _BARS:
            span = inner.left + np.array([table.spans[-2][1] + size, table.width])
            self._draw_bars(span, heights, roles, pitch, size)
        return self._draw_more(inner, heights[-1] + pitch, pitch, size) if self.is_cut else None

    def _choose(self, blocks: list[Block], ticking: bool, scene: Scene, row: int) -> Scene:
        """The scene with a row's block tested alone, or ticked or unticked. The last tick stays."""
        chosen = {blocks[row]} ^ set(tested(scene) if ticking else ())
        if not chosen:
            return scene
        scene = with_tested(scene, sorted(chosen, key=lambda block: block.columns))
        # The rows hold still under the pointer.
        return FIRST_ROW.set(scene, self.first) if self.is_cut else scene

    def _draw_bars(self, span: Floats, heights: Floats, roles: list[Role], pitch: float, size: float) -> None:
        """Draws each interval about a common 0. Terms have their own units, so each has its own scale."""
        sketch, opacity, middle = self._context.sketch, revealed(INTERVALS, self._context.scene), span.mean()
        found = estimates(self._context.fit, self._context.alpha)
        rows = [row for row, place in enumerate(self._places) if place in found]
        intervals, roles = np.array([found[self._places[k]].conf_int for k in rows]), [roles[k] for k in rows]
        xs = middle + (span[1] - middle) * intervals / np.abs(intervals).max(axis=1, keepdims=True)
        zero = np.array([[(middle, heights[0] - pitch / 2), (middle, heights[-1] + pitch / 2)]])
        sketch.over(Segments(zero, "muted", 2), Label((middle, heights[0] - pitch), "0", "muted", size, 0.5))
        ends = np.stack([xs, np.repeat(heights[rows, None], 2, axis=1)], axis=2)
        for role in dict.fromkeys(roles):
            own = ends[[each == role for each in roles]]
            sketch.over(Segments(own, role, 5, opacity), Points(own.mean(axis=1), role, 16, opacity=opacity))

    def _draw_more(self, rect: Rect, y: float, pitch: float, size: float) -> Scroller:
        """Writes how many terms are above and below. A click on either turns the page that way."""
        sketch, last = self._context.sketch, len(self._context.fit.terms) - self.count
        scroller, x = Scroller(self.first, last, pitch), rect.left
        spans, steps = [], []
        for way, hidden, step in (("↑", self.first, -self.count), ("↓", last - self.first, self.count)):
            if hidden:
                width = sketch.write(Label((x, y), f"{way} {count(hidden, 'more term')}", "muted", size))
                spans.append([(x, y), (x + width, y)])
                steps.append(step)
                x += width + 1.5 * size
        starts, ends = np.array(spans).transpose(1, 0, 2)
        sketch.handles.append(
            Handle(_MORE, starts, None, until=ends, click=lambda scene, way: scroller.by(scene, steps[way]))
        )
        return scroller


def _draw_ticks(context: HypothesisContext, at: Floats, chosen: list[bool], half: float) -> None:
    """Draws a box for each row, with a tick in it if the smaller model drops that term."""
    square = Rect(-half, -half, half, half).corners
    on, off = at[chosen][:, None], at[~np.array(chosen)][:, None]
    tick = half * np.array([(-0.55, 0.0), (-0.15, 0.45), (0.58, -0.45)])
    context.sketch.over(
        Curves(off + square[[0, 1, 2, 3, 0]], "muted", 2),
        Polygons(on + square, "fit"),
        Curves(on + tick, "paper", 3.5),
    )
