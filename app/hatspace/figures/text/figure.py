"""Draws a lecturer's Markdown, or a title slide, and reveals it item by item."""

from itertools import accumulate

from hatspace.drawing.notation import GEOMETRY, Notation
from hatspace.drawing.picture import DrawContext, Picture
from hatspace.drawing.text.paragraphs import Paragraph
from hatspace.figures.base import Figure
from hatspace.figures.settings import Choice, Derived, Option, Slider, Span, Text, Toggle
from hatspace.figures.text.layout import set_in
from hatspace.figures.text.markdown import paragraphs_of, title_lines_of
from hatspace.lesson.scene import Scene

NAME = "text"
MOST_LETTERS, MOST_LINES = 3000, 100
_INVITATION = "# Your own words\n- Double-click to write bullets, *emphasis* and formulas"
_EXAMPLES = {
    "body": "# A heading\n- A point, **bold** or *italic*\n  - A point under it\n1. A numbered point\n"
    "`code`, or a formula: $\\hat y = Hy$\n$$[[cost]] = \\sum_i e_i^2$$",
    "title": "The title\nA subtitle\nYour name, and the date",
}

_BY_ITEM = Option(NAME, "by_item", True)
_REVEALED = Option(NAME, "revealed", 1, (0, MOST_LETTERS))


def _paragraphs(scene: Scene, notation: Notation = GEOMETRY) -> tuple[Paragraph, ...]:
    return (title_lines_of if STYLE.get(scene) == "title" else paragraphs_of)(MARKDOWN.get(scene), notation)


def _item_numbers(paragraphs: tuple[Paragraph, ...]) -> list[int]:
    """The item that each paragraph comes with, from 1. A heading comes with what follows it, or is at 0."""
    numbers = list(accumulate(int(not each.is_heading) for each in paragraphs))
    return [
        min(number + (number > 0 and each.is_heading), numbers[-1])
        for each, number in zip(paragraphs, numbers, strict=True)
    ]


def _item_count(scene: Scene) -> int:
    """How many items the clicker has to do with; none if all show at once."""
    by_item = _BY_ITEM.get(scene) and STYLE.get(scene) == "body"
    return max(_item_numbers(_paragraphs(scene)), default=0) if by_item else 0


def _items_shown(scene: Scene) -> int:
    return int(min(_REVEALED.get(scene), _item_count(scene)))


def _advance(scene: Scene, direction: int) -> Scene | None:
    shown = _items_shown(scene) + direction
    return _REVEALED.set(scene, shown) if 1 <= shown <= _item_count(scene) else None


def _draw(scene: Scene, context: DrawContext) -> Picture:
    paragraphs = _paragraphs(scene, context.notation)
    # All are laid out, so that nothing moves as items appear.
    column = set_in(paragraphs, context.width, context.height, context.measure)
    if _item_count(scene):
        last = _items_shown(scene)
        column = column[: sum(number <= last for number in _item_numbers(paragraphs))]
    return Picture(
        tuple(label for each in column for label in each.labels),
        description=" ".join(each.paragraph.sentence for each in column),
        paragraphs=column,
    )


def _heading(scene: Scene, notation: Notation) -> str:
    return next((each.spoken for each in _paragraphs(scene, notation)[:1] if each.is_heading), "")


STYLE = Choice(
    "Layout",
    "A title slide has its title, its subtitle and its author on a line each",
    Option(NAME, "style", "body"),
    {"body": "Text and bullets", "title": "Title slide"},
)
MARKDOWN = Text(
    "Words",
    "Markdown: # heading, - bullet, **bold**, *italic*, `code`, $formula$. Esc returns to the figures",
    Option(NAME, "markdown", _INVITATION),
    MOST_LETTERS,
    MOST_LINES,
    example=lambda scene: _EXAMPLES[STYLE.get(scene)],
    whole=lambda scene: _BY_ITEM.set(scene, False),
)
BY_ITEM = Toggle(
    "One item a click",
    "The clicker reveals the items one by one. Switch it off to show all at once",
    # Derived, so that it does not fade between steps, which would show every item for a moment.
    Derived(_BY_ITEM.get, _BY_ITEM.set),
    name="by_item",
    applies=lambda scene: STYLE.get(scene) == "body",
)
REVEALED = Slider(
    "Items on show",
    "How many items show before the next click",
    Derived(_items_shown, _REVEALED.set),
    lambda scene: Span(0, _item_count(scene), whole=True),
    name="revealed",
    applies=lambda scene: _item_count(scene) > 0,
)

FIGURE = Figure(
    _draw,
    settings=(MARKDOWN, STYLE, BY_ITEM, REVEALED),
    state=(_BY_ITEM, _REVEALED),
    advance=_advance,
    heading=_heading,
    uses_points=lambda scene: False,
)
