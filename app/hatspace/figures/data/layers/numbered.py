"""The numbers on three points, which tie each to its axis in another figure."""

from hatspace.drawing.marks import Points
from hatspace.figures.data import influence
from hatspace.figures.data.context import DataDepth, Layer, PlotContext
from hatspace.figures.shared.results import row_indices
from hatspace.figures.shared.stack.numbering import MARKER_SIZE, axes_shown, marker, write_number


def _draw(plot: PlotContext) -> None:
    opacity = axes_shown(plot.scene)
    # A marker of one size would hide the sizes that show influence.
    if not opacity or influence.sizes(plot, MARKER_SIZE) is not None:
        return
    sketch, depth = plot.sketch, DataDepth.MARKERS + 0.5
    for index in row_indices(plot.scene, [plot.touched_row]):
        sketch.add(
            Points(plot.xy[index, None], "data", MARKER_SIZE + 34, opacity=0.22, rim=False), depth=depth
        )
    sketch.add(marker(plot.xy, opacity=opacity), depth=depth)
    sketch.avoid_discs(plot.xy, MARKER_SIZE + 8)
    if plot.selected:
        sketch.add(Points(plot.xy[plot.selected], "ink", MARKER_SIZE + 10, "ring", opacity), depth=depth)
    for index, at in enumerate(plot.xy):
        write_number(sketch, at, index, opacity)


LAYER = Layer(_draw)
