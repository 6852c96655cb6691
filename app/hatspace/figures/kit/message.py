"""A picture that is one sentence, for a figure that has nothing to draw."""

from hatspace.figures.kit.marks import LABEL_SIZE, Label
from hatspace.figures.kit.picture import Picture, View
from hatspace.figures.kit.sketch import MARGIN, ROW
from hatspace.figures.kit.text import unstyled, wrap_evenly


def message(view: View, sentence: str) -> Picture:
    lines = wrap_evenly(sentence, view.width - 4 * MARGIN, LABEL_SIZE, view.measure)
    x, y = view.rect.centre
    labels = (
        Label((x, y + (index - (len(lines) - 1) / 2) * ROW), line, "muted", align=0.5)
        for index, line in enumerate(lines)
    )
    return Picture(tuple(labels), description=unstyled(sentence))
