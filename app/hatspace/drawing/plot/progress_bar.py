"""How a figure shows that a job is still running."""

from typing import Any

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import NOTE_SIZE, Label, Polygons
from hatspace.drawing.sketch import Sketch
from hatspace.tasks.jobs import Outcome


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
