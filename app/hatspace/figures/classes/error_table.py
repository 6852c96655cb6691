"""Each classifier's training and test error, as a table or as bars."""

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label, Polygons
from hatspace.drawing.plot.heading import ROW
from hatspace.drawing.plot.readout_table import TextCell, write_cells
from hatspace.drawing.sketch import Sketch
from hatspace.figures.classes.boundaries import Classifier
from hatspace.figures.shared.lab.answers import TEST_ERROR, TRAINING_ERROR
from hatspace.lesson.scene import Scene

_BARS = ("training", 0.35, TRAINING_ERROR), ("test", 1.0, TEST_ERROR)
_FULL_BAR = 0.3
"""The error that fills its row, unless one is larger: so bars can be compared from sample to sample."""


def write_errors(
    sketch: Sketch, scene: Scene, rect: Rect, shown: list[Classifier], tested: bool, upright: bool
) -> None:
    """Writes the errors as a table, with a row for each classifier if `upright`, or else a column."""
    lines: list[list[TextCell]] = [[("Error", "muted"), ("training", "muted"), ("test", "muted")]]
    for classifier in shown:
        texts = classifier.name, *error_texts(scene, classifier)
        lines.append([(text, classifier.role) for text in texts])
    lines = [line[: 2 + tested] for line in lines]
    if upright:
        write_cells(sketch, rect, (1.8, 1.1, 0.9)[: 2 + tested], lines)
    else:
        shares = [1.0, *(1.8 if len(classifier.name) > 8 else 1.1 for classifier in shown)]
        write_cells(sketch, rect, shares, list(zip(*lines, strict=True)))


def draw_error_bars(sketch: Sketch, scene: Scene, rect: Rect, shown: list[Classifier], tested: bool) -> None:
    """Draws each classifier's name over a bar for each of its errors."""
    pitch = min(1.6 * ROW, rect.height / (3.5 * len(shown)))
    full = max(_FULL_BAR, *(error or 0 for classifier in shown for error in classifier.errors))
    left, right, y = rect.left + 146, rect.right - 112, rect.top + pitch / 2
    for classifier in shown:
        sketch.write(Label((rect.left, y), f"Error of {classifier.name}", classifier.role))
        bars = zip(_BARS[: 1 + tested], classifier.errors, error_texts(scene, classifier), strict=False)
        for (name, ink, answer), error, text in bars:
            y += pitch
            end = left + (right - left) * answer.amount(scene) * (error or 0) / full
            sketch.over(
                Polygons(
                    Rect(left - 2, y - 0.34 * pitch, end, y + 0.34 * pitch).corners[None],
                    classifier.role,
                    ink,
                )
            )
            sketch.write(Label((rect.left, y), name, "muted"))
            sketch.write(Label((end + 12, y), text, classifier.role))
        y += 1.5 * pitch


def error_texts(scene: Scene, classifier: Classifier) -> list[str]:
    """The training error and the test error."""
    errors = zip(_BARS, classifier.errors, strict=True)
    return ["–" if error is None else answer.text(scene, f"{error:.3f}") for (_, _, answer), error in errors]
