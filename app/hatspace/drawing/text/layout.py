"""Lays a label out as runs of letters and formulas, given only their sizes by the host."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from hatspace.drawing.geometry import Rect
from hatspace.drawing.marks import Label
from hatspace.drawing.text import bidi
from hatspace.drawing.text.latex import BEARING, EM
from hatspace.drawing.text.markup import (
    BLANKS,
    BOLD,
    CODE,
    END,
    END_BLANK,
    HALF_CAPITAL,
    ITALIC,
    SUB,
    SUP,
    TEX,
    Extent,
)

FAMILY, CODE_FAMILY = "Inter", "JetBrains Mono"
BACKING_OPACITY, BACKING_RADIUS = 0.84, 8
"""Of the patch of paper under a backed label."""

BLANK_OPACITY = 0.16
"""Of the patch of the label's colour that stands for an answer."""
BLANK_RADIUS = 1 / 6
"""Of that patch, in ems."""

_HALF_LINE = 0.56
_SCRIPT = 0.72
# Undoes `latex_font._SIZE`, by which letters shrink to the measures of the maths font.
_FORMULA_GROWTH = 1.14
_PART = re.compile(f"[{ITALIC}-{BLANKS[-1]}]|[^{ITALIC}-{BLANKS[-1]}]+")
_OPENERS = frozenset((ITALIC, BOLD, CODE, SUB, SUP, TEX, *BLANKS))
_OBJECT = "\ufffc"
"""Stands for a formula, which has no direction of its own among the words."""
_FORCED = "\u200e\u202d{}\u202c", "\u200f\u202e{}\u202c"
"""A run from the left and one from the right. A painter would otherwise guess the direction of each."""


class TextFont(NamedTuple):
    """A face of the bundled font (medium, medium italic or bold) at a whole size in layout units."""

    size: int
    bold: bool
    italic: bool
    code: bool = False
    """In the fixed-width font, which has one face."""


class TextRun(NamedTuple):
    """Letters in one font and direction. `x` is from the label's start, the baseline `y` from its anchor."""

    x: float
    y: float
    text: str
    font: TextFont
    opacity: float = 1.0


class FormulaRun(NamedTuple):
    """A formula, placed like a `TextRun`, whose outlines are to be multiplied by `scale`."""

    x: float
    y: float
    latex: str
    scale: float
    opacity: float = 1.0


class BlankRun(NamedTuple):
    """The patch in the place of an answer that is held back, from the label's start and its anchor."""

    rect: Rect
    opacity: float


Run = TextRun | FormulaRun | BlankRun


class _Span(NamedTuple):
    """A stretch of text in one style."""

    text: str
    styles: tuple[str, ...]


class TextLayout:
    """The layout of labels for one host.

    `advance` gives the width of some letters. `formula_ink` gives the bounds of a formula's outlines, which
    start `BEARING` from the origin, or None if it cannot be typeset.
    """

    def __init__(
        self, advance: Callable[[str, TextFont], float], formula_ink: Callable[[str], Rect | None]
    ) -> None:
        self._advance, self._formula_ink = advance, formula_ink
        self._laid_out = lru_cache(maxsize=2048)(self._lay_out)

    def measure(self, text: str, size: float) -> Extent:
        return self._laid_out(text, size)[1]

    def runs(self, text: str, size: float) -> tuple[Run, ...]:
        """The parts of a line, from the left."""
        return self._laid_out(text, size)[0]

    def bounds(self, label: Label) -> Rect:
        """All that a label may paint, about its anchor, before it is turned."""
        width, above, below = self.measure(label.text, label.size)
        left = -label.align * width - 8
        return Rect(left, -above - 2, left + (width + 16), below + 2)

    def _lay_out(self, text: str, size: float) -> tuple[tuple[Run, ...], Extent]:
        runs: list[Run] = []
        blanks: list[tuple[float, float, float]] = []
        spans = self._spans(text)
        x, baseline, above, below = 0.0, HALF_CAPITAL * size, _HALF_LINE * size, _HALF_LINE * size
        for content, styles in _in_visual_order(spans) if bidi.has_right_to_left(text) else spans:
            shift = 0.2 if SUB in styles else -0.36 if SUP in styles else 0.0
            run_size, y = size * (_SCRIPT if shift else 1), baseline + shift * size
            start, shown = (
                x,
                min((BLANKS.index(each) / len(BLANKS) for each in styles if each in BLANKS), default=1.0),
            )
            if TEX in styles and (ink := self._formula_ink(content)):
                scale = run_size * _FORMULA_GROWTH / EM
                runs.append(FormulaRun(x, y, content, scale, shown))
                above, below = max(above, -y - ink.top * scale), max(below, y + ink.bottom * scale)
                x += (ink.width + 2 * BEARING) * scale
            else:
                font = TextFont(
                    max(1, round(run_size)),
                    BOLD in styles,
                    ITALIC in styles and BOLD not in styles,
                    CODE in styles,
                )
                runs.append(TextRun(x, y, content, font, shown))
                below = max(below, y + 0.14 * size)
                x += self._advance(content, font) + (0.06 * size if ITALIC in styles else 0)
            if shown < 1:
                blanks.append((blanks.pop()[0] if blanks and blanks[-1][1] == start else start, x, shown))
        runs += [run for blank in blanks for run in self._question(*blank, size)]
        return tuple(run for run in runs if run.opacity), Extent(x, above, below)

    def _question(self, left: float, right: float, shown: float, size: float) -> tuple[Run, Run]:
        """The patch and the "?" for an answer, which are gone when that is half shown."""
        font, opacity = TextFont(max(1, round(size)), True, False), max(0.0, 1 - 2 * shown)
        x = (left + right - self._advance("?", font)) / 2
        patch = Rect(left - 0.04 * size, -0.52 * size, right + 0.04 * size, 0.52 * size)
        return BlankRun(patch, opacity), TextRun(x, HALF_CAPITAL * size, "?", font, opacity)

    def _spans(self, text: str) -> list[_Span]:
        """The spans in reading order. A formula that cannot be typeset shows as it was typed."""
        spans = []
        styles: list[str] = []
        for part in _PART.findall(text):
            if part in (END, END_BLANK):
                del styles[-1:]
            elif part in _OPENERS:
                styles.append(part)
            elif TEX in styles and not self._formula_ink(part):
                typed = f"\u2066${part}${bidi.END_ISOLATE}" if bidi.has_right_to_left(text) else f"${part}$"
                spans.append(_Span(typed, tuple(style for style in styles if style != TEX)))
            else:
                spans.append(_Span(part, tuple(styles)))
        return spans


def _in_visual_order(spans: list[_Span]) -> list[_Span]:
    """The spans from the left, cut where the direction changes."""
    texts = [_OBJECT if TEX in span.styles else span.text for span in spans]
    levels = iter(bidi.levels_of("".join(texts)))
    runs: list[tuple[int, _Span]] = []
    for span, text in zip(spans, texts, strict=True):
        for level, run in groupby(zip(islice(levels, len(text)), text, strict=True), lambda each: each[0]):
            if TEX in span.styles:
                runs.append((level, span))
            elif letters := bidi.CONTROLS.sub("", "".join(letter for _, letter in run)):
                runs.append((level, span._replace(text=_FORCED[level % 2].format(letters))))
    return [runs[index][1] for index in bidi.visual_order([level for level, _ in runs])]
