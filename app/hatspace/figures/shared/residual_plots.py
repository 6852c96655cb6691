"""What plots of residuals share: their range and titles, their points, and what dragging one does."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from hatspace.drawing.geometry import segments
from hatspace.drawing.labels.spots import around
from hatspace.drawing.marks import LABEL_SIZE, Role, Segments
from hatspace.drawing.notation import Notation
from hatspace.drawing.picture import DrawContext, Move
from hatspace.drawing.plot.axes import Axes, span_of
from hatspace.drawing.plot.draggable import DraggablePoints
from hatspace.drawing.plot.points import point_size
from hatspace.drawing.sketch import Sketch
from hatspace.drawing.text.markup import rich
from hatspace.drawing.text.numbers import number
from hatspace.figures.settings import Option, Slider, Span
from hatspace.figures.shared.answers import RESIDUAL_SD
from hatspace.figures.shared.groups import data_marks, weight_sizes
from hatspace.figures.shared.guessing import FIT, natural_steps
from hatspace.figures.shared.placing import moved_value
from hatspace.figures.shared.results import fit_of, is_least_squares, row_indices, rows_of, selected
from hatspace.figures.shared.row_names import row_name
from hatspace.figures.shared.time_units import scale_of
from hatspace.figures.shared.variables import symbols_of
from hatspace.figures.shared.wording import degeneracy
from hatspace.lesson.data import Data
from hatspace.lesson.edits import set_cells
from hatspace.lesson.scene import Scene
from hatspace.maths.arrays import Floats

_LINES_UP_TO = 300
# A point of leverage near 1 drags the fit along, so that no change in its y would let it follow the pointer.
_LEAST_FREEDOM = 0.1
_WIDEST_NAME = 320


def why_no_residuals(scene: Scene, notation: Notation) -> str:
    """The sentence that stands in for the plot; nothing if there are residuals to show."""
    if not is_least_squares(scene):
        return "These are the residuals of least squares: choose a line or a curve."
    if not fit_of(scene).n:
        return degeneracy(scene, notation)
    return "" if FIT.amount(scene) else "The residuals are hidden with the fit."


def residual_span(scene: Scene, errors: Floats) -> tuple[float, float]:
    """A range that is even about 0. A perfect fit gets room to drag a point off it."""
    largest = float(np.abs(errors).max(initial=0.0)) or natural_steps(scene)[0]
    return span_of([-largest, largest], 0.3 if len(errors) <= 30 else 0.1)


def fitted_title(data: Data) -> str:
    return f"fitted value {symbols_of(data)[1].fitted}"


def residual_title(data: Data) -> str:
    y = symbols_of(data)[1]
    fitted = f"({y.fitted})" if y.kind == "linear" else y.fitted
    return f"{rich('*e*')} = {y.text} − {fitted}{time_unit(data, data.y_column)}"


def time_unit(data: Data, column: int) -> str:
    """What a title adds for differences of a column that holds times."""
    return f", in {times.unit}s" if (times := scale_of(data, column)) else ""


def sd_readout(scene: Scene, fixed_width: bool) -> str:
    sd = fit_of(scene).residual_sd
    value = "undefined" if sd is None else "= " + RESIDUAL_SD.text(scene, number(sd, fixed_width))
    return f"{rich('residual sd *s*')} {value}"


def residual_lines(xy: Floats, feet: Floats | float, opacity: float) -> list[Segments]:
    """Upright lines from the points to these heights on the page; none for a crowd."""
    if len(xy) > _LINES_UP_TO or not opacity:
        return []
    lines = segments(xy, xy)
    lines[:, 1, 1] = feet
    return [Segments(lines, "error", max(1.0, 4 * min(1.0, 20 / len(xy)) ** 0.5), opacity)]


def moved_cell(scene: Scene, move: Move, column: int, by: float, scale: float, leverage: float) -> Scene:
    """The scene after a column's residual is dragged. Raising a cell by 1 raises that by only 1 − Hᵢᵢ."""
    scale *= max(1 - leverage, _LEAST_FREEDOM)
    value = moved_value(scene, scene.data.value(move.item, column), by, scale, move.nudge)
    return replace(scene, data=set_cells(scene.data, move.item, {column: value}))


def move_residual(axes: Axes, scene: Scene, move: Move, weighted: bool = False) -> Scene:
    """The scene after a residual e, or √w·e, is dragged up or down."""
    fit, index = fit_of(scene), rows_of(scene.data).index(move.item)
    if index is None:
        return scene
    root = float(fit.precisions[index]) ** 0.5 if weighted and fit.precisions is not None else 1.0
    return moved_cell(
        scene, move, scene.data.y_column, move.by[1], axes.y_scale * root, float(fit.leverage[index])
    )


def names_slider(figure: str, default: int) -> Slider:
    return Slider(
        "Points named",
        "How many of the most extreme points have their label or their row's number",
        Option(figure, "named", default),
        Span(0, 10, whole=True),
    )


def most_extreme(scores: Floats, count: int) -> list[int]:
    """The indices of the highest scores, from the top. None is 0 or NaN."""
    scores = np.where(scores > 0, -scores, 0.0)
    first = np.argpartition(scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return [index for index in first[scores[first].argsort(kind="stable")].tolist() if scores[index]]


def singled_out(scene: Scene, context: DrawContext) -> int | None:
    """The index of the fitted row that is touched or else selected, if there is just one."""
    named = row_indices(scene, [context.touched_row]) or selected(scene)
    return named[0] if len(named) == 1 else None


class PlottedRows:
    """The fitted rows as a plot's points: with their groups' looks, a handle, the selection and the hover.

    A row whose place is NaN is left out. `shrink` scales the points for a small plot.
    """

    def __init__(
        self,
        sketch: Sketch,
        scene: Scene,
        xy: Floats,
        move: Callable[[Scene, Move], Scene] | None,
        shrink: float = 1.0,
        rims: bool = True,
    ) -> None:
        self._sketch, self._data, self._xy = sketch, scene.data, xy
        rows, is_whole = rows_of(scene.data), not np.isnan(xy.sum())
        for dots in data_marks(scene.data, xy):
            sizes = dots.size * shrink
            if not is_whole:
                kept = ~np.isnan(dots.xy).any(axis=1)
                sizes = sizes[kept] if isinstance(sizes, np.ndarray) else sizes
                dots = replace(dots, xy=dots.xy[kept])
            sketch.add(replace(dots, size=sizes, rim=dots.rim and rims))
            sketch.avoid_discs(dots.xy, sizes)
        drawn = np.arange(len(xy)) if is_whole else np.flatnonzero(~np.isnan(xy).any(axis=1))
        size = shrink * point_size(len(xy))
        self._points = points = DraggablePoints(
            sketch, xy if is_whole else xy[drawn], rows.ids if is_whole else rows.ids[drawn], size
        )
        if (weighted := weight_sizes(scene.data, point_size(len(xy)))) is not None:
            points.sizes = shrink * weighted[drawn]
        points.add_handle(move)
        touched = sketch.context.touched_row
        if scene.selection:
            points.ring(points.indices_of(scene.selection), redraw=scene.data.group_column is None)
        for index in points.indices_of([touched]).tolist() if touched is not None else ():
            points.halo(index)
        one = singled_out(scene, sketch.context)
        self.singled_out = one if one is not None and sketch.area.contains(xy[one]) else None
        """The index of the point that is singled out, if it is in view."""

    def name(self, index: int, size: float, share: float = 0.6) -> str:
        """A point's label, cut short to a share of the plot's width; or else its number."""
        sketch, row = self._sketch, int(rows_of(self._data).ids[index])
        return row_name(self._data, row, min(_WIDEST_NAME, share * sketch.area.width), size, sketch.measure)

    def label(self, index: int, text: str, role: Role, size: float = LABEL_SIZE) -> None:
        """Labels the point that is singled out."""
        sketch, spots, gap = self._sketch, around(self._xy[index]), self._points.size + 4
        moves = sketch.context.dragged is not None
        sketch.label(
            text, spots, role, gap=gap, size=size, backed=True, optional=True, leader=True, in_hand=moves
        )

    def add_names(self, indices: Iterable[int], size: float, backed: bool = True) -> None:
        """Names those of these points that are in view, where a name cannot be taken for another's."""
        sketch, sizes = self._sketch, weight_sizes(self._data, self._points.size)
        for index in indices:
            if sketch.area.contains(at := self._xy[index]):
                gap = 4 + (self._points.size if sizes is None else float(sizes[index])) / 2
                inwards = 1 if at[0] < sketch.area.centre[0] else -1
                spots = [(at, (inwards, 0)), (at, (-inwards, 0)), *around(at)[:6]]
                name = self.name(index, size)
                sketch.label(
                    name, spots, gap=gap, size=size, backed=backed, optional=True, only_if_plain=True
                )
