"""What a step is called in a list of steps."""

from hatspace.drawing.notation import Notation
from hatspace.drawing.text.markup import with_formulas
from hatspace.figures.scenes import heading_of
from hatspace.lesson.lesson import Step

_LONGEST = 200


def title_line(step: Step, notation: Notation) -> str:
    """The start of the step's title, or else of its text's or page's heading, as one line of markup."""
    title = with_formulas(" ".join(notation.words(step.title)[:_LONGEST].split()))
    return title or heading_of(step.scene, notation)[:_LONGEST]
