"""The plot's part in `stack`: heights rise and leave, and a line moves with the mixture of the columns."""

from hatspace.drawing.easing import mix, phase
from hatspace.drawing.geometry import Rect
from hatspace.drawing.labels.notes import note_lines
from hatspace.drawing.labels.obstacles import CLEARANCE
from hatspace.drawing.marks import Polygons, Role, Segments
from hatspace.drawing.notation import Notation
from hatspace.drawing.text.numbers import number
from hatspace.figures.data.context import DataDepth, Layer, PlotContext
from hatspace.figures.data.fit import equation
from hatspace.figures.data.layers.mean import MEAN
from hatspace.figures.shared.linked_layers import PAIRS
from hatspace.figures.shared.stack.column import WIDTH, LongColumn
from hatspace.figures.shared.stack.heights import ROLES, Heights, in_flight, stick_marks
from hatspace.figures.shared.stack.numbering import LITERAL, axes_shown, marker, write_number
from hatspace.figures.shared.stack.timeline import (
    BUILDS,
    LAY,
    RISE,
    STACK,
    SWEEP,
    TRAVEL,
    TURN,
    Moment,
    Note,
    moment_of,
    progress_at,
    without_answers,
)
from hatspace.lesson.scene import Line, Scene

_CROWD = 60
_OVER_NOTE = 10
_LEFT_BEHIND = 0.3
"""The opacity of the heights that stay in the plot."""


def staged(scene: Scene, moment: Moment) -> Scene:
    """The scene with the fit and the grey lines put aside until the end."""
    for toggle in (PAIRS, MEAN):
        scene = toggle.store.set(scene, toggle.amount(scene) * moment.restored)
    return without_answers(scene, moment).with_model(fit_shown=scene.model.fit_shown * moment.restored)


def _draw(plot: PlotContext) -> None:
    moment = moment_of(plot.scene, plot)
    if moment is None:
        return
    heights, destination = Heights(plot.scene), dict(plot.neighbours).get(LITERAL.figure)
    opacity = phase(moment.built(0), 0, RISE[1] / 2) * (1 - moment.turned)
    level = plot.segment(Line(0.0, heights.origin[1]))
    plot.sketch.add(Segments(level, "ink", 2.5, opacity), depth=_depth(plot) - 0.1)
    if _depth(plot) > DataDepth.POINTS:
        paper = Polygons(plot.axes.rect.inset(2).corners[None], "paper", 0.65 * opacity)
        plot.sketch.add(paper, depth=DataDepth.POINTS + 0.2)
    if destination is None:
        moment.write_note(_notes(heights, plot.notation), plot.sketch)
    if (index := moment.building) is not None:
        _draw_build(plot, heights, index, moment.built(index), destination)
    elif opacity := moment.mixture_shown:
        line = heights.mixture(moment.swept)
        sticks = heights.sticks(heights.of_line(line, heights.drawn), plot.axes)
        plot.sketch.add(*stick_marks(sticks, "guess", opacity), depth=_depth(plot))
        _draw_line(plot, line, equation(plot, line, hat=False, animated=True), "guess", opacity)


def _depth(plot: PlotContext) -> float:
    """A few points sit on their heights. A crowd would bury them, so it fades and goes behind."""
    return DataDepth.LINES if len(plot.rows) <= _CROWD else DataDepth.POINTS + 0.5


def _draw_build(
    plot: PlotContext, heights: Heights, index: int, built: float, destination: Rect | None
) -> None:
    sketch, role, lasting = plot.sketch, ROLES[index], 1 - phase(built, 0.92, 1)
    risen = phase(built, *RISE)
    sticks = heights.sticks(risen * heights.of(index, heights.drawn), plot.axes)
    opacity = (
        phase(built, 0, 0.04) * mix(1, _LEFT_BEHIND, phase(built, TRAVEL[0], TRAVEL[0] + 0.05)) * lasting
    )
    sketch.add(*stick_marks(sticks, role, opacity), depth=_depth(plot))
    if index:
        _draw_line(
            plot, heights.column_line(index), _column_equation(plot, heights, index), role, risen * lasting
        )
    if built < TRAVEL[0]:
        return
    if destination is None:
        # With no other panel to go to, they close ranks beside a column in the corner that the trend leaves.
        rect, room, ranks = plot.axes.rect, 1.5 * WIDTH, 0.3 * plot.width
        left = rect.left if plot.sums.sxy >= 0 else rect.right - room
        start = left + room if plot.sums.sxy >= 0 else left - ranks
        flying = in_flight(sticks, built, plot.rect, Rect(start, 0, start + ranks, plot.height))
        LongColumn(heights, index, left, rect.top, _note_top(plot, heights) - _OVER_NOTE).draw(
            sketch, flying, built
        )
    elif built < LAY[0]:
        flying = in_flight(sticks, built, plot.rect, destination)
        sketch.over(*stick_marks(flying, role))
        if not index and axes_shown(plot.scene):
            sketch.over(marker(flying[:, 1], role))
            for row, at in enumerate(flying[:, 1]):
                write_number(sketch, at, row, flying=True)


def _note_top(plot: PlotContext, heights: Heights) -> float:
    """The top of the tallest sentence, so that the column holds still when the sentence changes."""
    area = plot.axes.rect.inset(CLEARANCE)
    notes = [(text, role) for _, text, role in _notes(heights, plot.notation) if text]
    firsts = [note_lines([note], area, plot.measure)[0] for note in notes]
    return min(line.at[1] - 0.65 * line.size for line in firsts)


def _draw_line(plot: PlotContext, line: Line, text: str, role: Role, opacity: float) -> None:
    plot.stroke(plot.segment(line), role, 5, opacity)
    plot.heading.write(0, text, role, opacity)


def _column_equation(plot: PlotContext, heights: Heights, index: int) -> str:
    """The equation of the line whose heights are a column. Where they count from the means, so does it."""
    if not heights.is_centred:
        return equation(plot, heights.column_line(index), hat=False)
    multiple, x, y = number(heights.multiples[index - 1]), plot.variable.x, plot.variable.y
    run = f"{x.text} − {x.mean(plot.notation)}"
    height = multiple if index == 1 else run if multiple == "1" else f"{multiple}·({run})"
    return f"{y.text} − {y.mean(plot.notation)} = {height}"


def _notes(heights: Heights, notation: Notation) -> list[Note]:
    """What the plot says when no picture in space says it."""
    y, ones, x = (heights.name(index, notation) for index in range(3))
    mixture = notation.rich("[[intercept]]·**1** + [[slope]]·**x**")
    return [
        (0.0, "Each point has a height" + (" from the mean." if heights.is_centred else "."), "data"),
        (progress_at(0, LAY[0]), f"Stacked, the heights are one vector, {y}.", "data"),
        (BUILDS[1][0], f"A level line’s heights make {ones}.", "slate"),
        (BUILDS[2][0], f"A sloping line’s heights make {x}.", "slate"),
        (SWEEP[0], f"Any line’s heights are a mixture, {mixture}.", "guess"),
        (TURN[0], "", "ink"),
    ]


LAYER = Layer(_draw, animations=(STACK,))
