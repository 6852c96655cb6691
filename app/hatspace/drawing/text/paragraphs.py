"""A lecturer's running text: as it is styled, and as it was set in a picture."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label
from hatspace.drawing.text.markup import END, TEX
from hatspace.drawing.text.spoken import spoken

Kind = Literal["title", "subtitle", "byline", "heading", "subheading", "body", "quote", "code", "formula"]
LINE_BREAK = "\n"


class TextSpan(NamedTuple):
    """Letters in one style, or a formula's LaTeX, or a `LINE_BREAK`."""

    text: str
    styles: str = ""
    """Any of the markup's BOLD, ITALIC and CODE, or TEX alone."""


class Paragraph(NamedTuple):
    """A heading, an item of a list, a formula on a line of its own, or other lines that belong together."""

    kind: Kind
    spans: tuple[TextSpan, ...]
    level: int = 0
    """The number of lists that it is in."""
    bullet: str = ""
    """Such as "•" or "3.", on the first paragraph of an item."""

    @property
    def has_formula(self) -> bool:
        return any(span.styles == TEX for span in self.spans)

    @property
    def is_heading(self) -> bool:
        return self.kind in ("title", "heading", "subheading")

    @property
    def spoken(self) -> str:
        """Its words on one line, in plain Unicode."""
        return " ".join(spoken(markup_of(self.spans).replace(LINE_BREAK, " ")).split())

    @property
    def sentence(self) -> str:
        """The same with a full stop, at which a screen reader pauses."""
        return self.spoken + "." * (self.spoken[-1:] not in ".,:;!?")


@dataclass(frozen=True, eq=False)
class SetParagraph:
    """A paragraph with its place in a picture, so that an export can write it as text and not as marks."""

    paragraph: Paragraph
    labels: tuple[Label, ...]
    """The picture's marks for it: its lines, then any bullet."""
    rect: Rect
    """As wide as the whole column of text."""
    size: float
    line_height: float
    indent: float
    """From the column's edge to the lines. The bullet hangs in the last `hanging` of it."""
    hanging: float
    from_right: bool
    centred: bool


def markup_of(spans: tuple[TextSpan, ...] | list[TextSpan]) -> str:
    """The spans of one line as the text of a label."""
    return "".join(
        styles + (END + TEX if styles == TEX else "").join(span.text for span in run) + END * len(styles)
        for styles, run in groupby(spans, lambda span: span.styles)
    )
