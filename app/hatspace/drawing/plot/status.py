"""What a figure shows while it has no result: a sentence, or a progress bar."""

from typing import Any

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import LABEL_SIZE, NOTE_SIZE, Label, Polygons
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.heading import ROW
from hatspace.drawing.sketch import MARGIN, Sketch
from hatspace.drawing.text.markup import wrap_evenly
from hatspace.drawing.text.spoken import spoken
from hatspace.tasks.jobs import Outcome


def message(context: DrawContext, sentence: str) -> Picture:
    """A picture that is one sentence."""
    lines = wrap_evenly(sentence, context.width - 4 * MARGIN, LABEL_SIZE, context.measure)
    x, y = context.rect.centre
    labels = (
        Label((x, y + (index - (len(lines) - 1) / 2) * ROW), line, "muted", align=0.5)
        for index, line in enumerate(lines)
    )
    return Picture(tuple(labels), description=spoken(sentence))


def show_progress(sketch: Sketch, rect: Rect, outcome: Outcome[Any]) -> None:
    """Draws a progress bar along the top of a plot, until the job is done."""
    if outcome.done:
        return
    track = Rect(rect.left, rect.top, rect.right, rect.top + 7)
    filled = track._replace(right=track.left + outcome.fraction * track.width)
    sketch.over(Polygons(track.corners[None], "slate", 0.25), Polygons(filled.corners[None], "fit"))
    if outcome.value is None:
        at = rect.centre[0], rect.top + 36
        sketch.write(Label(at, "Fitting…", "muted", NOTE_SIZE, 0.5, backed=True))
