"""A picture that is one sentence, for a figure that has nothing to draw."""

from hatspace.drawing.marks import LABEL_SIZE, Label
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.plot.heading import ROW
from hatspace.drawing.sketch import MARGIN
from hatspace.drawing.text.markup import unstyled, wrap_evenly


def message(context: DrawContext, sentence: str) -> Picture:
    lines = wrap_evenly(sentence, context.width - 4 * MARGIN, LABEL_SIZE, context.measure)
    x, y = context.rect.centre
    labels = (
        Label((x, y + (index - (len(lines) - 1) / 2) * ROW), line, "muted", align=0.5)
        for index, line in enumerate(lines)
    )
    return Picture(tuple(labels), description=unstyled(sentence))
